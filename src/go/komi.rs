//! The points added to White's score.

use std::fmt;
use std::str::FromStr;

use super::point::Size;

/// It is any finite number, because GTP allows any.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Komi(f64);

impl Komi {
    /// One that makes up for Black's lead on the board, as far as networks have seen such komis.
    pub(crate) fn offsetting(black_lead: f32, size: Size) -> Option<Komi> {
        let bound = 10.0 + size.area() as f32 / 5.0;
        Komi::new(f64::from(black_lead.clamp(-bound, bound).round()) + 0.5)
    }

    pub(crate) const EVEN_GAME: Komi = Komi(6.5);
    pub(crate) const HANDICAP_GAME: Komi = Komi(0.5);

    /// Refuses what is not a number.
    pub fn new(points: f64) -> Option<Komi> {
        // Adding zero turns -0 into 0.
        points.is_finite().then_some(Komi(points + 0.0))
    }

    /// What White gets.
    pub fn points(self) -> f64 {
        self.0
    }
}

impl FromStr for Komi {
    type Err = String;

    fn from_str(text: &str) -> Result<Komi, String> {
        text.parse().ok().and_then(Komi::new).ok_or_else(|| "expected a finite number".into())
    }
}

impl fmt::Display for Komi {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
