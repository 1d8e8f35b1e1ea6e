//! Derives from the rules which masks a search passes from each row to the next, and the bit
//! expressions that update them. Every generated search is built from these.
//!
//! In a mask, bit `c` stands for column `c`. `columns` has the columns in use. A line that goes down
//! one row at a step, as a diagonal does, needs one more mask, which is shifted for each row. One
//! that goes down d rows needs d masks, which take turns. All other attacks share one mask for each
//! row ahead that they reach.
//!
//! The expressions use only operators, so they compile both for integers and for SIMD vectors.

use bezzel_rules::{Moves, Step};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::tokens::{number, numbered};

/// The masks for one set of rules on one board.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    lines: Vec<Line>,
    /// For each row ahead, from the next, how far to the right the remaining attacks land.
    leaps: Vec<Vec<i32>>,
    width: i32,
    wraps: bool,
}

/// A direction in which attacks go on to the edge of the board.
#[derive(Clone, Debug)]
struct Line {
    name: String,
    down: i32,
    across: i32,
}

impl Line {
    /// Mask `k` has what the line attacks `k` rows further down.
    fn masks(&self) -> Vec<Ident> {
        match self.down {
            1 => vec![format_ident!("{}", self.name)],
            down => (0..down as u32).map(|ahead| numbered(&self.name, ahead)).collect(),
        }
    }
}

impl Plan {
    pub(crate) fn new(moves: &Moves, rows: u32, columns: u32) -> Self {
        let (height, width, wraps) = (rows as i32, columns as i32, moves.wraps);
        let mut lines = Vec::new();
        for (has, name, across) in [(moves.falling, "falling", 1), (moves.rising, "rising", -1)] {
            lines.extend(has.then(|| Line { name: name.to_owned(), down: 1, across }));
        }
        let rides = moves.others().iter().filter(|it| it.rides).flat_map(|it| it.directions());
        // A ride with room for only one step is a leap.
        let rides =
            rides.filter(|(down, across)| wraps || 2 * down < height && 2 * across.abs() < width);
        // Steep lines need many masks, and on a torus they also come back between their own rows.
        // The masks of the rows ahead serve for all of them at once.
        let steep: i32 = rides.clone().map(|(down, _)| down).filter(|&down| down > 1).sum();
        for (down, across) in rides.filter(|&(down, _)| down == 1 || !wraps && steep < height) {
            let side = if across < 0 { "left" } else { "right" };
            lines.push(Line { name: format!("down{down}_{side}{}", across.abs()), down, across });
        }

        let is_on_line = |step: &Step| {
            lines.iter().filter(|line| step.down % line.down == 0).any(|line| {
                let miss = step.down / line.down * line.across - step.across;
                miss == 0 || wraps && miss % width == 0
            })
        };
        let mut leaps = Vec::new();
        for step in
            moves.other_steps(rows, columns).iter().filter(|it| it.down > 0 && !is_on_line(it))
        {
            leaps.resize(step.down as usize, Vec::new());
            leaps[step.down as usize - 1].push(step.across);
        }
        Self { lines, leaps, width, wraps }
    }

    /// The masks that pass from each row to the next, starting with `columns`. What leaps attack in
    /// the row itself is used at once, and need not be kept.
    pub(crate) fn carried(&self) -> Vec<Ident> {
        let lines = self.lines.iter().flat_map(Line::masks);
        [format_ident!("columns")]
            .into_iter()
            .chain(lines)
            .chain(self.leap_masks().skip(1))
            .collect()
    }

    fn leap_masks(&self) -> impl Iterator<Item = Ident> {
        (0..self.leaps.len() as u32).map(|ahead| numbered("leaps", ahead))
    }

    /// A list of the masks and what each holds, for a doc comment.
    pub(crate) fn legend(&self) -> String {
        let mut legend = "- `columns`: along their columns.\n".to_owned();
        for Line { name, down, across } in &self.lines {
            let way = format!(
                "{down} down and {} to the {}",
                across.abs(),
                if *across < 0 { "left" } else { "right" }
            );
            legend += &match down {
                1 => format!("- `{name}`: along the lines that go {way}.\n"),
                _ => {
                    format!("- `{name}_k`: along the lines that go {way}, `k` rows further down.\n")
                }
            };
        }
        if !self.leaps.is_empty() {
            legend += "- `leaps_k`: by any other move, `k` rows further down.\n";
        }
        legend
    }

