//! `bezzel emit`.

use std::io::Write;

use bezzel_codegen::{Rules, Size, Spec};
use clap::Args;

use crate::choices::RulesChoice;
use crate::failure::Outcome;
use crate::output::answer;

#[derive(Args)]
#[command(after_help = "Examples:
  bezzel emit 6
  bezzel emit 13 --standalone > main.rs && rustc -O main.rs && ./main")]
pub(crate) struct Emit {
    /// The side of the board, from 1 to 32
    #[arg(value_name = "N", value_parser = size, allow_negative_numbers = true)]
    size: Size,

    /// Print a program with no dependency, which prints the first three solutions and the count
    #[arg(long)]
    standalone: bool,

    /// What attacks what
    #[arg(long, value_enum, default_value_t)]
    rules: RulesChoice,
}

fn size(text: &str) -> Result<Size, String> {
    text.parse().ok().and_then(Size::new).ok_or_else(|| format!("sizes go from 1 to {}", Size::MAX))
}

impl Emit {
    pub(crate) fn run(self) -> Outcome {
        let rules = match self.rules {
            RulesChoice::Classic => Rules::Classic,
            RulesChoice::Toroidal => Rules::Toroidal,
            RulesChoice::Superqueens => Rules::Superqueens,
        };
        let spec = Spec { size: self.size, rules };
        let source = if self.standalone { spec.standalone_source() } else { spec.source() };
        answer(|out| Ok(out.write_all(source.as_bytes())?))
    }
}
