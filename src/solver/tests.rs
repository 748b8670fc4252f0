use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::analyzer::AnalyzerSettings;
use crate::go::diagram::Diagram;
use crate::go::{ByColor, Move, Point, Setup, Size};
use crate::network::Symmetry;
use crate::record::{self, Cursor};

fn solver() -> Solver {
    Solver::new(&Analyzer::new(AnalyzerSettings { threads: 1, seed: Some(1), ..Default::default() }).unwrap())
}

fn posed(sgf: &str, moves: Option<usize>) -> Result<(Game, Question), Unsolvable> {
    pose(&record::read(sgf.as_bytes()).next().unwrap().unwrap(), moves)
}

pub fn solve_record(sgf: &str) -> (Size, Vec<Solution>) {
    let (game, question) = posed(sgf, None).unwrap();
    (game.size(), solver().solve(&game, &question, &Limits::visits(120)).unwrap())
}

/// The rows are the lower left corner of a board of so many lines.
fn corner(lines: usize, rows: &str) -> Diagram {
    let rows: Vec<String> = rows.split_whitespace().map(|row| format!("{row:.<lines$}")).collect();
    Diagram::parse(&[vec![".".repeat(lines); lines - rows.len()], rows].concat().join(" "))
}

fn solve(game: &Game, question: Question) -> Vec<Solution> {
    solver().solve(game, &question, &Limits::visits(120)).unwrap()
}

fn answer(diagram: &Diagram, mover: Color) -> Solution {
    solve(&diagram.game(mover), Question { to_move: Some(mover), ..Question::default() }).remove(0)
}

#[test]
fn an_answer_turns_with_the_board_and_the_colors() {
    let diagram = corner(13, "XXXXX OOOOX ..OOX .a.OX");
    let size = diagram.board.size();
    for (symmetry, attacker) in Symmetry::all().zip(Color::BOTH.into_iter().cycle()) {
        let turned = |marks| {
            diagram.points(marks).iter().map(|point| symmetry.image(size, point)).collect::<PointSet>()
        };
        let mut game = Game::new(size);
        let added = ByColor::from_fn(|color| turned(if color == attacker { "X" } else { "O" }));
        game.set_up(Setup { added, ..Setup::default() }).unwrap();
        let solutions = solve(&game, Question::default());
        assert_eq!(solutions.len(), 2);
        for solution in solutions {
            assert_eq!(
                solution.outcome,
                if solution.to_move == attacker { Fate::Kills } else { Fate::Lives }
            );
            assert_eq!((solution.target, solution.moves[0].point()), (turned("O"), turned("a").first()));
            assert!(solution.is_proved);
        }
    }
}

#[test]
fn settled_groups_get_no_move() {
    for (rows, outcome) in [
        ("XXXXXX OOOOOX ....OX", Fate::Alive),
        ("XXXX OOOX ..OX ..OX", Fate::Dead),
        ("XXXXXXX OOOOOOX .XXX.OX", Fate::Seki),
    ] {
        for mover in Color::BOTH {
            let solution = answer(&corner(9, rows), mover);
            assert_eq!(
                (solution.outcome, solution.moves, solution.is_proved),
                (outcome, vec![], true),
                "{rows} {mover}"
            );
        }
    }
}

#[test]
fn a_group_is_not_alive_by_joining_a_stone_that_can_be_caught() {
    let diagram = corner(13, ".X..O XOOO XXXOOO ..XXXO .O..aO");
    let game = diagram.game(Color::Black);
    let question = Question { to_move: Some(Color::Black), ..Question::default() };
    let solution = solver().solve(&game, &question, &Limits::visits(300)).unwrap().remove(0);
    assert_eq!((solution.outcome, solution.is_proved), (Fate::Lives, true));
    assert!(solution.moves.contains(&Move::Play(diagram.point('a'))));
}

