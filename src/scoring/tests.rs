//! Counts and estimates, with a network that says what the test wants.

use super::*;
use crate::analyzer::Analyzer;
use crate::go::diagram::Diagram;
use crate::go::{Color, Game, Move, Outcome, Point, PointSet, Rules};
use crate::network::{Network, Prediction};

/// Black has four columns and White three, each with two eyes and more. White's `o` is dead.
const FINISHED: &str = "...XO.. XXXXOOO .o.XO.. ...XO.. XXXXOOO ...XO.. ...XO..";

/// Its network gives the first `columns` to Black.
fn scorer(columns: usize) -> Scorer {
    let owner = move |point: Point| if point.column() < columns { 1.0 } else { -1.0 };
    let network = Network::fake(move |position| Prediction::scripted(position, 0.5, owner, |_| 1.0));
    Scorer::new(&Analyzer::faking(network))
}

fn opening() -> Game {
    Diagram::parse("....... ....... .X...O. ....... ....... ....... .......").game(Color::Black)
}

#[test]
fn a_finished_game_is_counted_whatever_the_network_thinks() {
    let diagram = Diagram::parse(FINISHED);
    for columns in [0, 4, 7] {
        let score = scorer(columns).score(&diagram.game(Color::Black));
        assert_eq!((score.count.dead, score.is_estimate), (diagram.points("o"), false));
        assert_eq!(score.outcome, Outcome::Counted(15.0 + 1.0 - 10.0 - 6.5));
    }
}

#[test]
fn an_open_game_gets_the_lead_of_a_search_until_both_have_passed() {
    let mut game = opening();
    game.rules = Rules::Chinese.into();
    let scores = [5, 2].map(|columns| scorer(columns).score(&game));
    assert!(scores.iter().all(|score| score.is_estimate && score.unsure.is_empty()));
    assert_eq!(scores.map(|score| score.outcome), [21.0 - 6.5, -21.0 - 6.5].map(Outcome::Counted));
    game.play_all(&Color::BOTH.map(|color| (color, Move::Pass)), Game::check).unwrap();
    assert!(!scorer(5).score(&game).is_estimate);
}

#[test]
fn the_players_marks_override_the_judge_until_a_move_is_made() {
    let diagram = Diagram::parse(FINISHED);
    let mut game = diagram.game(Color::Black);
    game.marked_dead = Some(scorer(4).toggled(&game, diagram.point('o')).unwrap());
    assert_eq!(scorer(4).count(&game).dead, PointSet::EMPTY);
    game.play(Color::Black, Move::Pass).unwrap();
    assert_eq!(scorer(4).count(&game).dead, diagram.points("o"));
}

#[test]
fn a_pass_costs_nothing_only_when_the_borders_are_closed() {
    let cost = |game: &Game| scorer(4).endgame(game, game, Color::Black, false).1.pass;
    assert_eq!(cost(&Diagram::parse(FINISHED).game(Color::Black)), 0.0);
    assert_eq!(cost(&opening()), 0.5);
}
