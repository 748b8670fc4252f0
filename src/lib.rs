//! Hoshi is a Go engine for CPUs.

pub mod engine;
pub mod go;
pub mod judge;
pub mod network;
pub mod playout;
pub mod search;
pub mod sgf;
