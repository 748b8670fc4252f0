//! The page's record with its cursor, and when a change there touches the result.

use super::host::Host;
use crate::go::{ByColor, Color, Game, HandicapSource, IllegalMove, Komi, Move, PointSet, Size, handicap};
use crate::record::Cursor;

pub struct PageGame<'a> {
    pub host: &'a Host,
    pub cursor: Cursor,
    /// Whether what is done changes the game itself, and not a variation or an earlier position.
    pub is_live: bool,
}

impl PageGame<'_> {
    pub fn game(&self) -> &Game {
        self.cursor.game()
    }

    fn changed(&mut self) {
        if self.is_live {
            self.cursor.withdraw_result();
        }
    }

    /// Gives a game that has ended its result, unless the record has one.
    pub fn note_result(&mut self) {
        if !self.is_live {
            return;
        }
        if self.cursor.tree().result().is_none() {
            let outcome = self.host.scorer().outcome(self.game()).map(|outcome| outcome.to_string());
            self.cursor.tree_mut().set_result(outcome.as_deref());
        }
        self.cursor.restate();
    }

    /// Has the next move start a variation, if it would otherwise undo the record's result.
    pub fn spare_result(&mut self) {
        if self.is_live && self.cursor.tree().result().is_some_and(|result| result != "?") {
            self.is_live = false;
            self.cursor.branch_off();
        }
    }

    /// The territory that the record gives, at the last pass or in a node after it.
    pub fn territory(&self) -> Option<ByColor<PointSet>> {
        let nodes = self.cursor.path().iter().rev().map(|&id| self.cursor.tree().node(id));
        let since_move = nodes.clone().take_while(|node| node.mv().is_none()).count();
        let marked = nodes.take(since_move + 1).find_map(|node| node.territory());
        marked.filter(|_| self.game().passes().end_game())
    }

    pub fn recall_dead_stones(&mut self) {
        if let Some(territory) = self.territory() {
            self.cursor.mark_dead_within(territory);
        }
    }

    pub fn mark_dead(&mut self, stones: PointSet) {
        self.cursor.mark_dead(stones);
        self.changed();
    }

    /// A move that the record has here is followed.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.changed();
        self.cursor.play_checked(self.game().to_move(), mv, self.host.house.referee())?;
        self.recall_dead_stones();
        Ok(())
    }

    pub fn resign(&mut self, loser: Color) {
        self.cursor.set_resigned(Some(loser));
        self.changed();
    }

    pub fn set_rules(&mut self, name: &str) -> Result<(), String> {
        self.cursor.set_rules(self.host.house.with_ko(name.parse()?));
        self.changed();
        Ok(())
    }

    pub fn start(&mut self, lines: usize, stones: usize, komi: f64, rules: &str) -> Result<(), String> {
        let size = Size::new(lines).map_err(|cause| cause.to_string())?;
        self.cursor = self.host.house.new_game(size);
        self.set_rules(rules)?;
        self.cursor.set_komi(Some(Komi::new(komi).ok_or("komi must be a number")?));
        if stones > 0 {
            let points = handicap::fixed(size, stones).ok_or("this board has no place for that handicap")?;
            self.cursor.place_handicap(points.into_iter().collect(), HandicapSource::Certain(stones));
        }
        Ok(())
    }

    /// At the end of a game, undoing takes back only what it takes to play on.
    pub fn undo(&mut self, player: Option<Color>) -> Result<(), String> {
        self.changed();
        if let Some(loser) = self.game().resigned {
            self.cursor.set_resigned(None);
            let has_moved = |player| self.game().moves().any(|(mover, _)| mover == player);
            // Otherwise the opponent, who is to move, would only resign again.
            if player
                .is_none_or(|player| player == loser || player == self.game().to_move() || !has_moved(player))
            {
                return Ok(());
            }
        }
        let earlier =
            self.game().moves().rev().position(|(mover, _)| player.is_none_or(|player| player == mover));
        if !earlier.is_some_and(|earlier| self.cursor.undo(earlier + 1)) {
            return Err("There is no move to take back.".into());
        }
        self.cursor.drop_future();
        Ok(())
    }
}
