//! A solver small enough to read whole: `cargo expand -p bezzel --example six`.

use std::ops::ControlFlow;

use bezzel::FixedBoard;

bezzel::solver!(pub mod queens_6, size = 6);

fn main() {
    let board = FixedBoard::new();
    let _ = queens_6::visit(&board, |columns| {
        println!("{columns:?}");
        ControlFlow::<()>::Continue(())
    });
    println!("{} solutions", queens_6::count(&board));
}
