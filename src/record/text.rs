//! Between plain text and the escaped form that it has in a value.

/// A value as plain text, with its line breaks.
pub fn unescape(value: &str) -> String {
    let value = value.replace("\r\n", "\n").replace('\r', "\n");
    let mut text = String::new();
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        text.extend(if c == '\\' { chars.next().filter(|&next| next != '\n') } else { Some(c) });
    }
    text
}

/// A value as one line, which is safe to show.
pub fn one_line(value: &str) -> String {
    unescape(value).replace(|c: char| c.is_whitespace() || c.is_control(), " ").trim().to_owned()
}

pub fn escape(text: &str) -> String {
    mend(&text.replace('\\', "\\\\"))
}

/// Escapes what a value's author should have. An unclosed `[` at the end is escaped too, so that it
/// is not taken for a swallowed property.
pub(super) fn mend(value: &str) -> String {
    let mut mended = String::new();
    let mut is_escaped = false;
    let mut unclosed = None;
    // A reader would take the escape character for a change of charset.
    for c in value.chars().filter(|&c| c != '\x1b') {
        if matches!(c, '[' | ']') {
            unclosed = (c == '[' && !is_escaped).then_some(mended.len());
        }
        mended.extend((c == ']' && !is_escaped).then_some('\\'));
        mended.push(c);
        is_escaped = c == '\\' && !is_escaped;
    }
    mended.extend(is_escaped.then_some('\\'));
    if let Some(at) = unclosed {
        mended.insert(at, '\\');
    }
    mended
}
