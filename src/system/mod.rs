//! What any module may need of the machine: locks, memory and files.

mod claim;
pub mod files;
mod locking;
pub mod memory;

pub use claim::{Claim, Draft, InTheWay};
pub use locking::lock;
