//! The player's decisions, with networks that say what the test wants.

use std::time::Duration;

use web_time::Instant;

use super::strength::Strength;
use super::*;
use crate::analyzer::Analyzer;
use crate::go::diagram::Diagram;
use crate::go::{Color, Game, HandicapSource, Move, Point, Rules, Size};
use crate::network::{Network, Position, Prediction};

/// Black leads by 5 points before komi, with White's `o` alive, and by 6 with it dead.
const FINISHED: &str = "...XO.. XXXXOOO .o.XO.. ...XO.. XXXXOOO ...XO.. ...XO..";
/// The right half is open.
const OPEN: &str = "XXX.... ..X.... XXX.... ..X.... XXX.... ..X.... XXX...O";
/// Nothing is settled yet.
const EARLY: &str = "....... ..X..O. ....... ...a... ..O.... ..X.b.. .......";

fn settings(level: &str) -> PlayerSettings {
    let level: Level = level.parse().unwrap();
    PlayerSettings {
        level,
        strength: level.strength(),
        time: None,
        visits: Some(60),
        resign_threshold: None,
        teaches: false,
        is_human_style: false,
        captures_dead: false,
        ponders: false,
        lag: Duration::ZERO,
        extras: Extras::default(),
    }
}

fn player(
    settings: PlayerSettings,
    predict: impl Fn(&Position) -> Prediction + Send + Sync + 'static,
) -> Player {
    Player::new(Analyzer::faking(Network::fake(predict)), settings)
}

fn decision(player: &mut Player, game: &Game, turn: Turn) -> Decision {
    player.decide(game, game.to_move(), &Clocks::default(), turn).0
}

/// An even game in which Black has the left, and a pass has this prior against 1 for each point.
fn halves(pass: f32) -> impl Fn(&Position) -> Prediction {
    let owner = |point: Point| if point.column() < 4 { 1.0 } else { -1.0 };
    move |position| Prediction::scripted(position, 0.5, owner, |mv| if mv == Move::Pass { pass } else { 1.0 })
}

/// Black wins everything.
fn rout(position: &Position) -> Prediction {
    Prediction::scripted(position, 1.0, |_| 1.0, |mv| f32::from(mv != Move::Pass))
}

/// Black's lead is 8 with a stone on `a`, 3 with one on `b`, and else -5. Those two are the natural moves.
fn a_before_b(position: &Position) -> Prediction {
    let diagram = Diagram::parse(EARLY);
    let holds = |mark| position.board().stones(Color::Black).contains(diagram.point(mark));
    let is_start = position.board().occupied() == diagram.board.occupied();
    let lead = if holds('a') || is_start {
        8.0
    } else if holds('b') {
        3.0
    } else {
        -5.0
    };
    let prior = |mv: Move| match mv.point() {
        Some(point) if is_start && point == diagram.point('a') => 0.5,
        Some(point) if is_start && point == diagram.point('b') => 0.4,
        Some(point) if diagram.points("ab").contains(point) => 0.0,
        Some(_) => 1e-3,
        None => 1e-6,
    };
    Prediction::scripted(position, 0.5 + lead / 20.0, |_| (lead + position.area_komi()) / 49.0, prior)
}

#[test]
fn it_passes_a_finished_game_and_no_open_one_whatever_the_policy_prefers() {
    let finished = Diagram::parse(FINISHED).game(Color::Black);
    assert_eq!(
        decision(&mut player(settings("strong"), halves(0.01)), &finished, Turn::default()),
        Decision::Move(Move::Pass)
    );
    let open = Diagram::parse(OPEN).game(Color::Black);
    assert_ne!(
        decision(&mut player(settings("strong"), halves(100.0)), &open, Turn::default()),
        Decision::Move(Move::Pass)
    );
}

#[test]
fn in_a_clean_up_it_goes_for_the_dead_stones() {
    let diagram = Diagram::parse(FINISHED);
    let mut game = diagram.game(Color::Black);
    game.rules = Rules::Chinese.into();
    let turn = Turn { clean_up: true, ..Turn::default() };
    let Decision::Move(Move::Play(point)) =
        decision(&mut player(settings("strong"), halves(1.0)), &game, turn)
    else {
        panic!("it did not play")
    };
    assert_eq!(point.distance(diagram.point('o')), 1);
}

#[test]
fn only_a_player_at_full_strength_resigns_a_rout_at_once() {
    let game = Diagram::parse(OPEN).game(Color::White);
    let resigns = |settings, turn| decision(&mut player(settings, rout), &game, turn) == Decision::Resign;
    assert!(resigns(settings("strong"), Turn::default()));
    assert!(resigns(PlayerSettings { resign_threshold: Some(0.05), ..settings("20k") }, Turn::default()));
    assert!(!resigns(settings("strong"), Turn { as_advice: true, ..Turn::default() }));
    for patient in [
        settings("20k"),
        settings("medium"),
        PlayerSettings { teaches: true, ..settings("strong") },
        PlayerSettings { resign_threshold: Some(0.0), ..settings("strong") },
    ] {
        assert!(!resigns(patient.clone(), Turn::default()), "{patient:?}");
    }
}

