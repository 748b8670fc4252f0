//! Where a value really ends, when its author did not escape what is in it.
//!
//! Names such as `Black [3k]`, chat and Windows paths are often written as they are. A `]` that
//! closes nothing shows that a text ended too early, and a property inside a text that it ended late.

use super::name::Name;

/// A run of texts that end in a backslash is followed only so far, which keeps reading linear.
const MOST_SWALLOWED: usize = 16;

/// The first unescaped `]`.
pub fn strict_end(text: &str) -> Option<usize> {
    let mut escaped = false;
    text.bytes().position(|byte| {
        let closes = byte == b']' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    })
}

/// What lies between a value and the next bracket.
pub struct Gap<'a> {
    marks: &'a str,
    letters: &'a str,
}

impl<'a> Gap<'a> {
    pub fn new(text: &'a str) -> Gap<'a> {
        let text = text.trim_end();
        let marks = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        Gap { marks, letters: &text[marks.len()..] }
    }

    fn is_well_formed(&self) -> bool {
        self.marks.chars().all(|c| c.is_whitespace() || "();".contains(c))
    }

    pub fn starts_move(&self) -> bool {
        Name::new(self.letters).is_move() && self.marks.trim_end().ends_with(';')
    }

    fn starts_property(&self) -> bool {
        let is_capital = !self.letters.is_empty() && self.letters == Name::new(self.letters).as_str();
        self.is_well_formed() && (is_capital || Name::new(self.letters).is_known())
    }
}

fn unclosed_after(open: usize, text: &str) -> usize {
    text.bytes().fold(open, |open, byte| match byte {
        b'[' => open + 1,
        b']' => open.saturating_sub(1),
        _ => open,
    })
}

/// Moves the `end` of the value that `text` starts with, over each stray `]` that belongs to it.
/// Also returns how far the text has been searched for them.
pub fn extended(text: &str, mut end: usize) -> (usize, usize) {
    let mut open = unclosed_after(0, &text[..end]);
    let mut at = end + 1;
    let mut is_in_prose = false;
    let mut passed_value = false;
    let mut passed_move = false;
    while let Some(bracket) = text[at..].find(['[', ']']).map(|offset| at + offset) {
        let gap = Gap::new(&text[at..bracket]);
        if text.as_bytes()[bracket] == b']' {
            let is_doubled = passed_value && bracket == at && !is_in_prose;
            if open == 0 && (passed_move || is_doubled) {
                break;
            }
            open = unclosed_after(open, &text[end..bracket]);
            end = bracket;
            at = bracket + 1;
            is_in_prose = false;
            passed_value = false;
            passed_move = false;
        } else if gap.starts_property() && Name::new(gap.letters).may_hold_text() {
            break;
        } else {
            let Some(length) = strict_end(&text[bracket..]) else { break };
            at = bracket + length + 1;
            passed_value = true;
            passed_move |= gap.starts_move();
            is_in_prose |= !gap.is_well_formed();
        }
    }
    (end, at)
}

/// Where a value ends that has swallowed the next property, because it ends in a backslash or
/// lacks its bracket. Returns its length, and where the record goes on.
pub fn shortened(value: &str, after: &str) -> Option<(usize, usize)> {
    let may_be_move = !after.trim_start().starts_with('[');
    let before_property = |value: &str| {
        let (before, swallowed) = value.rsplit_once('[').filter(|(_, last)| !last.contains(']'))?;
        match before.rsplit_once(']') {
            Some((text, gap)) if Gap::new(gap).starts_property() => Some((text.len(), text.len() + 1)),
            _ if may_be_move && Gap::new(before).starts_move() && matches!(swallowed.len(), 0 | 2) => {
                before.rfind(';').map(|node| (node, node))
            }
            _ => None,
        }
    };
    let ends =
        std::iter::successors(before_property(value), |&(length, _)| before_property(&value[..length]));
    ends.take(MOST_SWALLOWED).last()
}

/// The same for a value that never closes: only the record's last parentheses follow it.
pub fn last_value(text: &str) -> Option<(usize, usize)> {
    let (value, tail) = text.rsplit_once(']')?;
    let is_whole =
        tail.contains(')') && tail.chars().all(|c| c == ')' || c.is_whitespace() || c.is_control());
    is_whole.then(|| shortened(value, tail).unwrap_or((value.len(), value.len() + 1)))
}
