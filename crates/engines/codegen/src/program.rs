//! Generates the program that `bezzel emit --standalone` prints. It depends on no crate and is
//! valid in the 2015 edition of Rust, so that an online judge can build it.

use proc_macro2::TokenStream;
use quote::quote;

use crate::tokens::{doc, number};
use crate::{Spec, loops, symmetry};

pub(crate) fn program(spec: &Spec) -> TokenStream {
    let (size, all_columns) = (number(spec.rows), spec.all_columns());
    let (solution, guide, total) =
        (spec.solution(), symmetry::guide(spec), symmetry::count_empty(spec));
    let (required, number, main_doc) = match spec.fills_rows() {
        true => (None, quote!((column + 1)), None),
        false => (
            Some(quote!(let required = 0u32;)),
            quote!(column.map_or(0, |column| column + 1)),
            Some(doc("An empty row is printed as 0.")),
        ),
    };
    let search = loops::visit(
        spec,
        &quote!(if !visitor(&solution) {
            return;
        }),
    );
    let summary =
        format!(" Prints the first three solutions for {}, then how many there are.", spec.title());
    let visit_doc = doc(&format!(
        "Calls `visitor` with the column of each row's queen, for every solution on the\n\
         `open` squares in lexicographic order, until it returns `false`.\n\n{}",
        loops::guide(spec)
    ));
    quote! {
        #![doc = #summary]
        #![allow(unknown_lints, unused_labels, unused_variables)]

        #visit_doc
        fn visit<F: FnMut(&#solution) -> bool>(open: [u32; #size], mut visitor: F) {
            #required
            #search
        }

        /// Counts the solutions of the empty board.
        #guide
        fn count() -> u64 {
            let open = [#all_columns; #size];
            #total
        }

        /// Counts those on the `open` squares, with no symmetry.
        fn search(open: [u32; #size]) -> u64 {
            let mut solutions = 0;
            visit(open, |_| {
                solutions += 1;
                true
            });
            solutions
        }

        #main_doc
        fn main() {
            let mut printed = 0;
            visit([#all_columns; #size], |solution| {
                let numbers: Vec<_> = solution.iter().map(|column| #number.to_string()).collect();
                println!("{}", numbers.join(" "));
                printed += 1;
                printed < 3
            });
            println!("{}", count());
        }
    }
}
