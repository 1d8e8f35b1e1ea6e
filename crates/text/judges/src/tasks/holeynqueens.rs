//! Kattis's Holey N-Queens (Batman).

use bezzel::Board;

use crate::case::Case;
use crate::comparison::Comparison;
use crate::draw::Draw;
use crate::error::Result;
use crate::limits::Limits;
use crate::session::Session;
use crate::source::{Source, visit_function};
use crate::task::Task;

pub(super) const TASK: Task = Task {
    name: "holeynqueens",
    summary: "Kattis: counts with holes",
    input: "boards of `N M` and M holes `row col`, then `0 0`",
    sides: 3..=12,
    most_cases: 1000,
    limits: Limits::seconds(7).mebibytes(1024),
    comparison: Comparison::Words,
    generate: Draw::blocked_board,
    write,
    source: Some(Source { main: MAIN, pieces: &[visit_function] }),
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    let boards = session.cases(|input| {
        let mut board = Board::new(input.size()?)?;
        for _ in 0..input.number("the number of holes", 0..=u64::MAX)? {
            board.block(input.square(0, &board)?)?;
        }
        Ok(Some(board).filter(|board| board.rows() > 0))
    })?;
    boards.iter().try_for_each(|board| session.print_count(board))
}

fn write(cases: &[Case]) -> String {
    let board = |case: &Case| format!("{} {}\n{}", case.rows, case.squares.len(), case.pairs(0));
    cases.iter().map(board).collect::<String>() + "0 0\n"
}

const MAIN: &str = r#"
fn main() {
    let text = input();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap_or(0);
    let mut searched = std::collections::BTreeMap::new();
    let mut answers = String::new();
    loop {
        let size = next();
        if size == 0 {
            break;
        }
        // A size is searched once. A board then only strikes out the solutions on its holes.
        let solutions = searched.entry(size).or_insert_with(|| Solutions::of(size));
        let mut lost = vec![0u64; solutions.through[0].len()];
        for _ in 0..next() {
            let (row, column) = (next(), next());
            for (lost, word) in lost.iter_mut().zip(&solutions.through[row * size + column]) {
                *lost |= word;
            }
        }
        let lost: usize = lost.iter().map(|word| word.count_ones() as usize).sum();
        answers += &format!("{}\n", solutions.count - lost);
    }
    print!("{}", answers);
}

/// The solutions of a board with no hole.
struct Solutions {
    count: usize,
    /// For each square, a bit for each solution, which is set if that has a queen there.
    through: Vec<Vec<u64>>,
}

impl Solutions {
    fn of(size: usize) -> Solutions {
        let (mut count, mut through) = (0, vec![Vec::new(); size * size]);
        visit(&vec![(1 << size) - 1; size], |solution| {
            if count % 64 == 0 {
                through.iter_mut().for_each(|bits| bits.push(0));
            }
            for (row, &column) in solution.iter().enumerate() {
                through[row * size + column as usize][count / 64] |= 1 << (count % 64);
            }
            count += 1;
            true
        });
        Solutions { count, through }
    }
}
"#;
