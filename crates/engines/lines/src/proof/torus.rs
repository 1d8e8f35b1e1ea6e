//! Pólya's proof that a torus of side n holds no n queens if 2 or 3 divides n. For 2, one
//! kind of diagonal is enough.
//!
//! Every line then has exactly one queen. Choose weights for the lines so that n divides each
//! square's cost, but not the sum of all weights. The queens' costs would have to add up to that
//! sum, and cannot.

use crate::proof::Case;
use crate::proof::formula::{Family, Line};
use crate::proof::lines::Stated;
use crate::proof::sum::Adder;

/// Modulo n, the lines through (r, c) have the numbers r, c, r + c and r − c − 1.
fn weight(Line { family, number }: Line, n: u64, has_rising: bool) -> u64 {
    let number = u64::from(number);
    match family {
        // (r − c) − r + c is 0, and all weights add up to n(n − 1)/2.
        _ if !has_rising => [n - number, number, 0, number + 1][family as usize] % n,
        // (r + c) − r − c is 0, and all weights add up to −n(n − 1)/2.
        Family::Rising if n.is_multiple_of(2) => number,
        Family::Falling if n.is_multiple_of(2) => 0,
        _ if n.is_multiple_of(2) => (n - number) % n,
        // (r + c)² + (r − c)² − 2r² − 2c² is 0, and all weights add up to −n(n − 1)(2n − 1)/3.
        Family::Rising => number.pow(2) % n,
        Family::Falling => (number + 1).pow(2) % n,
        Family::Rows | Family::Columns => 2 * (n - 1) * number.pow(2) % n,
    }
}

impl Case {
    /// Derives a contradiction on a torus that is to be full, if 2 or 3 divides its side.
    pub fn apply_polya(&self) {
        let Some(case) = &self.0 else { return };
        let log = &mut *case.log().lock();
        let (n, stated) = (log.formula.board.rows(), Stated::new(&log.formula));
        let lines: Vec<Line> = Family::ALL.iter().flat_map(|&it| log.lines.of(it)).collect();
        if lines.len() < 4 * n as usize {
            // A line has no square, so the count of its family is a contradiction already.
            return;
        }
        let has_rising = log.formula.board.moves().rising;
        let mut halves = [Vec::new(), Vec::new()];
        for &line in &lines {
            let equation = log.lines.id(line);
            log.begin("rup 1 ~e").number(equation).put(">= 1");
            let is_used = log.end();
            halves[0].push(log.add(equation, is_used));
            halves[1].push(stated.lines[line.family as usize][line.number as usize].most);
        }
        // Division rounds one bound up and the other down, so they cross.
        let [least, most] = halves.map(|constraints| {
            let mut adder = Adder::new(log);
            for (&line, constraint) in lines.iter().zip(constraints) {
                adder.add(constraint, weight(line, n.into(), has_rising));
            }
            adder.finish();
            log.text.number(n).put("d");
            log.end()
        });
        log.add(least, most);
    }
}
