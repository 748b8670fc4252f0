//! A running `hoshi` to talk to.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};

pub const EVALUATORS: [&str; 2] = ["network", "playouts"];

/// Few visits, one thread and a seed, as far as the command takes them and unless `options` say otherwise.
pub fn command(options: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hoshi"));
    let usual = options.split_whitespace().find_map(|word| match word {
        "score" | "bench" => Some("--threads 1"),
        "label" => Some("--seed 1"),
        "networks" | "completions" | "version" | "help" => Some(""),
        _ => None,
    });
    command
        .args(usual.unwrap_or("--visits 200 --threads 1 --seed 1").split_whitespace())
        .args(options.split_whitespace());
    piped(command)
}

pub fn piped(mut command: Command) -> Command {
    command.env("HOSHI_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("nothing-fetched"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The word after `key` in an update.
pub fn field<'a>(update: &'a str, key: &str) -> &'a str {
    update.split(' ').skip_while(|word| *word != key).nth(1).unwrap()
}

/// Nobody reads its stderr unless a test does.
pub struct Hoshi {
    pub child: Child,
    stdout: BufReader<ChildStdout>,
    stderr: BufReader<ChildStderr>,
}

impl Hoshi {
    pub fn start(options: &str) -> Hoshi {
        Hoshi::spawn(&mut command(options))
    }

    pub fn spawn(command: &mut Command) -> Hoshi {
        let mut child = command.spawn().unwrap();
        let stderr = BufReader::new(child.stderr.take().unwrap());
        Hoshi { stdout: BufReader::new(child.stdout.take().unwrap()), stderr, child }
    }

    pub fn write(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    pub fn line(&mut self) -> String {
        let mut line = String::new();
        assert!(self.stdout.read_line(&mut line).unwrap() > 0, "the engine has ended");
        line.trim_end_matches('\n').to_owned()
    }

    pub fn log_line(&mut self) -> String {
        self.stderr.by_ref().lines().next().unwrap().unwrap()
    }

    /// Ends the process, and returns the rest of its stderr.
    pub fn log(&mut self) -> String {
        self.ask("quit");
        io::read_to_string(&mut self.stderr).unwrap()
    }

    pub fn reply(&mut self) -> String {
        std::iter::repeat_with(|| self.line())
            .take_while(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Sends commands that are separated by semicolons and must succeed. Returns the last answer.
    pub fn ask(&mut self, commands: &str) -> String {
        let answers = commands.split(';').map(|command| {
            self.write(command);
            let reply = self.reply();
            assert!(reply.starts_with('='), "{command}: {reply}");
            reply.trim_start_matches(|c: char| c == '=' || c.is_ascii_digit()).trim().to_owned()
        });
        answers.reduce(|_, last| last).unwrap()
    }
}

impl Drop for Hoshi {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
