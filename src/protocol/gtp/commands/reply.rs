//! What a command gives back.

use crate::protocol::gtp::analysis::Request;
use crate::protocol::gtp::failure::Failure;

pub enum Reply {
    Text(String),
    /// Lines follow as the search goes on.
    Stream(Request),
    Quit,
}

pub type Answer = Result<Reply, Failure>;

pub fn say(text: impl ToString) -> Answer {
    Ok(Reply::Text(text.to_string()))
}

pub fn done() -> Answer {
    say("")
}
