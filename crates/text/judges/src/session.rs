//! The reading, searching and printing that the tasks share.

use std::io::{self, Write};
use std::ops::ControlFlow;

use bezzel::{Board, Control, Counter, Lister, Outcome, Placement, Simd, Solver};

use crate::error::Result;
use crate::reader::Reader;

/// What answers are worked out with.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The vector instructions.
    pub simd: Simd,
    /// Shows the progress of each search, and cancels the work.
    pub control: &'a Control,
    /// Is told what is odd about an input that is still answered.
    pub note: &'a dyn Fn(&str),
}

/// A task's input and output.
pub(crate) struct Session<'a> {
    pub(crate) input: Reader<'a>,
    pub(crate) out: &'a mut dyn Write,
    pub(crate) context: Context<'a>,
}

impl<'a> Session<'a> {
    /// Reads cases until `case` finds the terminator or the input ends. All are read before any is
    /// answered, so that bad input prints no answer.
    pub(crate) fn cases<T>(
        &mut self,
        case: impl Fn(&mut Reader<'a>) -> Result<Option<T>>,
    ) -> Result<Vec<T>> {
        let mut cases = Vec::new();
        while !self.input.at_end() {
            let Some(next) = case(&mut self.input)? else { break };
            cases.push(next);
        }
        if !self.input.at_end() {
            (self.context.note)("the input goes on after its terminator, and the rest is ignored");
        }
        Ok(cases)
    }

    /// Reads a number of cases, and that many.
    pub(crate) fn counted_cases<T>(
        &mut self,
        case: impl Fn(&mut Reader<'a>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let count = self.input.number("the number of cases", 0..=u64::MAX)?;
        let cases = (0..count).map(|_| case(&mut self.input)).collect::<Result<_>>()?;
        self.input.finish(format_args!("case {count}"))?;
        Ok(cases)
    }

    /// A count may take long, so the answers so far are sent first.
    pub(crate) fn count(&mut self, board: &Board) -> Result<u128> {
        self.out.flush()?;
        Ok(Counter::new().simd(self.context.simd).control(self.context.control).count(board)?)
    }

    pub(crate) fn print_count(&mut self, board: &Board) -> Result {
        let count = self.count(board)?;
        Ok(writeln!(self.out, "{count}")?)
    }

    /// Reads the queens for an empty `board`, and prints how many squares they leave safe.
    pub(crate) fn print_safe_squares(&mut self, board: Board) -> Result {
        let board = self.input.queens(1, board)?;
        Ok(writeln!(self.out, "{}", board.safe_squares().count()?)?)
    }

    pub(crate) fn solve(&self, board: &Board) -> Result<Outcome> {
        Ok(Solver::new().simd(self.context.simd).control(self.context.control).solve(board)?)
    }

    /// The first `limit` solutions.
    pub(crate) fn solutions(&mut self, board: &Board, limit: usize) -> Result<Vec<Placement>> {
        let mut solutions = Vec::new();
        self.print_solutions(board, limit, |_, _, solution| {
            solutions.push(solution.clone());
            Ok(())
        })?;
        Ok(solutions)
    }

    /// Calls `print` with the first `limit` solutions, numbered from 1.
    pub(crate) fn print_solutions(
        &mut self,
        board: &Board,
        limit: usize,
        mut print: impl FnMut(&mut dyn Write, usize, &Placement) -> io::Result<()>,
    ) -> Result {
        let mut number = 0;
        let flow = Lister::new().simd(self.context.simd).control(self.context.control).visit(
            board,
            |solution| {
                number += 1;
                match print(self.out, number, solution) {
                    Ok(()) if number < limit => ControlFlow::Continue(()),
                    result => ControlFlow::Break(result),
                }
            },
        )?;
        Ok(flow.break_value().unwrap_or(Ok(()))?)
    }
}

/// Each row of a solution on a square board, as dots and a `Q`.
pub(crate) fn drawn_rows(solution: &Placement) -> impl Iterator<Item = String> {
    solution.queens().map(|queen| {
        let (before, after) = (queen.column as usize, solution.rows() - 1 - queen.column as usize);
        format!("{}Q{}", ".".repeat(before), ".".repeat(after))
    })
}
