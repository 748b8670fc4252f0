//! What steers a search, in one table, by KataGo's names and with its defaults.

use std::ops::RangeInclusive;

use crate::go::Color;
use crate::network::{ROOT_OPTIMISM, Symmetry};
use crate::notation::parse_color;

/// The values that a parameter takes, and how they are spelled.
trait Domain<T> {
    /// The error completes a sentence that starts with the name.
    fn read(&self, text: &str) -> Result<T, String>;
    fn spell(&self, value: T) -> String;
}

impl Domain<f32> for RangeInclusive<f32> {
    fn read(&self, text: &str) -> Result<f32, String> {
        let number = text.parse().ok().filter(|number| self.contains(number));
        number.ok_or_else(|| format!("must be a number from {} to {}", self.start(), self.end()))
    }

    fn spell(&self, value: f32) -> String {
        format!("{value:?}")
    }
}

impl Domain<usize> for RangeInclusive<usize> {
    fn read(&self, text: &str) -> Result<usize, String> {
        let number = text.parse().ok().filter(|number| self.contains(number));
        number.ok_or_else(|| format!("must be a whole number from {} to {}", self.start(), self.end()))
    }

    fn spell(&self, value: usize) -> String {
        value.to_string()
    }
}

struct Flag;

impl Domain<bool> for Flag {
    fn read(&self, text: &str) -> Result<bool, String> {
        text.to_lowercase().parse().map_err(|_| "must be true or false".into())
    }

    fn spell(&self, value: bool) -> String {
        value.to_string()
    }
}

/// For a parameter whose default depends on what the search is for.
struct Optional<D>(D);

impl<T: Default, D: Domain<T>> Domain<Option<T>> for Optional<D> {
    fn read(&self, text: &str) -> Result<Option<T>, String> {
        self.0.read(text).map(Some)
    }

    fn spell(&self, value: Option<T>) -> String {
        self.0.spell(value.unwrap_or_default())
    }
}

struct Players;

impl Domain<Option<Color>> for Players {
    fn read(&self, text: &str) -> Result<Option<Color>, String> {
        let is_mover = text.is_empty() || text.eq_ignore_ascii_case("sidetomove");
        let color = parse_color(text).map(Some).or(is_mover.then_some(None));
        color.ok_or_else(|| "must be BLACK, WHITE or SIDETOMOVE".into())
    }

    fn spell(&self, value: Option<Color>) -> String {
        value.map_or("SIDETOMOVE".into(), |color| color.to_string().to_uppercase())
    }
}

struct Symmetries;

impl Domain<Option<Symmetry>> for Symmetries {
    fn read(&self, text: &str) -> Result<Option<Symmetry>, String> {
        let mut choices = Symmetry::all().map(Some).chain([None]);
        choices.find(|&choice| self.spell(choice) == text).ok_or_else(|| "must be from 0 to 7, or -1".into())
    }

    fn spell(&self, value: Option<Symmetry>) -> String {
        value.map_or("-1".into(), |symmetry| symmetry.number().to_string())
    }
}

macro_rules! params {
    ($($field:ident $name:literal: $kind:ty = $default:expr, $domain:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Params {
            $(pub $field: $kind,)*
        }

        impl Default for Params {
            fn default() -> Params {
                Params { $($field: $default,)* }
            }
        }

        impl Params {
            pub const NAMES: &[&str] = &[$($name,)*];

            pub fn get(&self, name: &str) -> Option<String> {
                match Params::named(name)? {
                    $($name => Some(Domain::<$kind>::spell(&$domain, self.$field)),)*
                    _ => None,
                }
            }

            pub fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
                let blame = |cause| format!("{name} {cause}");
                match Params::named(name) {
                    $(Some($name) => self.$field = Domain::<$kind>::read(&$domain, text).map_err(blame)?,)*
                    _ => return Err(format!("there is no parameter {name:?}; {WHERE_NAMED}")),
                }
                Ok(())
            }
        }
    };
}

pub const WHERE_NAMED: &str =
    "kata-list-params names those that there are, and docs/changelog.md has the new names of earlier ones";

