//! Reading a file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use crate::failure::Failure;
use crate::messages::note;
use crate::signals;

/// The keys that end typed input.
const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// The bytes of a file, with its name for messages.
pub(crate) struct Input {
    name: String,
    bytes: Vec<u8>,
}

pub(crate) fn is_stdin(path: Option<&Path>) -> bool {
    path.is_none_or(|path| path == "-")
}

impl Input {
    /// Reads `path`, or standard input if that is `-` or absent, unless it is over `most_bytes`.
    pub(crate) fn read(path: Option<&Path>, most_bytes: u64) -> Result<Self, Failure> {
        // A pipe or a terminal may keep it waiting.
        signals::install();
        let (name, bytes) = match path.filter(|_| !is_stdin(path)) {
            Some(path) => (path.display().to_string(), read_file(path, most_bytes)),
            None => {
                if io::stdin().is_terminal() {
                    note(format_args!("reading standard input; end it with {END_OF_INPUT}"));
                }
                ("standard input".to_owned(), read_within_limit(io::stdin().lock(), 0, most_bytes))
            }
        };
        match bytes {
            Ok(bytes) => Ok(Self { name, bytes }),
            Err(error) => Err(Failure::usage(format!("cannot read {name}: {error}"))),
        }
    }

    /// Runs `parse`, and names this input in any fault that it finds.
    pub(crate) fn parse<T>(
        &self,
        parse: impl FnOnce(&[u8]) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        parse(&self.bytes).map_err(|failure| match failure {
            Failure::Parse(error, None) => Failure::Parse(error, Some(self.name.clone())),
            other => other,
        })
    }
}

fn read_file(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read_within_limit(file, length, most_bytes)
}

fn read_within_limit(source: impl Read, known_length: u64, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if known_length <= most_bytes {
        bytes.reserve(known_length as usize);
        source.take(most_bytes + 1).read_to_end(&mut bytes)?;
    }
    if known_length.max(bytes.len() as u64) > most_bytes {
        return Err(io::Error::other(format!("it is past the limit of {} MiB", most_bytes >> 20)));
    }
    Ok(bytes)
}
