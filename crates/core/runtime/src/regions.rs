//! The regions of a board.

use std::fmt::{self, Display};

use crate::{Error, Grid, Square, error};

/// A division of a square board into as many regions as it has rows. Each must hold exactly one
/// queen, and need not be connected. `Display` writes their names as a grid.
///
/// ```
/// # use bezzel_runtime::{Board, Regions, Square};
/// let regions = Regions::from_rows(["AABB", "AABB", "CCDD", "CCDD"].map(str::chars))?;
/// assert_eq!(regions.name(regions.of(Square::new(3, 0))), "C");
/// assert_eq!(Board::with_regions(regions).rules().to_string(), "rook + leap(1,1)");
/// # Ok::<(), bezzel_runtime::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Regions {
    numbers: Grid<u32>,
    names: Vec<String>,
}

impl Regions {
    /// The longest side.
    pub const MAX_SIDE: u32 = 32;

    /// From the name of each square's region, which is letters or digits, in either case.
    ///
    /// # Errors
    ///
    /// If the rows make no square of a side up to [`MAX_SIDE`](Self::MAX_SIDE), a name has another
    /// sign in it, or there are not as many names as rows.
    pub fn from_rows(
        rows: impl IntoIterator<Item: IntoIterator<Item: Display>>,
    ) -> Result<Self, Error> {
        let named = |name: &dyn Display| name.to_string().to_ascii_uppercase();
        let grid =
            Grid::from_rows(rows.into_iter().map(|row| row.into_iter().map(|it| named(&it))))?;
        let (side, width, most) = (grid.rows(), grid.columns(), Self::MAX_SIDE);
        if side != width || side == 0 {
            return Err(error::unfit_board(format!(
                "regions need a square board, not {side}x{width}"
            )));
        } else if side > most {
            return Err(error::past_limit(format!("regions take sides up to {most}, not {side}")));
        }
        let mut names: Vec<String> = grid.iter_rows().flatten().cloned().collect();
        names.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        names.dedup();
        let is_name = |name: &&String| {
            (1..=8).contains(&name.len()) && name.bytes().all(|it| it.is_ascii_alphanumeric())
        };
        if let Some(name) = names.iter().find(|name| !is_name(name)) {
            return Err(error::invalid_value("a region's name of up to 8 letters or digits", name));
        } else if names.len() != side as usize {
            let (count, listed) = (names.len(), names[..names.len().min(40)].join(", "));
            let reason = format!(
                "a side of {side} needs {side} regions, and this board has {count}: {listed}"
            );
            return Err(error::unfit_board(reason));
        }
        let number = |at| names.iter().take_while(|&name| *name != grid[at]).count() as u32;
        Ok(Self { numbers: Grid::from_fn(side, side, number), names })
    }

    /// The side of the board, which is also the number of regions.
    pub fn side(&self) -> u32 {
        self.numbers.rows()
    }

    /// The number of the region of `square`, from 0 in the order of their names. It panics if the
    /// square is off the board.
    #[inline]
    pub fn of(&self, square: Square) -> u32 {
        self.numbers[square]
    }

    /// The name of `region`, in capitals. It panics if there is no such region.
    pub fn name(&self, region: u32) -> &str {
        &self.names[region as usize]
    }

    /// The squares of `region`, in order.
    pub fn squares(&self, region: u32) -> impl Iterator<Item = Square> + Clone + '_ {
        let squares =
            (0..self.side().pow(2)).map(|at| Square::new(at / self.side(), at % self.side()));
        squares.filter(move |&square| self.of(square) == region)
    }
}

impl Display for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if self.names.iter().all(|name| name.len() == 1) { "" } else { " " };
        let row = |row: &[u32]| Vec::from_iter(row.iter().map(|&it| self.name(it))).join(gap);
        f.write_str(&Vec::from_iter(self.numbers.iter_rows().map(row)).join("\n"))
    }
}