// `docs/search.md` says what each means.
params! {
    win_loss_factor "winLossUtilityFactor": f32 = 1.0, 0.0..=1.0;
    static_score_factor "staticScoreUtilityFactor": f32 = 0.1, 0.0..=1.0;
    dynamic_score_factor "dynamicScoreUtilityFactor": f32 = 0.3, 0.0..=1.0;
    score_center_zero_weight "dynamicScoreCenterZeroWeight": f32 = 0.2, 0.0..=1.0;
    score_center_scale "dynamicScoreCenterScale": f32 = 0.75, 0.2..=5.0;

    cpuct "cpuctExploration": f32 = 1.0, 0.0..=10.0;
    cpuct_log "cpuctExplorationLog": f32 = 0.45, 0.0..=10.0;
    cpuct_base "cpuctExplorationBase": f32 = 500.0, 10.0..=1e5;
    stdev_prior "cpuctUtilityStdevPrior": f32 = 0.4, 1e-8..=10.0;
    stdev_prior_weight "cpuctUtilityStdevPriorWeight": f32 = 2.0, 0.0..=100.0;
    stdev_scale "cpuctUtilityStdevScale": f32 = 0.85, 0.0..=1.0;
    fpu_reduction "fpuReductionMax": f32 = 0.2, 0.0..=2.0;
    root_fpu_reduction "rootFpuReductionMax": f32 = 0.1, 0.0..=2.0;
    fpu_blend_power "fpuParentWeightByVisitedPolicyPow": f32 = 2.0, 0.0..=5.0;
    virtual_losses "numVirtualLossesPerThread": f32 = 1.0, 0.01..=1000.0;
    wide_root_noise "wideRootNoise": Option<f32> = None, Optional(0.0..=5.0);
    prunes_symmetries "rootSymmetryPruning": bool = true, Flag;

    value_weight_exponent "valueWeightExponent": f32 = 0.25, 0.0..=1.0;
    prunes_noise "useNoisePruning": bool = true, Flag;
    noise_utility_scale "noisePruneUtilityScale": f32 = 0.15, 0.001..=10.0;
    uses_uncertainty "useUncertainty": bool = true, Flag;
    uncertainty_coeff "uncertaintyCoeff": f32 = 0.25, 1e-4..=1.0;
    uncertainty_exponent "uncertaintyExponent": f32 = 1.0, 0.0..=2.0;
    uncertainty_max_weight "uncertaintyMaxWeight": f32 = 8.0, 1.0..=100.0;
    bias_factor "subtreeValueBiasFactor": f32 = 0.45, 0.0..=1.0;
    bias_weight_exponent "subtreeValueBiasWeightExponent": f32 = 0.85, 0.0..=1.0;
    bias_free_share "subtreeValueBiasFreeProp": f32 = 0.8, 0.0..=1.0;
    uses_graph "useGraphSearch": bool = true, Flag;
    repetition_bound "graphSearchRepBound": usize = 11, 3..=50;

    uses_lcb "useLcbForSelection": bool = true, Flag;
    lcb_stdevs "lcbStdevs": f32 = 5.0, 1.0..=12.0;
    lcb_least_share "minVisitPropForLCB": f32 = 0.15, 0.0..=1.0;

    policy_temperature "nnPolicyTemperature": f32 = 1.0, 0.01..=5.0;
    root_policy_temperature "rootPolicyTemperature": f32 = 1.0, 0.01..=100.0;
    optimism "policyOptimism": f32 = 1.0, 0.0..=1.0;
    root_optimism "rootPolicyOptimism": f32 = ROOT_OPTIMISM, 0.0..=1.0;
    forgets_history "ignorePreRootHistory": Option<bool> = None, Optional(Flag);
    randomizes "nnRandomize": bool = true, Flag;
    forced_symmetry "nnForcedSymmetry": Option<Symmetry> = None, Symmetries;
    largest_batch "nnMaxBatchSize": usize = 4, 1..=65_536;

    advantage "playoutDoublingAdvantage": Option<f32> = None, Optional(-3.0..=3.0);
    advantaged "playoutDoublingAdvantagePla": Option<Color> = None, Players;
    advantage_per_point "dynamicPlayoutDoublingAdvantageCapPerOppLead": f32 = 0.045, 0.0..=0.5;

    // These are Hoshi's own.
    visits_per_new_move "visitsPerNewMove": f32 = 250.0, 1.0..=1e9;
    ending_cost "endingCost": f32 = 0.06, 0.0..=2.0;
    rave_equivalence "raveEquivalence": f32 = 3000.0, 1.0..=1e6;
    margin_share "marginShare": f32 = 0.04, 0.0..=1.0;
}

impl Params {
    /// The proper spelling of a name. Config files have them in any letter case.
    pub fn named(name: &str) -> Option<&'static str> {
        Params::NAMES.iter().copied().find(|known| known.eq_ignore_ascii_case(name))
    }

    /// How many doublings of the search Black is taken to have over White, in a search for `mover`.
    pub fn black_advantage(&self, mover: Color) -> f32 {
        self.advantage.unwrap_or(0.0) * self.advantaged.unwrap_or(mover).sign()
    }

    /// The symmetry of every evaluation, unless that is left to chance.
    pub(super) fn symmetry(&self) -> Option<Symmetry> {
        self.forced_symmetry.or((!self.randomizes).then(Symmetry::default))
    }

    /// Equal for searches that can go on with each other's trees.
    pub(super) fn shaping_the_tree(self, mover: Color) -> Params {
        Params {
            wide_root_noise: None,
            advantage: Some(self.black_advantage(mover)),
            advantaged: None,
            ..self
        }
    }
}
