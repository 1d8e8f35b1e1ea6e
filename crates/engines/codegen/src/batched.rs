//! Generates the SIMD counter, which searches many partial boards at once.
//!
//! Each row has a *batch*: a list of partial boards whose next queen goes in that row. This file
//! writes the functions, called *stages* here, that place that queen and drop the children that are
//! dead ends. `bezzel-simd` owns the batches and decides which stage runs next. There are three
//! kinds of stage:
//!
//! - the upper rows share one function, which does little forward checking;
//! - each lower row has its own, which checks all remaining rows and columns;
//! - the last stage counts the ways to fill the final rows directly.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Path;

use crate::Spec;
use crate::tokens::{doc, number, numbered};

/// How many rows at the bottom have no batch. The last stage searches them in straight-line code.
const FUSED_ROWS: u32 = 2;

/// Full forward checking starts once at most this many rows lie below the next one. That near the
/// bottom, most boards are dead ends, so it pays to check that every row still has a free square.
/// Higher up, only blocked squares cause dead ends, and just one row beyond the next is checked.
pub(crate) const MOST_ROWS_AHEAD: u32 = 6;

/// With spare columns, dead ends are rarer, and it pays to check only this many rows.
const RECTANGLE_ROWS_CHECKED: u32 = 3;

/// The integer type that holds one row's mask in a vector, and its width in bits.
pub(crate) fn word(spec: &Spec) -> (TokenStream, u32) {
    if spec.columns <= 16 { (quote!(u16), 16) } else { (quote!(u32), 32) }
}

