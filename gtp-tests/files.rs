//! The files that `hoshi review` reads and writes, of which none may be lost.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;

use crate::folders::{GAME, command_in, folder_with, names, run};

/// A short game that can be told from others by its number.
fn game(number: usize) -> String {
    format!("(;SZ[5]PB[player {number}];B[cc];W[bb])")
}

/// The numbers of the games whose reviews are in a folder.
fn reviewed(folder: &Path) -> Vec<usize> {
    let number = |name: &String| {
        let text = fs::read_to_string(folder.join(name)).ok().filter(|text| text.contains("Reviewed by"))?;
        text.split_once("PB[player ")?.1.split_once(']')?.0.parse().ok()
    };
    let mut numbers: Vec<usize> = names(folder).iter().filter_map(number).collect();
    numbers.sort();
    numbers
}

#[test]
fn no_file_is_overwritten_in_silence() {
    let folder = folder_with(&[("game.sgf", GAME), ("game.review.sgf", "my notes")]);
    assert!(run(&folder, "review game.sgf").1.contains("kept as game.review.1.sgf"));
    assert_eq!(fs::read_to_string(folder.path().join("game.review.1.sgf")).unwrap(), "my notes");
    for (output, cause) in [("./game.sgf", "the game itself"), ("none/out.sgf", "no such folder")] {
        let (succeeded, _, log) = run(&folder, &format!("review game.sgf --output {output}"));
        assert!(!succeeded && log.contains(cause), "{log}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("game.sgf")).unwrap(), GAME);
}

#[test]
fn a_folder_goes_on_past_a_bad_file_and_fails() {
    let gib = "\\HS\n\\HE\n\\GS\nSTO 0 2 1 3 3\n\\GE";
    let folder =
        folder_with(&[("a.sgf", "(;B[zz])"), ("b.GIB", gib), ("c.sgf", "(;SZ[9])"), ("notes.txt", "")]);
    for _ in 0..2 {
        let (succeeded, _, log) = run(&folder, "review .");
        assert!(!succeeded && log.contains("a.sgf: move 1") && log.contains("1 of 3"), "{log}");
        assert_eq!(
            names(folder.path()),
            ["a.sgf", "b.GIB", "b.review.sgf", "c.review.sgf", "c.sgf", "notes.txt"]
        );
    }
}

#[test]
fn reviews_side_by_side_each_keep_a_file() {
    let games = [1, 2, 3, 4, 5, 6].map(|number| (format!("{number}/game.sgf"), game(number)));
    let folder = folder_with(&games.each_ref().map(|(name, text)| (name.as_str(), text.as_str())));
    for _ in 0..2 {
        let start = |(name, _): &(String, _)| command_in(&folder, &format!("review {name} -o out/")).spawn();
        for child in games.each_ref().map(start) {
            assert!(child.unwrap().wait_with_output().unwrap().status.success());
        }
        assert_eq!(reviewed(&folder.path().join("out")), [1, 2, 3, 4, 5, 6]);
        assert_eq!(names(&folder.path().join("out")).len(), 6);
    }
}

#[test]
fn games_of_one_name_each_have_a_lasting_name() {
    let folder = folder_with(&[("a/game.sgf", &game(1)), ("b/game.sgf", &game(2)), ("a/game.SGF", &game(3))]);
    let places = |games: &str| {
        let report = run(&folder, &format!("review {games} -o out")).1;
        let places = report.lines().filter_map(|line| line.strip_prefix("The review is in "));
        places.map(String::from).collect::<Vec<_>>()
    };
    let first = places("a/game.sgf b/game.sgf a/game.SGF");
    assert_eq!(places("a/game.sgf b/game.sgf a/game.SGF"), first);
    assert_eq!(places("b/game.sgf a/game.sgf"), [first[1].clone(), first[0].clone()]);
    assert_eq!(reviewed(&folder.path().join("out")), [1, 2, 3]);
}

#[test]
fn only_an_untouched_review_of_the_same_game_is_replaced() {
    let folder = folder_with(&[("game.sgf", &game(1))]);
    let review = folder.path().join("game.review.sgf");
    let files_after_review = |options: &str| {
        run(&folder, &format!("review game.sgf {options}"));
        names(folder.path()).len()
    };
    assert_eq!(["", "--visits 2"].map(files_after_review), [2, 2]);
    let edited = fs::read_to_string(&review).unwrap().replace("Reviewed by", "I see. Reviewed by");
    fs::write(&review, &edited).unwrap();
    assert_eq!(files_after_review(""), 3);
    assert_eq!(fs::read_to_string(folder.path().join("game.review.1.sgf")).unwrap(), edited);
    fs::write(folder.path().join("game.sgf"), game(2).replace("B[cc]", "B[dd]")).unwrap();
    assert_eq!(files_after_review(""), 4);
}

#[test]
fn subfolders_are_reviewed_and_made() {
    let folder = folder_with(&[("games/a.sgf", &game(1)), ("games/2025/b.sgf", &game(2))]);
    for options in ["games", "games -o all", "games/a.sgf -o one/"] {
        assert!(run(&folder, &format!("review {options}")).0);
    }
    let found =
        ["games", "games/2025", "all", "all/2025", "one"].map(|path| reviewed(&folder.path().join(path)));
    assert_eq!(found, [[1], [2], [1], [2], [1]]);
}

#[test]
fn every_review_is_written_though_nobody_reads_the_reports() {
    let folder = folder_with(&[("a.sgf", &game(1)), ("b.sgf", &game(2)), ("c.sgf", &game(3))]);
    let mut child = command_in(&folder, "review .").spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert_eq!(reviewed(folder.path()), [1, 2, 3]);
}

#[test]
fn no_line_of_the_log_is_lost_to_a_slow_reader() {
    let folder = folder_with(&[]);
    for number in 0..5000 {
        fs::write(folder.path().join(format!("{number}.sgf")), "no game").unwrap();
    }
    let mut child = command_in(&folder, "score .").spawn().unwrap();
    let lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let dawdle = |&(index, _): &(usize, String)| {
        if index == 0 {
            std::thread::sleep(std::time::Duration::from_millis(500));
        }
    };
    let (index, last) = lines.enumerate().inspect(dawdle).last().unwrap();
    assert_eq!((index, last.as_str()), (5000, "hoshi: 5000 of 5000 could not be done"));
    assert!(!child.wait().unwrap().success());
}

#[cfg(unix)]
mod on_unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::driver::Hoshi;

    #[test]
    fn a_dangling_link_stays_and_its_target_is_written_as_any_new_file() {
        let folder = folder_with(&[("game.sgf", &game(1))]);
        let links = ["review", "autosave", "printed"];
        for link in links {
            symlink(format!("{link}.sgf"), folder.path().join(link)).unwrap();
        }
        run(&folder, "review game.sgf -o review");
        Hoshi::spawn(&mut command_in(&folder, "--autosave autosave")).ask("play b a1;printsgf printed");
        let mode = |name: &str| fs::metadata(folder.path().join(name)).unwrap().permissions().mode();
        for link in links {
            assert!(folder.path().join(link).is_symlink());
            assert_eq!(mode(&format!("{link}.sgf")), mode("game.sgf"));
        }
    }

    #[test]
    fn a_place_that_cannot_be_written_is_refused_before_the_work() {
        // Permissions would not stop a test that runs as root.
        let folder = folder_with(&[("game.sgf", GAME)]);
        symlink("nowhere/game.review.sgf", folder.path().join("game.review.sgf")).unwrap();
        let (succeeded, report, log) = run(&folder, "review game.sgf");
        assert!(!succeeded && report.is_empty() && log.contains("--output"), "{report}{log}");
    }

    #[test]
    fn escape_codes_in_names_reach_no_terminal() {
        let named = "(;SZ[5]PB[\x1b[31m\u{9b}]RE[\x1b[2J];B[cc])";
        let folder = folder_with(&[("\x1b[31mgood.sgf", named), ("\x1b]0;bad\x07.sgf", "no game")]);
        for job in ["review", "score", "review --json", "score --json"] {
            let (_, report, log) = run(&folder, &format!("{job} ."));
            assert!(report.contains("[31mgood.sgf") && log.contains("\\u{1b}]0;bad"), "{report}{log}");
            assert!(!(report + &log).contains(['\x1b', '\x07', '\u{9b}']), "{job}");
        }
    }
}
