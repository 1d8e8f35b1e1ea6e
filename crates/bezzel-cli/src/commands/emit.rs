//! `bezzel emit`.

use bezzel::{Board, Rules, Simd, emit};
use clap::Args;

use crate::board::sides;
use crate::choices::RULES_HELP;
use crate::failure::{Failure, Outcome};
use crate::output::answer_text;

#[derive(Args)]
#[command(after_help = "Examples:
  bezzel emit 6
  bezzel emit 12x16 --queens 9
  bezzel emit 10 --rules 'queen + nightrider' --loops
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

    /// Print the module of `standalone = true`: nested loops that need only `core`
    #[arg(long, conflicts_with = "standalone")]
    loops: bool,

    #[arg(long, help = RULES_HELP, default_value_t, hide_default_value = true)]
    rules: Rules,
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
        let board = self.shape.set_rules(self.rules)?.set_queens(queens);
        let generate = match (self.standalone, self.loops) {
            (true, _) => emit::standalone_for,
            (_, true) => emit::loops_for,
            _ => emit::module_for,
        };
        answer_text(generate(board)?)
    }
}
