//! Games between raw policies, in which the teacher labels some positions.
//!
//! Where the teacher labels, it also moves. The student makes the moves between, which is cheap,
//! makes the labels less alike, and shows the teacher the mistakes that a student makes.

use std::io::{self, Write};

use rand::{Rng, RngExt};

use super::fight::FightSetup;
use super::labeller::Labeller;
use super::scenario::{self, Player, Scenario};
use crate::go::{ByColor, Color, Game, Komi, Move, Rules, Size};
use crate::network::Position;

/// The share of positions that are labelled while the result is open. With more, and so fewer games,
/// the student learns who leads in each game by heart.
const LABELLED_SHARE: f32 = 0.25;
/// The moves of a game between two fights that branch off it.
const MOVES_PER_FIGHT: usize = 4;
/// A fight that surprises the student less than this is played on less often.
const HARD_FIGHT: f32 = 1.0;

pub fn play_game(labeller: &mut Labeller<impl Write>, size: Size, rng: &mut impl Rng) -> io::Result<()> {
    let Scenario { mut game, players, is_played_out } = Scenario::random(size, rng);
    let mut position = Position::new(&game, game.to_move());
    let mut black_lead = 0.0;
    let mut interest = 1.0;
    let mut dull_moves = 0;
    while goes_on(&game) {
        if rng.random_bool(0.01) {
            position.forget_moves();
        }
        let color = game.to_move();
        let prediction = if rng.random::<f32>() < LABELLED_SHARE * interest {
            let extra_komi = scenario::extra_komi(size, black_lead, rng);
            let prediction = labeller.label(&position.with_more_komi(extra_komi), rng)?;
            black_lead = prediction.lead * color.sign() + extra_komi;
            if extra_komi == 0.0 {
                interest = scenario::interest(&prediction, size);
            }
            prediction
        } else {
            labeller.guess(&position, rng)
        };
        let mv = players[color].choose(&prediction, black_lead * color.sign(), rng);
        if game.play(color, mv).is_err() {
            break;
        }
        position.play(mv);

        dull_moves = if interest < 0.3 { dull_moves + 1 } else { 0 };
        if dull_moves > 3 * size.lines() && !is_played_out {
            return Ok(());
        }
    }
    label_ending(labeller, game, rng)
}

/// Plays a game without labels, and every few moves labels a fight drawn onto a copy of it.
pub fn play_fights(labeller: &mut Labeller<impl Write>, size: Size, rng: &mut impl Rng) -> io::Result<()> {
    let Scenario { mut game, players, .. } = Scenario::random(size, rng);
    // Bare walls settle the territory only on a small board.
    let problem_share = if size.lines() <= 13 { 0.5 } else { 0.15 };
    while goes_on(&game) {
        if game.events().len() % MOVES_PER_FIGHT == MOVES_PER_FIGHT - 1 {
            let fight = FightSetup::random(size, rng);
            let is_problem = rng.random_bool(problem_share);
            let setup = if is_problem { fight.as_problem(rng) } else { fight.on(game.board(), rng) };
            let mut branch = Scenario::random_terms(size, rng);
            if setup.is_some_and(|setup| branch.set_up(setup).is_ok()) {
                play_fight(labeller, branch, fight.stake(), &players, rng)?;
            }
        }
        let color = game.to_move();
        let guess = labeller.guess(&Position::new(&game, game.to_move()), rng);
        if game.play(color, players[color].choose(&guess, guess.lead, rng)).is_err() {
            break;
        }
    }
    Ok(())
}

fn play_fight(
    labeller: &mut Labeller<impl Write>,
    mut game: Game,
    stake: usize,
    players: &ByColor<Player>,
    rng: &mut impl Rng,
) -> io::Result<()> {
    let first = labeller.label(&Position::new(&game, game.to_move()), rng)?;
    if rng.random::<f32>() > labeller.surprise / HARD_FIGHT {
        return Ok(());
    }
    // Half of the time, komi makes the game hang on the fight.
    let evening = first.lead * game.to_move().sign() + stake as f32 * rng.random_range(-0.7..0.7);
    if rng.random_bool(0.5) && evening.abs() < 3.0 * game.size().lines() as f32 {
        game.chosen_komi = Komi::new(game.komi().points() + f64::from(evening.round()));
    }
    let is_played_out = rng.random_bool((12.0 / game.size().area() as f64).min(1.0));
    let mut position = Position::new(&game, game.to_move());
    while goes_on(&game) {
        let color = game.to_move();
        let is_early = game.events().len() <= 8;
        if !is_early && !is_played_out {
            return Ok(());
        }
        let is_labelled = game.events().len() > 1 && rng.random_bool(if is_early { 0.6 } else { 0.2 });
        let prediction =
            if is_labelled { labeller.label(&position, rng)? } else { labeller.guess(&position, rng) };
        let mv = players[color].choose(&prediction, 0.0, rng);
        if game.play(color, mv).is_err() {
            break;
        }
        position.play(mv);
    }
    label_ending(labeller, game, rng)
}

fn goes_on(game: &Game) -> bool {
    !game.is_over() && game.events().len() < 2 * game.size().area()
}

/// Shows a finished position as it is shown when its dead stones are judged.
fn label_ending(labeller: &mut Labeller<impl Write>, mut game: Game, rng: &mut impl Rng) -> io::Result<()> {
    labeller.label(&Position::new(&game, game.to_move()), rng)?;
    game.rules = if rng.random() { Rules::Japanese } else { Rules::Chinese }.into();
    let mut position = Position::new(&game, if rng.random() { Color::Black } else { Color::White });
    position.forget_moves();
    labeller.label(&position, rng)?;
    position.play(Move::Pass);
    labeller.label(&position, rng).map(drop)
}
