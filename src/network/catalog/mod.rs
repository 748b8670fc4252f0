//! Public networks: which there are, and fetching them.

#[cfg(feature = "fetch")]
pub mod fetch;
mod known;

pub use known::{BUILT_IN, HUMAN, Known, best_at, find, for_play};
