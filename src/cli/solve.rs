//! `hoshi solve`: each problem's answer as a diagram and sentences or as a line of JSON, and its tree in a file.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::games::{Batch, Fallible, Loaded};
use super::output::Output;
use crate::analyzer::Analyzer;
use crate::config::Config;
use crate::go::{Game, Move, PointSet};
use crate::notation;
use crate::solver::{self, Solution, Solver};
use crate::system::files::shown;

#[derive(Args)]
pub struct Solve {
    /// Records in SGF, GIB, NGF or UGF, or folders of them with their subfolders, or - for stdin
    #[arg(required = true, value_name = "PROBLEM")]
    paths: Vec<PathBuf>,
    /// A stone of the group at stake [default: the marked stones, or else those that are found]
    #[arg(long, value_name = "VERTEX")]
    target: Option<String>,
    /// Ask about the position after so many moves of a real game
    #[arg(long = "move", value_name = "N")]
    moves: Option<usize>,
    /// Print a line of JSON for each answer
    #[arg(long)]
    json: bool,
    /// Write the right and the wrong lines to this SGF file, or into this folder, or with - to stdout in place of the answers
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

impl Solve {
    pub fn run(&self, analyzer: &Analyzer, config: &Config, mut stdout: impl Write) -> Fallible {
        let batch = Batch { paths: &self.paths, as_json: self.json, rules: None, ko: None, komi: None };
        let output =
            self.output.as_deref().map(|path| Output::new(Some(path), batch.is_one_file())).transpose()?;
        if self.json && matches!(output, Some(Output::Stdout)) {
            return Err("stdout cannot take both --json and the record".into());
        }
        let solver = Solver::new(analyzer);
        batch.each_file(|file, games| {
            let target =
                output.as_ref().map(|output| output.prepare(file, "solution")).transpose()?.flatten();
            let mut trees = Vec::new();
            let mut failure = Ok(());
            for loaded in games.flatten() {
                match self.solve(&solver, &loaded, config) {
                    Ok((game, solutions)) => {
                        for solution in &solutions {
                            let describe = if self.json { to_json } else { to_text };
                            let tree = solution.to_record(&game);
                            match output {
                                Some(Output::Stdout) => writeln!(stdout, "{tree}")?,
                                _ => writeln!(stdout, "{}", describe(&loaded, &game, solution))?,
                            }
                            trees.push(tree);
                        }
                    }
                    Err(cause) => failure = Err(cause),
                }
            }
            if let Some((target, first)) = target.zip(trees.first_mut()) {
                target.sign(first);
                let (path, copy) =
                    target.write(&trees.iter().map(|tree| format!("{tree}\n")).collect::<String>())?;
                if !self.json {
                    writeln!(stdout, "The solution is in {}", shown(path))?;
                }
                if let Some(copy) = copy {
                    log::warn!("the file that was there is kept as {}", shown(&copy));
                }
            }
            Ok(failure?)
        })
    }

    fn solve(
        &self,
        solver: &Solver,
        loaded: &Loaded,
        config: &Config,
    ) -> Result<(Game, Vec<Solution>), String> {
        let solve = || -> Result<_, Box<dyn std::error::Error>> {
            let (game, mut question) = solver::pose(&loaded.tree, self.moves)?;
            if let Some(vertex) = &self.target {
                let point = game.size().parse_vertex(vertex).ok().and_then(Move::point);
                question.target = PointSet::of(point.ok_or("--target names no point of this board")?);
            }
            let solutions = solver.solve(&game, &question, &Solver::limits(config.time, config.visits))?;
            Ok((game, solutions))
        };
        solve().map_err(|cause| format!("{}{cause}", loaded.place()))
    }
}

fn to_text(loaded: &Loaded, game: &Game, solution: &Solution) -> String {
    let diagram = notation::excerpt(
        game.board(),
        solution.shown(game.board()),
        solution.target,
        &solution.line,
        solution.to_move,
    );
    format!("{}\n{diagram}\n{}\n", loaded.title, solution.sentences(game.board()).join("\n"))
}

fn to_json(loaded: &Loaded, game: &Game, solution: &Solution) -> String {
    let size = game.size();
    let moves = |moves: &[Move]| moves.iter().map(|&mv| size.vertex(mv)).collect::<Vec<_>>();
    let points = |points: PointSet| moves(&points.iter().map(Move::Play).collect::<Vec<_>>());
    loaded.short_json_line(json!({
        "toMove": solution.to_move.letter(),
        "target": points(solution.target),
        "defender": solution.defender.letter(),
        "region": points(solution.region),
        "outcome": solution.outcome.to_string(),
        "moves": moves(&solution.moves),
        "line": moves(&solution.line),
        "takesKo": solution.takes_ko.map(|color| color.letter()),
        "proved": solution.is_proved,
        "complete": solution.is_complete,
    }))
}
