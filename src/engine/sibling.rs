//! Short-lived engines, for a front end whose games are kept elsewhere.

use super::Engine;
use crate::go::PointSet;

impl Engine {
    /// Another engine with the same analyzer, with a game of its own that is not saved.
    pub(crate) fn sibling(&self) -> Engine {
        Engine {
            despair: self.despair.clone(),
            judged: self.judged.clone(),
            ..Engine::assemble(self.analyzer.clone(), self.config.clone())
        }
    }

    /// Has this engine and its later siblings use a network, as if it had been given at start-up.
    #[cfg(feature = "site")]
    pub(crate) fn take_network(&mut self, network: crate::network::Network) {
        self.analyzer = self.analyzer.with_network(network.into()).into();
    }

    /// Sets the level, but keeps a time, visits or skill that were given at start-up.
    pub(crate) fn prefer_level(&mut self, name: &str) -> Result<(), String> {
        self.config.set_level(name)
    }

    pub(crate) fn never_resign(&mut self) {
        self.config.resign_threshold = 0.0;
    }

    /// The names of the networks that play, and that give advice.
    pub(crate) fn network_names(&self) -> [String; 2] {
        let player = self.guide(|engine| engine.network_for_play(engine.game().to_move()));
        let player = self.config.rank().map(|_| self.analyzer.shelf.built_in()).or(player);
        [player, self.guide(Engine::network)]
            .map(|network| network.as_ref().map_or("playouts", |it| it.name()).into())
    }

    /// Takes the dead stones that a record gives, and so leaves its result as it is.
    pub(crate) fn recall_dead(&mut self, stones: PointSet) {
        self.marked_dead = Some(stones);
    }

    /// Drops comments, variations and all else but the game and its facts.
    pub(crate) fn strip_record(&mut self) {
        self.record = self.record.bare();
    }

    pub(crate) fn withdraw_resignation(&mut self) {
        self.record.game.resigned = None;
        self.changed();
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::{Config, Engine};
    use crate::go::Color;
    use crate::search::Limits;

    #[test]
    fn a_sibling_goes_on_with_the_tree_of_the_last() {
        let template = Engine::new(Config::default()).unwrap();
        let limits = Limits { visits: Some(10), ..Limits::default() };
        assert_eq!(
            [(); 2].map(|()| template.sibling().analyze(Color::Black, &limits, None).visits),
            [10, 20]
        );
    }
}
