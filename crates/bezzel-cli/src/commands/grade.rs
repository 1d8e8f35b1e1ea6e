//! `bezzel grade`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use bezzel::Simd;
use bezzel::formats::{Base, Checker, Expect, Grade, Grader, Mark};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use crate::board::BoardOptions;
use crate::choices::{JobOptions, configured, one_of};
use crate::failure::{Failure, Outcome, Status};
use crate::input::{Input, is_stdin};
use crate::messages::note;
use crate::placements::{Ignore, skipping};
use crate::{output, progress};

const KEYS: [&str; 7] = ["file", "verdict", "placements", "valid", "distinct", "stated", "reason"];

#[derive(Args)]
#[command(after_help = "Prints a row for each file. Exits with 0 if all pass, or else with 1.

Examples:
  bezzel grade 8 outputs/*.txt
  bezzel grade 8 outputs/*.txt --expect all --format csv > marks.csv
  bezzel grade 8 outputs/*.txt --ignore '^Matrikelnummer'")]
pub(crate) struct GradeFiles {
    /// A size (8), rows by columns (12x13), a file, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: PathBuf,

    /// What each program printed for the board
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// What a file must hold: a solution, every solution once, or the number of solutions
    #[arg(long, value_parser = one_of(Expect::ALL), default_value = "one")]
    expect: Expect,

    /// The number of the first column [default: decided for each file]
    #[arg(long, value_parser = one_of(&[Base::Zero, Base::One]))]
    base: Option<Base>,

    /// How to print the rows
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    ignore: Ignore,

    #[command(flatten)]
    job: JobOptions,

    #[command(flatten)]
    options: BoardOptions,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A line for each file
    #[default]
    Plain,
    /// An object on each line
    Json,
    /// A table with a header, for a spreadsheet
    Csv,
}

impl GradeFiles {
    pub(crate) fn run(self, simd: Simd) -> Outcome {
        if self.files.iter().chain([&self.board]).filter(|path| is_stdin(Some(path))).count() > 1 {
            return Err(Failure::usage(
                "only one of the board and the files can be standard input",
            ));
        }
        let board = self.options.load(&self.board)?;
        let grader = configured!(Grader::new(&board), self.job, simd).expect(self.expect);
        let grader = self.base.into_iter().fold(grader, Grader::base);
        let grader = self.ignore.apply(grader, Grader::ignore)?;
        let grades = progress::show(|control| {
            let (grader, started) = (grader.control(control), Instant::now());
            let timed = || grader.clone().timeout(self.job.timeout.left(started));
            self.files.iter().map(|path| grade(&timed(), path)).collect::<Result<Vec<_>, _>>()
        })?;
        output::arrived(self.print(&grades))?;
        Ok(Status::verdict(grades.iter().all(|grade| grade.mark == Mark::Pass)))
    }

    fn print(&self, grades: &[Grade]) -> io::Result<()> {
        let mut out = output::stdout();
        let rows = self.files.iter().zip(grades);
        if self.format == Format::Csv {
            writeln!(out, "{}", KEYS.join(","))?;
        }
        for (path, grade) in rows.clone() {
            let values = values(path, grade);
            match self.format {
                Format::Plain => write_plain(&mut out, path, grade),
                Format::Json => writeln!(out, "{}", Value::from_iter(KEYS.into_iter().zip(values))),
                Format::Csv => writeln!(out, "{}", csv_row(values)),
            }?;
        }
        out.flush()?;
        // A file that fails has its reason already.
        for (path, grade) in rows.filter(|(_, it)| it.mark == Mark::Pass && !it.skipped.is_empty())
        {
            note(format_args!("{}: {}", printable(path), skipping(&grade.skipped)));
        }
        Ok(())
    }
}

fn grade(grader: &Grader, path: &Path) -> Result<Grade, Failure> {
    match Input::read(Some(path), Checker::MAX_BYTES) {
        Ok(input) => input.parse(|file| Ok(grader.grade(file)?)),
        Err(Failure::Message(_, reason)) => Ok(Grade::unreadable(reason)),
        Err(other) => Err(other),
    }
}

/// The values for the [`KEYS`].
fn values(path: &Path, grade: &Grade) -> [Value; 7] {
    [
        json!(path.to_string_lossy()),
        json!(grade.mark.to_string()),
        json!(grade.placements),
        json!(grade.valid),
        json!(grade.distinct),
        json!(grade.stated.map(|total| total.to_string())),
        json!(grade.reason),
    ]
}

fn write_plain(out: &mut impl Write, path: &Path, grade: &Grade) -> io::Result<()> {
    let reason = grade.reason.as_ref().map(|reason| format!(": {}", printable(reason)));
    writeln!(out, "{:<10}  {}{}", grade.mark, printable(path), reason.unwrap_or_default())
}

/// Keeps the control characters in a file's name from reaching the terminal.
fn printable(text: impl AsRef<Path>) -> String {
    text.as_ref().to_string_lossy().replace(char::is_control, "\u{fffd}")
}

fn csv_row([file, rest @ ..]: [Value; 7]) -> String {
    let file = as_text(file.as_str().unwrap_or_default());
    let fields = rest.iter().map(|value| match value {
        Value::Null => String::new(),
        Value::String(text) => quoted(text),
        number => number.to_string(),
    });
    Vec::from_iter([quoted(&file)].into_iter().chain(fields)).join(",")
}

/// A spreadsheet would run a name such as `=1+1` as a formula, and turn `007` or `Mar-1` into a
/// number or a date. An apostrophe before it keeps it text.
fn as_text(name: &str) -> String {
    let start = name.trim_start();
    let has_file_type = Path::new(name)
        .extension()
        .is_some_and(|it| it.to_string_lossy().chars().all(char::is_alphabetic) && !it.is_empty());
    let may_be_value =
        start.contains(char::is_numeric) || ["true", "false"].contains(&&*start.to_lowercase());
    let is_risky = start != name
        || start.starts_with(['=', '+', '-', '@', '\'', '#', '＝', '＋', '－', '＠'])
        || may_be_value && !has_file_type;
    format!("{}{name}", if is_risky { "'" } else { "" })
}

/// Quotes a field as RFC 4180 does. A semicolon or a tab is quoted too, since some spreadsheets
/// split at those.
fn quoted(field: &str) -> String {
    match field.contains([',', ';', '\t', '"', '\n', '\r']) {
        true => format!("\"{}\"", field.replace('"', "\"\"")),
        false => field.to_owned(),
    }
}
