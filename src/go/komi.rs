//! The points added to White's score.

use std::fmt;
use std::str::FromStr;

/// It is any finite number, because GTP allows any.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Komi(f64);

impl Komi {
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
