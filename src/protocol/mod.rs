//! The protocols that other programs speak to Hoshi. They only translate.

pub mod gtp;
pub mod json;
mod katago;
mod lines;
