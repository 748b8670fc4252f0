//! Dead stones, the estimate and the score table. It owns no game.
//!
//! The `judge` says which stones are dead, `endgame` says from that how much is left to play for, and the
//! `Scorer` puts them together.

mod endgame;
mod estimate;
mod judge;
mod score;
mod scorer;
mod table;
#[cfg(test)]
mod tests;

pub use endgame::EndgameStatus;
#[cfg(feature = "page")]
pub use estimate::Estimate;
pub use score::Score;
pub use scorer::Scorer;
pub use table::ROWS;
