//! A board as a formula for a SAT solver.

use std::collections::BTreeMap;
use std::io::{self, Write};

use bezzel::{Board, Square};

/// Writes a square board under classic rules as DIMACS, with a variable for each open square: at
/// most one queen on each line, and at least one in each row and column.
pub fn write(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let size = board.rows();
    let squares = (0..size * size).map(|index| Square::new(index / size, index % size));
    let mut lines: BTreeMap<(u8, u32), Vec<i64>> =
        (0..size).flat_map(|line| [(0, line), (1, line)]).map(|line| (line, Vec::new())).collect();
    let (mut variables, mut clauses) = (0, Vec::new());
    for square @ Square { row, column } in squares.filter(|&square| board.allows(square)) {
        variables += 1;
        for line in [(0, row), (1, column), (2, row + column), (3, row + size - column)] {
            lines.entry(line).or_default().push(variables);
        }
        clauses.extend(board.placed().any(|queen| queen == square).then(|| vec![variables]));
    }
    clauses.extend(board.placed().any(|queen| !board.allows(queen)).then(Vec::new));
    for ((kind, _), line) in lines {
        for (index, first) in line.iter().enumerate() {
            clauses.extend(line[..index].iter().map(|second| vec![-first, -second]));
        }
        clauses.extend((kind < 2).then_some(line));
    }
    writeln!(out, "p cnf {variables} {}", clauses.len())?;
    for clause in clauses {
        clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
        writeln!(out, "0")?;
    }
    Ok(())
}
