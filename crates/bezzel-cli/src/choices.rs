//! The library's enums as values of options. They are separate so that clap stays out of its API.

use bezzel::{Engine, Rules, Simd};
use clap::ValueEnum;

macro_rules! choices {
    ($($choice:ident for $target:ident { $($(#[$attribute:meta])* $variant:ident,)* })*) => {$(
        #[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
        pub(crate) enum $choice {
            $($(#[$attribute])* $variant,)*
        }

        impl From<$choice> for $target {
            fn from(choice: $choice) -> Self {
                match choice {
                    $($choice::$variant => Self::$variant,)*
                }
            }
        }
    )*};
}

choices! {
    EngineChoice for Engine {
        /// The fastest for the board
        #[default]
        Auto,
        /// Bitmask backtracking with the size at run time
        Generic,
        /// The code that the macro generated for this size
        Generated,
        /// The colour split, which only counts
        Split,
        /// The search of `solve`, for boards with few solutions for their size
        Pruning,
    }
    RulesChoice for Rules {
        /// Rows, columns and diagonals
        #[default]
        Classic,
        /// Diagonals wrap around a square board
        Toroidal,
        /// A queen also moves as a knight
        Superqueens,
    }
    SimdChoice for Simd {
        /// The best that this processor has
        #[default]
        Auto,
        /// Plain code that runs everywhere
        Portable,
    }
}

/// Parses `--threads`.
pub(crate) fn thread_count() -> clap::builder::RangedU64ValueParser<usize> {
    (1..=4096).into()
}
