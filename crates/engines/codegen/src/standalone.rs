//! Generates the contents of the module for `standalone = true`, which uses nothing but `core`.

use proc_macro2::TokenStream;
use quote::quote;

use crate::tokens::number;
use crate::{Spec, loops, symmetry};

pub(crate) fn items(spec: &Spec) -> TokenStream {
    let (rows, shape) = (number(spec.rows), spec.shape_constants());
    let (all_columns, guide) = (spec.all_columns(), symmetry::guide(spec));
    let required = (!spec.fills_rows()).then(|| quote!(let required = 0;));
    let (count, search) = (symmetry::count(spec), loops::count(spec));
    let start = quote!(let open = on_board(*open); #required);
    let visit = loops::visit_function(spec, &quote!(open: &[u32; #rows]), &start);
    quote! {
        use ::core::ops::ControlFlow;

        #shape

        /// The empty board. Bit `c` of row `r` is set if a queen may stand in that row and column.
        pub const OPEN: [u32; #rows] = [#all_columns; #rows];

        /// Counts the solutions on the `open` squares.
        #guide
        pub const fn count(open: &[u32; #rows]) -> u128 {
            let open = on_board(*open);
            #count
        }

        #visit

        /// Counts with no symmetry, by the loops of [`visit`].
        const fn search(open: [u32; #rows]) -> u128 {
            let mut solutions = 0u64;
            #required
            #search
            solutions as u128
        }

        /// Clears the bits past the last column.
        const fn on_board(mut open: [u32; #rows]) -> [u32; #rows] {
            let mut row = 0;
            while row < #rows {
                open[row] &= OPEN[row];
                row += 1;
            }
            open
        }
    }
}
