//! The names of properties, however they are spelled.

/// How the file is written.
pub const FORMAT: [&str; 4] = ["GM", "FF", "CA", "AP"];
/// The whole rule set in KataGo's short form, where the name in `RU` would mean another ko or suicide rule.
pub const WHOLE_RULES: &str = "HOSHIRULES";
pub const TERMS: [&str; 5] = ["SZ", "KM", "RU", WHOLE_RULES, "HA"];
/// Who played, when and where, and how it ended.
pub const FACTS: [&str; 10] = ["PB", "BR", "PW", "WR", "DT", "EV", "RO", "PC", "GN", "RE"];

/// Old files, and people, write these in full.
const LONG_FORMS: [(&str, &str); 25] = [
    ("black", "B"),
    ("white", "W"),
    ("addblack", "AB"),
    ("addwhite", "AW"),
    ("addempty", "AE"),
    ("player", "PL"),
    ("comment", "C"),
    ("game", "GM"),
    ("fileformat", "FF"),
    ("application", "AP"),
    ("size", "SZ"),
    ("boardsize", "SZ"),
    ("komi", "KM"),
    ("handicap", "HA"),
    ("rules", "RU"),
    ("result", "RE"),
    ("playerblack", "PB"),
    ("playerwhite", "PW"),
    ("blackrank", "BR"),
    ("whiterank", "WR"),
    ("date", "DT"),
    ("event", "EV"),
    ("round", "RO"),
    ("place", "PC"),
    ("gamename", "GN"),
];

/// Properties whose values are points or plain numbers, and so never hold a bracket.
const NOT_TEXT: [&str; 18] = [
    "B", "W", "AB", "AW", "AE", "PL", "BL", "WL", "OB", "OW", "TB", "TW", "CR", "MA", "SQ", "TR", "SZ", "FF",
];

/// One or two capitals. Other names are blank.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Name([u8; 2]);

impl Name {
    pub fn new(letters: &str) -> Name {
        match *letters.as_bytes() {
            [] => Name::default(),
            [only] => Name([only.to_ascii_uppercase(), 0]),
            [first, second] => Name([first, second].map(|letter| letter.to_ascii_uppercase())),
            _ => match LONG_FORMS.iter().find(|entry| entry.0.eq_ignore_ascii_case(letters)) {
                Some((_, short)) => Name::new(short),
                // As in `CoPyright`.
                None => {
                    let capitals: Vec<u8> = letters.bytes().filter(u8::is_ascii_uppercase).take(3).collect();
                    Name(capitals.try_into().unwrap_or_default())
                }
            },
        }
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }

    pub fn is_move(self) -> bool {
        matches!(self.as_str(), "B" | "W")
    }

    pub fn may_hold_text(self) -> bool {
        !NOT_TEXT.contains(&self.as_str())
    }

    /// Whether it is one of those that tell a record from other text with brackets.
    pub fn is_known(self) -> bool {
        LONG_FORMS.iter().any(|entry| entry.1 == self.as_str())
    }
}
