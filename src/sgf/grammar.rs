//! The main line of the first game tree, as a stream of tokens. It knows nothing of Go.
//!
//! The main line takes the first branch everywhere, so it is simply all that comes before the first
//! closing parenthesis. No nesting needs to be tracked.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Node,
    /// One value of a property, still escaped.
    Value(Name, &'a str),
    /// A character that has no business between properties.
    Junk,
    /// The text ends inside a value.
    Cut,
}

/// A property's name. Old files write `AddBlack` for `AB`; names longer than two letters are blank.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Name([u8; 2]);

impl Name {
    fn new(letters: &str) -> Name {
        let has_capitals = letters.bytes().any(|letter| letter.is_ascii_uppercase());
        let mut kept = letters.bytes().filter(|letter| letter.is_ascii_uppercase() || !has_capitals);
        let name = [(); 2].map(|()| kept.next().unwrap_or(b' ').to_ascii_uppercase());
        if kept.next().is_none() { Name(name) } else { Name::default() }
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_ascii_end()
    }
}

#[derive(Clone)]
pub struct MainLine<'a> {
    rest: &'a str,
    name: Name,
}

fn split_letters(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count())
}

impl<'a> MainLine<'a> {
    /// Skips any text before the record.
    pub fn find(text: &'a str) -> Option<MainLine<'a>> {
        let (mut rest, mut empty_record) = (text, None);
        while let Some((_, inside)) = rest.split_once('(') {
            rest = inside.trim_start_matches(|c: char| c.is_whitespace() || c == ';' || c == '(');
            let has_node = inside[..inside.len() - rest.len()].contains(';');
            let (letters, after) = split_letters(rest);
            let is_name = !letters.is_empty()
                && (has_node || letters.len() == 2 && letters == Name::new(letters).as_str());
            if is_name && after.trim_start().starts_with('[') {
                return Some(MainLine { rest, name: Name::default() });
            }
            if has_node && rest.starts_with(')') {
                empty_record = Some(MainLine { rest, name: Name::default() });
            }
        }
        empty_record
    }

    fn value(&mut self) -> Token<'a> {
        let mut escaped = false;
        let end = self.rest.bytes().position(|byte| {
            let closes = byte == b']' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        let token = end.map_or(Token::Cut, |end| Token::Value(self.name, &self.rest[..end]));
        self.rest = end.map_or("", |end| &self.rest[end + 1..]);
        token
    }
}

impl<'a> Iterator for MainLine<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let (letters, after) = split_letters(self.rest);
            if !letters.is_empty() {
                (self.name, self.rest) = (Name::new(letters), after.trim_start());
                if !self.rest.starts_with('[') {
                    return Some(Token::Junk);
                }
            }
            let first = self.rest.chars().next().filter(|&first| first != ')')?;
            self.rest = &self.rest[first.len_utf8()..];
            match first {
                '[' => return Some(self.value()),
                ';' => {
                    self.name = Name::default();
                    return Some(Token::Node);
                }
                _ if first == '(' || first.is_whitespace() => {}
                _ => return Some(Token::Junk),
            }
        }
    }
}

/// A value as one line of plain text.
pub fn unescape(value: &str) -> String {
    let mut text = String::new();
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        match if c == '\\' { chars.next().filter(|&next| next != '\n' && next != '\r') } else { Some(c) } {
            Some(c) if c.is_whitespace() || c.is_control() => text.push(' '),
            Some(c) => text.push(c),
            None => {}
        }
    }
    text.trim().to_owned()
}

pub fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}
