//! `cargo xtask bench`.

mod chart;
mod jobs;
mod measure;
mod report;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::known::LARGEST_KNOWN;
use crate::workspace;
use jobs::{Job, Jobs};

#[derive(Args)]
pub(crate) struct Bench {
    /// Add the long cases, which take about ten minutes
    #[arg(long)]
    full: bool,

    /// Run only these jobs
    #[arg(long, value_enum, value_delimiter = ',')]
    jobs: Vec<Job>,

    /// The sizes to count and list, such as 12,14 or 12-16; a slow method sits out the large ones
    #[arg(long, value_delimiter = ',', value_parser = sizes)]
    sizes: Vec<std::ops::RangeInclusive<u32>>,

    /// How many threads the engines count on
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    threads: u32,

    /// Also time this shell command in the counting table; its output must hold the count
    #[arg(long, value_name = "NAME=COMMAND {n}", value_parser = peer)]
    peer: Vec<Peer>,

    /// Also time `solve` on the boards in this folder, beside CaDiCaL if that is installed
    #[arg(long, value_name = "DIR")]
    instances: Option<PathBuf>,

    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Where to draw the counting table [default: target/counting.svg]
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Plain,
    Json,
}

#[derive(Clone)]
struct Peer {
    name: String,
    command: String,
}

fn peer(text: &str) -> Result<Peer, &'static str> {
    match text.split_once('=') {
        Some((name, command)) if !name.is_empty() && command.contains("{n}") => {
            Ok(Peer { name: name.to_owned(), command: command.to_owned() })
        }
        _ => Err("expected a name and a command with {n} for the size, like 'mine=./queens {n}'"),
    }
}

fn sizes(text: &str) -> Result<std::ops::RangeInclusive<u32>, String> {
    let (first, last) =
        ["..=", "..", "-"].iter().find_map(|dash| text.split_once(dash)).unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first), Ok(last)) if 2 <= first && first <= last && last <= LARGEST_KNOWN => {
            Ok(first..=last)
        }
        _ => Err(format!("expected a size or a range of sizes from 2 to {}", LARGEST_KNOWN)),
    }
}

impl Bench {
    pub(crate) fn run(self) -> Result<()> {
        let jobs = Jobs::new(&self)?;
        let mut reports = Vec::new();
        for job in self.chosen_jobs() {
            let report = measure::table(&jobs.table(job)?)?;
            if self.format == Format::Plain {
                println!("{report}");
            }
            if job == Job::Count {
                let path = self.chart.clone().map_or_else(
                    || workspace::target_directory().map(|target| target.join("counting.svg")),
                    Ok,
                )?;
                chart::draw(&report, &path)?;
                eprintln!("The chart is in {}\n", path.display());
            }
            reports.push(report.json());
        }
        if self.format == Format::Json {
            println!("{:#}", serde_json::json!({ "threads": self.threads, "tables": reports }));
        }
        Ok(())
    }

    fn chosen_jobs(&self) -> impl Iterator<Item = Job> {
        Job::value_variants().iter().copied().filter(|job| match self.jobs[..] {
            [] if *job == Job::Solve => self.instances.is_some(),
            [] => self.full || job.is_quick(),
            _ => self.jobs.contains(job),
        })
    }
}
