//! What players agree on before a game: how to count, what may not repeat, and komi.

use std::fmt;
use std::str::FromStr;

/// How a finished game is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Territory, captures and dead stones. Eyes in a seki count for nobody.
    #[default]
    Japanese,
    /// Living stones and territory. White gets a point for each handicap stone.
    Chinese,
    /// As Chinese, but White gets one point fewer for the handicap.
    Aga,
    /// Area, with every stone alive and nothing for the handicap.
    TrompTaylor,
    /// Area, with dead stones removed and nothing for the handicap.
    NewZealand,
}

impl Rules {
    pub(crate) const ALL: [Rules; 5] =
        [Rules::Japanese, Rules::Chinese, Rules::Aga, Rules::TrompTaylor, Rules::NewZealand];

    /// The rules for the two halves of a score table, one of which are these.
    pub(crate) fn by_territory_and_by_area(self) -> [Rules; 2] {
        [Rules::Japanese, if self.counts_territory() { Rules::Chinese } else { self }]
    }

    pub(crate) fn counts_territory(self) -> bool {
        self == Rules::Japanese
    }

    pub(crate) fn removes_dead_stones(self) -> bool {
        self != Rules::TrompTaylor
    }

    /// The points that White gets for Black's handicap stones.
    pub(crate) fn handicap_points(self, handicap: usize) -> usize {
        match self {
            Rules::Chinese => handicap,
            Rules::Aga => handicap.saturating_sub(1),
            Rules::Japanese | Rules::TrompTaylor | Rules::NewZealand => 0,
        }
    }
}

impl Rules {
    /// Reads KataGo's description of rules, as JSON or in the short form of its game records, into
    /// the nearest rules, the ko rule, and whether suicide is allowed.
    pub(crate) fn from_katago(description: &str) -> Option<(Rules, KoRule, bool)> {
        let letters: String =
            description.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| letters.contains(phrase));
        let rules = [
            (says(&["scoreterritory", "scoringterritory"]), Rules::Japanese),
            (says(&["whbn1", "bonusn1"]), Rules::Aga),
            (says(&["whbn", "bonusn"]), Rules::Chinese),
            (says(&["fpok1", "passoktrue"]), Rules::NewZealand),
            (says(&["scorearea", "scoringarea"]), Rules::TrompTaylor),
        ];
        let ko = [(says(&["kosimple"]), KoRule::Simple), (says(&["kosituational"]), KoRule::Situational)];
        let ko = ko.into_iter().find(|entry| entry.0).map_or(KoRule::Positional, |entry| entry.1);
        rules.into_iter().find(|entry| entry.0).map(|entry| (entry.1, ko, says(&["sui1", "suicidetrue"])))
    }
}

impl FromStr for Rules {
    type Err = String;

    fn from_str(name: &str) -> Result<Rules, String> {
        match name.to_ascii_lowercase().replace(['_', ' '], "-").as_str() {
            "japanese" | "territory" | "korean" => Ok(Rules::Japanese),
            "chinese" | "area" | "chinese-kgs" | "chinese-ogs" => Ok(Rules::Chinese),
            "aga" | "bga" | "french" => Ok(Rules::Aga),
            "tromp-taylor" => Ok(Rules::TrompTaylor),
            "new-zealand" | "nz" => Ok(Rules::NewZealand),
            _ => Err("expected japanese, chinese, aga, tromp-taylor or new-zealand".into()),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Rules::Japanese => "japanese",
            Rules::Chinese => "chinese",
            Rules::Aga => "aga",
            Rules::TrompTaylor => "tromp-taylor",
            Rules::NewZealand => "new-zealand",
        })
    }
}

/// Which repetitions are forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KoRule {
    /// No earlier position may come back with the same player to move.
    #[default]
    Situational,
    /// No earlier position may come back.
    Positional,
    /// Only retaking a ko at once is forbidden.
    Simple,
}

impl FromStr for KoRule {
    type Err = String;

    fn from_str(name: &str) -> Result<KoRule, String> {
        match name.to_ascii_lowercase().as_str() {
            "situational" => Ok(KoRule::Situational),
            "positional" => Ok(KoRule::Positional),
            "simple" => Ok(KoRule::Simple),
            _ => Err("expected situational, positional or simple".into()),
        }
    }
}

/// The points added to White's score. It is any finite number, because GTP allows any.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Komi(f64);

impl Komi {
    pub const EVEN_GAME: Komi = Komi(6.5);
    pub const HANDICAP_GAME: Komi = Komi(0.5);

    pub fn new(points: f64) -> Option<Komi> {
        // Adding zero turns -0 into 0.
        points.is_finite().then_some(Komi(points + 0.0))
    }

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
