//! Options that commands share, and the library's enums as their values. Those are described here so
//! that clap stays out of its API.

use std::fmt::Display;
use std::str::FromStr;
use std::time::{Duration, Instant};

use bezzel::proofs::Syntax;
use bezzel::{Device, Engine, Error};
use bezzel_judges::Language;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::failure::Failure;
use crate::messages::note;

macro_rules! choices {
    ($($(#[$derive:meta])* $choice:ident for $target:ident { $($(#[$attribute:meta])* $variant:ident,)* })*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
        $(#[$derive])*
        pub(crate) enum $choice {
            $($(#[$attribute])* $variant,)*
        }

        impl From<$choice> for $target {
            fn from(choice: $choice) -> Self {
                match choice {
                    $($choice::$variant => Self::$variant,)*
                }
            }
        }
    )*};
}

choices! {
    SyntaxChoice for Syntax {
        /// DIMACS, for SAT solvers
        Cnf,
        /// For pseudo-Boolean solvers and VeriPB
        Opb,
        /// CPLEX's format, for integer programming
        Lp,
    }
    #[derive(Default)]
    LanguageChoice for Language {
        /// Generated to be fast
        #[default]
        Rust,
        /// C++14, short and written to be read
        #[value(alias = "c++")]
        Cpp,
        /// Python 3, short and written to be read
        Python,
    }
}

pub(crate) const RULES_HELP: &str = "How a queen attacks: classic (the default), toroidal, superqueens, \
    or a sum such as 'queen + ride(1,2)' of queen, rook, rising, falling, knight, king, nightrider, \
    leap(a,b), ride(a,b) and torus";

pub(crate) const ENGINES: [(Engine, &str); 7] = [
    (Engine::Auto, "The fastest for the board"),
    (Engine::Generic, "Bitmask backtracking with the size at run time"),
    (Engine::Generated, "The code that the macro generated for this size"),
    (Engine::Split, "The colour split"),
    (
        Engine::Pruning,
        "The line with the fewest squares first: for a torus, new pieces and sparse boards",
    ),
    (Engine::Batched, "SIMD backtracking for any shape and number of queens"),
    (Engine::Few, "For a few queens on a large board"),
];

/// Takes the name of one of `values`, and lists them in the help.
pub(crate) fn one_of<T>(values: &[T]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Clone + Display + FromStr<Err = Error> + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.iter().map(possible)).try_map(|name| name.parse())
}

/// The same for values that each have a line of help.
pub(crate) fn described<T>(
    values: impl IntoIterator<Item = (T, &'static str)>,
) -> impl TypedValueParser<Value = T>
where
    T: Clone + Display + FromStr<Err = Error> + Send + Sync + 'static,
{
    let values = values.into_iter().map(|(value, help)| possible(value).help(help));
    PossibleValuesParser::new(values).try_map(|name| name.parse())
}

fn possible(value: impl Display) -> PossibleValue {
    PossibleValue::new(&*value.to_string().leak())
}

// A doc comment here would replace the description of each command that has the option.
#[derive(Clone, Copy, Args)]
pub(crate) struct JobOptions {
    #[command(flatten)]
    pub(crate) timeout: Timeout,

    #[command(flatten)]
    pub(crate) threads: Threads,
}

/// Gives any builder of the library a command's [`JobOptions`] and its vector instructions.
macro_rules! configured {
    ($builder:expr, $job:expr, $simd:expr) => {
        $builder.threads($job.threads.count()).timeout($job.timeout.limit()).simd($simd)
    };
}
pub(crate) use configured;

#[derive(Clone, Copy, Args)]
pub(crate) struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
}

impl Threads {
    /// As the library takes it, with 0 for the default.
    pub(crate) fn count(self) -> usize {
        self.threads.unwrap_or(0).into()
    }
}

#[derive(Clone, Copy, Args)]
pub(crate) struct DeviceChoice {
    /// Where to count; `bezzel devices` lists the choices
    #[arg(long, value_name = "cpu|gpu|gpu:INDEX", default_value_t)]
    pub(crate) device: Device,
}

impl DeviceChoice {
    /// The device, which must be on this machine.
    pub(crate) fn find(self) -> Result<Device, Failure> {
        let Self { device } = self;
        if device != Device::Cpu && device.info()?.is_software {
            note(format_args!(
                "`{device}` is a software driver, which is far slower than `cpu`; in a \
                 container, an NVIDIA card needs `graphics` among the NVIDIA_DRIVER_CAPABILITIES"
            ));
        }
        Ok(device)
    }
}

#[derive(Clone, Copy, Args)]
pub(crate) struct Timeout {
    /// Give up after this long, and exit with 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

impl Timeout {
    pub(crate) fn limit(self) -> Duration {
        self.timeout.unwrap_or(Duration::MAX)
    }

    /// What is left of it, for a command that makes several calls.
    pub(crate) fn left(self, started: Instant) -> Duration {
        self.timeout.map_or(Duration::MAX, |timeout| timeout.saturating_sub(started.elapsed()))
    }
}

/// Parses a time limit.
fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 2.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// Parses a time that some work needs.
pub(crate) fn positive_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0, such as 1.5")
}
