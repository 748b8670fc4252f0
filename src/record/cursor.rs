//! A place in a tree, with the game as it stands there.

use super::error::ReadError;
use super::node::Node;
use super::result::GameResult;
use super::tree::{GameTree, NodeId};
use crate::go::{
    ByColor, Check, Color, Count, Event, Game, HandicapSource, IllegalMove, Komi, Move, PointSet, Ruleset,
    Setup,
};

/// Walks a [`GameTree`], keeps the [`Game`] in step, and adds to both.
///
/// A record that names no rules is played under the Japanese ones. Without a komi it has 6.5, or 0.5 with a handicap.
#[derive(Clone, Debug)]
pub struct Cursor {
    tree: GameTree,
    /// From the root to here.
    pub(super) path: Vec<NodeId>,
    /// How many of those nodes are on the main line.
    pub(super) on_main_line: usize,
    game: Game,
}

impl Cursor {
    /// At the root.
    pub fn new(tree: GameTree) -> Cursor {
        let mut game = tree.terms.game();
        // A root that cannot be set up has been refused by `read`.
        let _ = tree.replay(GameTree::ROOT, &mut game);
        let mut cursor = Cursor { tree, path: vec![GameTree::ROOT], on_main_line: 1, game };
        cursor.recall_ending();
        cursor
    }

    pub(super) fn check_root(&self) -> Result<(), ReadError> {
        self.tree.replay(GameTree::ROOT, &mut self.tree.terms.game())
    }

    /// The whole record.
    pub fn tree(&self) -> &GameTree {
        &self.tree
    }

    /// Only for changes that leave the nodes up to here, and their events, as they are.
    pub(crate) fn tree_mut(&mut self) -> &mut GameTree {
        &mut self.tree
    }

    /// Gives the record back.
    pub fn into_tree(self) -> GameTree {
        self.tree
    }

    /// The game up to here.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The nodes from the root to here.
    pub fn path(&self) -> &[NodeId] {
        &self.path
    }

    pub(super) fn here(&self) -> NodeId {
        self.path[self.path.len() - 1]
    }

    /// The node that it is at.
    pub fn node(&self) -> &Node {
        self.tree.node(self.here())
    }

    /// The same, to change its properties.
    pub fn node_mut(&mut self) -> &mut Node {
        self.tree.node_mut(self.here())
    }

    /// The nodes that it can go on to.
    pub fn children(&self) -> impl Iterator<Item = &Node> {
        self.tree.children(self.here()).map(|child| self.tree.node(child))
    }

    /// Whether it is at the last node of the main line.
    pub fn is_at_end_of_game(&self) -> bool {
        self.on_main_line == self.path.len() && self.children().next().is_none()
    }

    /// Goes to the child of this index, of which 0 carries on the line. Returns whether there is one.
    pub fn forward(&mut self, index: usize) -> Result<bool, ReadError> {
        let Some(child) = self.tree.children(self.here()).nth(index) else { return Ok(false) };
        self.tree.replay(child, &mut self.game)?;
        self.enter(child);
        self.recall_ending();
        Ok(true)
    }

    /// Goes to the parent. Returns false at the root.
    pub fn back(&mut self) -> bool {
        let has_parent = self.path.len() > 1;
        self.retreat_to(self.path.len() - usize::from(has_parent));
        has_parent
    }

    /// Follows the first children as far as they go.
    pub fn to_end(&mut self) -> Result<(), ReadError> {
        self.run_to(None).map(drop)
    }

    /// Makes a legal move. It follows a child that has it, or else adds a last one.
    pub fn play(&mut self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        self.play_checked(color, mv, Game::check)
    }

    pub(crate) fn play_checked(&mut self, color: Color, mv: Move, check: Check) -> Result<(), IllegalMove> {
        self.game.play_all(&[(color, mv)], check)?;
        let known =
            self.tree.children(self.here()).find(|&child| self.tree.node(child).mv() == Some((color, mv)));
        let child = known.unwrap_or_else(|| self.tree.add_child(self.here(), Event::Move(color, mv).into()));
        self.enter(child);
        self.recall_ending();
        Ok(())
    }

    fn enter(&mut self, child: NodeId) {
        if self.on_main_line == self.path.len() && self.tree.children(self.here()).next() == Some(child) {
            self.on_main_line += 1;
        }
        self.path.push(child);
    }

    /// Keeps so many nodes of the path.
    pub(crate) fn retreat_to(&mut self, length: usize) {
        let left = self.path.split_off(length);
        let undone = left.iter().filter(|&&id| self.tree.node(id).event().is_some()).count();
        self.on_main_line = self.on_main_line.min(length);
        self.game.rewind_to(self.game.events().len() - undone);
        self.recall_ending();
    }

    /// The dead stones that were agreed on here, and at the end of the game a resignation.
    fn recall_ending(&mut self) {
        if let Some(territory) = self.node().agreed_territory() {
            self.mark_dead_within(territory);
        }
        if self.is_at_end_of_game() {
            self.game.resigned =
                self.tree.result().and_then(|result| GameResult::from_sgf(&result)?.resigned());
        }
    }

