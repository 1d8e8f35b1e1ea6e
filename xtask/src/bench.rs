//! `cargo xtask bench`: compares Bezzel's methods with each other and with outside programs.
//!
//! Each *job*, such as counting or P1219, gives one table. A table has *cases*, which are problems
//! such as "n = 14", and each case has *entries*, which are the commands that compete on it. Every
//! entry runs as a separate process: the `bezzel` command, the `contender` program from `benches/`,
//! a source that Bezzel generated, or an outside program.
//!
//! `options.rs` parses the command line, and `tables.rs` gets the cases of each job from
//! `engines.rs`, `judges.rs`, `questions.rs` or `gpu.rs`, which build on `jobs.rs`.
//! `measure.rs` runs the entries, checks their answers and records their times. `report.rs` prints
//! the results as text or JSON, and `chart.rs` draws the counting table.

mod chart;
mod engines;
mod gpu;
mod jobs;
mod judges;
mod measure;
mod options;
mod questions;
mod report;
mod tables;

use anyhow::Result;

use crate::workspace;
use jobs::Jobs;
pub(crate) use options::Bench;
use options::{Format, Job};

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
                let usual = workspace::target_directory()?.join("counting.svg");
                let path = self.chart.clone().unwrap_or(usual);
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
}
