//! The players whom a human-style network can imitate, by KataGo's names for them.

use std::f64::consts::TAU;
use std::fmt;
use std::str::FromStr;

use crate::go::{ByColor, Color, Size};

pub const PROFILE_INPUTS: usize = 192;

/// Where things lie among the inputs.
mod input {
    pub const IS_HUMAN: usize = 0;
    /// The mover's rank and the opponent's, each as a row of ones.
    pub const RANKS: [usize; 2] = [6, 40];
    pub const RATEDNESS: usize = 74;
    pub const CLOCK_UNKNOWN: usize = 75;
    pub const BYO_YOMI: usize = 79;
    pub const TIMES: usize = 82;
    pub const AREA: usize = 86;
    pub const DATE: usize = 87;
    pub const SOURCE: usize = 151;
}

/// Steps down from the top: 9d is 1, and 20k is 29.
type RankIndex = usize;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Profile {
    /// Amateurs on KGS, before or after AlphaZero changed the openings.
    Amateurs {
        ranks: ByColor<RankIndex>,
        before_alpha_zero: bool,
    },
    Professionals {
        year: i32,
    },
}

/// The strongest amateurs of today.
impl Default for Profile {
    fn default() -> Profile {
        Profile::Amateurs { ranks: ByColor::from_fn(|_| 1), before_alpha_zero: false }
    }
}

impl Profile {
    pub(super) fn inputs(self, mover: Color, size: Size) -> [f32; PROFILE_INPUTS] {
        let mut inputs = [0.0; PROFILE_INPUTS];
        let (ranks, source, day, [main_time, period, periods]) = match self {
            Profile::Amateurs { ranks, before_alpha_zero } => {
                inputs[input::RATEDNESS] = 0.5;
                inputs[input::BYO_YOMI] = 1.0;
                let day = if before_alpha_zero { day_number(2016, 9) } else { day_number(2020, 3) };
                (ranks, 2, day, [1200.0, 30.0, 5.0])
            }
            Profile::Professionals { year } => {
                inputs[input::CLOCK_UNKNOWN] = 1.0;
                (ByColor::from_fn(|_| 1), if year <= 2020 { 5 } else { 6 }, day_number(year, 6), [0.0; 3])
            }
        };
        inputs[input::IS_HUMAN..][..2].fill(1.0);
        for (first, color) in input::RANKS.into_iter().zip([mover, !mover]) {
            inputs[first..][..ranks[color]].fill(1.0);
        }
        inputs[input::TIMES..][..4].copy_from_slice(&[
            0.4 * (f32::ln(main_time + 60.0) - 6.5),
            0.3 * (f32::ln(period + 1.0) - 3.0),
            0.5 * (f32::ln(periods + 2.0) - 1.5),
            0.25 * (f32::ln(2.0) - 1.5),
        ]);
        inputs[input::AREA] = 0.5 * f32::ln(size.area() as f32 / 361.0);
        // The date is shown on 32 dials, which take from a week to fifteen centuries for a turn.
        for (dial, hands) in inputs[input::DATE..].chunks_exact_mut(2).take(32).enumerate() {
            let angle = TAU * f64::from(day) / (7.0 * f64::powf(80_000.0, dial as f64 / 31.0));
            hands.copy_from_slice(&[angle.cos() as f32, angle.sin() as f32]);
        }
        inputs[input::SOURCE + source] = 1.0;
        inputs
    }
}

/// The days from 1970 to the first of a month from March on.
fn day_number(year: i32, month: i32) -> i32 {
    365 * year + year / 4 - year / 100 + year / 400 + (153 * (month - 3) + 2) / 5 - 719_468
}

fn rank_name(rank: RankIndex) -> String {
    if rank <= 9 { format!("{}d", 10 - rank) } else { format!("{}k", rank - 9) }
}

impl FromStr for Profile {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Profile, &'static str> {
        let rank = |name: &str| (1..=29).find(|&rank| rank_name(rank) == name);
        let profile = name.split_once('_').and_then(|(kind, rest)| match kind {
            "rank" | "preaz" => {
                let (black, white) = rest.split_once('_').unwrap_or((rest, rest));
                let black = rank(black)?;
                let white = rank(white)?;
                let ranks = ByColor::from_fn(|color| if color == Color::Black { black } else { white });
                Some(Profile::Amateurs { ranks, before_alpha_zero: kind == "preaz" })
            }
            "proyear" => rest
                .parse()
                .ok()
                .filter(|year| (1800..=2023).contains(year))
                .map(|year| Profile::Professionals { year }),
            _ => None,
        });
        profile.ok_or("expected rank_20k to rank_9d, preaz_20k to preaz_9d, or proyear_1800 to proyear_2023")
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Profile::Professionals { year } => write!(f, "proyear_{year}"),
            Profile::Amateurs { ranks, before_alpha_zero } => {
                let mut names = Color::BOTH.map(|color| rank_name(ranks[color])).to_vec();
                names.dedup();
                write!(f, "{}_{}", if before_alpha_zero { "preaz" } else { "rank" }, names.join("_"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_and_written_alike() {
        for name in ["rank_20k", "rank_9d", "preaz_1k", "rank_3d_12k", "proyear_1800", "proyear_2023"] {
            assert_eq!(name.parse::<Profile>().unwrap().to_string(), name);
        }
        for name in ["", "rank_21k", "rank_10d", "rank_0k", "rank_1d_", "proyear_2024", "pro_1990"] {
            assert!(name.parse::<Profile>().is_err(), "{name}");
        }
    }

    #[test]
    fn the_movers_rank_comes_first() {
        let inputs = "rank_1d_2k".parse::<Profile>().unwrap().inputs(Color::White, Size::STANDARD);
        assert_eq!(input::RANKS.map(|first| inputs[first..][..34].iter().sum::<f32>()), [11.0, 9.0]);
    }

    #[test]
    fn days_are_counted_from_1970() {
        assert_eq!([day_number(1970, 3), day_number(2020, 3), day_number(1800, 6)], [59, 18_322, -61_940]);
    }
}
