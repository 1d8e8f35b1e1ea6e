//! Random boards, and an oracle that shares no code with the engines.

#[path = "../../../core/runtime/tests/support/boards.rs"]
mod boards;

use bezzel::{Board, Placement, Square};
pub(crate) use boards::*;

/// Whether queens on two squares of `board` attack each other, as the text of its rules says.
pub(crate) fn attacks_on(board: &Board) -> impl Fn(Square, Square) -> bool + use<> {
    let text = board.rules().to_string();
    let has = |names: &[&str]| names.iter().any(|name| text.contains(name));
    // Each is a step, and whether it may be repeated.
    let mut walks = vec![(0, 1, true), (1, 0, true)];
    walks.extend(has(&["classic", "queen", "toroidal", "rising"]).then_some((1, -1, true)));
    walks.extend(has(&["classic", "queen", "toroidal", "falling"]).then_some((1, 1, true)));
    for term in text.replace("superqueens", "leap(1,2)").split(" + ").filter(|it| it.ends_with(')'))
    {
        let (a, b) = term[5..term.len() - 1].split_once(',').unwrap();
        let (a, b, rides): (i32, i32, _) =
            (a.parse().unwrap(), b.parse().unwrap(), term.starts_with("ride"));
        walks.extend([(a, b, rides), (a, -b, rides), (b, a, rides), (b, -a, rides)]);
    }
    let (side, wraps) = (board.rows().max(board.columns()) as i32, has(&["torus", "toroidal"]));
    let index = move |down: i32, across: i32| {
        let [down, across] = [down, across].map(|it| if wraps { it.rem_euclid(side) } else { it });
        (down.abs() < side && across.abs() < side)
            .then(|| ((down + side) * 2 * side + across + side) as usize)
    };
    let mut reached = vec![false; (4 * side * side) as usize];
    for (down, across, rides) in walks.into_iter().filter(|_| side > 0) {
        let most = if rides { side } else { 1 };
        (-most..=most)
            .filter_map(|k| index(k * down, k * across))
            .for_each(|at| reached[at] = true);
    }
    move |a, b| {
        reached[index(a.row as i32 - b.row as i32, a.column as i32 - b.column as i32).unwrap()]
    }
}

/// Every solution in lexicographic order, by comparing each queen with each other.
pub(crate) fn oracle(board: &Board) -> Vec<Placement> {
    fn extend(
        board: &Board,
        attacks: &impl Fn(Square, Square) -> bool,
        row: u32,
        queens: &mut Vec<Square>,
        found: &mut Vec<Placement>,
    ) {
        let (count, wanted) = (queens.len() as u32, board.queens());
        if count > wanted || count + (board.rows() - row) < wanted {
            return;
        }
        if row == board.rows() {
            if board.placed().all(|queen| queens.contains(&queen)) {
                let column =
                    |row| queens.iter().find(|queen| queen.row == row).map(|queen| queen.column);
                found.push((0..row).map(column).collect());
            }
            return;
        }
        extend(board, attacks, row + 1, queens, found);
        for square in (0..board.columns()).map(|column| Square::new(row, column)) {
            if !queens.iter().any(|&queen| attacks(queen, square)) && board.allows(square) {
                queens.push(square);
                extend(board, attacks, row + 1, queens, found);
                queens.pop();
            }
        }
    }
    let mut found = Vec::new();
    extend(board, &attacks_on(board), 0, &mut Vec::new(), &mut found);
    if let Some(regions) = board.regions() {
        let has =
            |solution: &Placement, region| solution.queens().any(|it| regions.of(it) == region);
        found.retain(|solution| (0..regions.side()).all(|region| has(solution, region)));
    }
    found
}

pub(crate) type Test = Result<(), Box<dyn std::error::Error + Send + Sync>>;

pub(crate) fn board(size: u32) -> Board {
    Board::new(size).unwrap()
}
