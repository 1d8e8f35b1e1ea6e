//! `bezzel judge`.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use bezzel::formats::BoardReader;
use bezzel::{Control, Simd};
use bezzel_judges::{Context, Error, Judge as Task, Language, Limits, Mebibytes, Program, Tester};
use clap::builder::PossibleValuesParser;
use clap::{ArgGroup, Args, value_parser};

use crate::choices::{LanguageChoice, positive_seconds};
use crate::failure::{Failure, Outcome, Status};
use crate::input::Input;
use crate::messages::note;
use crate::output::{answer, answer_text, arrived};
use crate::progress;
use crate::signals::{self, Delay};

#[derive(Args)]
#[command(group(ArgGroup::new("job").conflicts_with("list")))]
#[command(group(ArgGroup::new("random")))]
#[command(override_usage = "bezzel judge <NAME> [FILE]
       bezzel judge <NAME> --test [OPTIONS] -- <PROGRAM> [ARGUMENT]...
       bezzel judge <NAME> --generate [--seed <S>] [--largest]
       bezzel judge <NAME> --source [--language <LANGUAGE>]
       bezzel judge --list")]
#[command(after_help = "Examples:
  echo 6 | bezzel judge p1219
  bezzel judge uva11195 tests.in | diff - tests.out
  bezzel judge p1562 --test -- python3 mine.py
  bezzel judge p2105 --test --strict --largest -- ./a.out
  bezzel judge p2105 --generate --largest > big.in
  bezzel judge p1219 --source --language cpp > main.cpp")]
pub(crate) struct Judge {
    /// The task
    #[arg(required_unless_present = "list", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Task::all().map(Task::name)))]
    name: Option<String>,

    /// The task's input [default: standard input]. With --test, the program and its arguments
    #[arg(value_name = "FILE", conflicts_with_all = ["source", "generate"])]
    words: Vec<OsString>,

    /// List the tasks
    #[arg(long, conflicts_with = "name")]
    list: bool,

    /// Print one file that solves the task, to paste into the judge
    #[arg(long, group = "job")]
    source: bool,

    /// The language of that file
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    #[arg(requires = "source", conflicts_with_all = ["test", "generate"])]
    language: LanguageChoice,

    /// Print a random input within the task's limits
    #[arg(long, groups = ["job", "random"])]
    generate: bool,

    /// Run a program on random inputs, and print the smallest one that it fails on
    #[arg(long, groups = ["job", "random"])]
    test: bool,

    /// The random seed of the inputs [default: 0 for --test, and a new one for --generate]
    #[arg(long, value_name = "S", requires = "random")]
    seed: Option<u64>,

    /// Make the inputs as large as the task allows
    #[arg(long, requires = "random")]
    largest: bool,

    /// How many different inputs to test, if the task has that many; the largest come on top
    #[arg(long, value_name = "K", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    #[arg(requires = "test", conflicts_with_all = ["source", "generate"])]
    cases: u32,

    /// Enforce the judge's own limits, and send CRLF if its data may have that
    #[arg(long, requires = "test", conflicts_with_all = ["source", "generate"])]
    strict: bool,

    /// CPU time for each input [default: 2, or the judge's if that is more or with --strict]
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds)]
    #[arg(requires = "test", conflicts_with_all = ["source", "generate"])]
    time_limit: Option<Duration>,

    /// How much memory the program may use [default: any, or the judge's with --strict]
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    #[arg(requires = "test", conflicts_with_all = ["source", "generate"])]
    memory_limit: Option<Mebibytes>,
}

fn mebibytes(text: &str) -> Result<Mebibytes, &'static str> {
    let amount = text.parse().ok().filter(|&amount| amount > 0);
    amount.map(Mebibytes).ok_or("expected a whole number of MiB above 0, such as 125")
}

impl Judge {
    pub(crate) fn run(self, simd: Simd) -> Outcome {
        let Some(task) = self.name.as_deref().and_then(Task::named) else {
            let line = |task: Task| format!("{:<14}{}\n", task.name(), task.summary());
            return answer_text(Task::all().map(line).collect::<String>());
        };
        if self.source {
            let language = self.language.into();
            answer_text(task.source(language).ok_or_else(|| no_source(task, language))?)
        } else if self.generate {
            let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
            answer_text(task.generate(seed, self.largest))
        } else if self.test {
            self.test(task, simd)
        } else {
            self.answer(task, simd)
        }
    }

    fn answer(self, task: Task, simd: Simd) -> Outcome {
        if self.words.len() > 1 {
            return Err(Failure::usage(
                "a task reads one file; `--test -- PROGRAM` runs a program",
            ));
        }
        let input = Input::read(self.words.first().map(Path::new), BoardReader::MAX_BYTES)?;
        answer(|out| {
            progress::show(|control| {
                input.parse(|file| Ok(task.answer(file, out, context(simd, control))?))
            })
        })
    }

    fn test(self, task: Task, simd: Simd) -> Outcome {
        let Self { cases: inputs, seed, largest, strict, .. } = self;
        let limits = Limits { time: self.time_limit, memory: self.memory_limit };
        let mut words = self.words.into_iter();
        let path = words.next().ok_or_else(|| {
            Failure::usage("`--test` needs a program to run, as in `--test -- ./a.out`")
        })?;
        let program = Program { path, arguments: words.collect() };
        let tester = Tester { inputs, seed: seed.unwrap_or(0), largest, strict, limits };
        signals::catch_child_exits();
        signals::await_handlers();
        // A signal waits until the program has been killed.
        let control = Control::new();
        let report = progress::cancel_at_signal(&Delay::start(), &control, || {
            tester.test(task, &program, context(simd, &control))
        })?;
        arrived(answer_text(report.to_string()))?;
        Ok(Status::verdict(report.failure.is_none()))
    }
}

fn context(simd: Simd, control: &Control) -> Context<'_> {
    Context { simd, control, note: &|text| note(text) }
}

fn no_source(task: Task, language: Language) -> Failure {
    let able = Task::all().filter(|task| task.source(language).is_some());
    let (name, able) = (task.name(), able.map(Task::name).collect::<Vec<_>>().join(", "));
    Failure::usage(format!("{name} has no source in {language}; these have one: {able}"))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Parse(error) => error.into(),
            Error::Library(error) => error.into(),
            Error::Write(error) => error.into(),
            Error::Run { .. } | Error::Scratch(_) | Error::Unanswerable(_) => {
                Self::usage(error.to_string())
            }
        }
    }
}
