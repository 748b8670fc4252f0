//! Rules as KataGo describes them: by name, as JSON, or in the short form of its game records.

use serde_json::{Map, Value, json};

use crate::go::{Compensation, KoRule, Rules, RulesDialect, Ruleset, Scoring, Tax};

const COMPENSATIONS: [(&str, Compensation); 3] =
    [("0", Compensation::Nothing), ("N-1", Compensation::EachStoneButOne), ("N", Compensation::EachStone)];

/// The keys of the short form, with those of the JSON. `komi` comes first because it starts as `ko` does.
const KEYS: [(&str, &str); 9] = [
    ("komi", "komi"),
    ("ko", "ko"),
    ("scoring", "scoring"),
    ("score", "scoring"),
    ("tax", "tax"),
    ("sui", "suicide"),
    ("button", "hasButton"),
    ("whb", "whiteHandicapBonus"),
    ("fpok", "friendlyPassOk"),
];

const TAXES: [(&str, Tax); 3] = [("NONE", Tax::Nothing), ("SEKI", Tax::Seki), ("ALL", Tax::Groups)];

/// What a description says.
#[derive(Debug, PartialEq)]
pub struct Description {
    pub rules: Ruleset,
    pub komi: Option<f64>,
}

/// Rules that are being described field by field.
struct Draft {
    rules: Ruleset,
    counts_territory: bool,
    removes_dead_stones: Option<bool>,
    komi: Option<f64>,
}

impl Draft {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let value = value.to_ascii_uppercase();
        let choose = |options: &[&str]| {
            let refusal = || format!("{key} must be one of {}", options.join(", "));
            options.iter().position(|option| *option == value).ok_or_else(refusal)
        };
        let flag = || choose(&["FALSE", "TRUE", "0", "1"]).map(|index| index % 2 == 1);
        match key {
            // Spight's rule also forbids repetitions, but for those that a pass lies between.
            "ko" if value == "SPIGHT" => self.rules.ko = KoRule::Simple,
            "ko" => self.rules.ko = value.parse().map_err(|cause| format!("for ko, {cause}"))?,
            "scoring" | "score" => self.counts_territory = choose(&["AREA", "TERRITORY"])? == 1,
            "suicide" => self.rules.allows_suicide = flag()?,
            "whiteHandicapBonus" => {
                self.rules.compensation = COMPENSATIONS[choose(&COMPENSATIONS.map(|entry| entry.0))?].1
            }
            "friendlyPassOk" => self.removes_dead_stones = Some(flag()?),
            "tax" => self.rules.tax = TAXES[choose(&TAXES.map(|entry| entry.0))?].1,
            "hasButton" => self.rules.has_button = flag()?,
            "komi" => self.komi = Some(value.parse().map_err(|_| "komi must be a number")?),
            _ => return Err(format!("there is no rule {key:.40}")),
        }
        Ok(())
    }

    /// Rules that compensate for a handicap are people's, who remove dead stones unless told not to.
    fn finish(self) -> Description {
        let removes = self.removes_dead_stones.unwrap_or(self.rules.compensation != Compensation::Nothing);
        let by_area = if removes { Scoring::Area } else { Scoring::AreaAsItStands };
        let scoring = if self.counts_territory { Scoring::Territory } else { by_area };
        Description { rules: Ruleset { scoring, ..self.rules }, komi: self.komi }
    }
}

/// What a description leaves out is as in the Tromp-Taylor rules.
pub fn parse(text: &str) -> Result<Description, String> {
    let text = text.trim();
    let fields = match Ruleset::named(text, RulesDialect::KataGo) {
        Ok(rules) => return Ok(Description { rules, komi: None }),
        Err(_) if text.starts_with('{') => json_fields(text)?,
        Err(names) => short_fields(text).ok_or_else(|| format!("{names}, or KataGo's JSON"))?,
    };
    let mut draft = Draft {
        rules: Rules::TrompTaylor.into(),
        counts_territory: false,
        removes_dead_stones: None,
        komi: None,
    };
    for (key, value) in &fields {
        draft.set(key, value)?;
    }
    Ok(draft.finish())
}

/// A value without its quotes, as a command or a config file would spell it.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn json_fields(text: &str) -> Result<Vec<(String, String)>, String> {
    let object: Map<String, Value> = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
    Ok(object.into_iter().map(|(key, value)| (key, plain(&value))).collect())
}

