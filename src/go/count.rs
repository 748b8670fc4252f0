//! Counts a position once its dead stones are known.

use std::fmt;

use super::color::{ByColor, Color};
use super::game::Game;
use super::point_set::PointSet;
use super::rules::{Ruleset, Tax};
use super::{life, seki};

/// One player's column of the score table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// Surrounded points that count.
    pub territory: usize,
    /// Stones taken during play.
    pub captures: usize,
    /// The opponent's dead stones.
    pub dead_stones: usize,
    /// Under area rules, the stones on the board.
    pub living_stones: usize,
    /// Zero in Black's column.
    pub komi: f64,
    /// What White gets for Black's handicap.
    pub handicap_points: usize,
    /// What the tax on groups takes away.
    pub tax: usize,
    /// Half a point for the first to pass, if the rules have the button.
    pub button: f64,
}

impl Tally {
    /// The player's score.
    pub fn total(&self) -> f64 {
        let points = self.territory + self.captures + self.dead_stones + self.living_stones;
        (points + self.handicap_points - self.tax) as f64 + self.komi + self.button
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// Black's lead, which is negative if White won.
    Counted(f64),
    /// One player gave up.
    Resigned {
        /// The other.
        winner: Color,
    },
}

impl Outcome {
    /// Nobody wins a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Outcome::Resigned { winner } => Some(winner),
            Outcome::Counted(lead) if lead > 0.0 => Some(Color::Black),
            Outcome::Counted(lead) => (lead < 0.0).then_some(Color::White),
        }
    }
}

/// The notation that GTP and SGF share. Whole margins keep their `.0`, as GNU Go's and KataGo's
/// do, because gogui-twogtp compares the two players' results as text.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(winner) = self.winner() else { return f.pad("0") };
        let margin = match self {
            Outcome::Resigned { .. } => "R".to_owned(),
            Outcome::Counted(lead) => {
                let digits = format!("{:.6}", lead.abs());
                let short = digits.trim_end_matches('0');
                format!("{short}{}", if short.ends_with('.') { "0" } else { "" })
            }
        };
        f.pad(&format!("{}+{margin}", winner.letter()))
    }
}

/// Who holds what.
#[derive(Clone, Debug)]
pub struct Count {
    /// Dead stones of both colours.
    pub dead: PointSet,
    /// The stones and eyes of groups in seki.
    pub seki: PointSet,
    /// The other stones.
    pub living: ByColor<PointSet>,
    /// Points that reach one colour only, those under dead stones and in seki included.
    pub surrounded: ByColor<PointSet>,
    /// Points that belong to nobody.
    pub neutral: PointSet,
}

impl Count {
    pub(crate) fn new(game: &Game, dead: PointSet) -> Count {
        let living = ByColor::from_fn(|color| game.board().stones(color) - dead);
        let board = game.board().with_stones(living);
        let surrounded = life::surrounded(living, board.empty_points());
        let neutral = board.empty_points() - surrounded[Color::Black] - surrounded[Color::White];
        Count { dead, seki: seki::find(&board, dead, surrounded), living, surrounded, neutral }
    }

    /// Of the `capturable` stones, those in the eye of a seki are no prisoners under territory rules.
    pub(crate) fn with_prisoners(game: &Game, capturable: PointSet) -> Count {
        let count = Count::new(game, capturable);
        let are_spared = game.rules.counts_territory()
            && game.rules.tax != Tax::Nothing
            && count.seki.overlaps(capturable);
        if are_spared { Count::new(game, capturable - count.seki) } else { count }
    }

    /// Turns the count into an estimate, in which each player has the `likely` points.
    pub(crate) fn share_out(&mut self, game: &Game, likely: ByColor<PointSet>) {
        let board = game.board();
        let empty = game.board().empty_points();
        self.surrounded = ByColor::from_fn(|color| likely[color] & empty | board.stones(!color) & self.dead);
        self.neutral = empty - likely[Color::Black] - likely[Color::White];
    }

    /// The points that score as territory.
    pub fn territory(&self, color: Color, rules: Ruleset) -> PointSet {
        if rules.tax == Tax::Nothing { self.surrounded[color] } else { self.surrounded[color] - self.seki }
    }

