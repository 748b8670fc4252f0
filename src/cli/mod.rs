//! The parts of the executable that are no part of the library.

#[cfg(feature = "web")]
pub mod browser;
pub mod katago;
pub mod logging;
pub mod options;
