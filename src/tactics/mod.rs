//! Proof search for captures, life and death. It rests on the rules alone, and a policy only orders its moves.
//!
//! A `Fight` bounds the board around a `Target`, `proof_search` reads it, and `status` asks for both players.
//! As in the Japanese rules' confirmation of life and death, nobody has ko threats elsewhere, and a few
//! stones whose capture is fatal to the capturer count as alive.

mod fight;
mod move_order;
mod proof_search;
mod status;
mod target;

pub use fight::Fight;
pub use move_order::Priors;
pub use status::Status;