/// The module `batched`, whose `count` takes an instruction set and each row's open squares. Every
/// row must get a queen.
pub(crate) fn module(spec: &Spec, bezzel: &Path) -> TokenStream {
    let (word, bits) = word(spec);
    let size = number(spec.rows);
    let zeros = spec.plan.carried().into_iter().map(|_| number(0));
    let fields = number(spec.plan.carried().len() as u32 + 1);
    let last = spec.rows.saturating_sub(FUSED_ROWS + 1);
    let upper = spec.rows.saturating_sub(MOST_ROWS_AHEAD + 2);
    let (depth, levels) = (number(last + 1), (upper..last).map(number));
    let (upper_arm, upper_stage) = (upper > 0)
        .then(|| {
            let end = number(upper);
            (quote!(0..#end => upper_row(simd, self, from, to, row),), upper_stage(spec))
        })
        .unzip();
    let names = (upper..last).map(|row| numbered("row", row));
    let last_name = numbered("rows_from", last);
    let stages = (upper..last).map(|row| lower_stage(spec, row));
    let last_stage = last_stage(spec, last);
    let to = if last == 0 { quote!(_) } else { quote!(to) };
    let module_doc = doc(&format!(
        "Counts many boards at once, one in each {bits}-bit lane of a vector.\n\n\
         Partial boards wait in a batch for each row. A step puts a queen on the\n\
         lowest untried square of every board, and hands those that may still be\n\
         completed to the next row. No branch depends on a board."
    ));
    quote! {
        #module_doc
        mod batched {
            use #bezzel::__private::{Isa, Levels, Simd, Vector, count_leaves};

            /// Partial boards: the masks of each, and the untried squares of its next row.
            type Batch = #bezzel::__private::Batch<#word, #fields>;

            /// The squares of each row that are not blocked.
            struct Open([#word; #size]);

            /// The number of solutions, or `None` if there are no vector instructions.
            pub(super) fn count(isa: Isa, open: &[u64]) -> ::core::option::Option<u128> {
                let open = ::core::array::from_fn(|row| open[row] as #word);
                count_leaves(isa, Open(open), [#(#zeros,)* open[0]])
            }

            impl Levels<#word, #fields> for Open {
                /// How many rows have a batch.
                fn depth(&self) -> usize {
                    #depth
                }

                /// Advances the batch `from` of `row`, and returns how many solutions that found.
                fn step<S: Simd>(
                    &self,
                    simd: S,
                    row: usize,
                    from: &mut Batch,
                    #to: &mut Batch,
                ) -> u32 {
                    match row {
                        #upper_arm
                        #(#levels => #names(simd, self, from, to),)*
                        _ => #last_name(simd, self, from),
                    }
                }
            }

            #upper_stage
            #(#stages)*
            #last_stage
        }
    }
}

/// The statement `let free_r = …`, which computes the free squares of `row`. That row is `distance`
/// rows below the next one to be filled.
fn free_squares(spec: &Spec, row: u32, distance: u32) -> TokenStream {
    let (free, index, attacked) =
        (numbered("free", row), number(row), spec.plan.attacked(distance));
    quote!(let #free = Vector::splat(simd, open.0[#index]) & !(#attacked);)
}

pub(crate) fn all_columns(spec: &Spec) -> TokenStream {
    let all_columns = spec.all_columns();
    quote!(let all_columns = Vector::splat(simd, #all_columns);)
}

/// The stage for all upper rows, which takes the row as an argument.
fn upper_stage(spec: &Spec) -> TokenStream {
    let carried = spec.plan.carried();
    let (descend, next, after) =
        (spec.plan.descend(&format_ident!("queen")), spec.plan.attacked(0), spec.plan.attacked(1));
    let all_columns = spec.plan.rotates().then(|| all_columns(spec));
    quote! {
        /// Places a queen in `row`. A board goes on if the next two rows each have a free square.
        fn upper_row(simd: impl Simd, open: &Open, from: &mut Batch, to: &mut Batch, row: usize) -> u32 {
            let (open_next, open_after) = (open.0[row + 1], open.0[row + 2]);
            from.branch(simd, to, #[inline(always)] move |[#(#carried,)* queen]| {
                #all_columns
                #descend
                let free_next = Vector::splat(simd, open_next) & !(#next);
                let free_after = Vector::splat(simd, open_after) & !(#after);
                [#(#carried,)* free_next & !free_after.is_zero()]
            })
        }
    }
}

/// The stage for one `row` near the bottom, with more forward checking.
fn lower_stage(spec: &Spec, row: u32) -> TokenStream {
    let (name, queen, next) = (numbered("row", row), numbered("queen", row), row + 1);
    let (carried, descend) = (spec.plan.carried(), spec.plan.descend(&queen));
    let end = if spec.fills_square() { spec.rows } else { next + RECTANGLE_ROWS_CHECKED };
    let free_squares = (next..end).map(|below| free_squares(spec, below, below - next));
    let free: Vec<_> = (next..end).map(|below| numbered("free", below)).collect();
    let (untried, further) = (&free[0], &free[1..]);
    let (all_columns, dead, of_columns) = match spec.fills_square() {
        true => (
            Some(all_columns(spec)),
            quote! {
                let out_of_reach = all_columns ^ (columns #(| #free)*);
                let dead = #(#further.is_zero() |)* !out_of_reach.is_zero();
            },
            ",\nand every empty column has one too",
        ),
        false => (None, quote!(let dead = #(#further.is_zero())|*;), ""),
    };
    let summary = doc(&format!(
        "Places a queen in row {row}. A board goes on if rows {next} to {} each have a free \
         square{of_columns}.",
        end - 1
    ));
    quote! {
        #summary
        fn #name(simd: impl Simd, open: &Open, from: &mut Batch, to: &mut Batch) -> u32 {
            from.branch(simd, to, #[inline(always)] |[#(#carried,)* #queen]| {
                #all_columns
                #descend
                #(#free_squares)*
                #dead
                [#(#carried,)* #untried & !dead]
            })
        }
    }
}

/// The stage for the last `row` that has a batch. It returns a count and makes no children.
fn last_stage(spec: &Spec, row: u32) -> TokenStream {
    let (name, queen) = (numbered("rows_from", row), numbered("queen", row));
    let carried = spec.plan.carried();
    let all_columns = spec.plan.rotates().then(|| all_columns(spec));
    let (solutions, method) = match spec.fills_square() {
        true => (
            solutions_below(spec, row),
            "With `k` rows to go a row has `k` free squares at most, so `k` rounds try them all.",
        ),
        false => (
            solutions_by_formula(spec, row),
            "Two rows give all pairs of their free squares, less those that attack each other.",
        ),
    };
    let summary = doc(&format!(
        "Places a queen in row {row} and counts the ways to finish, with no further batch.\n\
         {method}"
    ));
    quote! {
        #summary
        fn #name(simd: impl Simd, open: &Open, from: &mut Batch) -> u32 {
            from.finish(simd, #[inline(always)] |[#(#carried,)* #queen]| {
                #all_columns
                #solutions
            })
        }
    }
}

/// Statements whose final expression is, for each lane, the number of ways to fill the rows below
/// the queen of `row`.
fn solutions_below(spec: &Spec, row: u32) -> TokenStream {
    let (queen, next) = (numbered("queen", row), row + 1);
    let rows_to_go = spec.rows - next;
    if rows_to_go == 0 {
        return quote!(#queen.one_if_any());
    }
    let (descend, free_squares) = (spec.plan.descend(&queen), free_squares(spec, next, 0));
    let free = numbered("free", next);
    if rows_to_go == 1 {
        return quote!(#descend #free_squares #free.one_if_any());
    }
    let (untried, next_queen) = (numbered("untried", next), numbered("queen", next));
    let (rounds, below) = (number(rows_to_go), solutions_below(spec, next));
    quote! {
        #descend
        #free_squares
        let mut #untried = #free;
        let mut solutions = Vector::splat(simd, 0);
        for _ in 0..#rounds {
            let #next_queen = #untried.lowest_bit();
            #untried = #untried ^ #next_queen;
            let found = { #below };
            solutions = solutions + (found & !#next_queen.is_zero());
        }
        solutions
    }
}

/// The same for a board with spare columns, where a row may have too many free squares to try.
fn solutions_by_formula(spec: &Spec, row: u32) -> TokenStream {
    let (queen, next) = (numbered("queen", row), row + 1);
    let descend = spec.plan.descend(&queen);
    let free_squares = (next..spec.rows).map(|below| free_squares(spec, below, below - next));
    let (upper, lower) = (numbered("free", next), numbered("free", next + 1));
    let attacks = spec.plan.attacks_below(&upper);
    match spec.rows - next {
        0 => quote!(#queen.one_if_any()),
        1 => quote!(#descend #(#free_squares)* #upper.count_ones()),
        _ => quote! {
            #descend
            #(#free_squares)*
            let attacking = #((#attacks & #lower).count_ones())+*;
            #upper.count_ones().short_product(#lower.count_ones()) - attacking
        },
    }
}