#[test]
fn a_teacher_takes_the_smaller_lead_where_a_player_takes_the_larger() {
    let diagram = Diagram::parse(EARLY);
    for (teaches, mark) in [(false, 'a'), (true, 'b')] {
        let mut player = player(PlayerSettings { teaches, ..settings("strong") }, a_before_b);
        let expected = Decision::Move(Move::Play(diagram.point(mark)));
        assert_eq!(decision(&mut player, &diagram.game(Color::Black), Turn::default()), expected);
    }
}

#[test]
fn a_stronger_rank_finds_the_best_move_more_often() {
    let diagram = Diagram::parse(EARLY);
    let best = Decision::Move(Move::Play(diagram.point('a')));
    let found = ["30k", "3d", "strong"].map(|level| {
        let mut player = player(settings(level), a_before_b);
        (0..60)
            .filter(|_| decision(&mut player, &diagram.game(Color::Black), Turn::default()) == best)
            .count()
    });
    assert!(found[0] < found[1] && found[1] < found[2] && found[2] == 60, "{found:?}");
}

#[test]
fn a_rank_has_its_own_visits_and_a_level_those_of_the_settings() {
    let game = Diagram::parse(EARLY).game(Color::Black);
    let visits = |level| {
        player(settings(level), a_before_b)
            .decide(&game, Color::Black, &Clocks::default(), Turn::default())
            .1
            .visits
    };
    assert_eq!(["20k", "beginner"].map(visits), [8, 60]);
}

#[test]
fn a_clock_takes_the_place_of_the_think_time_and_is_charged() {
    let game = Diagram::parse(OPEN).game(Color::Black);
    let settings = PlayerSettings { visits: None, lag: Duration::from_secs(1), ..settings("strong") };
    let mut clocks = Clocks::new(Some(TimeControl { main: 1000.0, overtime: Overtime::None }));
    let target = |clocks: &Clocks| {
        settings
            .limits(Instant::now(), settings.allowance(clocks, &game, Color::Black))
            .time_budget
            .map(|it| it.target)
    };
    assert_eq!(target(&Clocks::default()), None);
    let before = target(&clocks).unwrap();
    settings.charge(&mut clocks, &game, Color::White, Duration::from_secs(500));
    assert_eq!(target(&clocks), Some(before));
    settings.charge(&mut clocks, &game, Color::Black, Duration::from_secs(500));
    assert!(before > Level::Strong.think_time() && target(&clocks).unwrap() < before / 2);
}

#[test]
fn each_skill_is_found_again_from_its_strength() {
    for skill in (1..=10).filter_map(Skill::new) {
        assert_eq!(Skill::near(skill.strength()), skill);
    }
    assert_eq!(Skill::new(10).map(Skill::strength), Some(Strength::Full));
}

/// White's advantage in each of its first turns against six stones on 13x13.
fn advantages(mut player: Player, turn: fn() -> Turn<'static>) -> Vec<f32> {
    let mut game = Game::new(Size::new(13).unwrap());
    let stones = [(3, 3), (3, 6), (3, 9), (9, 3), (9, 6), (9, 9)].map(|(column, row)| Point::at(column, row));
    game.place_handicap(stones.into_iter().collect(), HandicapSource::Certain(6));
    let advantage = |column| {
        let lead = player.decide(&game, Color::White, &Clocks::default(), turn()).1.lead;
        game.play(Color::White, Move::Play(Point::at(column, 2))).unwrap();
        game.play(Color::Black, Move::Play(Point::at(column, 10))).unwrap();
        (lead * 1000.0).round() / 1000.0
    };
    (3..6).map(advantage).collect()
}

#[test]
fn only_a_handicap_at_full_strength_is_given_with_an_advantage_which_eases_off_as_the_game_gets_close() {
    // The lead shows what the network was told.
    let with = |level, white_wins: f32| {
        player(PlayerSettings { visits: Some(3), ..settings(level) }, move |it: &Position| {
            let owner = |_| (it.black_advantage() + it.area_komi()) / 169.0;
            Prediction::scripted(it, 1.0 - white_wins, owner, |mv| f32::from(mv != Move::Pass))
        })
    };
    assert_eq!(advantages(with("strong", 0.01), Turn::default), [2.75; 3]);
    assert_eq!(advantages(with("strong", 0.4), Turn::default), [2.75, 2.625, 2.5]);
    assert_eq!(advantages(with("medium", 0.01), Turn::default), [0.0; 3]);
    assert_eq!(advantages(with("strong", 0.01), || Turn { as_advice: true, ..Turn::default() }), [0.0; 3]);
    let even = Game::new(Size::STANDARD);
    let tracker = handicap::AdvantageTracker::default();
    assert_eq!(Color::BOTH.map(|color| tracker.advantage(&even, color, 0.045)), [0.0; 2]);
}
