//! The searches that can be traced.

use bezzel_runtime::names;

/// A textbook search. The first four backtrack, and find every solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Row by row, testing every square from the left.
    Arrays,
    /// Row by row, visiting only the free squares.
    #[default]
    Bitmasks,
    /// The same, but it backs up as soon as any later row has no free square (forward checking).
    LookAhead,
    /// As `LookAhead`, always in the row with the fewest free squares. Ties go to the upper row.
    FewestFirst,
    /// From a random start, it moves an attacked queen to its row's least attacked square. It starts
    /// again when it is stuck, and ends only at a solution.
    MinConflicts,
    /// As a person would, with no guess, on sides up to 64. It ends at a solution, or is stuck.
    Deduction,
}

names!("Every method.", Method {
    Arrays = "arrays", Bitmasks = "bitmasks", LookAhead = "look-ahead",
    FewestFirst = "fewest-first", MinConflicts = "min-conflicts", Deduction = "deduction",
});
