//! DIMACS CNF. Queens are counted with sequential counters, so the size is linear in the squares.
//!
//! The squares decide every helper variable, so a model counter gets the number of solutions.

use std::convert::Infallible;
use std::io::{self, Write};

use super::{Constraint, Family, Formula, Relation, Subject};

/// A variable's number, or its negative for "not".
type Literal = i32;

pub(super) fn write(formula: &Formula, out: &mut impl Write) -> io::Result<()> {
    let mut count = 0u64;
    let Ok(variables) = clauses::<Infallible>(formula, |_| {
        count += 1;
        Ok(())
    });
    formula.write_key(out, 'c', "")?;
    writeln!(out, "p cnf {variables} {count}")?;
    let mut digits = itoa::Buffer::new();
    clauses(formula, |clause| {
        for &literal in clause {
            out.write_all(digits.format(literal).as_bytes())?;
            out.write_all(b" ")?;
        }
        out.write_all(b"0\n")
    })
    .map(drop)
}

/// Gives `take` each clause until it fails, and returns how many variables there are.
pub(super) fn clauses<E>(
    formula: &Formula,
    take: impl FnMut(&[Literal]) -> Result<(), E>,
) -> Result<Literal, E> {
    let mut encoder = Encoder { take, variables: formula.variables() as Literal };
    let (mut used_rows, board) = (Vec::new(), &formula.board);
    formula.try_each(|Constraint { subject, squares, relation, queens }| {
        let mut squares = squares.map(|square| square as Literal);
        match (subject, relation) {
            (Subject::Line(line), _) => {
                let used = encoder.at_most_one(squares)?;
                used_rows.extend(used.filter(|_| line.family == Family::Rows));
                if relation == Relation::Exactly { (encoder.take)(used.as_slice()) } else { Ok(()) }
            }
            (Subject::Region, _) => {
                let used = encoder.at_most_one(squares)?;
                (encoder.take)(used.as_slice())
            }
            (Subject::Ride, _) => encoder.at_most_one(squares).map(drop),
            (Subject::AllQueens, _) if board.queens() > board.rows().min(board.columns()) => {
                (encoder.take)(&[])
            }
            // A row holds one queen at most, so it is enough to count rows.
            (Subject::AllQueens, _) => encoder.exactly(&used_rows, queens as usize),
            // What is left is a placed queen, the closed squares, or a leap.
            (_, Relation::Exactly) => squares.try_for_each(|square| (encoder.take)(&[square])),
            _ if queens == 0 => squares.try_for_each(|square| (encoder.take)(&[-square])),
            _ => (encoder.take)(&squares.map(|square| -square).collect::<Vec<_>>()),
        }
    })?;
    Ok(encoder.variables)
}

struct Encoder<F> {
    take: F,
    variables: Literal,
}

impl<E, F: FnMut(&[Literal]) -> Result<(), E>> Encoder<F> {
    fn fresh(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    fn all(&mut self, clauses: &[&[Literal]]) -> Result<(), E> {
        clauses.iter().try_for_each(|clause| (self.take)(clause))
    }

    /// Returns a literal that says whether one of `literals` is true, unless there are none.
    fn at_most_one(
        &mut self,
        mut literals: impl Iterator<Item = Literal>,
    ) -> Result<Option<Literal>, E> {
        let Some(mut seen) = literals.next() else { return Ok(None) };
        for next in literals {
            let either = self.fresh();
            self.all(&[&[-seen, -next], &[-seen, either], &[-next, either]])?;
            (self.take)(&[-either, seen, next])?;
            seen = either;
        }
        Ok(Some(seen))
    }

    fn exactly(&mut self, literals: &[Literal], count: usize) -> Result<(), E> {
        let truth = self.fresh();
        (self.take)(&[truth])?;
        // Entry k says whether at least k of the literals so far are true.
        let mut at_least = vec![-truth; count + 1];
        at_least[0] = truth;
        for &next in literals {
            (self.take)(&[-at_least[count], -next])?;
            for k in (1..=count).rev() {
                let (was, nearly, is) = (at_least[k], at_least[k - 1], self.fresh());
                self.all(&[&[-was, is], &[-nearly, -next, is], &[-is, nearly], &[-is, was, next]])?;
                at_least[k] = is;
            }
        }
        (self.take)(&[at_least[count]])
    }
}
