//! The words and number arrays that a network file is made of.

use std::io::{self, BufRead, ErrorKind};
use std::ops::RangeInclusive;
use std::{error, fmt};

/// The largest public network has about 230 million weights.
const MAX_WEIGHTS: usize = 400_000_000;
const MAX_WORD: usize = 256;
const BINARY_MARK: &str = "@BIN@";

/// Why a file cannot be used as a network.
#[derive(Debug)]
#[non_exhaustive]
pub enum LoadError {
    /// It cannot be read.
    Io(io::Error),
    /// It is damaged, or no network of a kind that is supported. The text says what is wrong.
    Invalid(String),
    /// It is too large for this machine.
    OutOfMemory,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            LoadError::Io(cause) => cause.fmt(f),
            LoadError::Invalid(cause) => f.write_str(cause),
            LoadError::OutOfMemory => f.write_str("there is not enough memory to run it"),
        }
    }
}

impl error::Error for LoadError {}

impl From<io::Error> for LoadError {
    fn from(error: io::Error) -> LoadError {
        match error.kind() {
            ErrorKind::UnexpectedEof => {
                LoadError::Invalid("the file is cut short (truncated); download it again".into())
            }
            ErrorKind::InvalidInput | ErrorKind::InvalidData => {
                LoadError::Invalid(format!("the file is damaged: {error}"))
            }
            _ => LoadError::Io(error),
        }
    }
}

/// Fails where a plain allocation would end the process.
pub fn room_for(weights: usize) -> Result<Vec<f32>, LoadError> {
    let mut values = Vec::new();
    values.try_reserve_exact(weights).map_err(|_| LoadError::OutOfMemory)?;
    Ok(values)
}

pub struct Tokens<'a> {
    input: &'a mut dyn BufRead,
    word: String,
    /// The part being read, for messages.
    part: String,
    weights_read: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(input: &'a mut dyn BufRead) -> Self {
        Tokens { input, word: String::new(), part: "the header".into(), weights_read: 0 }
    }

    pub fn damaged(&self, problem: impl fmt::Display) -> LoadError {
        LoadError::Invalid(format!(
            "the file is damaged or not a KataGo network: in {}, {problem}",
            self.part
        ))
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        let byte = self.input.fill_buf()?.first().copied();
        self.input.consume(usize::from(byte.is_some()));
        Ok(byte)
    }

    /// Leaves `word` empty at the end of the file.
    fn advance(&mut self) -> Result<(), LoadError> {
        self.word.clear();
        for _ in 0..MAX_WORD {
            match self.byte()? {
                None => return Ok(()),
                Some(byte) if byte.is_ascii_graphic() => self.word.push(char::from(byte)),
                Some(byte) if !byte.is_ascii_whitespace() => {
                    return Err(self.damaged("binary data stands for a word"));
                }
                Some(_) if !self.word.is_empty() => return Ok(()),
                Some(_) => {}
            }
            if self.word == BINARY_MARK {
                return Ok(());
            }
        }
        Err(self.damaged("a word is too long"))
    }

    pub fn word(&mut self) -> Result<&str, LoadError> {
        self.advance()?;
        if self.word.is_empty() {
            return Err(io::Error::from(ErrorKind::UnexpectedEof).into());
        }
        Ok(&self.word)
    }

    /// Reads the name that each part starts with.
    pub fn name(&mut self) -> Result<(), LoadError> {
        self.part = self.word()?.to_owned();
        Ok(())
    }

    pub fn integer(&mut self, what: &str, allowed: RangeInclusive<usize>) -> Result<usize, LoadError> {
        let value = self.word()?.parse().ok().filter(|value| allowed.contains(value));
        value.ok_or_else(|| {
            let (low, high) = allowed.into_inner();
            let expected = if low == high { low.to_string() } else { format!("{low} to {high}") };
            self.damaged(format!("{what} is {}, not {expected}", self.word))
        })
    }

    pub fn float(&mut self) -> Result<f32, LoadError> {
        self.word()?;
        self.word_as_float()
    }

    pub fn flag(&mut self, what: &str) -> Result<bool, LoadError> {
        Ok(self.integer(what, 0..=1)? == 1)
    }

    pub fn positive(&mut self, what: &str) -> Result<f32, LoadError> {
        Some(self.float()?)
            .filter(|&value| value > 0.0)
            .ok_or_else(|| self.damaged(format!("{what} is not positive")))
    }

    fn word_as_float(&self) -> Result<f32, LoadError> {
        let value = self.word.parse().ok().filter(|value: &f32| value.is_finite());
        value.ok_or_else(|| self.damaged(format!("{} is not a finite number", self.word)))
    }

    /// Counts weights, or what is made from them, against the limit.
    pub fn charge(&mut self, count: usize) -> Result<(), LoadError> {
        self.weights_read += count;
        if self.weights_read > MAX_WEIGHTS {
            return Err(LoadError::Invalid(format!("the network has more than {MAX_WEIGHTS} weights")));
        }
        Ok(())
    }

    /// Room for weights that are to be laid out anew.
    pub fn zeros(&mut self, count: usize) -> Result<Vec<f32>, LoadError> {
        self.charge(count)?;
        let mut values = room_for(count)?;
        values.resize(count, 0.0);
        Ok(values)
    }

    /// Reads an array, as text or binary. Reserved memory is touched only as numbers really arrive.
    pub fn floats(&mut self, count: usize) -> Result<Vec<f32>, LoadError> {
        self.charge(count)?;
        let mut values = room_for(count)?;
        if self.word()? == BINARY_MARK {
            let mut buffer = [0; 1 << 16];
            while values.len() < count {
                let wanted = (4 * (count - values.len())).min(buffer.len());
                self.input.read_exact(&mut buffer[..wanted])?;
                values.extend(buffer[..wanted].as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)));
            }
            if !values.iter().fold(true, |all, value| all & value.is_finite()) {
                return Err(self.damaged("a weight is not a finite number"));
            }
        } else {
            values.push(self.word_as_float()?);
            while values.len() < count {
                values.push(self.float()?);
            }
        }
        Ok(values)
    }

    /// Reads to the end, which is also where gzip checks its checksum.
    pub fn finish(mut self) -> Result<(), LoadError> {
        self.advance()?;
        if self.word.is_empty() { Ok(()) } else { Err(self.damaged("data follows the last layer")) }
    }
}
