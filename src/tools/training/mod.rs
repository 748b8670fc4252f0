//! Makes training data: positions with what a teacher network says about them. The rest of the
//! pipeline is in `scripts/training`.

mod fight;
mod games;
mod labeller;
mod record;
mod scenario;
mod shapes;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::Write;
use std::path::PathBuf;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::analyzer::{AnalyzerSettings, NetworkStore};
use crate::go::Size;
use crate::network::FeatureReader;
use labeller::{Expert, Labeller};

/// What is to be labelled, and how.
pub struct Job {
    pub size: Size,
    /// At least so many, because the last game is finished.
    pub positions: usize,
    /// Label sekis, races and other rare fights, in place of whole games.
    pub fights: bool,
    /// Add to each record how wrong the built-in network is, and what the teacher's heads see.
    pub hints: bool,
    /// A stronger network, which labels the positions that the built-in one gets most wrong.
    pub expert: Option<PathBuf>,
}

/// The teacher is the network that the settings name, and the same seed gives the same positions.
pub fn label(settings: &AnalyzerSettings, job: &Job, mut output: impl Write) -> Result<(), Box<dyn Error>> {
    let Job { size, positions, .. } = *job;
    if !size.is_square() {
        return Err("labelling needs a square board".into());
    }
    if job.fights && size.lines() < 7 {
        return Err("fights need a board of 7 lines or more".into());
    }
    let networks = NetworkStore::new(settings)?;
    let teacher = networks.given.as_ref().ok_or("labelling needs a teacher: give --weights")?.context();
    let expert = job.expert.as_deref().map(|weights| networks.open(weights)).transpose()?;
    // An expert's label costs as much as a dozen others, and fights are where a teacher errs.
    let expert = expert.map(|network| Expert::new(network.context(), if job.fights { 0.04 } else { 0.005 }));
    if job.hints {
        output.write_all(&record::encode_header(teacher.head_widths()))?;
    }
    let student = networks.built_in().context();
    let reader = FeatureReader::default();
    let mut labeller = Labeller {
        teacher,
        student,
        expert,
        with_hints: job.hints,
        reader,
        output,
        written: 0,
        surprise: 0.0,
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(settings.seed.unwrap_or(0));
    let play = if job.fights { games::play_fights } else { games::play_game };
    while labeller.written < positions {
        play(&mut labeller, size, &mut rng)?;
    }
    Ok(labeller.output.flush()?)
}
