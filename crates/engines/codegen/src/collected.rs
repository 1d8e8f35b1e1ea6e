//! Generates the SIMD lister. It searches in batches as `batched.rs` does, but each partial board
//! also records which row each queen is in.
//!
//! The record is a few masks, called *planes*: a queen's column is set in plane `b` if bit `b` of
//! its row number, counted from 1, is set. `Leaves` in `bezzel-fixed` decodes and sorts them.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Path;

use crate::Spec;
use crate::batched::{MOST_ROWS_AHEAD, all_columns, word};
use crate::tokens::{number, numbered};

/// The module `collected`, whose `collect` takes the open squares of each row. The size must be at
/// least 2.
pub(crate) fn module(spec: &Spec, bezzel: &Path) -> TokenStream {
    let ((word, _), size, depth) = (word(spec), number(spec.rows), number(spec.rows - 1));
    let bits = 0..=(spec.rows - 1).ilog2();
    let planes: Vec<_> = bits.clone().map(|bit| numbered("plane", bit)).collect();
    let (bits, plane_count) = (bits.map(number), number(planes.len() as u32));
    // The OR of the planes is the mask `columns`, so a board need not store that.
    let moving: Vec<_> = spec.plan.carried().into_iter().filter(|name| name != "columns").collect();
    let zeros = vec![number(0); planes.len() + moving.len()];
    let (fields, most_ahead) = (number(zeros.len() as u32 + 1), number(MOST_ROWS_AHEAD));
    let (descend, attacked) = (spec.plan.descend(&format_ident!("queen")), spec.plan.attacked(0));
    let all_columns = all_columns(spec);
    let (passing, passed): (Vec<_>, Vec<_>) =
        spec.plan.pass_row(&quote!(Vector::splat(simd, 0))).into_iter().unzip();
    let (start, pass_row) = (!passing.is_empty())
        .then(|| {
            (
                quote!(let [#(mut #passing),*] = [#(#passing),*];),
                quote!([#(#passing),*] = [#(#passed),*];),
            )
        })
        .unzip();
    quote! {
        /// Finds the solutions of many boards at once, in no order.
        ///
        /// A board remembers its queens in a few masks, the planes. Plane `b` has the column of
        /// each queen whose row, counted from 1, has bit `b`. The last row takes the column that
        /// no plane has.
        mod collected {
            use ::core::{ops::ControlFlow, option::Option};
            use #bezzel::__private::{Isa, Leaves, Levels, Simd, Vector, collect_leaves};

            /// Partial boards: the planes and masks of each, and its next row's untried squares.
            type Batch = #bezzel::__private::Batch<#word, #fields>;

            /// The squares of each row that are not blocked.
            struct Open([#word; #size]);

            /// Gives `leaves` the planes of every solution until it breaks, or returns `None` if
            /// there are no vector instructions.
            pub(super) fn collect(isa: Isa, open: &[u64], leaves: &mut Leaves) -> Option<ControlFlow<()>> {
                let open = ::core::array::from_fn(|row| open[row] as #word);
                let root = [#(#zeros,)* open[0]];
                collect_leaves(isa, Open(open), root, &mut |found| leaves.add(&found[..#plane_count]))
            }

            impl Levels<#word, #fields> for Open {
                /// How many rows have a batch.
                fn depth(&self) -> usize {
                    #depth
                }

                /// Places a queen in `row`. A board goes on if the next two rows each have a free
                /// square, and near the bottom only if every row and every empty column has one.
                fn step<S: Simd>(&self, simd: S, row: usize, from: &mut Batch, to: &mut Batch) -> u32 {
                    let (next, ahead) = (self.0[row + 1], &self.0[row + 2..]);
                    let (ahead, unseen) =
                        if ahead.len() > #most_ahead { (&ahead[..1], #word::MAX) } else { (ahead, 0) };
                    let marks: [#word; #plane_count] =
                        ::core::array::from_fn(|bit| if (row + 1) >> bit & 1 == 1 { #word::MAX } else { 0 });
                    from.branch(simd, to, #[inline(always)] move |[#(#planes,)* #(#moving,)* queen]| {
                        #all_columns
                        let columns = #(#planes)|*;
                        #(let #planes = #planes | (queen & Vector::splat(simd, marks[#bits]));)*
                        #descend
                        let untried = Vector::splat(simd, next) & !(#attacked);
                        let mut reached = columns | untried | Vector::splat(simd, unseen);
                        let mut dead = Vector::splat(simd, 0);
                        {
                            #start
                            for &open in ahead {
                                #pass_row
                                let free = Vector::splat(simd, open) & !(#attacked);
                                (reached, dead) = (reached | free, dead | free.is_zero());
                            }
                        }
                        let dead = dead | !(all_columns & !reached).is_zero();
                        [#(#planes,)* #(#moving,)* untried & !dead]
                    })
                }
            }
        }
    }
}
