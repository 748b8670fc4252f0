//! A board in a browser tab.
//!
//! The `host` keeps no games. The page holds its game as SGF and sends it with every request, so
//! tabs cannot disturb each other and a restart loses nothing. A `request` comes by way of the `server`,
//! or of the `site`, where the engine runs in the browser. A cursor goes to a `place` in the record, `actions`
//! does something to the `game` there, `view` and `line` say what the page should show, and `review` does
//! the next part of a review, from the findings so far. `lessons` and `problems` are for practice.

mod actions;
mod game;
pub(crate) mod host;
mod import;
mod lessons;
mod line;
mod networks;
mod place;
mod problems;
pub(crate) mod request;
mod review;
#[cfg(feature = "web")]
mod server;
#[cfg(feature = "site")]
mod site;
mod view;

#[cfg(feature = "web")]
pub use server::Server;
