//! Cuts a backtracking search into *pieces*, for counts and listings alike.
//!
//! A piece is the same board with fewer open squares, so any engine can count or list it. To cut
//! one, take its first row that still has a choice, and give each new piece some of that row's
//! squares: "the first queen is in columns 1 to 4" and "it is in 5 to 8". The pieces stay in order,
//! so their solutions, one piece after another, are the board's in lexicographic order.

use std::ops::Range;

use crate::generic::{Attacks, Lines, Solutions, columns_of};
use crate::masks::{MAX_SIDE, Masks, low_bits, ones};
use crate::tree::expected_nodes;
use crate::{Chunk, Placement};

/// The size of a listing's first piece, in search nodes. It is small so that the first solution
/// comes at once.
pub const FIRST_NODES: f64 = 4e3;

/// Later ones double up to this size, which keeps the batches of a SIMD lister full.
pub const MOST_NODES: f64 = 2e6;

/// A part of a search: a board whose solutions are consecutive in the whole board's listing.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Its open squares.
    pub masks: Masks,
    /// Roughly how many nodes its search has.
    pub nodes: f64,
    /// Roughly how many solutions it has.
    pub solutions: f64,
    /// Its share of the whole search.
    pub share: f64,
    /// How many solutions of the whole board lie in or before this piece, if a count has shown it.
    pub end: Option<u128>,
    /// The first row with a choice, and whether that includes leaving it empty.
    choice: Option<(usize, bool)>,
}

impl Piece {
    /// Forward checking: while the top rows each have only one option, places those queens and
    /// closes the squares that they attack. Returns `None` if that shows that there is no solution.
    fn new(mut masks: Masks, attacks: &Attacks) -> Option<Self> {
        let empty_rows = masks.open.iter().filter(|&&open| open == 0).count() as u32;
        let mut spare = masks.spare_rows()?.checked_sub(empty_rows)?;
        let mut queens = [0; MAX_SIDE as usize];
        let (mut lines, mut missing, mut choice) = (Lines::default(), masks.queens, None);
        for (row, open) in masks.open.iter_mut().enumerate() {
            let free = if missing > 0 { *open & !attacks.on(lines, &queens[..row]) } else { 0 };
            let is_required = masks.required >> row & 1 == 1;
            if free == 0 {
                spare = spare.checked_sub(u32::from(*open != 0)).filter(|_| !is_required)?;
            }
            *open = free;
            let may_be_empty = spare > 0 && !is_required;
            if choice.is_none() && free.count_ones() + u32::from(may_be_empty) > 1 {
                choice = Some((row, may_be_empty));
            }
            let queen = if choice.is_none() { free } else { 0 };
            if queen != 0 {
                masks.required |= 1 << row;
                missing -= 1;
            }
            (lines, queens[row]) = (attacks.below(lines, queen), queen);
        }
        let nodes = expected_nodes(&masks);
        let (nodes, solutions) = (nodes.iter().sum(), nodes.last().copied().unwrap_or(1.0));
        Some(Self { masks, nodes, solutions, share: 1.0, end: None, choice })
    }

    /// Whether it has more than `nodes` or too many solutions for a chunk, and can be cut.
    pub fn exceeds(&self, nodes: f64) -> bool {
        let most_solutions = Chunk::capacity(self.masks.open.len()) as f64 / 4.0;
        self.choice.is_some() && (self.nodes > nodes || self.solutions > most_solutions)
    }

    /// Whether `solution`, which solves the whole board, is one of this piece's.
    pub fn holds(&self, solution: &Placement) -> bool {
        solution.columns().zip(&self.masks.open).enumerate().all(|(row, (column, open))| {
            column.map_or(self.masks.required >> row & 1 == 0, |column| open >> column & 1 == 1)
        })
    }

    /// The open squares of the first row with a choice, which is where the piece can be cut in two.
    /// Returns `None` if that row may also stay empty: both halves would then contain the solutions
    /// that leave it empty, since a `Board` cannot require a queen in just one row.
    pub fn fork(&self) -> Option<Fork<'_>> {
        let (row, false) = self.choice? else { return None };
        Some(Fork { masks: &self.masks, row })
    }

    /// Its solutions by the generic engine, or `None` if they do not fit a chunk.
    pub fn collect(&self) -> Option<Chunk> {
        let rows = self.masks.open.len();
        let (mut solutions, mut chunk) = (Solutions::new(self.masks.clone()), Chunk::new(rows));
        for _ in 0..=Chunk::capacity(rows) {
            let Some(queens) = solutions.advance() else { return Some(chunk) };
            chunk.push(columns_of(queens));
        }
        None
    }
}

