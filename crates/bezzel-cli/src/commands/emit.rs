//! `bezzel emit`.

use bezzel::{Board, Simd, emit};
use clap::Args;

use crate::board::sides;
use crate::choices::RulesChoice;
use crate::failure::{Failure, Outcome};
use crate::output::answer_text;

#[derive(Args)]
#[command(after_help = "Examples:
  bezzel emit 6
  bezzel emit 12x16 --queens 9
  bezzel emit 13 --standalone > main.rs && rustc -O main.rs && ./main")]
pub(crate) struct Emit {
    /// A size (8), or rows by columns (12x16), from 1 to 32
    #[arg(value_name = "SIZE", value_parser = shape, allow_negative_numbers = true)]
    shape: Board,

    /// How many queens a solution has [default: the shorter side]
    #[arg(long, value_name = "K")]
    queens: Option<u32>,

    /// Print a program with no dependency, which prints the first three solutions and the count
    #[arg(long)]
    standalone: bool,

    /// What attacks what
    #[arg(long, value_enum, default_value_t)]
    rules: RulesChoice,
}

fn shape(text: &str) -> Result<Board, &'static str> {
    let side = |digits: &str| digits.parse().ok();
    sides(text.strip_prefix('+').unwrap_or(text))
        .and_then(|[rows, columns]| Board::rectangle(side(rows)?, side(columns)?).ok())
        .ok_or("expected a size such as 8 or 12x16, with sides from 1 to 32")
}

impl Emit {
    pub(crate) fn run(mut self, simd: Simd) -> Outcome {
        if simd != Simd::Auto {
            return Err(Failure::usage(
                "`--simd` does not apply: generated code chooses its instructions as it runs",
            ));
        }
        let queens = self.queens.unwrap_or(self.shape.queens());
        let board = self.shape.set_rules(self.rules.into())?.set_queens(queens);
        let generate = if self.standalone { emit::standalone_for } else { emit::module_for };
        answer_text(generate(board)?)
    }
}
