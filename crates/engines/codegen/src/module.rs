//! Assembles the module that a call of the macro expands to: the public functions, and the searches
//! that the other files generate.

use std::ops::RangeInclusive;

use bezzel_rules::Moves;
use proc_macro2::TokenStream;
use quote::quote;

use crate::parse::Boards;
use crate::spec::pieces;
use crate::tokens::{doc, number, numbered};
use crate::{Request, Size, Spec, batched, collected, loops, standalone};

/// Why a board with empty rows has no generated counter, for the doc comment of its `count`.
const WITH_EMPTY_ROWS: &str = "
For a queen's moves, it adds up a SIMD search for each choice of the rows that
hold one. How far a diagonal moves depends on the choice, so it is not generated.";

/// The same for symmetry.
const BY_SYMMETRY: &str = "
The turns and reflections that keep the board also keep its solutions. So it
searches a few boards with some queens placed, and each counts for its images.";

impl Request {
    /// The generated module.
    pub fn expand(&self) -> TokenStream {
        let Self { attributes, visibility, name, .. } = self;
        let (summary, items) = match &self.boards {
            Boards::One(spec) => (summary(spec), self.solver(spec)),
            Boards::Range(range, moves) => {
                let (first, last) = (range.start().get(), range.end().get());
                let summary = format!("Solvers for {first} to {last} {}.", pieces(moves));
                (doc(&summary), self.solvers(range, *moves))
            }
        };
        let documented = attributes.iter().any(|attribute| attribute.path().is_ident("doc"));
        let summary = (!documented).then_some(summary);
        quote! {
            #summary
            #(#attributes)*
            #[allow(dead_code, unreachable_pub, unused_labels, unused_variables)]
            #visibility mod #name {
                #items
            }
        }
    }

    /// The contents of the module for one board.
    fn solver(&self, spec: &Spec) -> TokenStream {
        if self.standalone {
            return standalone::items(spec);
        }
        let (bezzel, has_simd) = (&self.bezzel, self.simd.includes(spec));
        let [rows, columns, queens] = [spec.rows, spec.columns, spec.queens].map(number);
        let (batched, counter) = match has_simd && spec.fills_rows() {
            true => (Some(batched::module(spec, bezzel)), quote!(Some(batched::count))),
            false => (None, quote!(None)),
        };
        let board = match spec.fills_square() {
            true => quote!(FixedBoard<#rows>),
            false => quote!(FixedBoard<#rows, #columns, #queens>),
        };
        let required = (!spec.fills_rows()).then(|| quote!(let required = required_rows(board);));
        let start = quote!(let open = open_squares(board); #required);
        let visit = loops::visit_function(spec, &quote!(board: &#board), &start);
        let count = count(spec, &board, &start, batched.is_some());
        let imports = quote! {
            use ::core::ops::ControlFlow;
            use #bezzel::{FixedBoard, __private::*};
        };
        if !spec.fills_square() {
            let shape = spec.shape_constants();
            return quote! {
                #imports

                #shape
                #count
                #visit

                /// Only n queens on n x n have a faster way to list.
                #[allow(unused_imports)]
                pub use self::visit as list;

                #batched
            };
        }
        let (collected, collector) = match has_simd && spec.rows > 1 {
            true => (Some(collected::module(spec, bezzel)), quote!(Some(collected::collect))),
            false => (None, quote!(None)),
        };
        let moves = spec.moves();
        quote! {
            #imports

            /// The side of the board.
            pub const SIZE: usize = #rows;

            #count
            #visit

            /// As [`visit`], but much faster for many solutions: it cuts the search into pieces,
            /// finds the solutions of each with vector instructions, and sorts them.
            pub fn list<B>(
                board: &FixedBoard<#rows>,
                visitor: impl FnMut(&[u32; #rows]) -> ControlFlow<B>,
            ) -> ControlFlow<B> {
                SOLVER.list_fixed(board, visitor)
            }

            #batched
            #collected

            /// This solver with its size erased, for dispatch at run time.
            pub(super) const SOLVER: Solver = Solver {
                size: #rows,
                moves: #moves,
                visit: |open, visitor| visit(&from_masks(open), |found| visitor(found)),
                count_in_batches: #counter,
                collect_in_batches: #collector,
            };
        }
    }

    /// The contents of the module for a range of sizes: a submodule for each size, and functions
    /// that pick among them at run time.
    fn solvers(&self, range: &RangeInclusive<Size>, moves: Moves) -> TokenStream {
        let bezzel = &self.bezzel;
        let sizes: Vec<Size> =
            (range.start().get()..=range.end().get()).filter_map(Size::new).collect();
        let names: Vec<_> = sizes.iter().map(|size| numbered("size", size.get())).collect();
        let specs = sizes.iter().map(|&size| Spec::square(size, moves));
        let (summaries, solvers): (Vec<_>, Vec<_>) =
            specs.map(|spec| (summary(&spec), self.solver(&spec))).unzip();
        let modules = quote!(#(#summaries pub mod #names { #solvers })*);
        if self.standalone {
            return modules;
        }
        quote! {
            use ::core::ops::ControlFlow;
            use ::core::result::Result;
            use #bezzel::{Board, Error, Placement};

            /// Counts the solutions of `board` on this thread, or fails if no solver here fits it.
            pub fn count(board: &Board) -> Result<u128, Error> {
                SOLVERS.count(board)
            }

            /// Calls `visitor` for every solution in lexicographic order, until it breaks.
            /// Fails if no solver here fits `board`.
            pub fn visit<B>(
                board: &Board,
                visitor: impl FnMut(&Placement) -> ControlFlow<B>,
            ) -> Result<ControlFlow<B>, Error> {
                SOLVERS.visit(board, visitor)
            }

            /// Every solver here, for dispatch at run time.
            pub(super) static SOLVERS: #bezzel::__private::Solvers =
                #bezzel::__private::Solvers(&[#(#names::SOLVER),*]);

            #modules
        }
    }
}

fn summary(spec: &Spec) -> TokenStream {
    doc(&format!("A solver for {}.", spec.title()))
}

/// The function `count`, for a `board` of this type, from which `start` gets the masks.
fn count(spec: &Spec, board: &TokenStream, start: &TokenStream, has_batches: bool) -> TokenStream {
    let moves = spec.moves();
    let summary = doc("Counts the solutions of `board` on this thread.");
    if !spec.fills_rows() {
        let method = doc(WITH_EMPTY_ROWS);
        return quote! {
            #summary
            #method
            pub fn count(board: &#board) -> u128 {
                #start
                count_shape(&open.map(u64::from), required, COLUMNS, QUEENS, #moves)
            }
        };
    }
    let (guide, columns) = (doc(BY_SYMMETRY), number(spec.columns));
    let plain = match spec.fills_square() {
        true => quote!(SOLVER.count_visits(open)),
        false => quote!(count_shape(open, !0, COLUMNS, QUEENS, #moves)),
    };
    let (method, search) = match has_batches {
        true => (
            doc("Counts with no symmetry, in batches unless the processor has no vectors."),
            quote!(batched::count(best_isa(), open).unwrap_or_else(|| #plain)),
        ),
        false => (doc("Counts with no symmetry."), plain),
    };
    quote! {
        #summary
        #guide
        pub fn count(board: &#board) -> u128 {
            count_by_symmetry(open_squares(board), #columns, #moves, search)
        }

        #method
        fn search(open: &[u64]) -> u128 {
            #search
        }
    }
}
