//! Hoshi is a Go engine for CPUs.

pub mod go;
pub mod network;
pub mod playout;
pub mod search;
pub mod sgf;
