//! Makes training data: games between raw policies, in which a teacher network labels some positions.
//!
//! Where the teacher labels, it also moves. The built-in network makes the moves between, which
//! is cheap, makes the labels less alike, and shows the teacher the mistakes that a student makes.
//! The rest of the pipeline is in `scripts/training`.

mod record;
mod scenario;

use std::error::Error;
use std::io::{self, Write};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::engine::Config;
use crate::go::{Color, Game, Move, Rules, Size};
use crate::network::{FeatureReader, Network, Position, Prediction, Runner, Symmetry};
use scenario::Scenario;

/// Writes at least `positions` positions on a board of `lines`, ending with a whole game. The
/// teacher is the network file in `config`, and the same seed gives the same positions.
pub fn label(
    config: &Config,
    lines: usize,
    positions: usize,
    output: impl Write,
) -> Result<(), Box<dyn Error>> {
    let size = Size::new(lines)?;
    let teacher = Runner::new(config.load_weights()?.ok_or("labelling needs a teacher: give --weights")?);
    let student = Runner::new(Network::built_in(config.kernel));
    let rng = Xoshiro256PlusPlus::seed_from_u64(config.seed.unwrap_or(0));
    let mut labeller =
        Labeller { teacher, student, reader: FeatureReader::default(), rng, output, written: 0 };
    while labeller.written < positions {
        labeller.play_game(size)?;
    }
    Ok(labeller.output.flush()?)
}

/// The share of positions that are labelled while the result is open.
const LABELLED_SHARE: f32 = 0.45;

struct Labeller<W> {
    teacher: Runner,
    student: Runner,
    reader: FeatureReader,
    rng: Xoshiro256PlusPlus,
    output: W,
    written: usize,
}

impl<W: Write> Labeller<W> {
    fn play_game(&mut self, size: Size) -> io::Result<()> {
        let Scenario { mut game, players, is_played_out } = Scenario::random(size, &mut self.rng);
        let mut position = Position::new(&game, game.to_move());
        let (mut black_lead, mut interest, mut dull_moves) = (0.0, 1.0, 0);
        while !game.is_over() && game.events().len() < 2 * size.area() {
            if self.rng.random_bool(0.01) {
                position.forget_moves();
            }
            let color = game.to_move();
            let prediction = if self.rng.random::<f32>() < LABELLED_SHARE * interest {
                let extra_komi = scenario::extra_komi(size, black_lead, &mut self.rng);
                let prediction = self.label(&position.with_more_komi(extra_komi))?;
                black_lead = prediction.lead * color.sign() + extra_komi;
                if extra_komi == 0.0 {
                    interest = scenario::interest(&prediction, size);
                }
                prediction
            } else {
                self.student.evaluate(&position, Symmetry::from_bits(self.rng.random())).clone()
            };
            let mv = players[color].choose(&prediction, black_lead * color.sign(), &mut self.rng);
            if game.play(color, mv).is_err() {
                break;
            }
            position.play(mv);

            dull_moves = if interest < 0.3 { dull_moves + 1 } else { 0 };
            if dull_moves > 3 * size.lines() && !is_played_out {
                return Ok(());
            }
        }
        self.label_ending(game)
    }

    /// Shows a finished position as it is shown when its dead stones are judged.
    fn label_ending(&mut self, mut game: Game) -> io::Result<()> {
        self.label(&Position::new(&game, game.to_move()))?;
        game.rules = if self.rng.random() { Rules::Japanese } else { Rules::Chinese };
        let mut position = Position::new(&game, if self.rng.random() { Color::Black } else { Color::White });
        position.forget_moves();
        self.label(&position)?;
        position.play(Move::Pass);
        self.label(&position).map(drop)
    }

    fn label(&mut self, position: &Position) -> io::Result<Prediction> {
        let prediction = self.teacher.evaluate(position, Symmetry::from_bits(self.rng.random()));
        self.output.write_all(&record::encode(&self.reader.read(position), prediction))?;
        self.written += 1;
        Ok(prediction.clone())
    }
}
