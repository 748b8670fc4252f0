//! Fetching networks from a server on loopback, and which one is then used.

use std::fs;
use std::path::Path;
use std::process::Command;

use flate2::read::GzDecoder;
use tempfile::{TempDir, tempdir};

use crate::driver::{Hoshi, command};

const B10: &str = "g170e-b10c128-s1141046784-d204142634.bin.gz";
const B28: &str = "kata1-b28c512nbt-s8209287936-d4596492266.bin.gz";
const HUMAN: &str = "b18c384nbt-humanv0.bin.gz";
const BUILT_IN: &[u8] = include_bytes!("../src/network/built_in.bin.gz");

/// A folder in which each of these files is the built-in network, renamed after the file.
fn home_with(files: &[&str]) -> TempDir {
    let home = tempdir().unwrap();
    let mut plain = Vec::new();
    std::io::copy(&mut GzDecoder::new(BUILT_IN), &mut plain).unwrap();
    let unnamed = &plain[plain.iter().position(u8::is_ascii_whitespace).unwrap()..];
    for file in files {
        fs::write(home.path().join(file), [file.as_bytes(), unnamed].concat()).unwrap();
    }
    home
}

fn at_home(home: &Path, options: &str) -> Command {
    let mut command = command(options);
    command.env("HOSHI_HOME", home);
    command
}

