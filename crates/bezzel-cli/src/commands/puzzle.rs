//! `bezzel puzzle`.

use bezzel::formats::{Picture, write_board};
use bezzel::{Clues, Rules, Simd, Solver};
use clap::{Args, ValueEnum};

use crate::choices::{JobOptions, RULES_HELP, configured, one_of};
use crate::failure::Outcome;
use crate::output::{SolutionFormat, answer};
use crate::progress;

#[derive(Clone, Copy, Default, ValueEnum)]
enum PuzzleFormat {
    /// A row on each line, with Q for a queen and # for a blocked square
    #[default]
    Grid,
    /// A board file, whose squares count from 0
    Json,
    /// A picture
    Svg,
}

#[derive(Args)]
#[command(after_help = "Examples:
  bezzel puzzle 8 --seed 1 > puzzle.txt
  bezzel solve puzzle.txt --format grid
  bezzel puzzle 10 --clues blocks --format svg > puzzle.svg")]
pub(crate) struct Puzzle {
    /// The side of the board, from 4 to 40
    #[arg(value_name = "N")]
    size: u32,

    /// Whether the clues are placed queens or blocked squares
    #[arg(long, default_value_t, value_parser = one_of(&[Clues::Queens, Clues::Blocks]))]
    clues: Clues,

    #[arg(long, help = RULES_HELP, default_value_t, hide_default_value = true)]
    rules: Rules,

    /// The random seed: the same one gives the same puzzle [default: another on each run]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    job: JobOptions,

    /// How to print the puzzle
    #[arg(long, value_enum, default_value_t)]
    format: PuzzleFormat,
}

impl Puzzle {
    pub(crate) fn run(self, simd: Simd) -> Outcome {
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let solver = configured!(Solver::new(), self.job, simd).seed(seed);
        let make =
            |control: &_| solver.control(control).puzzle_under(self.rules, self.size, self.clues);
        let board = progress::show_or_tell(make)?;
        answer(|out| {
            Ok(match self.format {
                PuzzleFormat::Grid => SolutionFormat::Grid.draw(out, Picture::board(&board)),
                PuzzleFormat::Json => write_board(out, &board),
                PuzzleFormat::Svg => Picture::board(&board).write_svg(out),
            }?)
        })
    }
}
