//! `bezzel puzzle`.

use bezzel::formats::{Picture, write_board};
use bezzel::{Clues, Difficulty, Rules, Simd, Solver};
use clap::{Args, ValueEnum};

use crate::choices::{JobOptions, RULES_HELP, configured, one_of};
use crate::failure::{Failure, Outcome};
use crate::output::{SolutionFormat, answer};
use crate::progress;

#[derive(Clone, Copy, Default, ValueEnum)]
enum PuzzleFormat {
    /// A row on each line, with Q for a queen and # for a blocked square, or a letter for each region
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
  bezzel puzzle 10 --clues blocks --format svg > puzzle.svg
  bezzel puzzle 9 --clues regions --difficulty hard")]
pub(crate) struct Puzzle {
    /// The side of the board, from 4 to 40, or from 6 to 15 with regions
    #[arg(value_name = "N")]
    size: u32,

    /// Whether the clues are placed queens, blocked squares or regions
    #[arg(long, default_value_t, value_parser = one_of(&[Clues::Queens, Clues::Blocks, Clues::Regions]))]
    clues: Clues,

    /// With regions, the hardest step of deduction that it needs [default: medium]
    #[arg(long, value_name = "D", value_parser = one_of(Difficulty::ALL))]
    difficulty: Option<Difficulty>,

    #[arg(long, help = RULES_HELP)]
    rules: Option<Rules>,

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
        if self.difficulty.is_some() && self.clues != Clues::Regions {
            return Err(Failure::usage("`--difficulty` is for `--clues regions`"));
        }
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let solver = configured!(Solver::new(), self.job, simd)
            .seed(seed)
            .difficulty(self.difficulty.unwrap_or_default());
        let make = |control: &_| match self.rules {
            Some(rules) => solver.control(control).puzzle_under(rules, self.size, self.clues),
            None => solver.control(control).puzzle(self.size, self.clues),
        };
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
