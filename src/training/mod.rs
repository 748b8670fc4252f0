//! Makes training data: positions with what a teacher network says about them. The rest of the
//! pipeline is in `scripts/training`.

mod fight;
mod games;
mod record;
mod scenario;
mod shapes;
mod staff;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::Write;
use std::path::PathBuf;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::analyzer::Shelf;
use crate::engine::Config;
use crate::go::Size;
use crate::network::{FeatureReader, Network, Runner};
use staff::{Expert, Staff};

/// What [`label_with`] does beyond [`label`]. Start from `Extras::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Extras {
    /// Label sekis, races and other rare fights, in place of whole games.
    pub fights: bool,
    /// Add to each record how wrong the built-in network is, and what the teacher's heads see.
    pub hints: bool,
    /// A stronger network, which labels the positions that the built-in one gets most wrong.
    pub expert: Option<PathBuf>,
}

/// Writes at least `positions` positions on a board of `lines`, ending with a whole game. The
/// teacher is the network file in `config`, and the same seed gives the same positions.
pub fn label(
    config: &Config,
    lines: usize,
    positions: usize,
    output: impl Write,
) -> Result<(), Box<dyn Error>> {
    label_with(config, &Extras::default(), lines, positions, output)
}

/// As [`label`], with other positions or fuller records.
pub fn label_with(
    config: &Config,
    extras: &Extras,
    lines: usize,
    positions: usize,
    mut output: impl Write,
) -> Result<(), Box<dyn Error>> {
    let size = Size::new(lines)?;
    if extras.fights && lines < 7 {
        return Err("fights need a board of 7 lines or more".into());
    }
    let shelf = Shelf::new(config.kernel, config.weights.as_deref(), false)?;
    let teacher = Runner::new(shelf.given.clone().ok_or("labelling needs a teacher: give --weights")?);
    let expert = extras.expert.as_deref().map(|weights| shelf.open(weights)).transpose()?;
    // An expert's label costs as much as a dozen others, and fights are where a teacher errs.
    let expert =
        expert.map(|network| Expert::new(Runner::new(network), if extras.fights { 0.04 } else { 0.005 }));
    if extras.hints {
        output.write_all(&record::encode_header(teacher.head_widths()))?;
    }
    let student = Runner::new(Network::built_in(config.kernel));
    let reader = FeatureReader::default();
    let mut staff = Staff {
        teacher,
        student,
        expert,
        with_hints: extras.hints,
        reader,
        output,
        written: 0,
        surprise: 0.0,
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(config.seed.unwrap_or(0));
    let play = if extras.fights { games::play_fights } else { games::play_game };
    while staff.written < positions {
        play(&mut staff, size, &mut rng)?;
    }
    Ok(staff.output.flush()?)
}
