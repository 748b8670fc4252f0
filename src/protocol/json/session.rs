//! The open queries: taking them in, searching their turns, and ending them.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use web_time::Instant;

use super::fields::{Complaint, Fields, complain};
use super::query::Query;
use super::reply::Reply;
use super::settings::Settings;
use crate::analyzer::{Analyzer, EvaluatorChoice, Queue, SearchSlot};
use crate::go::Color;
use crate::network::{NO_ADVANTAGE, Network, Position};
use crate::protocol::{TRANSCRIPT, katago};
use crate::search::{Limits, Progress, Report, SearchOptions};
use crate::system::lock;

/// These bound the memory of what waits: so many turns, and so many moves in their queries' games.
const MAX_OPEN_TURNS: usize = 100_000;
const MAX_OPEN_MOVES: usize = 5_000_000;
/// Every reply repeats it.
const MAX_ID: usize = 1000;

/// One turn of a query.
#[derive(Clone)]
struct Job {
    serial: u64,
    query: Arc<Query>,
    turn: usize,
    is_terminated: Arc<AtomicBool>,
}

impl Job {
    /// Its share of its query's game. A restriction takes about the room of a move.
    fn moves(&self) -> usize {
        (self.query.game.events().len() + self.query.restrictions.len()).div_ceil(self.query.turns.len())
    }
}

#[derive(Default)]
struct Open {
    jobs: HashMap<u64, Job>,
    moves: usize,
}

pub struct Session<'a> {
    analyzer: &'a Analyzer,
    /// The one that searches.
    network: Arc<Network>,
    human_style: Option<Arc<Network>>,
    settings: Settings,
    queue: Queue<Job>,
    open: Mutex<Open>,
    serial: AtomicU64,
    /// `None` ends the output.
    replies: SyncSender<Option<String>>,
}

impl<'a> Session<'a> {
    pub fn new(
        analyzer: &'a Analyzer,
        network: Arc<Network>,
        human_style: Option<Arc<Network>>,
        settings: Settings,
        replies: SyncSender<Option<String>>,
    ) -> Self {
        Session {
            analyzer,
            network,
            human_style,
            settings,
            queue: Queue::new(),
            open: Mutex::default(),
            serial: 0.into(),
            replies,
        }
    }

    fn send(&self, reply: &Value) {
        log::info!(target: TRANSCRIPT, "> {reply}");
        // If nobody listens, the session is being closed.
        let _ = self.replies.send(Some(format!("{reply}\n")));
    }

    pub fn refuse(&self, cause: String) {
        self.send(&json!({ "error": cause }));
    }

