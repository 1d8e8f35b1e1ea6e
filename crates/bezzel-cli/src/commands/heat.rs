//! `bezzel heat`.

use std::io::Write;

use bezzel::formats::HeatMap;
use bezzel::{Counter, Grid, Simd};
use clap::{Args, ValueEnum};
use serde_json::json;

use crate::board::BoardArgs;
use crate::choices::{JobOptions, configured};
use crate::failure::{Failure, Outcome};
use crate::messages::note;
use crate::{output, progress};

#[derive(Clone, Copy, Default, ValueEnum)]
enum HeatFormat {
    /// A row of the board on each line
    #[default]
    Plain,
    /// One object, whose `squares` holds the rows
    Json,
    /// A picture with a legend
    Svg,
}

#[derive(Args)]
#[command(after_help = "Examples:
  bezzel heat 8
  bezzel heat 16 --format svg > heat.svg
  bezzel heat 200 --estimate --format svg > heat.svg")]
pub(crate) struct Heat {
    /// Give approximate shares from 0 to 1 in place of counts, for sides up to 1,000
    #[arg(long)]
    estimate: bool,

    #[command(flatten)]
    job: JobOptions,

    /// How to print the map
    #[arg(long, value_enum, default_value_t)]
    format: HeatFormat,

    #[command(flatten)]
    board: BoardArgs,
}

impl Heat {
    pub(crate) fn run(self, simd: Simd) -> Outcome {
        let board = self.board.load_problem()?;
        let counter = configured!(Counter::new(), self.job, simd);
        if self.estimate {
            let shares = progress::show(|control| counter.control(control).estimate_heat(&board))?;
            note("these shares are an approximation from line weights, not counts");
            return self.print(&shares, |share| format!("{share:.6}"), HeatMap::shares(&shares));
        }
        let counts = progress::show(|control| counter.control(control).heat(&board))
            .map_err(|error| Failure::past_limit(error, "`--estimate` takes sides up to 1,000"))?;
        self.print(&counts, u128::to_string, HeatMap::counts(&counts))
    }

    fn print<T>(&self, grid: &Grid<T>, text: fn(&T) -> String, picture: HeatMap<'_>) -> Outcome {
        let mut rows = grid.iter_rows().map(|row| row.iter().map(text).collect::<Vec<_>>());
        match self.format {
            HeatFormat::Plain => output::answer(|out| {
                Ok(rows.try_for_each(|row| writeln!(out, "{}", row.join(" ")))?)
            }),
            HeatFormat::Json => output::answer_line(json!({ "squares": rows.collect::<Vec<_>>() })),
            HeatFormat::Svg => output::answer(|out| Ok(picture.write_svg(out)?)),
        }
    }
}
