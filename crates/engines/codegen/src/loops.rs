//! Generates backtracking as nested loops, one for each row. They reach every solution in
//! lexicographic order.
//!
//! The loops need an array `open` in scope, with the open squares of each row. If rows may stay
//! empty, they also need a mask `required` of those that may not. They compile in every edition of
//! Rust.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::Lifetime;

use crate::Spec;
use crate::tokens::{doc, number, numbered};

/// How far forward checking looks beyond the next row. A queen is given up at once if it leaves one
/// of these rows with no free square.
const ROWS_AHEAD: usize = 2;

/// How to read the loops, for the doc comment of the function that holds them.
pub(crate) fn guide(spec: &Spec) -> String {
    let of_row = match spec.fills_rows() {
        true => "`untried_r` holds the free squares of row `r` that are left.",
        false => "`missing` queens are still to be placed. An empty row has the queen 0.",
    };
    format!(
        "There is one loop for each row. In every mask, bit `c` stands for column `c`.\n\
         {of_row}\nThese masks hold what the queens above a row attack in it:\n{}",
        spec.plan.legend()
    )
}

/// The public function `visit`, which takes a `board` and gets `open` from it in `start`.
pub(crate) fn visit_function(spec: &Spec, board: &TokenStream, start: &TokenStream) -> TokenStream {
    let (solution, search) = (spec.solution(), visit(spec, &quote!(visitor(&solution)?;)));
    let summary = doc(&format!(
        "Calls `visitor` with the column of each row's queen, for every solution in\n\
         lexicographic order, until it breaks.\n\n{}",
        guide(spec)
    ));
    quote! {
        #summary
        pub fn visit<B>(#board, mut visitor: impl FnMut(&#solution) -> ControlFlow<B>) -> ControlFlow<B> {
            #start
            #search
            ControlFlow::Continue(())
        }
    }
}

/// Statements that run the code `found` for each solution, with its columns in the array `solution`.
pub(crate) fn visit(spec: &Spec, found: &TokenStream) -> TokenStream {
    let queens = (0..spec.rows).map(|row| numbered("queen", row));
    if spec.fills_rows() {
        let innermost = quote!(let solution = [#(#queens.trailing_zeros()),*]; #found);
        return Loops { spec, is_const: false }.around(innermost);
    }
    let innermost = quote!(let solution = [#(column(#queens)),*]; #found);
    let loops = Loops { spec, is_const: false }.around(innermost);
    quote!(let column = |queen: u32| (queen != 0).then(|| queen.trailing_zeros()); #loops)
}

/// Statements for a `const fn`, which add 1 to `solutions` for each.
pub(crate) fn count(spec: &Spec) -> TokenStream {
    Loops { spec, is_const: true }.around(quote!(solutions += 1;))
}

struct Loops<'a> {
    spec: &'a Spec,
    is_const: bool,
}

impl Loops<'_> {
    fn around(&self, innermost: TokenStream) -> TokenStream {
        let spec = self.spec;
        let (carried, all_columns) = (spec.plan.carried(), spec.all_columns());
        let start = (spec.rows > 1).then(|| {
            let wrap = spec.plan.rotates().then(|| quote!(let all_columns = #all_columns;));
            let zeros = carried.iter().map(|_| quote!(0u32));
            quote!(#wrap let (#(#carried,)*) = (#(#zeros,)*);)
        });
        let loops = (0..spec.rows).rev().fold(innermost, |inner, row| self.of_row(row, &inner));
        if spec.fills_rows() {
            return quote!(#start let mut untried_0 = open[0]; #loops);
        }
        let (rows, missing) = (number(spec.rows), number(spec.queens));
        quote! {
            /// What `row` can hold. Bit 0 stands for no queen, and bit `c + 1` for column `c`.
            const fn choices(row: u32, free: u32, missing: u32, required: u32) -> u64 {
                let may_stay_empty = required & (1 << row) == 0 && row + missing < #rows;
                let squares = if missing == 0 { 0 } else { free as u64 };
                (squares << 1) | may_stay_empty as u64
            }
            #start
            let missing = #missing;
            let mut untried_0 = choices(0, open[0], missing, required);
            #loops
        }
    }

    /// The loop over the choices of `row`, with the loops of the rows below as `inner`.
    fn of_row(&self, row: u32, inner: &TokenStream) -> TokenStream {
        let (spec, label) = (self.spec, Lifetime::new(&format!("'row_{row}"), Span::call_site()));
        let (queen, untried) = (numbered("queen", row), numbered("untried", row));
        let next_row = (row + 1 < spec.rows).then(|| {
            let (next, next_untried) = (number(row + 1), numbered("untried", row + 1));
            let (descend, attacked) = (spec.plan.descend(&queen), spec.plan.attacked(0));
            let free = quote!(open[#next] & !(#attacked));
            if spec.fills_rows() {
                let look_ahead = self.look_ahead(row + 1, &label);
                return quote!(#descend let mut #next_untried = #free; #look_ahead);
            }
            // A row with no free square is no dead end here, so there is no forward check.
            quote! {
                let missing = missing - (#queen != 0) as u32;
                #descend
                let mut #next_untried = choices(#next, #free, missing, required);
            }
        });
        let lowest = quote!(#untried & #untried.wrapping_neg());
        let take = match spec.fills_rows() {
            true => quote!(let #queen = #lowest; #untried ^= #queen;),
            false => {
                quote!(let choice = #lowest; #untried ^= choice; let #queen = (choice >> 1) as u32;)
            }
        };
        quote!(#label: while #untried != 0 { #take #next_row #inner })
    }

    /// The forward check: statements that continue the loop `label` if row `next`, or one just below
    /// it, has no free square. `None` if `next` is the last row.
    fn look_ahead(&self, next: u32, label: &Lifetime) -> Option<TokenStream> {
        let rows: Vec<u32> = (next + 1..self.spec.rows).take(ROWS_AHEAD).collect();
        let free: Vec<_> = rows.iter().map(|&row| numbered("free", row)).collect();
        let attacked = rows.iter().map(|row| self.spec.plan.attacked(row - next));
        let (indices, untried) = (rows.iter().copied().map(number), numbered("untried", next));
        // `min` makes one branch of them all, but a `const fn` cannot call it.
        let is_dead = match self.is_const {
            false => quote!(#untried #(.min(#free))* == 0),
            true => quote!((#untried == 0) #(| (#free == 0))*),
        };
        (!rows.is_empty()).then(|| {
            quote! {
                #(let #free = open[#indices] & !(#attacked);)*
                if #is_dead {
                    continue #label;
                }
            }
        })
    }
}
