//! The description of one solver.

use bezzel_rules::Moves;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::LitInt;

use crate::plan::Plan;
use crate::tokens::{binary, number};

/// A board size that solvers can be generated for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(u32);

impl Size {
    /// The largest size. A row has to fit in a `u32`.
    pub const MAX: u32 = 32;

    /// `None` unless `size` is from 1 to [`MAX`](Self::MAX).
    pub fn new(size: u32) -> Option<Self> {
        (1..=Self::MAX).contains(&size).then_some(Self(size))
    }

    pub(crate) fn get(self) -> u32 {
        self.0
    }
}

/// One solver: a board's shape, its number of queens and its rules.
#[derive(Clone, Debug)]
pub struct Spec {
    pub(crate) rows: u32,
    pub(crate) columns: u32,
    pub(crate) queens: u32,
    pub(crate) moves: Moves,
    pub(crate) plan: Plan,
}

impl Spec {
    /// For n queens on n × n.
    pub fn square(Size(size): Size, moves: Moves) -> Self {
        Self { rows: size, columns: size, queens: size, moves, plan: Plan::new(&moves, size, size) }
    }

    /// For any shape. By default there are as many `queens` as the shorter side is long.
    ///
    /// # Errors
    ///
    /// Why there can be no such solver.
    pub fn new(
        [Size(rows), Size(columns)]: [Size; 2],
        queens: Option<u32>,
        moves: Moves,
    ) -> Result<Self, String> {
        let most = rows.min(columns);
        let queens = queens.unwrap_or(most);
        if !(1..=most).contains(&queens) {
            return Err(format!("a solver for {rows}x{columns} takes from 1 to {most} queens"));
        }
        moves.require_shape(rows, columns)?;
        Ok(Self { rows, columns, queens, moves, plan: Plan::new(&moves, rows, columns) })
    }

    /// Whether every row gets a queen.
    pub(crate) fn fills_rows(&self) -> bool {
        self.queens == self.rows
    }

    /// Whether every row and every column gets one, as in the usual puzzle.
    pub(crate) fn fills_square(&self) -> bool {
        self.fills_rows() && self.queens == self.columns
    }

    /// A binary literal with one bit set for each column, such as `0b1111` for size 4.
    pub(crate) fn all_columns(&self) -> LitInt {
        binary(u32::MAX >> (32 - self.columns))
    }

    /// The public constants `ROWS`, `COLUMNS` and `QUEENS`.
    pub(crate) fn shape_constants(&self) -> TokenStream {
        let [rows, columns, queens] = [self.rows, self.columns, self.queens].map(number);
        quote! {
            /// The height of the board.
            pub const ROWS: usize = #rows;

            /// Its width.
            pub const COLUMNS: usize = #columns;

            /// How many queens a solution has.
            pub const QUEENS: usize = #queens;
        }
    }

    /// A constant expression for the rules, with `Moves` in scope.
    pub(crate) fn moves(&self) -> TokenStream {
        let Moves { rising, falling, wraps, .. } = self.moves;
        let lines = match (rising, falling) {
            (true, true) => quote!(QUEEN),
            (true, false) => quote!(ROOK.rising()),
            (false, true) => quote!(ROOK.falling()),
            (false, false) => quote!(ROOK),
        };
        let others = self.moves.others().iter().map(|other| {
            let kind = format_ident!("{}", if other.rides { "ride" } else { "leap" });
            let [short, long] = [other.short, other.long].map(|side| number(side.into()));
            quote!(.#kind(#short, #long))
        });
        let torus = wraps.then(|| quote!(.torus()));
        quote!(Moves::#lines #(#others)* #torus)
    }

    /// The type of a solution: the column of each row's queen, if it has one.
    pub(crate) fn solution(&self) -> TokenStream {
        let rows = number(self.rows);
        if self.fills_rows() { quote!([u32; #rows]) } else { quote!([Option<u32>; #rows]) }
    }

    /// A name for the problem, such as "8 queens" or "5 queens, on a board of 7 x 9".
    pub(crate) fn title(&self) -> String {
        let (Self { rows, columns, queens, .. }, pieces) = (self, pieces(&self.moves));
        match self.fills_square() {
            true => format!("{queens} {pieces}"),
            false => format!("{queens} {pieces}, on a board of {rows} x {columns}"),
        }
    }
}

/// What generated comments call the pieces, after their number.
pub(crate) fn pieces(moves: &Moves) -> String {
    if *moves == Moves::QUEEN {
        "queens".to_owned()
    } else {
        format!("queens under the rules `{moves}`")
    }
}
