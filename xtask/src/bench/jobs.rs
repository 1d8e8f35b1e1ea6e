//! The programs that the tables time, and what their cases are built from.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use super::measure::{Case, Entry, Kind};
use super::options::Bench;
use crate::known::SOLUTIONS;
use crate::workspace::{command, output, release_binary};

pub(super) struct Jobs<'a> {
    pub(super) options: &'a Bench,
    pub(super) bezzel: PathBuf,
    pub(super) contender: PathBuf,
    pub(super) scratch: TempDir,
}

/// An entry that runs `program`. Its arguments are `words`, split at spaces.
pub(super) fn entry(name: &str, kind: Kind, program: impl AsRef<Path>, words: &str) -> Entry {
    let words = words.split_whitespace().map(OsString::from);
    let command = std::iter::once(program.as_ref().into()).chain(words).collect();
    Entry { name: name.to_owned(), command, input: None, kind }
}

impl Entry {
    /// Adds an argument that may hold spaces.
    pub(super) fn arg(mut self, argument: impl Into<OsString>) -> Self {
        self.command.push(argument.into());
        self
    }
}

pub(super) fn case(
    name: impl Into<String>,
    known: Option<u64>,
    entries: impl IntoIterator<Item = Entry>,
) -> Case {
    let known = known.map(|count| count.to_string());
    Case { name: name.into(), known, entries: entries.into_iter().collect() }
}

pub(super) fn empty_board(size: u32, entries: impl IntoIterator<Item = Entry>) -> Case {
    case(format!("n = {size}"), Some(SOLUTIONS[size as usize]), entries)
}

impl<'a> Jobs<'a> {
    pub(super) fn new(options: &'a Bench) -> Result<Self> {
        Ok(Self {
            options,
            bezzel: release_binary("bezzel")?,
            contender: release_binary("contender")?,
            scratch: TempDir::new()?,
        })
    }

    pub(super) fn sizes(&self, quick: &[u32], full: &[u32]) -> Vec<u32> {
        match self.options.sizes[..] {
            [] => if self.options.full { full } else { quick }.to_vec(),
            _ => self.options.sizes.iter().cloned().flatten().collect(),
        }
    }

    /// An entry that runs `contender`, which times itself.
    pub(super) fn timed(&self, name: &str, words: &str) -> Entry {
        entry(name, Kind::SelfTimed, &self.contender, words)
    }

    /// Saves what `program` prints as a scratch file.
    pub(super) fn save(&self, name: &str, program: &Path, words: &str) -> Result<PathBuf> {
        self.write(name, &output(&mut command(program, words))?)
    }

    pub(super) fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.scratch.path().join(name);
        std::fs::write(&path, text)?;
        Ok(path)
    }
}