    /// What a player scores under `rules`. Whatever they do not count is zero.
    pub fn tally(&self, game: &Game, color: Color, rules: Ruleset) -> Tally {
        let mut tally = Tally { territory: self.territory(color, rules).len(), ..Tally::default() };
        if rules.counts_territory() {
            tally.captures = game.board().captures(color) as usize;
            tally.dead_stones = (game.board().stones(!color) & self.dead).len();
        } else {
            tally.living_stones = self.living[color].len();
        }
        if rules.tax == Tax::Groups {
            let territory = self.territory(color, rules);
            let groups = (self.living[color] | territory).regions();
            tally.tax = groups.map(|group| (group & territory).len().min(life::TAX)).sum();
        }
        // If nobody has passed, the player to move would be the first.
        if color == game.button_holder().unwrap_or(game.to_move()) {
            tally.button = rules.button().into();
        }
        if color == Color::White {
            tally.komi = game.komi().points();
            tally.handicap_points = rules.handicap_points(game.handicap());
        }
        tally
    }

    /// Who wins under `rules`, and by how much.
    pub fn outcome(&self, game: &Game, rules: Ruleset) -> Outcome {
        Outcome::Counted(self.lead(game, rules))
    }

    /// Black's.
    pub(crate) fn lead(&self, game: &Game, rules: Ruleset) -> f64 {
        let total = |color| self.tally(game, color, rules).total();
        total(Color::Black) - total(Color::White)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::Rules;
    use crate::go::diagram::Diagram;

    #[test]
    fn eyes_in_seki_count_by_area_only() {
        let diagram = Diagram::parse("aX.ObOX  XXXOOOX  OOOXXXX  ..OX...  ..OX...  ..OX...  ..OX...");
        let game = diagram.game(Color::Black);
        let count = Count::new(&game, PointSet::EMPTY);
        assert_eq!(count.seki - game.board().occupied(), diagram.points("ab"));
        assert_eq!(count.tally(&game, Color::Black, Rules::Japanese.into()).territory, 12);
        assert_eq!(count.tally(&game, Color::Black, Rules::Chinese.into()).territory, 13);
    }

    #[test]
    fn the_tax_takes_two_points_from_each_group() {
        let game = Diagram::parse(&".XO.OX. ".repeat(7)).game(Color::Black);
        let taxed = Ruleset { tax: Tax::Groups, ..Rules::Chinese.into() };
        let totals =
            Color::BOTH.map(|color| Count::new(&game, PointSet::EMPTY).tally(&game, color, taxed).total());
        assert_eq!(totals, [28.0 - 4.0, 21.0 - 2.0 + 6.5]);
    }

    #[test]
    fn the_tax_on_seki_is_a_rule_of_its_own() {
        let game = Diagram::parse("aX.ObOX  XXXOOOX  OOOXXXX  ..OX...  ..OX...  ..OX...  ..OX...")
            .game(Color::Black);
        let territory = |rules: Rules, tax| {
            Count::new(&game, PointSet::EMPTY)
                .tally(&game, Color::Black, Ruleset { tax, ..rules.into() })
                .territory
        };
        assert_eq!(
            [territory(Rules::Japanese, Tax::Nothing), territory(Rules::Chinese, Tax::Seki)],
            [13, 12]
        );
    }

    #[test]
    fn the_first_pass_takes_the_button_and_does_not_help_to_end_the_game() {
        let mut game = Diagram::parse(&".XO. ".repeat(3)).game(Color::White);
        game.rules = Ruleset { has_button: true, ..Rules::Chinese.into() };
        let mut carried = game.rule_state(Color::White);
        for (color, is_over) in [(Color::White, false), (Color::Black, false), (Color::White, true)] {
            game.play(color, crate::go::Move::Pass).unwrap();
            carried.play(color, crate::go::Move::Pass);
            assert_eq!((game.is_over(), carried), (is_over, game.rule_state(!color)));
        }
        assert_eq!(
            (Count::new(&game, PointSet::EMPTY).lead(&game, game.rules), carried.area_komi),
            (-7.0, 7.0)
        );
    }

    #[test]
    fn unfilled_neutral_points_are_no_seki() {
        let game = Diagram::parse(".X.O.  .X.O.  XX.OO  .X.O.  .X.O.").game(Color::Black);
        assert!(Count::new(&game, PointSet::EMPTY).seki.is_empty());
    }

    #[test]
    fn neighbors_in_an_open_game_are_no_seki() {
        let game = Diagram::parse(".......  .......  ..X....  ..XO...  ...O...  .......  .......")
            .game(Color::Black);
        assert!(Count::new(&game, PointSet::EMPTY).seki.is_empty());
    }

    #[test]
    fn results_are_spelled_as_other_programs_spell_them() {
        let spelled = [6.5, -7.0, 0.0, 30.0 - 29.9].map(|lead| Outcome::Counted(lead).to_string());
        assert_eq!(spelled, ["B+6.5", "W+7.0", "0", "B+0.1"]);
    }
}
