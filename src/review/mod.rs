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
//! assert!(review.lessons.iter().any(|lesson| lesson.numbers.contains(&5)));
//!
//! let mut tree = cursor.into_tree();
//! review.annotate(&mut tree, &game);
//! assert!(tree.to_string().contains(";B[aa]BM["));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `plan` picks the positions, `reviewer` searches them and `ending` counts those beside a pass. `grading` says what the
//! moves lost, and `lessons` which of them to explain. An `explanation` takes the `swing` in ownership, checks `reasons`
//! for it, and gets its `wording`. `annotate` writes the `verdict` and its `findings` into the record, from which `recall`
//! reads them back, or else its `comments`. `practice` sets lessons as questions, and `summary` adds them up over many games.

mod annotate;
#[cfg(feature = "page")]
mod comments;
mod ending;
mod explanation;
mod findings;
mod grading;
#[cfg(test)]
mod lesson_tests;
mod lessons;
mod plan;
mod position_eval;
mod practice;
mod reasons;
mod recall;
mod reviewer;
mod summary;
mod swing;
#[cfg(test)]
mod tests;
mod verdict;
mod wording;

pub(crate) use annotate::RECEIPT;
pub use explanation::Kind;
#[cfg(feature = "page")]
pub(crate) use findings::{Finding, Keys};
pub use grading::{Assessment, Grade, ReviewedMove};
pub use lessons::Lesson;
#[cfg(feature = "page")]
pub(crate) use position_eval::Evals;
#[cfg(feature = "page")]
pub(crate) use recall::findings_in;
pub use reviewer::{Glance, Reviewer};
pub(crate) use summary::{Digest, Summary};
pub use verdict::{Review, accuracy};
