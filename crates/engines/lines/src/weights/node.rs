//! A node of the search tree: a subproblem, with the weights that bound it.

use std::ops::Range;

use crate::proof::Case;
use bezzel_runtime::{Placement, Square};

use crate::weights::groups::{GROUPS, GROUPS_OF_FAMILY, Groups};
use crate::weights::layout::{COLUMNS, FALLING, Layout, Line, RISING, ROWS, SquareId};
use bezzel_runtime::bits::Bits;

/// How many more queens the lines of a group get.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quota {
    pub(crate) least: i32,
    pub(crate) most: i32,
}

/// The fields of a node that have a fixed size, and so are copied in one assignment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summary {
    pub(crate) groups: Groups,
    pub(crate) quotas: [Quota; GROUPS],
    /// For each group, the dual value of its quota. It is called a floor because no optional line
    /// of the group (one that may stay empty) weighs less.
    pub(crate) floors: [f32; GROUPS],
    /// The dual value of the budget: what one unit of loss adds to a square's cost.
    pub(crate) price: f32,
    /// The gap of the floating-point weights, before the integer step tightens it. It is about the
    /// entropy of the node's fractional solution, and so measures how much freedom is left.
    pub(crate) entropy: f32,
    /// The square to branch on, once the node is relaxed.
    pub(crate) branch: Option<SquareId>,
    /// The search's batch count when it pushed this node on its stack.
    pub(crate) born: u64,
}

/// The solutions that keep `queens`, put the rest on `open` squares, use every `required` line and
/// meet the quotas. The floats are in bits, that is, logarithms to base 2. They guide the search,
/// and no answer depends on their accuracy.
#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub(crate) queens: Vec<u32>,
    pub(crate) open: Bits,
    pub(crate) required: Bits,
    pub(crate) weights: Vec<f32>,
    pub(crate) summary: Summary,
    /// What a proof calls it. Whoever narrows a node by a guess gives it a case with that guess.
    pub(crate) case: Case,
}

impl Node {
    /// All solutions of the board, or `None` if its queens are in conflict or too many.
    pub(crate) fn root(layout: &Layout) -> Option<Self> {
        let board = &layout.board;
        if board.queens() > board.rows() || board.conflict().is_some() {
            return None;
        }
        let missing = board.queens().checked_sub(board.placed().len() as u32)? as i32;
        let mut node = Self {
            queens: Vec::new(),
            open: Bits::empty(layout.squares.len()),
            required: Bits::empty(layout.lines()),
            weights: vec![0.0; layout.lines()],
            summary: Summary { groups: Groups::uncut(layout), ..Summary::default() },
            case: Case::default(),
        };
        node.summary.quotas = [Quota { least: missing, most: missing }; GROUPS];
        for family in [RISING, FALLING] {
            node.summary.quotas[GROUPS_OF_FAMILY[family].start] = Quota::default();
        }

        let mut live = Bits::empty(layout.lines());
        for (id, lines) in layout.squares.iter().enumerate() {
            node.open.insert(id);
            lines.iter().for_each(|&line| live.insert(line.into()));
        }
        // If a family has just as many usable lines as there are queens to place, each must get
        // one.
        for family in [ROWS, COLUMNS, RISING, FALLING] {
            let lines = layout.family(family).map(usize::from);
            let lines: Vec<usize> = lines.filter(|&line| live.has(line)).collect();
            if lines.len() as i32 == missing {
                lines.iter().for_each(|&line| node.required.insert(line));
            }
        }
        Some(node)
    }

    /// As `clone_from` but for the case, with no allocation once `self` has held a node of this
    /// board.
    pub(crate) fn copy(&mut self, source: &Self) {
        self.queens.clone_from(&source.queens);
        self.open.words.clone_from(&source.open.words);
        self.required.words.clone_from(&source.required.words);
        self.weights.clone_from(&source.weights);
        self.summary = source.summary;
    }

    /// How many queens are still to be placed.
    pub(crate) fn missing(&self) -> i32 {
        self.summary.quotas[ROWS].most
    }

    /// A rough guess at log₂ of its number of solutions. Near or below 0, it may well have none.
    /// The entropy of the fractional solution overstates this by a nearly fixed amount for each
    /// queen, which is subtracted.
    pub(crate) fn room(&self) -> f32 {
        self.summary.entropy - 2.9 * self.missing() as f32
    }

    /// Whether the queens are a solution, and one of this node's.
    pub(crate) fn is_solved(&self) -> bool {
        self.missing() == 0
            && self.summary.quotas.iter().all(|quota| quota.least == 0)
            && self.required.words.iter().all(|&word| word == 0)
    }

    /// Keeps only the solutions with a queen on this square, by closing the rest of its row and
    /// requiring that row. The next relaxation places the queen and closes what it attacks.
    pub(crate) fn insist_on(&mut self, layout: &Layout, square: SquareId) {
        let row = layout.squares[square][ROWS];
        let Range { start, end } = layout.row(row);
        self.open.remove_range(start..square);
        self.open.remove_range(square + 1..end);
        self.required.insert(row.into());
    }

    /// The solutions with this `quota` of queens on the diagonals of an uncut `family` before
    /// `line`.
    pub(crate) fn cut(&self, family: usize, line: Line, quota: Quota) -> Self {
        let (mut part, first, missing) =
            (self.clone(), GROUPS_OF_FAMILY[family].start, self.missing());
        let Summary { groups, quotas, floors, .. } = &mut part.summary;
        groups.cut(family, line);
        floors[first] = floors[first + 1];
        quotas[first] = quota;
        quotas[first + 1] = Quota { least: missing - quota.most, most: missing - quota.least };
        part
    }

    /// Keeps only the solutions that leave `line` empty.
    pub(crate) fn close_line(&mut self, layout: &Layout, line: Line) {
        for (id, _) in layout.squares.iter().enumerate().filter(|(_, on)| on.contains(&line)) {
            self.open.remove(id);
        }
    }

    /// Records a queen that is alone on each of its lines. Returns false if it cannot stand.
    #[inline]
    pub(crate) fn settle(&mut self, layout: &Layout, queen: SquareId) -> bool {
        let mut stands = self.open.has(queen);
        self.open.remove(queen);
        self.queens.push(queen as u32);
        for line in layout.squares[queen] {
            self.required.remove(line.into());
            let quota = &mut self.summary.quotas[self.summary.groups.of(line)];
            *quota = Quota { least: (quota.least - 1).max(0), most: quota.most - 1 };
            stands &= quota.most >= 0;
        }
        for reached in layout.reach.from(layout.square(queen)).filter_map(|at| layout.find(at)) {
            self.open.remove(reached);
        }
        stands
    }

    /// The queens so far, with those that the board places.
    pub(crate) fn placed(&self, layout: &Layout) -> impl Iterator<Item = Square> {
        self.queens.iter().map(|&queen| layout.square(queen as usize)).chain(layout.board.placed())
    }

    pub(crate) fn placement(&self, layout: &Layout) -> Placement {
        let mut columns = vec![None; layout.family(ROWS).len()];
        for queen in self.placed(layout) {
            columns[queen.row as usize] = Some(queen.column);
        }
        Placement::from_columns(columns)
    }
}
