//! Makes training data: a teacher network plays itself, and labels each position on the way.
//!
//! Moves are sampled from the raw policy, so one evaluation gives both the move and the label.
//! The rest of the pipeline is in `scripts/training`.

mod record;
mod scenario;

use std::error::Error;
use std::io::{self, Write};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::engine::Config;
use crate::go::{Color, Game, Komi, Move, Rules, Size};
use crate::network::{FeatureReader, Position, Prediction, Runner, Symmetry};
use scenario::Scenario;

/// Writes at least `positions` positions on a board of `lines`, ending with a whole game. The
/// teacher is the network file in `config`, and the same seed gives the same positions.
pub fn label(
    config: &Config,
    lines: usize,
    positions: usize,
    output: impl Write,
) -> Result<(), Box<dyn Error>> {
    let size = Size::new(lines).ok_or("the board size must be between 2 and 25")?;
    let runner = Runner::new(config.load_weights()?.ok_or("labelling needs a teacher: give --weights")?);
    let rng = Xoshiro256PlusPlus::seed_from_u64(config.seed.unwrap_or(0));
    let mut labeller = Labeller { runner, reader: FeatureReader::default(), rng, output, written: 0 };
    while labeller.written < positions {
        labeller.play_game(size)?;
    }
    Ok(labeller.output.flush()?)
}

struct Labeller<W> {
    runner: Runner,
    reader: FeatureReader,
    rng: Xoshiro256PlusPlus,
    output: W,
    written: usize,
}

impl<W: Write> Labeller<W> {
    fn play_game(&mut self, size: Size) -> io::Result<()> {
        let Scenario { mut game, players } = Scenario::random(size, &mut self.rng);
        let mut position = Position::new(&game, game.to_move());
        let (mut decided_for, mut plays_to_the_end) = (0, false);
        while !game.is_over() && game.events().len() < 2 * size.area() {
            if self.rng.random_bool(0.01) {
                position.forget_moves();
            }
            let (color, prediction) = (game.to_move(), self.label(&position)?);
            let mv = players[color].choose(&prediction, &mut self.rng);
            if game.play(color, mv).is_err() {
                break;
            }
            position.play(mv);

            // A decided game teaches little about winning, so most are evened out by komi or cut.
            decided_for = if (prediction.win_rate() - 0.5).abs() > 0.47 { decided_for + 1 } else { 0 };
            if decided_for >= 6 && !plays_to_the_end {
                decided_for = 0;
                let even = game.komi().points() + f64::from(prediction.lead * color.sign());
                match self.rng.random_range(0..100) {
                    0..55 if even.abs() < 10.0 + size.area() as f64 / 5.0 => {
                        game.chosen_komi = Komi::new((2.0 * even).round() / 2.0);
                        position = Position::new(&game, game.to_move());
                    }
                    0..82 => return Ok(()),
                    _ => plays_to_the_end = true,
                }
            }
        }
        self.label_ending(game)
    }

    /// Shows a finished position as it is shown when its dead stones are judged.
    fn label_ending(&mut self, mut game: Game) -> io::Result<()> {
        self.label(&Position::new(&game, game.to_move()))?;
        for rules in [Rules::Japanese, Rules::Chinese] {
            game.rules = rules;
            for color in Color::BOTH {
                let mut position = Position::new(&game, color);
                position.forget_moves();
                self.label(&position)?;
            }
            let mut position = Position::new(&game, game.to_move());
            position.forget_moves();
            position.play(Move::Pass);
            self.label(&position)?;
        }
        Ok(())
    }

    fn label(&mut self, position: &Position) -> io::Result<Prediction> {
        let prediction = self.runner.evaluate(position, Symmetry::from_bits(self.rng.random()));
        self.output.write_all(&record::encode(&self.reader.read(position), prediction))?;
        self.written += 1;
        Ok(prediction.clone())
    }
}
