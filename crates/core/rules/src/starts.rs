//! Which part of a search stands for the whole, by symmetry.

/// A part of a count, in which the first two queens may take only some columns.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    /// Those columns, for the first row and the second. Bit `c` stands for column `c`.
    pub rows: [u64; 2],
    /// How many solutions of the whole board each of its own stands for.
    pub copies: u32,
}

/// The parts to search, on a board of up to 64 columns and at least two queens. The board and the
/// rules may be their own mirror image, and on a torus they may stay the same as they slide sideways.
pub fn starts(width: u32, mirrors: bool, slides: bool) -> Vec<Start> {
    let (left, middle, any) = ((1 << (width / 2)) - 1, 1 << (width / 2), u64::MAX);
    let start = |rows, copies| Start { rows, copies };
    match (mirrors && width > 1, slides && width > 1, width % 2 == 1) {
        // Slide the first queen to the middle. Mirroring then puts the second in the left half.
        (true, true, true) => vec![start([middle, left], 2 * width)],
        (_, true, _) => vec![start([1, any], width)],
        (true, false, false) => vec![start([left, any], 2)],
        // A first queen in the middle is its own mirror image, so the second one decides.
        (true, false, true) => vec![start([left, any], 2), start([middle, left], 2)],
        (false, false, _) => vec![start([any, any], 1)],
    }
}
