//! Tests that drive the real executable: the `.tst` scripts, and what no script can express.

mod analysis;
mod autosave;
mod driver;
mod games;
mod process;
mod regress;
#[cfg(feature = "web")]
mod server;
