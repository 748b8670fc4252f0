//! Proof search for captures, life and death. It rests on the rules alone, and a policy only orders its moves.
//!
//! A `Fight` bounds the board around its target. `position` has the rules there, `verdict` what is certain without
//! reading, and `proof_search` reads. `zone` and `options` keep it from reading moves that cannot matter.

mod arena;
mod fight;
mod move_order;
mod options;
mod position;
mod proof_search;
#[cfg(test)]
mod properties;
mod status;
mod table;
mod verdict;
mod zone;

pub use arena::MOST_POINTS;
pub use fight::{Fight, REVERSALS, enclosed_by};
pub use options::{Options, PASS};
pub use position::{Goal, Position};
pub use proof_search::{Advisor, Effort, Prover};
pub use status::Status;