#[test]
fn a_bent_four_in_the_corner_is_dead_and_no_ko() {
    assert_eq!(answer(&corner(9, "XXXXXX OOOOOX .OOOOX XXX.OX"), Color::White).outcome, Fate::Dead);
}

#[test]
fn a_clean_kill_comes_before_a_ko_and_a_ko_says_who_takes_it() {
    let clean = corner(9, "XXXXX OOOOX .a.OX ...OX");
    assert_eq!(answer(&clean, Color::Black).moves, [Move::Play(clean.point('a'))]);
    let ko = answer(&corner(9, "XXXX OOOXX .OOOX ...OX"), Color::Black);
    assert_eq!((ko.outcome, ko.takes_ko), (Fate::Ko, Some(Color::Black)));
}

#[test]
fn a_ladder_is_read_on_the_real_board() {
    // White's stone at D4 has two liberties, and no net holds it.
    let outcome = |breakers: &str| {
        let (_, solutions) = solve_record(&format!("(;SZ[13]PL[B]AB[cj][dk][ci]AW[dj]{breakers}TR[dj])"));
        (solutions[0].outcome, solutions[0].is_proved)
    };
    assert_eq!(outcome(""), (Fate::Captures, true));
    assert_eq!(outcome("[jd][kd][jc]"), (Fate::Alive, true));
}

#[test]
fn separate_problems_get_an_answer_each() {
    let (size, solutions) =
        solve_record("(;SZ[13]PL[B]AW[al:dl][dm][ic:mc][ia][ib]AB[ak:ek][el][em][jb:mb][ja])");
    let mut found: Vec<String> =
        solutions.iter().map(|it| format!("{} {}", it.outcome, size.vertex(it.moves[0]))).collect();
    found.sort();
    assert_eq!(found, ["kills B1", "lives M13"]);
}

#[test]
fn a_record_says_who_moves_and_which_stones_are_meant() {
    let stones = "SZ[9]AW[ah:dh][di]AB[ag:eg][eh][ei]";
    let question = |rest: &str, moves| {
        posed(&format!("(;{stones}{rest})"), moves)
            .map(|(game, it)| (game.moves().count(), it.to_move, it.target.len(), it.is_real_game))
    };
    assert_eq!(question("", None), Ok((0, None, 0, false)));
    assert_eq!(question("PL[W]TR[ah][bh][ii]", None), Ok((0, Some(Color::White), 2, false)));
    assert_eq!(question("SQ[ah][ag];W[bi];B[aa]", None), Ok((0, Some(Color::White), 0, false)));
    assert_eq!(question(";W[bi]CR[bi];B[aa]", Some(1)), Ok((1, Some(Color::Black), 0, true)));
    assert_eq!(question(";W[bi]", Some(2)), Err(Unsolvable::TooFewMoves(1)));
    assert_eq!(posed("(;SZ[9]AB[cc][gg];W[ee];B[dd])", None).unwrap().0.moves().count(), 2);
}

#[test]
fn what_cannot_be_solved_says_why() {
    let refusal = |sgf: &str, target: &[(usize, usize)]| {
        let target = target.iter().map(|&(column, row)| Point::at(column, row)).collect();
        solver()
            .solve(
                &posed(sgf, None).unwrap().0,
                &Question { target, ..Question::default() },
                &Limits::visits(20),
            )
            .unwrap_err()
    };
    assert_eq!(refusal("(;SZ[19])", &[]), Unsolvable::NothingAtStake);
    assert_eq!(refusal("(;SZ[19]AB[dd]AW[pp])", &[]), Unsolvable::NothingAtStake);
    assert_eq!(refusal("(;SZ[9]AB[aa]AW[bb])", &[(2, 2)]), Unsolvable::NoStone("C7".into()));
    assert_eq!(refusal("(;SZ[9]AB[aa]AW[bb])", &[(0, 0), (1, 1)]), Unsolvable::MixedTarget);
}

