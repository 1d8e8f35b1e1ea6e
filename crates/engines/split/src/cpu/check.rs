//! Checks every kernel of the joins against a plain loop, on made-up cells.
//!
//! A kernel is compiled once for each number of look-ups, and only a board far too large to count
//! here would reach the higher ones.

use bezzel_runtime::masks::low_bits;
use bezzel_runtime::{Board, Job};
use bezzel_simd::{Isa, Simd, with_simd};
use fastrand::Rng;

use super::counts::Counts;
use super::join::{Join, JoinPlan, MOST_SEGMENTED_LOOKUPS};
use crate::cells::{Cells, Placement};
use crate::machine::STRIP;
use crate::quarters::{MOST_LINES, Quarters};
use crate::scheme::lines::{Colour, LineSet, Parity};
use crate::split::Split;
use crate::targets::Targets;

/// How many cells of each kind there are, and their lengths. The targets fill two blocks, and a
/// cell has more probes than the widest counter holds.
const CELLS: usize = 3;
const TARGETS: usize = 180;
const PROBES: usize = 20;

/// Whether every kernel is right on `isa` with every number of look-ups, and gives a small `board`
/// its `expected` count. This includes the kernels that only a large board's plan would choose.
pub fn agrees_in_every_kernel(isa: Isa, board: &Board, expected: u128) -> bool {
    let job = Job::default().with_isa(isa).with_threads(1);
    with_simd!(isa, |simd| agrees_on_made_up_cells(simd))
        && JoinPlan::EACH_KERNEL.into_iter().all(|join| {
            let backend = super::adjusted(move |_, plan| plan.joins = [join; 2]);
            Split::new(board, &backend).and_then(|split| split.count(&job)) == Ok(expected)
        })
}

fn agrees_on_made_up_cells<S: Simd>(simd: S) -> bool {
    let quarters = Quarters::new(&[low_bits(32); 32], Colour::Black, Parity::Even);
    let rng = &mut Rng::with_seed(1);
    // Two diagonals each, so that even a probe of sixteen queens has hits.
    let mut target = || Placement { diagonals: 1 << rng.u32(..4) | 1 << rng.u32(..63), columns: 0 };
    let targets = [(); CELLS].map(|()| [(); TARGETS].map(|()| target()));
    let mut joins = JoinPlan::EACH_KERNEL.map(|plan| {
        let (mut join, mut all) = (Join::new(&quarters, plan), Targets::default());
        targets.iter().for_each(|cell| all.push_cell(cell));
        (join.pack(simd, all), join)
    });
    (1..=MOST_LINES / 2).all(|lookups| {
        let queens = 2 * lookups as u32;
        let mut probes = Cells::default();
        for _ in 0..CELLS {
            probes.push(&[(); PROBES].map(|()| probe(&quarters, queens, rng)));
        }
        let mut expected = [0; CELLS * STRIP];
        for (targets, counts) in targets.iter().zip(expected.chunks_exact_mut(STRIP)) {
            for (cell, count) in counts[..CELLS].iter_mut().enumerate() {
                *count = hits(targets, probes.get(cell));
            }
        }
        let first = usize::from(lookups > MOST_SEGMENTED_LOOKUPS);
        joins[first..].iter_mut().all(|(targets, join)| {
            let mut buffer = [0; CELLS * STRIP];
            let starts: &[u32; CELLS] = &std::array::from_fn(|cell| (cell * STRIP) as u32);
            let counts = Counts { buffer: &mut buffer, starts };
            join.set_probes(low_bits(queens) as LineSet, &probes);
            join.run(simd, targets, CELLS, counts);
            buffer == expected
        })
    })
}

/// Queens anywhere in the first rows. A join does not mind that they attack each other.
fn probe(quarters: &Quarters, queens: u32, rng: &mut Rng) -> Placement {
    (0..queens).fold(Placement::default(), |Placement { diagonals, columns }, row| {
        let column = rng.u32(..MOST_LINES as u32);
        Placement {
            diagonals: diagonals | quarters.probes.diagonal_bits(row, column),
            columns: columns | u64::from(column) << (4 * row),
        }
    })
}

fn hits(targets: &[Placement], probes: &[Placement]) -> u16 {
    let free_of = |probe: &Placement| {
        targets.iter().filter(|target| target.diagonals & probe.diagonals == 0).count()
    };
    probes.iter().map(free_of).sum::<usize>() as u16
}
