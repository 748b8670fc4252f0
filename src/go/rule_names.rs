//! The one table of rule sets that go by a name, for options, commands, records and the page.

use std::str::FromStr;

use strum::{Display, VariantNames};

use super::rules::Compensation::{EachStone, EachStoneButOne, Nothing};
use super::rules::KoRule::{Positional, Simple, Situational};
use super::rules::Scoring::{Area, AreaAsItStands, Territory};
use super::rules::{Compensation, KoRule, Ruleset, Scoring, Tax};

/// The rule sets that can be chosen at start-up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Rules {
    /// Territory, captures and dead stones. Eyes in a seki count for nobody.
    #[default]
    Japanese,
    /// Living stones and territory. White gets a point for each handicap stone.
    Chinese,
    /// As Chinese, but White gets one point fewer for the handicap.
    Aga,
    /// Area, with every stone alive and nothing for the handicap. Suicide is allowed.
    TrompTaylor,
    /// Area, with dead stones removed and nothing for the handicap. Suicide is allowed.
    NewZealand,
}

/// Whose names for the rules are meant. They differ in the ko rule.
#[derive(Clone, Copy, PartialEq)]
pub enum RulesDialect {
    /// An option, `hoshi-settings` or the page.
    User,
    Kgs,
    KataGo,
    Record,
}

pub struct NamedRules {
    /// In lower case, without spaces or hyphens.
    pub names: &'static [&'static str],
    /// Only KataGo and records use the names of a row that has none.
    choice: Option<Rules>,
    scoring: Scoring,
    compensation: Compensation,
    allows_suicide: bool,
    tax: Tax,
    has_button: bool,
    /// For users and records, for KGS, and for KataGo.
    ko: [KoRule; 3],
}

macro_rules! table {
    ($($choice:expr, $scoring:ident, $compensation:ident, suicide $suicide:literal, tax $tax:ident, button $button:literal, $ko:expr, $names:expr;)*) => {
        &[$(NamedRules {
            names: &$names,
            choice: $choice,
            scoring: $scoring,
            compensation: $compensation,
            allows_suicide: $suicide,
            tax: Tax::$tax,
            has_button: $button,
            ko: $ko,
        }),*]
    };
}

pub const NAMED_RULES: &[NamedRules] = table! {
    Some(Rules::Japanese), Territory, Nothing, suicide false, tax Seki, button false, [Situational, Simple, Simple],
        ["japanese", "korean", "territory", "japan", "korea", "jp", "jpn", "kr", "日本", "韩国", "韓国", "韓國", "한국", "일본"];
    Some(Rules::Chinese), Area, EachStone, suicide false, tax Nothing, button false, [Situational, Positional, Simple],
        ["chinese", "area", "china", "cn", "chn", "中国", "中國", "중국"];
    Some(Rules::Chinese), Area, EachStone, suicide false, tax Nothing, button false, [Positional; 3], ["chinesekgs", "chineseogs"];
    Some(Rules::Aga), Area, EachStoneButOne, suicide false, tax Nothing, button false, [Situational; 3],
        ["aga", "bga", "french", "american", "british"];
    Some(Rules::TrompTaylor), AreaAsItStands, Nothing, suicide true, tax Nothing, button false, [Positional; 3], ["tromptaylor"];
    Some(Rules::NewZealand), Area, Nothing, suicide true, tax Nothing, button false, [Situational; 3], ["newzealand", "nz"];
    None, Area, EachStone, suicide true, tax Nothing, button false, [Positional; 3], ["ing", "goe", "应氏", "應氏"];
    None, Area, EachStoneButOne, suicide false, tax Nothing, button true, [Situational; 3], ["agabutton"];
    None, Area, Nothing, suicide false, tax Groups, button false, [Simple; 3], ["stonescoring", "ancientarea", "oldchinese", "ancientchinese"];
    None, Territory, Nothing, suicide false, tax Groups, button false, [Simple; 3], ["ancientterritory"];
};