    /// Stops before the move of this number, with its player to move. Returns whether it got to the end.
    pub(super) fn run_to(&mut self, before: Option<usize>) -> Result<bool, ReadError> {
        let mut next_number = self.game.moves().count() + 1;
        loop {
            let Some(child) = self.tree.children(self.here()).next() else { return Ok(true) };
            let mover = self.tree.mover(child);
            if let Some(mover) = mover.filter(|_| before == Some(next_number)) {
                if mover != self.game.to_move() {
                    let setup = Setup { to_move: Some(mover), ..Setup::default() };
                    self.set_up(setup).map_err(|cause| ReadError::IllegalMove(next_number, cause))?;
                }
                self.withdraw_result();
                return Ok(false);
            }
            self.forward(0)?;
            next_number += usize::from(mover.is_some());
        }
    }
}

/// For a game in progress, whose main line is the way to the cursor. What lies beyond was taken back.
impl Cursor {
    /// Plays all of the moves, or none.
    pub(crate) fn play_on(&mut self, moves: &[(Color, Move)], check: Check) -> Result<(), IllegalMove> {
        self.game.play_all(moves, check)?;
        for &(color, mv) in moves {
            self.carry_on(Event::Move(color, mv));
        }
        Ok(())
    }

    pub(crate) fn set_up(&mut self, setup: Setup) -> Result<(), IllegalMove> {
        self.game.set_up(setup.clone())?;
        if self.game.events().len() == 1 && self.path.len() == 1 && self.children().count() <= 1 {
            self.drop_future();
            self.node_mut().event = Some(Event::Setup(setup.into()));
        } else {
            self.carry_on(Event::Setup(setup.into()));
        }
        Ok(())
    }

    /// An event that was taken back comes back with its remarks. Any other takes its place.
    fn carry_on(&mut self, event: Event) {
        let first = self.tree.children(self.here()).next();
        match first.filter(|&child| self.tree.node(child).event() == Some(&event)) {
            Some(child) => {
                let remarks =
                    self.tree.line_from(child).skip(1).take_while(|&id| self.tree.is_mere_remark(id));
                for id in [child].into_iter().chain(remarks).collect::<Vec<_>>() {
                    self.enter(id);
                }
            }
            None => {
                let child = self.tree.replace_first_child(self.here(), event.into());
                self.enter(child);
            }
        }
    }

    /// Takes back `count` moves with any setups after them, or nothing if there are too few.
    #[must_use]
    pub(crate) fn undo(&mut self, count: usize) -> bool {
        let Some(earlier) = count.checked_sub(1) else { return true };
        let moves = (0..self.path.len()).filter(|&depth| self.tree.node(self.path[depth]).mv().is_some());
        let Some(first_undone) = moves.rev().nth(earlier) else { return false };
        self.retreat_to(first_undone);
        true
    }

    /// Removes all that lies beyond the cursor.
    pub(crate) fn drop_future(&mut self) {
        self.tree.retain_children(self.here(), |_, _| false);
    }

    /// Drops comments, variations and all else but the game and its facts. Call at the end of the game.
    pub(super) fn keep_only_game(&mut self) {
        self.tree.keep_only_game();
        self.follow_main_line();
    }

    /// Finds its way again to the end of the game, after nodes without events were taken out.
    pub(super) fn follow_main_line(&mut self) {
        self.path = self.tree.main_line().collect();
        self.on_main_line = self.path.len();
    }

    /// Starts the game again from these handicap stones, with White to move.
    pub(crate) fn place_handicap(&mut self, stones: PointSet, source: HandicapSource) {
        self.retreat_to(1);
        self.drop_future();
        self.node_mut().event = Some(Event::Setup(Setup::handicap(stones).into()));
        self.game.place_handicap(stones, source);
        self.tree.terms.handicap = source;
    }

    /// Has earlier positions played under the komi and handicap that the whole game turned out to have.
    #[cfg(feature = "page")]
    pub(super) fn adopt_terms(&mut self) {
        self.game.chosen_komi = self.tree.terms.komi;
        self.game.handicap_source = self.tree.terms.handicap;
    }

    pub(crate) fn set_rules(&mut self, rules: Ruleset) {
        self.game.rules = rules;
    }

    /// Without one it follows the handicap.
    pub(crate) fn set_komi(&mut self, komi: Option<Komi>) {
        self.game.chosen_komi = komi;
    }

    pub(crate) fn set_resigned(&mut self, loser: Option<Color>) {
        self.game.resigned = loser;
    }

    pub(crate) fn withdraw_result(&mut self) {
        self.tree.set_result(None);
    }

    /// Overrides the judge until the position changes.
    pub(crate) fn mark_dead(&mut self, stones: PointSet) {
        self.game.marked_dead = Some(stones & self.game.board().occupied());
    }

    /// Marks the stones that lie in the opponent's territory.
    pub(crate) fn mark_dead_within(&mut self, territory: ByColor<PointSet>) {
        let dead = |color: Color| territory[!color] & self.game.board().stones(color);
        self.mark_dead(dead(Color::Black) | dead(Color::White));
    }

    /// Writes a count into this node, or takes an agreed one out. A dead stone counts as its captor's territory.
    pub(crate) fn note_count(&mut self, count: Option<&Count>) {
        let game = &self.game;
        let held = |count: &Count, color| {
            count.territory(color, game.rules) | count.dead & game.board().stones(!color)
        };
        let territory = count.map(|count| ByColor::from_fn(|color| held(count, color)));
        if territory.is_some() || self.node().agreed_territory().is_some() {
            self.node_mut().set_agreed_territory(territory);
        }
    }
}
