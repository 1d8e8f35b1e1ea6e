//! Runs the entries of a table in turn, checks every answer, and keeps the times.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use super::report::{Line, Report};

/// The most times that an entry is run.
const MOST_ROUNDS: usize = 7;

/// An entry is not run again once its runs add up to this many seconds.
const SECONDS_PER_ENTRY: f64 = 4.0;

/// A job to be timed.
pub(super) struct Table {
    pub(super) title: String,
    pub(super) cases: Vec<Case>,
    /// Whether to end with each entry's total over all cases, as a sum of medians. All cases must
    /// then have the same entries.
    pub(super) totals: bool,
}

/// One problem, and the commands that compete on it. Speed-ups are relative to the first entry.
pub(super) struct Case {
    pub(super) name: String,
    /// The known answer, which must appear as a word in each entry's output. In addition, all
    /// `SelfTimed` and `Process` entries must print exactly the same answer.
    pub(super) known: Option<String>,
    pub(super) entries: Vec<Entry>,
}

/// One command to time.
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) command: Vec<OsString>,
    /// The file on its standard input.
    pub(super) input: Option<PathBuf>,
    pub(super) kind: Kind,
}

/// How an entry is timed, and how its answer is checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Prints its own time on its last line, so that starting the process is left out.
    SelfTimed,
    /// Timed by the wall clock, from the start of the process to its exit.
    Process,
    /// Timed like `SelfTimed`, but it answers a different question from the other entries. Its
    /// output must contain this word.
    Variant(&'static str),
    /// Timed like `Process`, and checked like `Variant`.
    Question(&'static str),
    /// An outside program. Its output must contain the known answer but may have any form, and its
    /// exit code is ignored. It is timed by CPU time, since some such programs use every core and
    /// some sleep.
    Peer,
}

struct Run {
    answer: String,
    seconds: f64,
    peak_bytes: u64,
}

pub(super) fn table(table: &Table) -> Result<Report> {
    let mut lines = Vec::new();
    for case in &table.cases {
        lines.extend(self::case(case).with_context(|| format!("{}, {}", table.title, case.name))?);
    }
    if let Some(first) = table.cases.first().filter(|_| table.totals) {
        let total = |entry: &Entry| {
            let own = || lines.iter().filter(|line| line.entry == entry.name);
            let seconds = own().map(Line::median).sum();
            let peak_bytes = own().map(|line| line.peak_bytes).max().unwrap_or(0);
            Line { seconds: vec![seconds], peak_bytes, ..Line::new("total", &entry.name) }
        };
        lines.extend(with_speedups(first.entries.iter().map(total).collect()));
    }
    Ok(Report { title: table.title.clone(), lines })
}

/// Entries take turns, so that a change in the machine's speed falls on all of them.
fn case(case: &Case) -> Result<Vec<Line>> {
    let mut lines: Vec<Line> =
        case.entries.iter().map(|entry| Line::new(&case.name, &entry.name)).collect();
    let mut agreed = None;
    for _ in 0..MOST_ROUNDS {
        for (entry, line) in case.entries.iter().zip(&mut lines) {
            if line.seconds.iter().sum::<f64>() < SECONDS_PER_ENTRY {
                let run = run(entry).with_context(|| format!("`{}` failed", entry.name))?;
                check(case, entry, &run.answer, &mut agreed)?;
                line.seconds.push(run.seconds);
                line.peak_bytes = line.peak_bytes.max(run.peak_bytes);
            }
        }
    }
    Ok(with_speedups(lines))
}

fn with_speedups(mut lines: Vec<Line>) -> Vec<Line> {
    let baseline = lines.first().map_or(0.0, Line::median);
    lines.iter_mut().for_each(|line| line.speedup = baseline / line.median());
    lines
}

fn check(case: &Case, entry: &Entry, answer: &str, agreed: &mut Option<String>) -> Result<()> {
    let (name, shown) = (&entry.name, answer.trim());
    let known = match entry.kind {
        Kind::Variant(word) | Kind::Question(word) => Some(word),
        _ => case.known.as_deref(),
    };
    if let Some(known) = known {
        ensure!(holds(answer, known), "`{name}` should give {known}, but printed: {shown:.400}");
    }
    if matches!(entry.kind, Kind::SelfTimed | Kind::Process) {
        let agreed = agreed.get_or_insert_with(|| answer.to_owned());
        ensure!(
            answer == agreed,
            "`{name}` printed {shown:.400}, but another run printed {agreed:.400}"
        );
    }
    Ok(())
}

/// Whether `text` equals `word` or contains it as a whole word. Digit separators are ignored, so
/// "14,200" contains "14200".
fn holds(text: &str, word: &str) -> bool {
    let has =
        |text: &str| text.split(|c: char| !c.is_ascii_alphanumeric()).any(|found| found == word);
    text.trim() == word || has(text) || has(&text.replace([',', '\'', '_'], ""))
}

fn run(entry: &Entry) -> Result<Run> {
    let errors = if entry.kind == Kind::Peer { Stdio::null() } else { Stdio::inherit() };
    let input = entry.input.as_ref().map(File::open).transpose()?;
    let started = Instant::now();
    let mut child = Command::new(&entry.command[0])
        .args(&entry.command[1..])
        .stdin(input.map_or_else(Stdio::null, Stdio::from))
        .stdout(Stdio::piped())
        .stderr(errors)
        .spawn()?;
    let mut printed = Vec::new();
    child.stdout.take().context("no output pipe")?.read_to_end(&mut printed)?;
    let usage = child.wait4()?;
    let elapsed = started.elapsed().as_secs_f64();
    ensure!(usage.status.success() || entry.kind == Kind::Peer, "{}", usage.status);
    let printed = String::from_utf8_lossy(&printed);
    let (answer, seconds) = match entry.kind {
        Kind::SelfTimed | Kind::Variant(_) => {
            let (answer, seconds) =
                printed.trim_end().rsplit_once('\n').context("no time was printed")?;
            (answer, seconds.parse()?)
        }
        Kind::Process | Kind::Question(_) => (&*printed, elapsed),
        Kind::Peer => (&*printed, (usage.rusage.utime + usage.rusage.stime).as_secs_f64()),
    };
    Ok(Run { answer: answer.to_owned(), seconds, peak_bytes: usage.rusage.maxrss })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_found_only_as_a_whole_number() {
        assert!(holds("N=12: 14200 solutions", "14200"));
        assert!(holds("12,14200,0.1", "14200"));
        assert!(holds("total 14,200\n", "14200"));
        assert!(!holds("114200 142000", "14200"));
    }

    #[test]
    fn a_wrong_or_changed_answer_stops_the_benchmark() {
        let entry = Entry {
            name: "engine".into(),
            command: Vec::new(),
            input: None,
            kind: Kind::SelfTimed,
        };
        let case = Case { name: "8".into(), known: Some("92".into()), entries: Vec::new() };
        let agreed = &mut None;
        assert!(check(&case, &entry, "91", agreed).is_err());
        assert!(check(&case, &entry, "92 abc", agreed).is_ok());
        assert!(check(&case, &entry, "92 abd", agreed).is_err());
    }
}
