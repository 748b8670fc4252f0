//! Tools for Hoshi's own development: measuring speed, and labelling positions.

pub mod bench;
pub mod training;
