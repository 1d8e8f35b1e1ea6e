//! SPOJ NQUEEN, where any completion is right.

use bezzel::formats::write_columns;
use bezzel::{Board, Outcome, Solver, Square};

use crate::case::{Case, joined, lines};
use crate::comparison::Comparison;
use crate::draw::Draw;
use crate::error::Result;
use crate::reader::Reader;
use crate::session::Session;
use crate::task::Task;

pub(super) const TASK: Task = Task {
    name: "spoj-nqueen",
    summary: "SPOJ: complete each board",
    input: "lines of N and N columns, with 0 for an empty row",
    sides: 4..=50,
    most_cases: 100,
    comparison: Comparison::Checker(completes),
    generate,
    shrink,
    write,
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    for board in session.cases(|input| partial_placement(input).map(Some))? {
        match session.solve(&board)? {
            Outcome::Found(solution) => write_columns(&mut session.out, solution.columns())?,
            Outcome::Impossible => writeln!(session.out, "Impossible")?,
            Outcome::Undecided => unreachable!("there is no timeout"),
        }
    }
    Ok(())
}

fn generate(draw: &mut Draw) -> Case {
    let side = draw.side();
    let given = draw.number(0..=side) as usize;
    Case::square(side, draw.solution(side).into_iter().take(given))
}

fn shrink(case: &Case, smallest: u32) -> Vec<Case> {
    let mut smaller = case.smaller_boards(smallest);
    smaller.retain(|case| {
        let outcome = case.with_queens().and_then(|board| Solver::new().threads(1).solve(&board));
        matches!(outcome, Ok(Outcome::Found(_)))
    });
    [case.fewer_squares(0), smaller].concat()
}

fn write(cases: &[Case]) -> String {
    lines(cases.iter().map(|case| {
        let queen = |row| case.squares.iter().find(|queen| queen.row == row);
        let columns = (0..case.rows).map(|row| queen(row).map_or(0, |queen| queen.column + 1));
        format!("{} {}", case.rows, joined(columns, " "))
    }))
}

fn partial_placement(input: &mut Reader<'_>) -> Result<Board> {
    // Read a case line by line, so that one with too few numbers is an error and does not take
    // numbers from the next case.
    let mut line = input.line("a size")?;
    let size = line.side("the size")?;
    if size > 0 && line.at_end() {
        line = input.line("a column")?;
    }
    let mut board = Board::new(size)?;
    for row in 0..size {
        if let Some(column) = line.number("a column", 0..=size)?.checked_sub(1) {
            board.place(Square::new(row, column))?;
        }
    }
    line.finish(format_args!("{size} columns"))?;
    Ok(board)
}

fn completes(cases: &[Case], _expected: &str, output: &str) -> bool {
    let mut columns = output.split_ascii_whitespace().map(|word| word.parse::<u32>().ok());
    let solved = |case: &Case| {
        let queen = |row| Some(Square::new(row, columns.next()??.checked_sub(1)?));
        let queens: Option<Vec<Square>> = (0..case.rows).map(queen).collect();
        let claim = queens.zip(case.with_queens().ok());
        claim.is_some_and(|(queens, board)| board.check(queens.into_iter()).is_ok())
    };
    cases.iter().all(solved) && columns.next().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_completion_is_right_and_nothing_else_is() {
        let cases = [Case::square(4, []), Case::square(4, [Square::new(0, 1)])];
        assert!(completes(&cases, "", "2 4 1 3\n2 4 1 3\n"));
        assert!(completes(&cases, "", "3 1 4 2 2 4 1 3"));
        for second in ["3 1 4 2", "2 1 4 3", "2 4 1 0", "2 4 1 9", "2 4 1 x", "2 4 1", "2 4 1 3 1"]
        {
            assert!(!completes(&cases, "", &format!("2 4 1 3\n{second}\n")), "{second}");
        }
    }
}