    /// Whether shifts are rotations, for which the mask `all_columns` must be in scope.
    pub(crate) fn rotates(&self) -> bool {
        self.wraps && self.width > 1 && !self.lines.is_empty()
    }

    /// Statements that place `queen`, a mask with one bit, in the current row, and update the masks
    /// to describe the next row.
    pub(crate) fn descend(&self, queen: &Ident) -> TokenStream {
        let lines = self.lines.iter().map(|line| {
            let masks = line.masks();
            let (first, rest) = (&masks[0], &masks[1..]);
            let last = self.shifted(quote!((#first | #queen)), line.across);
            match rest {
                [] => quote!(let #first = #last;),
                _ => quote!(let [#(#masks),*] = [#(#rest,)* #last];),
            }
        });
        let masks: Vec<Ident> = self.leap_masks().collect();
        let leaps = self.leaps.iter().enumerate().map(|(ahead, leaps)| {
            let earlier = masks.get(ahead + 1).map(Ident::to_token_stream);
            let new = leaps.iter().map(|&across| shift(quote!(#queen), across));
            let (mask, value) = (&masks[ahead], union(earlier.into_iter().chain(new)));
            quote!(let #mask = #value;)
        });
        quote!(let columns = columns | #queen; #(#lines)* #(#leaps)*)
    }

    /// The masks that change in going down past an empty row, each with its new value. It is to be
    /// used after [`descend`](Self::descend), with an expression for no squares.
    pub(crate) fn pass_row(&self, none: &TokenStream) -> Vec<(Ident, TokenStream)> {
        let in_turn = |masks: Vec<Ident>, last: TokenStream| {
            let values: Vec<_> =
                masks.iter().skip(1).map(Ident::to_token_stream).chain([last]).collect();
            masks.into_iter().zip(values)
        };
        let lines = self.lines.iter().flat_map(|line| {
            in_turn(line.masks(), self.shifted(line.masks()[0].to_token_stream(), line.across))
        });
        lines.chain(in_turn(self.leap_masks().collect(), none.clone())).collect()
    }

    /// An expression for the attacked squares of a later row, to be used after
    /// [`descend`](Self::descend). A `distance` of 0 means the row just below the new queen.
    pub(crate) fn attacked(&self, distance: u32) -> TokenStream {
        let lines = self.lines.iter().filter_map(|line| {
            let mask = &line.masks()[distance as usize % line.down as usize];
            let across = distance as i32 / line.down * line.across;
            (self.wraps || across.abs() < self.width).then(|| self.shifted(quote!(#mask), across))
        });
        let leaps = self.leap_masks().nth(distance as usize).map(Ident::into_token_stream);
        union([quote!(columns)].into_iter().chain(lines).chain(leaps))
    }

    /// Expressions for what the squares of `row` attack in the row below it, one for each move. The
    /// board must not be a torus.
    pub(crate) fn attacks_below(&self, row: &Ident) -> impl Iterator<Item = TokenStream> {
        let lines = self.lines.iter().filter(|line| line.down == 1).map(|line| line.across);
        let leaps = self.leaps.first().into_iter().flatten().copied();
        [0].into_iter()
            .chain(lines)
            .chain(leaps)
            .map(move |across| enclosed(shift(quote!(#row), across)))
    }

    /// `mask` moved to the right of the board: by a shift, or on a torus by a rotation.
    fn shifted(&self, mask: TokenStream, across: i32) -> TokenStream {
        let turn = across % self.width;
        if !self.wraps || turn == 0 {
            return shift(mask, if self.wraps { 0 } else { across });
        }
        let both =
            union([turn, turn - turn.signum() * self.width].map(|by| shift(mask.clone(), by)));
        quote!((#both) & all_columns)
    }
}

/// Columns count from the left, and bits from the right.
fn shift(mask: TokenStream, across: i32) -> TokenStream {
    let by = number(across.unsigned_abs());
    match across {
        0 => mask,
        1.. => quote!(#mask << #by),
        _ => quote!(#mask >> #by),
    }
}

fn union(masks: impl IntoIterator<Item = TokenStream>) -> TokenStream {
    match &masks.into_iter().collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        several => {
            let masks = several.iter().cloned().map(enclosed);
            quote!(#(#masks)|*)
        }
    }
}

/// In parentheses, unless it is a single token.
fn enclosed(expression: TokenStream) -> TokenStream {
    if expression.clone().into_iter().count() > 1 { quote!((#expression)) } else { expression }
}