/// The open squares of a piece's first undecided row, numbered from the left. The piece's solutions
/// sort by which of them they use.
#[derive(Clone, Copy, Debug)]
pub struct Fork<'a> {
    masks: &'a Masks,
    row: usize,
}

impl Fork<'_> {
    /// How many there are: at least two.
    pub fn squares(self) -> u32 {
        self.masks.open[self.row].count_ones()
    }

    /// How many are left of the queen of `solution`.
    pub fn squares_before(self, solution: &Placement) -> u32 {
        let column = solution.columns().nth(self.row).flatten().unwrap_or(0);
        (self.masks.open[self.row] & low_bits(column)).count_ones()
    }

    /// The piece with only these open.
    pub fn narrowed(self, squares: Range<u32>) -> Masks {
        let columns = ones(self.masks.open[self.row]).take(squares.end as usize);
        let open = columns.skip(squares.start as usize).map(|column| 1 << column).sum();
        with_row(self.masks, self.row, open)
    }
}

fn with_row(masks: &Masks, row: usize, open: u64) -> Masks {
    let mut masks = masks.clone();
    masks.open[row] = open;
    masks.required |= u64::from(open.is_power_of_two()) << row;
    masks
}

/// The pieces that are still to come.
#[derive(Clone, Debug)]
pub struct Agenda {
    /// A stack: the next piece is at the end.
    pieces: Vec<Piece>,
    attacks: Attacks,
}

impl Agenda {
    /// The whole of a board.
    pub fn new(masks: Masks) -> Self {
        let attacks = Attacks::new(&masks);
        Self { pieces: Piece::new(masks, &attacks).into_iter().collect(), attacks }
    }

    /// Takes the next piece.
    pub fn take(&mut self) -> Option<Piece> {
        self.pieces.pop()
    }

    /// Takes the next piece, and first cuts it for as long as it `is_large` and can be cut.
    pub fn take_small(&mut self, is_large: impl Fn(&Piece) -> bool) -> Option<Piece> {
        loop {
            match self.take()? {
                piece if piece.choice.is_some() && is_large(&piece) => self.halve(piece),
                piece => return Some(piece),
            }
        }
    }

    /// Makes `piece` the next.
    pub fn put_back(&mut self, piece: Piece) {
        self.pieces.push(piece);
    }

    /// Puts `piece` back as two of about the same size.
    pub fn halve(&mut self, piece: Piece) {
        let half = piece.fork().map_or(0, |fork| fork.squares() / 2);
        self.cut(piece, half, None);
    }

    /// Puts `piece` back as two. The first gets the leftmost `squares` squares of the fork, and
    /// `end` as its [`Piece::end`]. A piece with no fork is [`scatter`](Self::scatter)ed instead.
    pub fn cut(&mut self, piece: Piece, squares: u32, end: Option<u128>) {
        let Some(fork) = piece.fork() else { return self.scatter(piece) };
        let first = Piece::new(fork.narrowed(0..squares), &self.attacks)
            .map(|first| Piece { end, ..first });
        let second = Piece::new(fork.narrowed(squares..fork.squares()), &self.attacks);
        self.replace(&piece, [first, second].into_iter().flatten());
    }

    /// Replaces `piece` by one piece for each option of its first undecided row: empty if allowed,
    /// and then each open square. A piece with no such row goes back whole: it has at most one
    /// solution.
    pub fn scatter(&mut self, piece: Piece) {
        let Some((row, may_be_empty)) = piece.choice else { return self.put_back(piece) };
        let queens = ones(piece.masks.open[row]).map(|column| 1 << column);
        let choices = may_be_empty.then_some(0).into_iter().chain(queens);
        let parts =
            choices.filter_map(|open| Piece::new(with_row(&piece.masks, row, open), &self.attacks));
        self.replace(&piece, Vec::from_iter(parts).into_iter());
    }

    fn replace(&mut self, whole: &Piece, parts: impl Iterator<Item = Piece>) {
        let first = self.pieces.len();
        self.pieces.extend(parts);
        let pieces = &mut self.pieces[first..];
        pieces.reverse();
        let nodes: f64 = pieces.iter().map(|piece| 1.0 + piece.nodes).sum();
        pieces.iter_mut().for_each(|piece| piece.share = whole.share * (1.0 + piece.nodes) / nodes);
        if let Some(last) = pieces.first_mut() {
            last.end = whole.end;
        }
    }
}
