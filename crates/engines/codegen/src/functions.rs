//! Generates the functions `visit` and `count`, to paste into a program that may not depend on any
//! crate, as on an online judge.
//!
//! They are safe Rust that compiles in every edition. Unlike the macro's code, each accepts any
//! size up to a given capacity, under classic rules. `count` searches in batches as `batched.rs`
//! does, but in plain loops over arrays, which the compiler vectorises by itself.

use bezzel_rules::Moves;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::tokens::{doc, number, numbered};
use crate::{Size, Spec, loops};

/// Once at most this many rows remain, most boards are dead ends, and it pays to check that every
/// remaining row still has a free square.
const LAST_ROWS: u32 = 7;

/// The largest board size that a generated `visit` or `count` function accepts.
#[derive(Clone, Debug)]
pub struct Capacity(Spec);

impl Capacity {
    /// The greatest capacity. `count` keeps a row in a `u16`. `visit` keeps it in a `u32`, but
    /// needs twice the board's width, for the dummy rows with which it pads a smaller board.
    pub const MAX: u32 = 16;

    /// `None` unless `size` is from 1 to [`MAX`](Self::MAX).
    pub fn new(size: u32) -> Option<Self> {
        let size = Size::new(size).filter(|_| size <= Self::MAX)?;
        Some(Self(Spec::square(size, Moves::QUEEN)))
    }
}

