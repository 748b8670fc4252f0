//! What each move lost, and what that says of the players.

use std::ops::Range;

use strum::Display;

use crate::go::{Color, Move, Size};
use crate::search::Report;

const LONGEST_LINE: usize = 8;
const WORST_MOVES: usize = 5;
/// The opening and the middle game end when these shares of the board's area have been played.
const PHASES_END: [f32; 2] = [0.14, 0.4];

/// What a search made of a position. Leads and win rates are Black's.
#[derive(Clone)]
pub struct Look {
    pub depth: u32,
    pub visits: u32,
    pub lead: f32,
    pub win_rate: f32,
    /// The best move, and what should follow it.
    pub line: Vec<Move>,
    /// The best move and its mirror images.
    pub best_moves: Vec<Move>,
}

impl Look {
    pub fn new(report: &Report, size: Size, depth: u32) -> Look {
        let best = report.best();
        // Further on, a line is the network's first thought and no more.
        let searched = best.line.iter().skip(1).take_while(|step| step.1 > 1).count();
        Look {
            depth,
            visits: report.visits,
            lead: best.lead * report.color.sign(),
            win_rate: if report.color == Color::Black { best.win_rate } else { 1.0 - best.win_rate },
            line: best.line.iter().take((searched + 2).min(LONGEST_LINE)).map(|step| step.0).collect(),
            best_moves: report.with_images(size, best).iter().map(|image| image.mv).collect(),
        }
    }
}

/// How many points the mover's lead fell by.
pub fn fall(mover: Color, [before, after]: [&Look; 2]) -> f32 {
    (before.lead - after.lead) * mover.sign()
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

pub struct ReviewedMove {
    /// From 1.
    pub number: usize,
    /// How many events of the game come before it.
    pub event: usize,
    pub color: Color,
    pub mv: Move,
    /// In points, for the mover.
    pub loss: f32,
    pub grade: Grade,
    pub before: Look,
    pub after: Look,
}

impl ReviewedMove {
    pub fn new(number: usize, event: usize, (color, mv): (Color, Move), looks: [&Look; 2]) -> ReviewedMove {
        // If the lead falls after the best move, it is the search that was wrong.
        let is_best = looks[0].best_moves.contains(&mv);
        let loss = if is_best { 0.0 } else { (10.0 * fall(color, looks).max(0.0)).round() / 10.0 };
        let grade = match loss {
            _ if is_best => Grade::Best,
            ..1.5 => Grade::Good,
            ..3.0 => Grade::Inaccuracy,
            ..10.0 => Grade::Mistake,
            _ => Grade::Blunder,
        };
        let [before, after] = looks.map(Look::clone);
        ReviewedMove { number, event, color, mv, loss, grade, before, after }
    }

    pub fn best(&self) -> Move {
        self.before.line[0]
    }
}

pub struct Review {
    pub size: Size,
    pub network: String,
    pub moves: Vec<ReviewedMove>,
}

/// From 100 for no loss, down by a quarter for each point that the mean move loses.
pub fn accuracy(mean_loss: f32) -> f32 {
    100.0 * 0.75f32.powf(mean_loss)
}

impl Review {
    pub fn worst(&self) -> Vec<&ReviewedMove> {
        self.worst_of(&Color::BOTH)
    }

    /// The worst first.
    pub fn worst_of(&self, players: &[Color]) -> Vec<&ReviewedMove> {
        let is_flawed = |mv: &&ReviewedMove| mv.grade > Grade::Good && players.contains(&mv.color);
        let mut flawed: Vec<_> = self.moves.iter().filter(is_flawed).collect();
        flawed.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        flawed.truncate(WORST_MOVES);
        flawed
    }

    /// In the whole game, the opening, the middle game and the endgame, where the player had a move.
    pub fn mean_losses(&self, color: Color) -> [Option<f32>; 4] {
        let [middle, end] = PHASES_END.map(|share| (share * self.size.area() as f32).ceil() as usize);
        [0..usize::MAX, 0..middle, middle..end, end..usize::MAX].map(|numbers: Range<usize>| {
            let own = self.moves.iter().filter(|mv| mv.color == color && numbers.contains(&mv.number));
            let (sum, count) = own.fold((0.0, 0.0), |(sum, count), mv| (sum + mv.loss, count + 1.0));
            (count > 0.0).then(|| sum / count)
        })
    }
}