    pub fn take(&self, line: &[u8]) {
        log::info!(target: TRANSCRIPT, "< {}", String::from_utf8_lossy(line).trim());
        let mut fields = match serde_json::from_slice(line) {
            Ok(Value::Object(fields)) => Fields(fields),
            Ok(_) => return self.refuse("The request is JSON, but not an object".into()),
            Err(cause) => return self.refuse(format!("Could not parse the line as JSON: {cause}")),
        };
        let echo = fields.0.contains_key("action").then(|| Value::Object(fields.0.clone()));
        let Ok(id) = fields.required::<String>("id", "") else {
            return self.refuse(r#"Request must have a string "id" field"#.into());
        };
        if id.len() > MAX_ID {
            return self.refuse(format!("The id is longer than the limit of {MAX_ID} bytes"));
        }
        let outcome = match echo {
            Some(echo) => self.act(fields, echo),
            None => self.enqueue(&id, fields),
        };
        outcome
            .unwrap_or_else(|(field, cause)| self.send(&json!({ "id": id, "field": field, "error": cause })));
    }

    fn act(&self, mut fields: Fields, mut echo: Value) -> Result<(), Complaint> {
        let wanted = "query_version, query_models, clear_cache, terminate or terminate_all";
        match fields.required::<String>("action", wanted)?.as_str() {
            "query_version" => {
                echo["version"] = katago::VERSION.into();
                echo["git_hash"] = "<omitted>".into();
                echo["engine"] = concat!("Hoshi ", env!("CARGO_PKG_VERSION")).into();
            }
            "query_models" => {
                echo["models"] = [&self.network]
                    .into_iter()
                    .chain(&self.human_style)
                    .map(|network| katago::describe_model(network))
                    .collect()
            }
            "clear_cache" => self.analyzer.clear_cache(),
            action @ ("terminate" | "terminate_all") => {
                let id = (action == "terminate")
                    .then(|| fields.required::<String>("terminateId", "a string"))
                    .transpose()?;
                let mut turns: Option<Vec<i64>> = fields.optional("turnNumbers", "an array of integers")?;
                if let Some(turns) = &mut turns {
                    turns.sort_unstable();
                }
                self.terminate(|job| {
                    id.as_ref().is_none_or(|id| *id == job.query.id)
                        && turns.as_ref().is_none_or(|turns| turns.binary_search(&(job.turn as i64)).is_ok())
                });
            }
            _ => return complain("action", format!("Must be {wanted}")),
        }
        self.send(&echo);
        Ok(())
    }

    fn enqueue(&self, id: &str, fields: Fields) -> Result<(), Complaint> {
        let mut warnings = Vec::new();
        let query = Arc::new(Query::parse(id.into(), fields, &self.settings, &mut warnings)?);
        if query.settings.profile.is_some() && self.human_style.is_none() {
            warnings.extend(
                self.analyzer
                    .networks
                    .human_style()
                    .err()
                    .map(|cause| ("overrideSettings".into(), cause.to_string())),
            );
        }
        if query.settings.params.black_advantage(Color::Black) != 0.0 && !self.network.knows_advantage() {
            warnings.push(("overrideSettings".into(), NO_ADVANTAGE.into()));
        }
        let job = |turn| Job {
            serial: self.serial.fetch_add(1, Relaxed),
            query: query.clone(),
            turn,
            is_terminated: Arc::default(),
        };
        let jobs: Vec<(i64, Job)> =
            query.turns.iter().map(|(&turn, &priority)| (priority, job(turn))).collect();
        {
            let mut open = lock(&self.open);
            let moves = jobs.iter().map(|(_, job)| job.moves()).sum::<usize>();
            if open.jobs.len() + jobs.len() > MAX_OPEN_TURNS || open.moves + moves > MAX_OPEN_MOVES {
                let limit = format!("{MAX_OPEN_TURNS} turns, or {MAX_OPEN_MOVES} moves in their games");
                return complain("analyzeTurns", format!("Too much is waiting: the limit is {limit}"));
            }
            open.jobs.extend(jobs.iter().map(|(_, job)| (job.serial, job.clone())));
            open.moves += moves;
        }
        for (field, text) in &warnings {
            self.send(&json!({ "id": id, "field": field, "warning": text }));
        }
        self.queue.add(jobs);
        Ok(())
    }

    fn terminate(&self, test: impl Fn(&Job) -> bool) {
        for job in lock(&self.open).jobs.values().filter(|job| test(job)) {
            job.is_terminated.store(true, Relaxed);
        }
        for job in &self.queue.withdraw(test) {
            self.finish(job, json!({ "noResults": true }));
        }
    }

    pub fn close(&self, at_once: bool) {
        if at_once {
            self.terminate(|_| true);
        }
        self.queue.close();
    }

    /// Returns when the session is closed and every turn is answered.
    pub fn work(&self, evaluator: EvaluatorChoice, slots: usize) {
        self.analyzer.work_through(&self.queue, evaluator, slots, |job, slot| self.search(&job, slot));
        let _ = self.replies.send(None);
    }

    fn search(&self, job: &Job, slot: &mut SearchSlot) {
        let query = &*job.query;
        let game = &job.query.game.up_to(job.turn + 1);
        let limits = self.limits(job);
        let human_style = || self.human_style.clone().or_else(|| self.analyzer.networks.human_style().ok());
        let human = query.settings.profile.and_then(|profile| {
            Some(slot.evaluate(human_style()?, &Position::new(game, game.to_move()), profile))
        });
        let spell = |report: &Report| Reply { query, game, report, human: human.as_ref() }.to_json();
        let mut interim = |report: &Report| {
            // A client that falls behind misses these, and nothing else.
            if report.best().visits > 0 {
                let _ = self.replies.try_send(Some(format!("{}\n", addressed(job, spell(report), true))));
            }
        };
        let progress = query.reports.map(|(first, interval)| Progress {
            interval,
            due: Instant::now() + first,
            report: &mut interim,
        });
        self.finish(job, spell(&slot.search(game, game.to_move(), &limits, progress)));
    }

    fn limits(&self, job: &Job) -> Limits {
        let Query { settings, restrictions, extras, .. } = &*job.query;
        let is_terminated = job.is_terminated.clone();
        let time = settings.time.filter(|time| !time.is_zero());
        Limits {
            // As in KataGo, a search with no time still looks at one move.
            visits: if time.is_none() && settings.time.is_some() {
                Some(settings.visits().unwrap_or(2).min(2))
            } else {
                settings.visits()
            },
            deadline: time.map(|time| Instant::now() + time),
            stop: Some(Arc::new(move || is_terminated.load(Relaxed))),
            restrictions: restrictions.clone(),
            options: SearchOptions {
                params: Some(settings.params_for(&self.network)),
                profile: settings.profile.unwrap_or_default(),
                wants_move_ownership: extras.wants_move_ownership(),
            },
            ..Limits::default()
        }
    }

    fn finish(&self, job: &Job, reply: Value) {
        let mut open = lock(&self.open);
        open.moves -= open.jobs.remove(&job.serial).map_or(0, |job| job.moves());
        drop(open);
        self.send(&addressed(job, reply, false));
    }
}

fn addressed(job: &Job, mut reply: Value, is_during_search: bool) -> Value {
    reply["id"] = job.query.id.as_str().into();
    reply["turnNumber"] = job.turn.into();
    reply["isDuringSearch"] = is_during_search.into();
    reply
}
