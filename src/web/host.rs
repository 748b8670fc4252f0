//! What answers the page. It keeps no game, and each request gets a player of its own.

use std::time::Duration;

use crate::analyzer::{Analyzer, StartError};
use crate::config::Config;
use crate::player::{Level, Player};
use crate::record::HouseRules;
use crate::scoring::Scorer;

pub struct Host {
    /// Each request has its level resolved against these.
    config: Config,
    pub house: HouseRules,
    /// It never plays.
    template: Player,
}

impl Host {
    pub fn new(config: Config) -> Result<Host, StartError> {
        let template = config.player()?;
        template.analyzer().networks.preload();
        Ok(Host { house: config.house_rules(), template, config })
    }

    /// A time, visits or skill that were given at start-up come before the level's.
    pub fn player(&self, level: Level) -> Player {
        self.template.with_settings(Config { level: Some(level), ..self.config.clone() }.player_settings())
    }

    pub fn analyzer(&self) -> &Analyzer {
        self.template.analyzer()
    }

    pub fn scorer(&self) -> &Scorer {
        self.template.scorer()
    }

    /// For a move.
    pub fn visits(&self) -> Option<u64> {
        self.config.visits
    }

    pub fn time(&self) -> Option<Duration> {
        self.config.time
    }

    /// Another that uses the network of this name, as if it had been given at start-up.
    pub fn choosing(&self, name: &str) -> Result<Host, String> {
        let analyzer = self.analyzer().choosing(name).ok_or("That network is not here.")?;
        let template = self.template.with_settings(self.template.settings.clone()).with_analyzer(analyzer);
        Ok(Host { config: self.config.clone(), house: self.house, template })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::{Color, Game, Size};
    use crate::player::Clocks;
    use crate::search::Limits;

    #[test]
    fn each_request_goes_on_with_the_tree_of_the_last() {
        let host = Host::new(Config::default()).unwrap();
        let game = Game::new(Size::STANDARD);
        let search = |()| {
            host.player(Level::Strong).analyze(
                &game,
                Color::Black,
                &Clocks::default(),
                &Limits::visits(10),
                None,
            )
        };
        assert_eq!([(); 2].map(search).map(|report| report.visits), [10, 20]);
    }
}
