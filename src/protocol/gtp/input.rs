//! Reads and cleans command lines on a thread of its own.

use std::io::{self, BufRead};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use super::failure::Failure;
use crate::protocol::lines::{Line, lines};
use crate::search::Stop;

/// The longest game fits one `gogui-play_sequence` of this length.
const MAX_LINE: usize = 128 << 10;
/// Beyond this many waiting commands, the controller is made to wait.
const MAX_QUEUED: usize = 64;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Request {
    /// Digits, or nothing.
    pub id: String,
    pub command: Result<String, Failure>,
    /// From the `#` on, with any space before it. It may be part of a file's name.
    pub comment: String,
}

/// Positions in the input, counted in lines.
#[derive(Default)]
struct Marks {
    /// The last line read, or the highest number at the end of the input.
    read: AtomicU64,
    /// The last line that said `# interrupt`.
    interrupt: AtomicU64,
}

pub struct Input {
    /// Blank lines are sent too, because they end an analysis.
    lines: Receiver<Option<Request>>,
    marks: Arc<Marks>,
    taken: u64,
}

impl Input {
    pub fn spawn(source: impl BufRead + Send + 'static) -> io::Result<Input> {
        let (sender, lines) = mpsc::sync_channel(MAX_QUEUED);
        let marks = Arc::new(Marks::default());
        let shared = marks.clone();
        thread::Builder::new().name("input".into()).spawn(move || {
            if let Err(cause) = read_lines(source, &sender, &shared) {
                log::warn!("cannot read commands: {cause}");
            }
            shared.read.store(u64::MAX, SeqCst);
        })?;
        Ok(Input { lines, marks, taken: 0 })
    }

    /// Waits for the next command.
    pub fn next(&mut self) -> Option<Request> {
        self.lines.iter().inspect(|_| self.taken += 1).flatten().next()
    }

    /// Becomes true when anything follows the last command taken, even the end of the input.
    pub fn has_more(&self) -> Stop {
        let marks = self.marks.clone();
        let taken = self.taken;
        Arc::new(move || marks.read.load(SeqCst) > taken)
    }

    /// Becomes true when GoGui's interrupt follows the last command taken.
    pub fn interrupted(&self) -> Stop {
        let marks = self.marks.clone();
        let taken = self.taken;
        Arc::new(move || marks.interrupt.load(SeqCst) > taken)
    }
}

fn read_lines(source: impl BufRead, sender: &SyncSender<Option<Request>>, marks: &Marks) -> io::Result<()> {
    for line in lines(source, MAX_LINE) {
        let Line { bytes, is_cut } = line?;
        let number = marks.read.fetch_add(1, SeqCst) + 1;
        if bytes.trim_ascii() == b"# interrupt" {
            marks.interrupt.store(number, SeqCst);
        }
        if sender.send(parse(&bytes, is_cut)).is_err() {
            break;
        }
    }
    Ok(())
}

/// Cleans a line as the specification says. Nothing is left of a blank line or a comment.
fn parse(line: &[u8], is_cut: bool) -> Option<Request> {
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    let before_comment = line.split(|&byte| byte == b'#').next().unwrap_or_default().trim_ascii_end();
    let comment = String::from_utf8_lossy(line[before_comment.len()..].trim_ascii_end()).into();
    let spaced = before_comment.iter().map(|&byte| if byte == b'\t' { b' ' } else { byte });
    let cleaned: Vec<u8> = spaced.filter(|byte| !byte.is_ascii_control()).collect();
    let cleaned = cleaned.trim_ascii();

    let digits = cleaned.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let has_id = cleaned.get(digits).is_none_or(|&next| next == b' ');
    let (id, command) = cleaned.split_at(if has_id { digits } else { 0 });
    let command = match str::from_utf8(command) {
        _ if is_cut && !line.contains(&b'#') => {
            Err(format!("syntax error: the line is too long (over {MAX_LINE} bytes)").into())
        }
        _ if cleaned.is_empty() => return None,
        Ok(command) => Ok(command.trim_ascii().to_owned()),
        Err(_) => Err("syntax error: the line is not valid UTF-8".into()),
    };
    Some(Request { id: String::from_utf8_lossy(id).into(), command, comment })
}