/// Whether it succeeded, and all that it printed.
fn run(command: &mut Command) -> (bool, String) {
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// The networks that `-v` names for these commands.
fn used(home: &TempDir, options: &str, commands: &str) -> Vec<String> {
    let mut hoshi =
        Hoshi::spawn(&mut at_home(home.path(), &format!("-v --visits 2 --kernel portable {options}")));
    hoshi.ask(&format!("boardsize 5; {commands}"));
    let name = |line: &str| Some(line.split_once("network ")?.1.split_once(", best line")?.0.to_owned());
    let built_in = |name: String| if name.starts_with("hoshi") { "built-in".into() } else { name };
    hoshi.log().lines().filter_map(name).map(built_in).collect()
}

#[test]
fn the_think_time_chooses_among_fetched_networks() {
    let home = home_with(&[B10, B28, HUMAN]);
    assert_eq!(used(&home, "--time 0.1", "genmove b; genmove w"), [B10, B10]);
    assert_eq!(used(&home, "--time 60", "genmove b; kata-set-param maxTime 0.1; genmove w"), [B28, B10]);
    assert_eq!(used(&home, "--time 60", "time_settings 0 1 1; genmove b"), [B10]);
    assert_eq!(used(&home, "--time 60", "time_left b 0.05 0; genmove b"), ["built-in"]);
    assert_eq!(used(&home_with(&[B10]), "", "genmove b"), [B10]);
    assert_eq!(used(&home_with(&[HUMAN]), "--time 60", "genmove b"), ["built-in"]);
}

#[test]
fn the_built_in_network_stands_in_while_the_clock_has_no_time_for_an_evaluation() {
    let turns = "time_left b 0.05 0; genmove b; time_left w 90000 0; genmove w";
    assert_eq!(used(&home_with(&[B28]), "--weights b28", turns), ["built-in", B28]);
}

#[test]
fn a_think_time_also_chooses_the_network_under_a_clock() {
    assert_eq!(used(&home_with(&[B10, B28]), "--time 0.1", "time_settings 604800 0 0; genmove b"), [B10]);
}

#[test]
fn weak_levels_play_by_the_built_in_network_and_advise_by_the_best() {
    assert_eq!(used(&home_with(&[B10]), "--level easy", "genmove b; reg_genmove w"), ["built-in", B10]);
}

#[test]
fn weights_takes_a_name_but_a_file_comes_first() {
    let home = home_with(&[B10, B28, "b10"]);
    assert_eq!(used(&home, "--weights b28 --time 0.1", "genmove b"), [B28]);
    assert_eq!(used(&home, "--weights built-in", "genmove b"), ["built-in"]);
    let bench = "bench --sizes 5 --seconds 0.01 --weights b10";
    assert!(run(at_home(home.path(), bench).current_dir(home.path())).1.contains("network b10,"));
    let (succeeded, text) = run(&mut at_home(home.path(), "--weights b18"));
    assert!(!succeeded && text.contains("hoshi networks get b18"), "{text}");
}

#[test]
fn tools_and_counting_ignore_fetched_networks() {
    let home = home_with(&[B10]);
    assert!(run(&mut at_home(home.path(), "bench --sizes 5 --seconds 0.01")).1.contains("network hoshi"));
    assert!(run(&mut at_home(home.path(), "label --size 5 --positions 1")).1.contains("needs a teacher"));
    assert!(used(&home, "", "play b C3; final_score").is_empty());
}

#[test]
fn a_damaged_fetched_network_gives_way_to_the_next() {
    let home = home_with(&[B10]);
    fs::write(home.path().join(B28), &BUILT_IN[..1000]).unwrap();
    assert_eq!(used(&home, "--time 60", "genmove b"), [B10]);
    let (succeeded, text) = run(&mut at_home(home.path(), "--time 60"));
    assert!(succeeded && text.contains("cut short") && text.contains("without b28"), "{text}");
}

#[test]
fn the_human_style_output_needs_such_a_network() {
    let home = home_with(&[HUMAN]);
    let mut hoshi = Hoshi::spawn(&mut at_home(home.path(), ""));
    assert_eq!(hoshi.ask("kata-set-param humanSLProfile rank_5k; kata-get-param humanSLProfile"), "rank_5k");
    hoshi.write("kata-raw-human-nn 0");
    assert!(hoshi.reply().contains("hoshi networks get human"));
    hoshi.write("kata-set-param humanSLProfile rank_50k");
    assert!(hoshi.reply().contains("rank_20k to rank_9d"));
}

#[cfg(feature = "fetch")]
mod fetching {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::net::{TcpListener, TcpStream};
    use std::thread;

    use super::*;
    use crate::folders::names;

    const HUMAN_STYLE: &[u8] = include_bytes!("networks/human-style.bin.gz");

    /// Gives these answers in turn, and returns the address of its folder.
    fn serve(answers: Vec<Vec<u8>>) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/files/", listener.local_addr().unwrap());
        thread::spawn(move || {
            for answer in answers {
                reply(listener.accept().unwrap().0, &answer);
            }
        });
        url
    }

    /// Once the request has come.
    fn reply(mut stream: TcpStream, answer: &[u8]) {
        BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
        let _ = stream.write_all(answer);
    }

    fn answer(status: &str, length: usize, body: &[u8]) -> Vec<u8> {
        [
            format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n").as_bytes(),
            body,
        ]
        .concat()
    }

    fn getting(home: &Path, name: &str, mirror: &str) -> Command {
        let mut command = at_home(home, &format!("networks get {name}"));
        command.env("HOSHI_MIRROR", mirror).env("NO_PROXY", "127.0.0.1");
        command
    }

    fn status(home: &Path, name: &str) -> String {
        run(&mut at_home(home, "networks")).1.lines().find(|line| line.starts_with(name)).unwrap().into()
    }

    #[test]
    fn a_network_is_fetched_through_a_redirect_listed_and_removed() {
        let parent = tempdir().unwrap();
        let home = parent.path().join("new folder");
        let mirror = serve(vec![
            answer("302 Found\r\nLocation: /moved", 0, b""),
            answer("200 OK", HUMAN_STYLE.len(), HUMAN_STYLE),
        ]);
        assert!(status(&home, "human").contains("not fetched"));
        let (succeeded, text) = run(&mut getting(&home, "human", &mirror));
        assert!(succeeded && text.contains("checksum of human is unknown"), "{text}");
        assert!(fs::read(home.join(HUMAN)).unwrap() == HUMAN_STYLE);
        assert!(status(&home, "human").contains(" here "));
        assert!(run(&mut getting(&home, "human", &mirror)).1.contains("already here"));

        fs::write(home.join(format!(".{HUMAN}.a1b2c3")), "left by a killed download").unwrap();
        assert!(run(&mut at_home(&home, "networks remove human")).0);
        assert_eq!(fs::read_dir(&home).unwrap().count(), 0);
        assert!(!run(&mut at_home(&home, "networks remove human")).0);
        assert!(run(&mut getting(&home, "b99", &mirror)).1.contains("b10, b15"));
    }

    #[test]
    fn each_failure_names_its_cause_and_the_address_and_leaves_only_what_can_be_resumed() {
        let whole = || answer("200 OK", BUILT_IN.len(), BUILT_IN);
        for (name, file, reply, cause) in [
            ("b10", B10, whole(), "checksum"),
            ("b10", B10, answer("200 OK", BUILT_IN.len(), &BUILT_IN[..5000]), "cut short"),
            ("b10", B10, answer("404 Not Found", 0, b""), "404"),
            ("b10", B10, Vec::new(), "connection"),
            ("human", HUMAN, answer("200 OK", 6, b"<html>"), "does not load"),
            ("human", HUMAN, whole(), "human-style"),
        ] {
            let home = tempdir().unwrap();
            let mirror = serve(vec![reply]);
            let (succeeded, text) = run(&mut getting(home.path(), name, &mirror));
            assert!(
                !succeeded && text.contains(cause) && text.contains(&format!("{mirror}{file}")),
                "{text}"
            );
            let part = (cause == "cut short").then(|| format!(".{file}.part"));
            assert_eq!(names(home.path()), Vec::from_iter(part), "{cause}");
        }
    }

    #[test]
    fn a_broken_download_goes_on_from_there_or_else_starts_again() {
        let (start, rest) = HUMAN_STYLE.split_at(5000);
        let whole = || answer("200 OK", HUMAN_STYLE.len(), HUMAN_STYLE);
        let partial = || answer("206 Partial Content", rest.len(), rest);
        for (first, later) in [
            (start, vec![partial()]),
            (start, vec![whole()]),
            (start, vec![answer("416 Range Not Satisfiable", 0, b""), whole()]),
            (&[0; 5000], vec![partial(), whole()]),
        ] {
            let home = tempdir().unwrap();
            let mirror = serve([vec![answer("200 OK", HUMAN_STYLE.len(), first)], later].concat());
            assert_eq!([(); 2].map(|()| run(&mut getting(home.path(), "human", &mirror)).0), [false, true]);
            assert!(
                names(home.path()) == [HUMAN] && fs::read(home.path().join(HUMAN)).unwrap() == HUMAN_STYLE
            );
        }
    }

    #[test]
    fn two_downloads_at_once_both_succeed() {
        let home = tempdir().unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mirror = format!("http://{}", listener.local_addr().unwrap());
        // Each has its draft by the time that it connects.
        let downloads = [(); 2].map(|()| {
            let child = getting(home.path(), "human", &mirror).spawn().unwrap();
            (child, listener.accept().unwrap().0)
        });
        for (child, stream) in downloads {
            reply(stream, &answer("200 OK", HUMAN_STYLE.len(), HUMAN_STYLE));
            let output = child.wait_with_output().unwrap();
            assert!(output.status.success(), "{output:?}");
        }
        assert_eq!(names(home.path()), [HUMAN]);
    }

    #[test]
    fn a_socks_proxy_is_not_gone_round() {
        let home = tempdir().unwrap();
        let [proxy, mirror] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let mut command = getting(home.path(), "human", &format!("http://{}", mirror.local_addr().unwrap()));
        command.env("ALL_PROXY", format!("socks5://{}", proxy.local_addr().unwrap()));
        command.env_remove("NO_PROXY").env_remove("no_proxy");
        // A download that goes straight there fails at once.
        drop(mirror);
        thread::spawn(move || {
            let mut stream = proxy.accept().unwrap().0;
            // No login is needed, and the connection is made.
            for consent in [&[5, 0][..], &[5, 0, 0, 1, 127, 0, 0, 1, 0, 0]] {
                assert!(stream.read(&mut [0; 64]).unwrap() > 0);
                stream.write_all(consent).unwrap();
            }
            reply(stream, &answer("200 OK", HUMAN_STYLE.len(), HUMAN_STYLE));
        });
        let (succeeded, text) = run(&mut command);
        assert!(succeeded, "{text}");
    }

    #[test]
    fn a_mirrors_password_is_never_printed() {
        let home = tempdir().unwrap();
        let mirror = serve(vec![answer("404 Not Found", 0, b"")]).replace("://", "://ann:s3cret@");
        let (_, text) = run(&mut getting(home.path(), "b10", &mirror));
        assert!(text.contains("404") && text.contains("***@127.0.0.1") && !text.contains("s3cret"), "{text}");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_disk_without_room_is_named_and_the_old_file_stays() {
        let home = tempdir().unwrap();
        let mirror = serve(vec![answer("200 OK", BUILT_IN.len(), BUILT_IN)]);
        fs::write(home.path().join(HUMAN), "old").unwrap();
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            "trap '' XFSZ; ulimit -f 100; exec \"$0\" networks get human",
            env!("CARGO_BIN_EXE_hoshi"),
        ]);
        shell.envs(
            getting(home.path(), "human", &mirror).get_envs().map(|(key, value)| (key, value.unwrap())),
        );
        let (succeeded, text) = run(&mut shell);
        assert!(!succeeded && text.contains("cannot write to") && text.contains(&mirror), "{text}");
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
        assert_eq!(fs::read(home.path().join(HUMAN)).unwrap(), b"old");
    }
}
