//! The numbers that steer a search, in one table. `scripts/match` measures what changing them does.

macro_rules! params {
    ($($(#[$doc:meta])* $name:ident $typed:literal = $default:literal, $least:literal..=$most:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Params {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Default for Params {
            fn default() -> Params {
                Params { $($name: $default,)* }
            }
        }

        impl Params {
            pub const NAMES: &[&str] = &[$($typed,)*];

            /// A parameter, with the least and the most that it may be.
            fn entry(&mut self, name: &str) -> Option<(&mut f32, f32, f32)> {
                match name {
                    $($typed => Some((&mut self.$name, $least, $most)),)*
                    _ => None,
                }
            }
        }
    };
}

// Each has its name in the code, and then the one that users type.
params! {
    /// cPUCT: how strongly the policy attracts visits.
    cpuct "exploration" = 1.15, 0.1..=10.0;
    /// How much cPUCT grows with the logarithm of the visits.
    cpuct_log "exploration_growth" = 0.45, 0.0..=5.0;
    /// How far cPUCT and the FPU reduction follow the deviation of a position's utility.
    cpuct_stdev_scale "exploration_by_variance" = 0.85, 0.0..=1.0;
    /// First-play urgency: how much worse than its parent an untried move is taken to be.
    fpu_reduction "untried_penalty" = 0.45, 0.0..=2.0;
    root_fpu_reduction "root_untried_penalty" = 0.1, 0.0..=2.0;
    /// Above one, the policy is evened out.
    policy_temperature "policy_temperature" = 1.0, 0.25..=4.0;
    /// A position tries another move at least once in so many visits.
    visits_per_new_move "visits_per_new_move" = 250.0, 1.0..=1e9;
    /// How much less than its visits a move that did badly counts in its parent's value.
    value_weighting "value_weighting" = 0.3, 0.0..=2.0;
    /// How many of the evaluations below a position its own is worth. Theirs include the policy's mistakes.
    own_weight "own_weight" = 2.0, 0.1..=10.0;
    /// How far an evaluation is corrected by the errors found after the same local moves.
    bias_correction "bias_correction" = 0.45, 0.0..=1.0;
    /// How much more an evaluation counts for being sure, if its network says so.
    uncertainty_weighting "uncertainty_weighting" = 1.0, 0.0..=2.0;
    /// What points are worth beside a win, which is two more than a loss.
    score_weight "score_weight" = 0.25, 0.0..=2.0;
    /// How many standard errors a move's lower confidence bound (LCB) lies below its mean.
    lcb_stdevs "caution" = 3.0, 0.0..=20.0;
    /// What a move in settled territory costs, and a pass with only small matters left.
    ending_cost "ending_cost" = 0.06, 0.0..=2.0;
    /// The number of a move's own playouts that weighs as much as any amount of RAVE.
    rave_equivalence "rave_equivalence" = 3000.0, 1.0..=1e6;
    /// The share of a playout's result that depends on the margin.
    margin_share "margin_share" = 0.04, 0.0..=1.0;
}

impl Params {
    pub fn get(mut self, name: &str) -> Option<f32> {
        self.entry(name).map(|entry| *entry.0)
    }

    pub fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        let unknown =
            || format!("there is no parameter {name:?}; expected one of {}", Params::NAMES.join(", "));
        let (param, least, most) = self.entry(name).ok_or_else(unknown)?;
        let value = text.parse().ok().filter(|value| (least..=most).contains(value));
        *param = value.ok_or_else(|| format!("{name} must be a number from {least} to {most}"))?;
        Ok(())
    }
}