impl NamedRules {
    fn find(name: &str, dialect: RulesDialect) -> Result<&'static NamedRules, String> {
        let plain = name.to_lowercase().replace(['-', '_', ' '], "");
        let knows_all = matches!(dialect, RulesDialect::KataGo | RulesDialect::Record);
        // Ing's count is only approximated, so nobody can choose it.
        let is_exact = |row: &NamedRules| row.choice.is_some() || row.tax == Tax::Groups || row.has_button;
        let mut known = NAMED_RULES.iter().filter(|row| knows_all || is_exact(row));
        known
            .find(|row| row.names.contains(&plain.as_str()))
            .ok_or_else(|| super::names::expected::<Rules>(name))
    }

    pub fn meant_by(&self, dialect: RulesDialect) -> Ruleset {
        let NamedRules {
            scoring,
            compensation,
            allows_suicide,
            tax,
            has_button,
            ko: [usual, kgs, katago],
            ..
        } = *self;
        let ko = match dialect {
            RulesDialect::User | RulesDialect::Record => usual,
            RulesDialect::Kgs => kgs,
            RulesDialect::KataGo => katago,
        };
        Ruleset { scoring, compensation, ko, allows_suicide, tax, has_button }
    }
}

impl Ruleset {
    /// Takes a name in any letter case, with or without spaces, hyphens and underscores.
    pub(crate) fn named(name: &str, dialect: RulesDialect) -> Result<Ruleset, String> {
        NamedRules::find(name, dialect).map(|row| row.meant_by(dialect))
    }

    /// The choice that gives the same count, or else one with the same kind of count.
    pub(crate) fn nearest(self) -> Rules {
        let alike = NAMED_RULES.iter().filter(|row| row.scoring == self.scoring);
        let row = alike.min_by_key(|row| row.compensation != self.compensation);
        row.and_then(|row| row.choice).unwrap_or_default()
    }

    /// The name of the nearest choice, or of rules with a tax on groups or a button.
    pub(crate) fn name(self) -> String {
        match self.scoring {
            _ if self.tax != Tax::Groups && self.button() > 0.0 => format!("{}-button", self.nearest()),
            _ if self.tax != Tax::Groups => self.nearest().to_string(),
            Territory => "ancient-territory".into(),
            Area | AreaAsItStands => "stone-scoring".into(),
        }
    }

    pub(crate) fn counts_like(self, other: Ruleset) -> bool {
        (self.scoring, self.compensation, self.tax, self.button())
            == (other.scoring, other.compensation, other.tax, other.button())
    }

    /// The rules for the two halves of a score table, one of which are these.
    pub(crate) fn by_territory_and_by_area(self) -> [Ruleset; 2] {
        if self.counts_territory() { [self, Rules::Chinese.into()] } else { [Rules::Japanese.into(), self] }
    }
}

impl Default for Ruleset {
    fn default() -> Ruleset {
        Rules::default().into()
    }
}

/// Takes a name such as `chinese-kgs`.
impl FromStr for Ruleset {
    type Err = String;

    fn from_str(name: &str) -> Result<Ruleset, String> {
        Ruleset::named(name, RulesDialect::User)
    }
}

impl From<Rules> for Ruleset {
    fn from(choice: Rules) -> Ruleset {
        let row = NAMED_RULES.iter().find(|row| row.choice == Some(choice));
        row.expect("each choice has a row").meant_by(RulesDialect::User)
    }
}

impl FromStr for Rules {
    type Err = String;

    fn from_str(name: &str) -> Result<Rules, String> {
        name.parse().map(Ruleset::nearest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_choice_is_found_again_by_its_name_and_its_rules() {
        for name in Rules::VARIANTS {
            let choice: Rules = name.parse().unwrap();
            assert_eq!(choice.to_string(), *name);
            assert_eq!(Ruleset::from(choice).nearest(), choice);
        }
    }

    #[test]
    fn senders_differ_in_the_ko_rule_alone() {
        let dialects = [RulesDialect::User, RulesDialect::Kgs, RulesDialect::KataGo, RulesDialect::Record];
        let chinese = dialects.map(|dialect| Ruleset::named("Chinese", dialect).unwrap());
        assert_eq!(chinese.map(|rules| rules.ko), [Situational, Positional, Simple, Situational]);
        assert!(chinese.iter().all(|&rules| Ruleset { ko: Situational, ..rules } == Rules::Chinese.into()));
        assert_eq!(
            dialects.map(|dialect| Ruleset::named("Ing", dialect).is_ok()),
            [false, false, true, true]
        );
    }
}