#[test]
fn an_answer_that_reading_did_not_reach_is_only_likely() {
    let diagram = corner(13, "XXXXXX OOOO.X ....OX ....OX ......");
    let question = Question { to_move: Some(Color::Black), ..Question::default() };
    let solution =
        solver().solve(&diagram.game(Color::Black), &question, &Limits::visits(4)).unwrap().remove(0);
    assert!(!solution.is_proved && solution.sentences(&diagram.board)[1].contains("only likely"));
}

#[test]
fn the_record_of_a_solution_is_legal_and_tells_right_from_wrong() {
    let diagram = corner(9, "XXXXX OOOOX .a.OX ...OX");
    let solution = answer(&diagram, Color::Black);
    let text = solution.to_record(&diagram.game(Color::Black)).to_string();
    let tree = record::read(text.as_bytes()).next().unwrap().unwrap();
    let firsts = tree.children(record::GameTree::ROOT).count();
    assert!(firsts >= 3 && tree.warnings().is_empty(), "{text}");
    for index in 0..firsts {
        let mut cursor = Cursor::new(tree.clone());
        cursor.forward(index).unwrap();
        let is_right = cursor.node().mv() == Some((Color::Black, Move::Play(diagram.point('a'))));
        cursor.to_end().unwrap();
        assert_eq!(cursor.node().comment().contains("RIGHT"), is_right, "{text}");
        let is_ko = cursor.game().board().ko().is_some();
        assert_eq!(cursor.node().comment().contains("leads to a ko"), is_ko, "{text}");
        assert!(is_ko || (cursor.game().to_move() == Color::White) == is_right, "{text}");
        assert_eq!(cursor.game().size(), diagram.board.size());
    }
    assert_eq!(pose(&tree, None).unwrap().1.target, solution.target);
}

#[test]
fn a_stone_in_a_wide_territory_is_not_proved_alive_by_running() {
    let (game, mut question) = posed(include_str!("../../gtp-tests/games/example.sgf"), None).unwrap();
    question.target = PointSet::of(Point::at(7, 4));
    let solution = solver().solve(&game, &question, &Limits::visits(40)).unwrap().remove(0);
    assert!(!solution.is_proved && solution.region.contains(Point::at(8, 0)));
}

#[test]
fn answers_on_random_boards_are_legal() {
    let solver = solver();
    let mut answers = 0;
    for seed in 0..40 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut game = Game::new(Size::new([2, 3, 5, 9, 13, 25][seed as usize % 6]).unwrap());
        let reach = rng.random_range(2..12);
        for _ in 0..rng.random_range(0..reach * reach) {
            let is_near = |mv: &Move| mv.point().is_some_and(|point| point.column().max(point.row()) < reach);
            if let Some(mv) = game.legal_moves(game.to_move()).filter(is_near).choose(&mut rng) {
                game.play(game.to_move(), mv).unwrap();
            }
        }
        let target =
            game.board().occupied().iter().choose(&mut rng).filter(|_| rng.random()).into_iter().collect();
        let question =
            Question { to_move: Some(game.to_move()), target, is_real_game: rng.random(), moves_tried: 0 };
        for solution in solver.solve(&game, &question, &Limits::visits(4)).unwrap_or_default() {
            assert!(solution.moves.iter().all(|&mv| game.check(game.to_move(), mv).is_ok()), "seed {seed}");
            let text = solution.to_record(&game).to_string();
            assert!(
                Cursor::new(record::read(text.as_bytes()).next().unwrap().unwrap()).to_end().is_ok(),
                "{text}"
            );
            answers += 1;
        }
    }
    assert!(answers >= 20, "{answers}");
}

#[test]
fn friends_in_the_open_are_safe_though_the_region_has_all_their_liberties() {
    let diagram = corner(13, "XXXXX.. XXOOX.. XX.aOO. X.XOO..");
    let solution = answer(&diagram, Color::Black);
    assert_eq!((solution.outcome, solution.moves[0]), (Fate::Captures, Move::Play(diagram.point('a'))));
}
