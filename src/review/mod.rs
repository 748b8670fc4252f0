//! Says where a game went wrong.
//!
//! ```
//! use hoshi::record::{self, Cursor};
//! use hoshi::review::{Glance, Reviewer};
//! use hoshi::{Analyzer, AnalyzerSettings, Color};
//!
//! let sgf = b"(;SZ[9]KM[7]RU[Chinese];B[ee];W[eg];B[fg];W[ff];B[aa];W[fh])";
//! let mut cursor = Cursor::new(record::read(sgf).next().unwrap()?);
//! cursor.to_end()?;
//! let game = cursor.game().clone();
//!
//! let analyzer = Analyzer::new(AnalyzerSettings::default())?;
//! let review = Reviewer::new(&analyzer, Glance { visits: Some(8), time: None }).review(&game, |_share_done| ());
//! let (worst, assessment) = review.worst(&[Color::Black])[0];
//! assert!(worst.number == 5 && assessment.loss > 5.0);
//!
//! let mut tree = cursor.into_tree();
//! review.annotate(&mut tree, &game);
//! assert!(tree.to_string().contains(";B[aa]BM["));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `plan` picks the positions, `reviewer` searches them and `ending` counts those beside a pass. `grading` says
//! what the moves lost, and `annotate` writes it into the record, from which `recall` reads it back.

mod annotate;
mod ending;
mod grading;
mod plan;
mod position_eval;
#[cfg(feature = "page")]
mod recall;
mod reviewer;
#[cfg(test)]
mod tests;

pub(crate) use annotate::RECEIPT;
pub use grading::{Assessment, Grade, Review, ReviewedMove, accuracy};
#[cfg(feature = "page")]
pub(crate) use position_eval::{Ending, Evals, PositionEval};
#[cfg(feature = "page")]
pub(crate) use recall::recall;
pub use reviewer::{Glance, Reviewer};
