//! `bezzel export`.

use bezzel::proofs::export;
use clap::Args;

use crate::board::BoardArgs;
use crate::choices::SyntaxChoice;
use crate::failure::Outcome;
use crate::output::answer;

#[derive(Args)]
#[command(after_help = "The square in row r and column c is variable (r - 1) * columns + c.

Examples:
  bezzel export 8 --to cnf | cadical
  bezzel export board.param --to lp > board.lp")]
pub(crate) struct Export {
    /// The format of the formula
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: SyntaxChoice,

    #[command(flatten)]
    board: BoardArgs,
}

impl Export {
    pub(crate) fn run(self) -> Outcome {
        let board = self.board.load_problem()?;
        answer(|out| Ok(export(&board, self.to.into(), out)?))
    }
}
