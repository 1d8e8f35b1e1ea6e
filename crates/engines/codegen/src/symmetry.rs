//! Generates the use of symmetry for code that stands alone, and so cannot call the runtime for all
//! of it: the mirror, and the slides of a torus.

use bezzel_rules::{Start, starts};
use proc_macro2::TokenStream;
use quote::quote;

use crate::Spec;
use crate::tokens::{binary, doc, number, numbered};

const MIRROR: &str = "
If the board is its own mirror image, its solutions come in pairs. So only those
that start in the left half are searched, and each counts twice.";

const SLIDE: &str = "
On an empty torus, a solution stays one as it slides sideways. So the first
queen tries only one column, and each solution counts for all of them.";

/// Whether the count of `spec` may use a mirror, and whether it may slide the board.
fn symmetries(spec: &Spec) -> (bool, bool) {
    let has_room = spec.fills_rows() && spec.rows > 1;
    (has_room && spec.moves.has_mirror(), has_room && spec.moves.wraps)
}

/// What [`count`] does, for the end of a doc comment.
pub(crate) fn guide(spec: &Spec) -> TokenStream {
    let (mirrors, slides) = symmetries(spec);
    let (slide, mirror) = (slides.then(|| doc(SLIDE)), mirrors.then(|| doc(MIRROR)));
    quote!(#slide #mirror)
}

/// Statements whose final expression is the number of solutions on the squares of the array `open`.
/// They call a function `search`, which counts those of such an array, and they suit a `const fn`.
pub(crate) fn count(spec: &Spec) -> TokenStream {
    let ((mirrors, slides), rows) = (symmetries(spec), number(spec.rows));
    let if_all_rows = |condition: TokenStream, slides: bool| {
        let sum = sum(spec, &starts(spec.columns, mirrors, slides), &quote!(return));
        quote! {
            let mut row = 0;
            while row < #rows && #condition {
                row += 1;
            }
            if row == #rows {
                #sum;
            }
        }
    };
    let (all_columns, spare_bits) = (spec.all_columns(), number(32 - spec.columns));
    let slide = slides.then(|| if_all_rows(quote!(open[row] == #all_columns), true));
    let shift = (spec.columns < 32).then(|| quote!(>> #spare_bits));
    let mirror =
        mirrors.then(|| if_all_rows(quote!(open[row].reverse_bits() #shift == open[row]), false));
    quote!(#slide #mirror search(open))
}

/// The same if `open` is known to be the empty board.
pub(crate) fn count_empty(spec: &Spec) -> TokenStream {
    match symmetries(spec) {
        (false, false) => quote!(search(open)),
        (mirrors, slides) => sum(spec, &starts(spec.columns, mirrors, slides), &quote!()),
    }
}

/// Statements that end with the sum over `starts`, after the word `before`.
fn sum(spec: &Spec, starts: &[Start], before: &TokenStream) -> TokenStream {
    let (mut parts, mut terms) = (Vec::new(), Vec::new());
    for (index, start) in (0..).zip(starts) {
        let (part, copies) = (numbered("part", index), number(start.copies));
        let narrowed = (0..).zip(start.rows).filter(|&(_, columns)| columns >> spec.columns == 0);
        let (rows, columns): (Vec<_>, Vec<_>) =
            narrowed.map(|(row, columns)| (number(row), binary(columns as u32))).unzip();
        parts.push(quote!(let mut #part = open; #(#part[#rows] &= #columns;)*));
        terms.push(quote!(#copies * search(#part)));
    }
    quote!(#(#parts)* #before #(#terms)+*)
}
