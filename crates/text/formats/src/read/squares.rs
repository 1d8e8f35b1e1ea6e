//! The placements that a file writes one square to a line.

use super::chess::from_squares;
use super::claim::Claim;
use super::labels::{Meaning, count, meanings};
use super::lines::Shape;
use super::pending::{Form, Squares};
use super::reader::{Done, Reader};
use crate::{Expect, Notation};

impl<'a> Reader<'a, '_> {
    pub(super) fn add_squares(&mut self, form: Form, pairs: &[[i32; 2]], line: &'a str) -> Done {
        self.finish_grids()?;
        let is_reworded = form == Form::Worded
            && self.squares.lines.first().is_some_and(|first| !have_same_words(first, line));
        if form != self.squares.form || is_reworded {
            self.finish_squares()?;
        }
        self.squares.form = form;
        self.squares.pairs.extend(pairs);
        self.squares.lines.extend(pairs.iter().map(|_| line));
        self.squares.since_blank += pairs.len();
        Ok(())
    }

    /// A frame or a blank line ends a placement, unless there is a blank line after every square.
    pub(super) fn part_squares(&mut self, by: Shape) -> Done {
        if by == Shape::Blank && std::mem::take(&mut self.squares.since_blank) < 2 {
            Ok(())
        } else {
            self.finish_squares()
        }
    }

    pub(super) fn finish_squares(&mut self) -> Done {
        if self.squares.pairs.is_empty() {
            return Ok(());
        }
        let Squares { form, pairs, lines, side, last_worded, .. } =
            std::mem::take(&mut self.squares);
        self.squares = Squares { form, side, last_worded, ..Squares::default() };
        let (board, notation) = (self.options.board, self.options.notation);
        // Where a total is wanted, lines such as `6 4` are a table of sizes, unless they are queens.
        let fills_board = board.is_some_and(|board| board.queens() as usize == pairs.len());
        let are_queens =
            matches!(pairs[..], [[..=1, _], [_, a], [_, b], ..] if a != b && fills_board);
        let is_table = form == Form::Bare && !are_queens && pairs.is_sorted_by(|a, b| a[0] < b[0]);
        if is_table && self.options.expect == Expect::Count {
            match lines[..] {
                // Alone, `14,200` is one number.
                [line] if count(line.trim()).is_some() => _ = self.read_words(line),
                _ => lines.iter().for_each(|line| self.read_table_row(line)),
            }
            return Ok(());
        }
        let are_lists = match notation {
            Some(Notation::Pairs) => board.is_some_and(|board| board.queens() == 1),
            Some(Notation::Columns | Notation::Sized) => true,
            _ if pairs.len() < 3 => true,
            _ => board.map_or(pairs.iter().flatten().all(|&it| it <= 2), |it| it.rows() <= 2),
        };
        if form == Form::Bare && are_lists {
            return pairs.iter().zip(lines).try_for_each(|(pair, line)| self.list(pair, line));
        }
        // Placements with nothing between them show where the rows start again.
        let row = |pair: &[i32; 2]| pair[usize::from(form == Form::Chess)];
        let period = pairs[1..].iter().take_while(|it| row(it) != row(&pairs[0])).count() + 1;
        let repeats = period > 3
            && pairs.iter().map(row).zip(pairs[period..].iter().map(row)).all(|(a, b)| a == b)
            && pairs.len().is_multiple_of(period);
        let period = if repeats { period } else { pairs.len() };
        for (pairs, lines) in pairs.chunks(period).zip(lines.chunks(period)) {
            if form == Form::Worded && !self.is_worded_placement(pairs, lines[0]) {
                lines.iter().try_for_each(|line| self.read_remark(line))?;
                continue;
            }
            self.emit_squares(form, pairs, lines[0])?;
        }
        Ok(())
    }

    pub(super) fn emit_squares(&mut self, form: Form, pairs: &[[i32; 2]], source: &'a str) -> Done {
        self.squares.last_worded =
            Some(source).filter(|_| form == Form::Worded).or(self.squares.last_worded);
        let side = std::mem::take(&mut self.squares.side);
        match form {
            Form::Chess => {
                self.emit(&Claim::drawn(from_squares(pairs, self.options.board), source))
            }
            _ => self.emit_numbers(pairs.as_flattened(), Notation::Pairs, Some(side), source),
        }
    }

    /// Tells `Row 1: column 3` from `Step 1: cost 3`, given the numbers of the lines like `line`.
    fn is_worded_placement(&self, pairs: &[[i32; 2]], line: &str) -> bool {
        let (line_in_lower_case, count) = (line.to_lowercase(), pairs.len());
        let height = self.usual_height().unwrap_or(count);
        let queens = self.options.board.map_or(height, |board| board.queens() as usize);
        let names_squares =
            ["row", "col", "queen"].iter().any(|it| line_in_lower_case.contains(it));
        let rises = |axis: usize| pairs.is_sorted_by(|a, b| a[axis] < b[axis]);
        let fits = pairs.iter().flatten().all(|&it| it.unsigned_abs() as usize <= height + 1);
        let is_open = |&(_, meaning): &(_, Meaning)| {
            meaning != Meaning::Log
                && (meaning != Meaning::Size || self.options.expect != Expect::Count)
        };
        let has_shape = count > 3 && count.abs_diff(queens) <= 1 && (names_squares || fits);
        self.squares.last_worded.is_some_and(|last| have_same_words(last, line))
            || has_shape
                && (rises(0) || rises(1) || names_squares && count == queens)
                && meanings(&line_in_lower_case).into_iter().filter(is_open).count() > 1
    }
}

fn have_same_words(one: &str, other: &str) -> bool {
    one.matches(char::is_alphabetic).eq(other.matches(char::is_alphabetic))
}
