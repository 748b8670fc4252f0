//! The protocols that other programs speak to Hoshi. They only translate.

pub mod gtp;
pub mod json;
pub(crate) mod katago;
mod lines;

/// The target of the log's lines that hold a command or a reply.
pub const TRANSCRIPT: &str = "transcript";
