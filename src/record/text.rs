//! A property's value, and the way between its escaped form and plain text.

/// The value of a property. It keeps its author's escapes, which matter in some that Hoshi does not know.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(Box<str>);

impl Text {
    /// A value that stands for this plain text.
    pub fn new(plain: &str) -> Text {
        Text::as_written(&plain.replace('\\', "\\\\"))
    }

    /// Escapes what a value's author should have. An unclosed `[` at the end is escaped too, so that it
    /// is not taken for a swallowed property.
    pub(super) fn as_written(value: &str) -> Text {
        let mut mended = String::with_capacity(value.len());
        let mut is_escaped = false;
        let mut unclosed = None;
        // A reader would take the escape character for a change of charset.
        for c in value.chars().filter(|&c| c != '\x1b') {
            if matches!(c, '[' | ']') {
                unclosed = (c == '[' && !is_escaped).then_some(mended.len());
            }
            if c == ']' && !is_escaped {
                mended.push('\\');
            }
            mended.push(c);
            is_escaped = c == '\\' && !is_escaped;
        }
        if is_escaped {
            mended.push('\\');
        }
        if let Some(at) = unclosed {
            mended.insert(at, '\\');
        }
        Text(mended.into())
    }

    /// Joins texts with empty lines between them.
    pub(crate) fn paragraphs<'a>(texts: impl Iterator<Item = &'a Text>) -> Text {
        let parts: Vec<&str> = texts.map(Text::escaped).filter(|part| !part.is_empty()).collect();
        Text(parts.join("\n\n").into())
    }

    pub(super) fn escaped(&self) -> &str {
        &self.0
    }

    /// As plain text, with its line breaks.
    pub fn plain(&self) -> String {
        unescape(&self.0)
    }

    /// As one line, which is safe to show.
    pub fn one_line(&self) -> String {
        one_line(&self.0)
    }
}

fn unescape(value: &str) -> String {
    let value = value.replace("\r\n", "\n").replace('\r', "\n");
    let mut text = String::new();
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        text.extend(if c == '\\' { chars.next().filter(|&next| next != '\n') } else { Some(c) });
    }
    text
}

pub fn one_line(value: &str) -> String {
    unescape(value).replace(|c: char| c.is_whitespace() || c.is_control(), " ").trim().to_owned()
}
