//! The page's record with its cursor. A line has a result only once somebody has resigned, or accepted a count.

use super::host::Host;
use crate::go::{
    ByColor, Color, Game, HandicapSource, IllegalMove, Komi, Move, PointSet, RulesDialect, Ruleset, Size,
    handicap,
};
use crate::record::Cursor;

pub struct PageGame<'a> {
    pub host: &'a Host,
    pub cursor: Cursor,
}

impl<'a> PageGame<'a> {
    /// At the end of the game.
    pub fn open(host: &'a Host, record: &[u8]) -> Result<PageGame<'a>, String> {
        let mut cursor = host.house.open(record, None).map_err(|cause| cause.to_string())?;
        cursor.leave_stop();
        Ok(PageGame { host, cursor })
    }

    pub fn start(
        host: &'a Host,
        size: Size,
        stones: usize,
        komi: f64,
        rules: &str,
    ) -> Result<PageGame<'a>, String> {
        let mut board = PageGame { host, cursor: host.house.new_game(size) };
        board.cursor.set_komi(Some(Komi::new(komi).ok_or("komi must be a number")?));
        if stones > 0 {
            let points = handicap::fixed(size, stones).ok_or("this board has no place for that handicap")?;
            board.cursor.place_handicap(points.into_iter().collect(), HandicapSource::Certain(stones));
        }
        board.set_rules(rules)?;
        Ok(board)
    }

    pub fn game(&self) -> &Game {
        self.cursor.game()
    }

    /// Writes the header anew. Call at the end of the game.
    pub fn restate(&mut self) {
        self.cursor.restate();
        self.cursor.leave_stop();
    }

    pub fn is_at_end_of_game(&self) -> bool {
        self.cursor.is_on_main_line() && self.cursor.is_at_end_of_line()
    }

    /// The territory that the record gives, at the last pass or in a node after it.
    pub fn territory(&self) -> Option<ByColor<PointSet>> {
        let nodes = self.cursor.path().iter().rev().map(|&id| self.cursor.tree().node(id));
        let since_move = nodes.clone().take_while(|node| node.mv().is_none()).count();
        let marked = nodes.take(since_move + 1).find_map(|node| node.territory());
        marked.filter(|_| self.game().passes().end_game())
    }

    /// Tells the game what the record says here of dead stones, and of a resignation.
    pub fn recall(&mut self) {
        if let Some(territory) = self.territory() {
            self.cursor.mark_dead_within(territory);
        }
        self.cursor.recall_resignation();
    }

    /// Writes the dead stones into the record.
    pub fn note_marks(&mut self) {
        if self.game().passes().end_game() {
            self.cursor.note_count(Some(&self.host.scorer().count(self.game())));
        }
    }

    /// Gives the line the result that it has come to.
    pub fn conclude(&mut self) {
        let outcome = self.host.scorer().outcome(self.game()).map(|outcome| outcome.to_string());
        self.cursor.set_ending(outcome.as_deref());
    }

    /// A move that the record has here is followed, but at the end of the game what comes after it is not.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let extends_game = self.is_at_end_of_game() && self.cursor.ending().is_none();
        self.cursor.play_checked(self.cursor.next_mover(), mv, self.host.house.referee())?;
        if extends_game {
            self.cursor.end_line_here();
            self.cursor.make_main_line();
        }
        self.recall();
        Ok(())
    }

    pub fn resign(&mut self, loser: Color) {
        self.cursor.set_resigned(Some(loser));
        self.conclude();
    }

    /// Call at the end of the game.
    pub fn set_rules(&mut self, name: &str) -> Result<(), String> {
        self.cursor.set_rules(self.host.house.with_ko(Ruleset::named(name, RulesDialect::Record)?));
        self.restate();
        self.recall();
        if self.territory().is_some() {
            self.note_marks();
        }
        Ok(())
    }

    /// Makes the line that it is on the game, and goes to its end.
    pub fn promote(&mut self) -> Result<(), String> {
        self.cursor.to_end().map_err(|cause| format!("In this variation, {cause}."))?;
        self.cursor.leave_stop();
        self.cursor.make_main_line();
        self.recall();
        Ok(())
    }

    /// At the end of a game, undoing takes back only what it takes to play on.
    pub fn undo(&mut self, player: Option<Color>) -> Result<(), String> {
        if let Some(loser) = self.game().resigned {
            self.cursor.set_ending(None);
            let has_moved = |player| self.game().moves().any(|(mover, _)| mover == player);
            // Otherwise the opponent, who is to move, would only resign again.
            if player
                .is_none_or(|player| player == loser || player == self.game().to_move() || !has_moved(player))
            {
                return Ok(());
            }
        }
        if !self.is_at_end_of_game() {
            return Err("That can only be done at the end of the game.".into());
        }
        if self.cursor.ending().is_none() {
            self.cursor.note_count(None);
        }
        let earlier =
            self.game().moves().rev().position(|(mover, _)| player.is_none_or(|player| player == mover));
        if !earlier.is_some_and(|earlier| self.cursor.take_back(earlier + 1)) {
            return Err("There is no move to take back.".into());
        }
        Ok(())
    }
}
