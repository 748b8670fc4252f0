//! Tests that drive the real executable: the `.tst` scripts, and what no script can express.

mod analysis;
mod autosave;
mod built_in;
mod controllers;
mod driver;
mod endings;
mod files;
mod folders;
mod games;
mod imports;
mod json;
mod katago;
mod lessons;
#[cfg(target_os = "linux")]
mod limits;
mod networks;
mod picture;
mod process;
mod promises;
mod ranks;
mod regress;
mod review;
#[cfg(feature = "web")]
mod server;
mod solve;
mod usage;
