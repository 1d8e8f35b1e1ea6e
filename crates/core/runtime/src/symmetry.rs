//! The eight turns and reflections of a board, and how they shorten a count.

use crate::masks::{AttackTable, Masks, ones};
use crate::tree::nodes_of_count;
use crate::{Moves, Square};

/// A turn or a reflection, as what it does to a square's row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    /// Whether they first change places.
    pub transposes: bool,
    /// Whether the row then counts from the bottom, and whether the column counts from the right.
    pub flips: [bool; 2],
}

impl Image {
    /// Those that keep the `moves` and the shape of a board. The first changes nothing.
    pub fn all(moves: &Moves, rows: u32, columns: u32) -> impl Iterator<Item = Self> + use<> {
        let image =
            |bits: u8| Self { transposes: bits >= 4, flips: [bits & 2 != 0, bits & 1 != 0] };
        let has_mirror = moves.has_mirror();
        (0..if rows == columns { 8 } else { 4 })
            .map(image)
            .filter(move |it| has_mirror || !it.mirrors())
    }

    /// Where it takes `square`.
    #[inline]
    pub fn of(self, square: Square, rows: u32, columns: u32) -> Square {
        let Square { row, column } = square;
        let (row, column) = if self.transposes { (column, row) } else { (row, column) };
        let flipped = |flips, line, lines: u32| if flips { lines - 1 - line } else { line };
        Square::new(flipped(self.flips[0], row, rows), flipped(self.flips[1], column, columns))
    }

    /// Whether it turns rising diagonals into falling ones.
    pub fn mirrors(self) -> bool {
        self.flips[0] != self.flips[1]
    }
}

/// A search with fewer rows is over before its symmetries would be found.
const LEAST_ROWS: usize = 11;

/// Making and starting the [`parts`] pays if the search with no symmetry would take this long.
const PAYS_FROM_SECONDS: f64 = 0.5e-3;

/// Each symmetry shortens a search by this much of a whole factor, as measured for 15 to 18 queens.
const GAIN_OF_IMAGE: f64 = 0.8;

fn is_open(masks: &Masks, at: Square) -> bool {
    masks.open[at.row as usize] >> at.column & 1 == 1
}

fn open_in(masks: &Masks, row: u32) -> impl Iterator<Item = Square> + use<> {
    ones(masks.open[row as usize]).map(move |column| Square::new(row, column))
}

/// The symmetries of `masks`, unless [`Masks::reduce_by_symmetry`] has as many.
fn images(masks: &Masks) -> Option<Vec<Image>> {
    let (rows, columns) = (masks.open.len() as u32, masks.columns);
    let keeps_board = |image: &Image| {
        (0..rows)
            .flat_map(|row| open_in(masks, row))
            .all(|at| is_open(masks, image.of(at, rows, columns)))
    };
    let images: Vec<Image> = Image::all(&masks.moves, rows, columns).filter(keeps_board).collect();
    // Where a row may stay empty, an image of a solution need not fill the required rows.
    (rows > 0 && masks.queens == rows && images.len() > masks.reduce_by_symmetry()[0].1 as usize)
        .then_some(images)
}

/// About how many times fewer nodes the [`parts`] have than those of [`Masks::reduce_by_symmetry`].
pub fn gain(masks: &Masks) -> f64 {
    let images = (masks.open.len() >= LEAST_ROWS).then(|| images(masks)).flatten();
    images.map_or(1.0, |all| {
        GAIN_OF_IMAGE * all.len() as f64 / f64::from(masks.reduce_by_symmetry()[0].1)
    })
}

/// The [`parts`] if they pay for an engine that takes `node_seconds` for a node, or else those of
/// [`Masks::reduce_by_symmetry`].
pub fn parts_for(masks: &Masks, node_seconds: f64) -> Vec<(Masks, u32)> {
    match masks.open.len() >= LEAST_ROWS && nodes_of_count(masks) * node_seconds > PAYS_FROM_SECONDS
    {
        true => parts(masks),
        false => masks.reduce_by_symmetry(),
    }
}

/// Boards with multipliers, such that the sum of count times multiplier is the count of `masks`.
/// It uses every turn and reflection that the board has, and makes some thirty boards.
///
/// The images of a square are its *orbit*. Take the squares of one row in turn. A solution is
/// counted with the first orbit in which it has a queen, so the earlier orbits are closed. Of the
/// sets of queens that the orbit can hold, one is placed for all that are images of each other.
pub fn parts(masks: &Masks) -> Vec<(Masks, u32)> {
    let Some(images) = images(masks) else { return masks.reduce_by_symmetry() };
    let (rows, columns) = (masks.open.len() as u32, masks.columns);
    // Closed squares spare a search only what lies below them. The images of the top row include
    // both sides of a square board, but on a rectangle only the bottom row.
    let is_turned = images.iter().any(|image| image.transposes);
    let row = if is_turned { 0 } else { rows.saturating_sub(2) / 2 };
    let mut squares: Vec<Square> = open_in(masks, row).collect();
    squares.sort_by_key(|at| (2 * at.column + 1).abs_diff(columns));

    let (attacks, mut rest, mut parts) = (AttackTable::new(masks), masks.clone(), Vec::new());
    for square in squares {
        if !is_open(&rest, square) {
            continue;
        }
        let mut orbit: Vec<Square> = images.iter().map(|it| it.of(square, rows, columns)).collect();
        orbit.sort_unstable_by(|a, b| b.cmp(a));
        orbit.dedup();
        let before = rest.clone();
        orbit.iter().for_each(|at| rest.open[at.row as usize] &= !(1 << at.column));
        // A set has a bit for each square of the orbit. The greatest has its queens highest up.
        let queens = |set: u64| ones(set).map(|index| orbit[index as usize]);
        let image_of = |set: u64, image: &Image| -> u64 {
            let index = |at| orbit.iter().take_while(|&&other| other != at).count();
            queens(set).map(|at| 1 << index(image.of(at, rows, columns))).sum()
        };
        for set in 1..1 << orbit.len() {
            if !images.iter().all(|image| image_of(set, image) <= set) {
                continue;
            }
            let mut part = before.clone();
            for (index, at) in orbit.iter().enumerate() {
                part.open[at.row as usize] &= !((!set >> index & 1) << at.column);
            }
            queens(set).for_each(|queen| part.place(queen, &attacks));
            if !part.open.contains(&0) {
                let same = images.iter().filter(|image| image_of(set, image) == set).count();
                // A part may still be its own mirror image.
                let halves = part.reduce_by_symmetry().into_iter();
                let halves = halves.filter(|(half, _)| !half.open.contains(&0));
                parts.extend(
                    halves.map(|(half, copies)| (half, copies * (images.len() / same) as u32)),
                );
            }
        }
    }
    parts
}
