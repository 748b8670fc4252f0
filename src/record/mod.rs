//! Game records: SGF, and the servers' formats that are turned into it.
//!
//! ```
//! use hoshi::record::{self, Cursor};
//!
//! let tree = record::read(b"(;SZ[9]PB[Ann];B[ee](;W[cc]C[fine])(;W[gg]))").next().unwrap()?;
//! assert_eq!(tree.fact("PB").as_deref(), Some("Ann"));
//!
//! let mut cursor = Cursor::new(tree);
//! cursor.forward(0)?;
//! assert_eq!(cursor.children().count(), 2);
//! cursor.forward(1)?;
//! let game = cursor.game();
//! assert_eq!(game.size().vertex(game.last_move().unwrap().1), "G3");
//!
//! cursor.play(game.to_move(), game.size().parse_vertex("C3")?)?;
//! assert!(cursor.tree().to_string().ends_with("(;W[gg];B[cg]))"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Reading goes from bytes to text (`decode`), to tokens (`grammar`), to a tree (`parse`), which `read` then
//! tidies and checks. It forgives what real files get wrong, and takes linear time and memory.

mod brackets;
mod cursor;
mod decode;
#[cfg(feature = "page")]
mod editing;
mod error;
mod grammar;
mod header;
mod house_rules;
mod name;
mod node;
mod parse;
mod read;
mod result;
mod save;
mod servers;
mod terms;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod values;
mod write;

pub use cursor::Cursor;
pub(crate) use error::MAX_BYTES;
pub use error::{ReadError, Warning};
pub(crate) use house_rules::HouseRules;
#[cfg(feature = "page")]
pub(crate) use name::FACTS;
pub use node::{Markup, Node, Property};
pub(crate) use read::Collection;
pub use read::read;
pub(crate) use result::GameResult;
pub(crate) use save::is_own;
pub use text::Text;
pub use tree::{GameTree, NodeId};