pub(crate) fn visit(Capacity(spec): &Capacity) -> TokenStream {
    let size = number(spec.rows);
    let search = loops::visit(
        spec,
        &quote!(if !visitor(&solution[..rows.len()]) {
            return;
        }),
    );
    let summary = doc(&format!(
        "Calls `visitor` with the column of each row's queen, for every solution in\n\
         lexicographic order, until it returns `false`. `rows` has the open squares.\n\n{}\n\
         A board of under {size} rows gets spare ones. Row `r` has one square then, in column\n\
         `2r`, from where its queen attacks neither the board nor another spare row.",
        loops::guide(spec)
    ));
    quote! {
        #summary
        #[allow(unused_labels, unused_variables)]
        fn visit<F: FnMut(&[u32]) -> bool>(rows: &[u32], mut visitor: F) {
            assert!(rows.len() <= #size, "the board is too large");
            let mut open = [0u32; #size];
            for (row, squares) in open.iter_mut().enumerate() {
                *squares = match rows.get(row) {
                    Some(given) => given & !(!0 << rows.len()),
                    None => 1 << (2 * row),
                };
            }
            #search
        }
    }
}

pub(crate) fn count(Capacity(spec): &Capacity) -> TokenStream {
    let size = number(spec.rows);
    let batch = batch();
    let near_the_end = 1..=LAST_ROWS;
    let (rows_left, names): (Vec<_>, Vec<_>) =
        near_the_end.clone().map(|rows| (number(rows), numbered("step_with", rows))).unzip();
    let steps = near_the_end.zip(&names).map(|(rows, name)| step(spec, name, rows, true));
    let early_step = step(spec, &format_ident!("early_step"), 2, false);
    quote! {
        use self::batches::count;

        /// Counts with no branch that depends on a board, so the compiler can use vectors.
        ///
        /// Partial boards wait in a batch for each row. A step puts a queen on the lowest
        /// untried square of each, and hands those that may still be completed to the next row.
        mod batches {
            /// Counts the solutions on the open squares: bit `c` of `rows[r]` is row `r`, column `c`.
            pub fn count(rows: &[u32]) -> u64 {
                assert!(rows.len() <= #size, "the board is too large");
                if rows.is_empty() {
                    return 1;
                }
                let off_board = (!0u32 << rows.len()) as u16;
                let open: Vec<u16> = rows.iter().map(|&row| row as u16 & !off_board).collect();
                let empty = Batch { masks: [[0; 2 * PASS]; 4], len: 0 };
                let mut batches = vec![empty; open.len()];
                batches[0].masks[COLUMNS][0] = off_board;
                batches[0].masks[UNTRIED][0] = open[0];
                batches[0].len = usize::from(open[0] != 0);
                search(&mut batches, &open[1..], true)
            }

            /// Steps each batch while it holds a whole pass, or until it is empty if `drain`.
            /// `below` has the open squares of the rows after the first. Returns the solutions found.
            fn search(batches: &mut [Batch], below: &[u16], drain: bool) -> u64 {
                let (boards, deeper) = batches.split_first_mut().expect("a batch for each row");
                if below.is_empty() {
                    return ::std::mem::take(&mut boards.len) as u64;
                }
                let step = match below.len() {
                    #(#rows_left => #names,)*
                    _ => early_step,
                };
                let mut solutions = 0;
                while boards.len >= PASS || (drain && boards.len > 0) {
                    step(boards, &mut deeper[0], below);
                    solutions += search(deeper, &below[1..], false);
                }
                if drain {
                    solutions += search(deeper, &below[1..], true);
                }
                solutions
            }

            #batch
            #early_step
            #(#steps)*
        }
    }
}

fn batch() -> TokenStream {
    quote! {
        /// How many boards a step takes. A `u8` can number them.
        const PASS: usize = 256;

        /// The first of a board's four masks: the columns that are taken or off the board.
        /// The next two are the squares of its row that the diagonals attack.
        const COLUMNS: usize = 0;

        /// The last mask: the free squares of its row that are left to try.
        const UNTRIED: usize = 3;

        /// Partial boards, as an array for each mask. It gains some only while under a pass.
        #[derive(Clone)]
        struct Batch {
            masks: [[u16; 2 * PASS]; 4],
            len: usize,
        }

        impl Batch {
            /// Places a queen on each of the last `PASS` boards. `child` gets the masks with the
            /// queen in place of the untried squares, and returns those of the next row.
            ///
            /// Each `min` and `%` changes nothing, but lets the compiler drop a bounds check.
            #[inline(always)]
            fn branch<F: Fn([u16; 4]) -> [u16; 4]>(&mut self, children: &mut Batch, child: F) {
                let start = self.len.saturating_sub(PASS).min(PASS);
                let taken = (self.len - start).min(PASS);
                let masks = &mut self.masks;
                let mut born = [[0; PASS]; 4];
                for (index, at) in (start..start + taken).enumerate() {
                    let queen = masks[UNTRIED][at] & masks[UNTRIED][at].wrapping_neg();
                    masks[UNTRIED][at] ^= queen;
                    let next = child([masks[0][at], masks[1][at], masks[2][at], queen]);
                    for mask in 0..4 {
                        born[mask][index] = next[mask];
                    }
                }

                let (mut stay, mut staying) = ([0u8; PASS], 0);
                let (mut go, mut going) = ([0u8; PASS], 0);
                for index in 0..taken {
                    stay[staying % PASS] = index as u8;
                    staying += usize::from(masks[UNTRIED][start + index] != 0);
                    go[going % PASS] = index as u8;
                    going += usize::from(born[UNTRIED][index] != 0);
                }
                for (to, &from) in stay[..staying].iter().enumerate() {
                    for mask in masks.iter_mut() {
                        mask[start + to] = mask[start + usize::from(from)];
                    }
                }
                let end = children.len.min(PASS);
                for (to, &from) in go[..going].iter().enumerate() {
                    for (mask, born) in children.masks.iter_mut().zip(&born) {
                        mask[end + to] = born[usize::from(from)];
                    }
                }
                self.len = start + staying;
                children.len = end + going;
            }
        }
    }
}

/// Generates the function `name`, which places a queen on each board of a batch and keeps the
/// children whose next `rows` rows all have a free square. If those `are_last` on the board, it
/// also checks that every empty column has one.
fn step(spec: &Spec, name: &Ident, rows: u32, are_last: bool) -> TokenStream {
    let (queen, carried) = (format_ident!("queen"), spec.plan.carried());
    let descend = spec.plan.descend(&queen);
    let free: Vec<_> = (0..rows).map(|distance| numbered("free", distance)).collect();
    let indices: Vec<_> = (0..rows).map(number).collect();
    let attacked = (0..rows).map(|distance| spec.plan.attacked(distance));
    let mut dead_ends: Vec<_> = free[1..].iter().map(|free| quote!(#free == 0)).collect();
    let summary = if are_last {
        dead_ends.push(quote!((columns #(| #free)*) != !0));
        format!("Each row to go, {rows} in all, and each empty column needs a free square.")
    } else {
        format!("Near the top, a board goes on if the next {rows} rows each have a free square.")
    };
    let dead = match &dead_ends[..] {
        [only] => only.clone(),
        several => quote!(#((#several))|*),
    };
    let summary = doc(&summary);
    quote! {
        #summary
        fn #name(boards: &mut Batch, children: &mut Batch, below: &[u16]) {
            let open = [#(below[#indices]),*];
            let child = |[#(#carried,)* #queen]: [u16; 4]| {
                #descend
                #(let #free = open[#indices] & !(#attacked);)*
                let dead = #dead;
                [#(#carried,)* if dead { 0 } else { free_0 }]
            };
            boards.branch(children, child);
        }
    }
}