/// As in `koSIMPLEscoreAREAsui0`: a value runs up to the next key.
fn short_fields(text: &str) -> Option<Vec<(String, String)>> {
    let text = text.to_ascii_lowercase();
    let mut fields = Vec::<(String, String)>::new();
    let mut rest = text.as_str();
    while let Some(first) = rest.chars().next() {
        if let Some((short, long)) = KEYS.iter().find(|key| rest.starts_with(key.0)) {
            fields.push((long.to_string(), String::new()));
            rest = &rest[short.len()..];
        } else {
            fields.last_mut()?.1.extend(Some(first).filter(|c| !c.is_whitespace()));
            rest = &rest[first.len_utf8()..];
        }
    }
    (!fields.is_empty()).then_some(fields)
}

/// These rules with one field of the JSON changed.
pub fn with_field(rules: Ruleset, key: &str, value: &str) -> Result<Ruleset, String> {
    let mut draft = Draft {
        rules,
        counts_territory: rules.counts_territory(),
        removes_dead_stones: Some(rules.removes_dead_stones()),
        komi: None,
    };
    draft.set(key, value)?;
    Ok(draft.finish().rules)
}

pub fn to_json(rules: Ruleset) -> Value {
    json!({
        "friendlyPassOk": rules.scoring == Scoring::Area,
        "hasButton": rules.has_button,
        "ko": rules.ko.to_string().to_uppercase(),
        "scoring": if rules.counts_territory() { "TERRITORY" } else { "AREA" },
        "suicide": rules.allows_suicide,
        "tax": TAXES.iter().find(|entry| entry.1 == rules.tax).map(|entry| entry.0),
        "whiteHandicapBonus": COMPENSATIONS.iter().find(|entry| entry.1 == rules.compensation).map(|entry| entry.0),
    })
}

pub fn to_short_form(rules: Ruleset) -> String {
    let json = to_json(rules);
    let field = |&(short, long): &(&str, &str)| match &json[long] {
        Value::String(text) => format!("{short}{text}"),
        Value::Bool(flag) => format!("{short}{}", u8::from(*flag)),
        _ => String::new(),
    };
    KEYS.iter().filter(|key| key.0 != "scoring").map(field).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Ruleset, String> {
        super::parse(text).map(|description| description.rules)
    }

    #[test]
    fn every_combination_of_rules_survives_both_forms() {
        for scoring in [Scoring::Territory, Scoring::Area, Scoring::AreaAsItStands] {
            for (ko, allows_suicide) in
                [(KoRule::Simple, true), (KoRule::Positional, false), (KoRule::Situational, true)]
            {
                for ((_, compensation), (_, tax)) in COMPENSATIONS.into_iter().zip(TAXES) {
                    let rules = Ruleset {
                        scoring,
                        compensation,
                        ko,
                        allows_suicide,
                        tax,
                        has_button: allows_suicide,
                    };
                    assert_eq!(parse(&to_json(rules).to_string()), Ok(rules));
                    assert_eq!(parse(&to_short_form(rules)), Ok(rules));
                }
            }
        }
    }

    #[test]
    fn what_is_left_out_is_as_in_tromp_taylor() {
        let usual = Ruleset::from(Rules::TrompTaylor);
        assert_eq!(parse("{}"), Ok(usual));
        assert_eq!(parse(r#"{ "ko": "SIMPLE" }"#), Ok(Ruleset { ko: KoRule::Simple, ..usual }));
        assert_eq!(parse("scoreTERRITORY"), Ok(Ruleset { scoring: Scoring::Territory, ..usual }));
    }

    #[test]
    fn what_is_unknown_is_refused() {
        let cases = [
            ("nonsense score area", "expected japanese"),
            (r#"{"scoring":"AREA","ko":"BANANA"}"#, "for ko"),
            (r#"{"suicide":"maybe"}"#, "suicide must be"),
            (r#"{"scoring":"AREA","colour":"red"}"#, "no rule colour"),
            (r#"{"scoring":"AREA""#, "EOF"),
            ("koSIMPLEscoreAREAS", "scoring must be"),
            ("", "expected japanese"),
        ];
        for (text, cause) in cases {
            assert!(parse(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
