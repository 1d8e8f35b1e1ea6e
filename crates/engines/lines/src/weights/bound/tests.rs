//! No weights, however absurd, make the bound lose a solution.

use std::sync::atomic::AtomicI64;

use bezzel_runtime::{Board, Placement};
use bezzel_simd::Isa;
use fastrand::Rng;

use super::*;
use crate::weights::cases;
use crate::weights::layout::SquareId;

#[path = "../../../../../core/runtime/tests/support/boards.rs"]
mod boards;

fn any_board(rng: &mut Rng) -> Board {
    boards::board_under(boards::any_rules(rng), 1..=7, rng)
}

fn any_float(rng: &mut Rng, absurdity: u8) -> f32 {
    match rng.u8(..) < absurdity {
        true if rng.bool() => f32::from_bits(rng.u32(..)),
        true => {
            [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -4096.0, 4096.0][rng.usize(..6)]
        }
        false => rng.f32() * 8.0 - 4.0,
    }
}

/// Whether the solution that adds `queens` is one of the node's.
fn holds(layout: &Layout, node: &Node, queens: &[SquareId]) -> bool {
    let rest = || queens.iter().filter(|&&queen| !node.queens.contains(&(queen as u32)));
    let lines = || rest().flat_map(|&queen| layout.squares[queen]);
    let meets = |(group, quota): (usize, &crate::weights::node::Quota)| {
        let used = lines().filter(|&line| node.summary.groups.of(line) == group).count();
        (quota.least..=quota.most).contains(&(used as i32))
    };
    node.queens.iter().all(|&queen| queens.contains(&(queen as usize)))
        && rest().all(|&queen| node.open.has(queen))
        && node.required.iter().all(|required| lines().any(|line| usize::from(line) == required))
        && node.summary.quotas.iter().enumerate().all(meets)
}

/// A part of one of `cases`, with random weights.
fn any_node(layout: &Layout, cases: &[Node], rng: &mut Rng) -> Node {
    let mut node = cases[rng.usize(..cases.len())].clone();
    if let Some(square) = rng.choice(0..layout.squares.len()).filter(|_| rng.bool()) {
        node.insist_on(layout, square);
    }
    let absurdity = [0, 8, 255][rng.usize(..3)];
    let summary = &mut node.summary;
    let floats = node.weights.iter_mut().chain(&mut summary.floors).chain([&mut summary.price]);
    floats.for_each(|float| *float = any_float(rng, absurdity));
    node
}

/// The integer step alone, on weights that no scaling has tamed.
fn prove_only(simd: impl Simd, task: Task<'_>, nodes: &mut [Node]) -> Mask {
    let lines = task.layout.lines();
    let mut batch = Batch::new(simd, lines);
    batch.load(task.layout, task.budget, nodes);
    Prover::new(simd, lines).prove(&mut batch);
    batch.store(task.layout, nodes);
    batch.alive
}

#[test]
fn no_weights_rule_out_a_solution() {
    let (rng, mut kept, mut refuted) = (&mut Rng::with_seed(15), 0, 0);
    let isas: Vec<Isa> = Isa::available().collect();
    for _ in 0..1500 {
        let (board, isa) = (any_board(rng), isas[rng.usize(..isas.len())]);
        let layout = &Layout::new(&board);
        let Some(root) = Node::root(layout) else { continue };
        let most_loss = [3, 1000, Budget::MAX_LOSS][rng.usize(..3)];
        let losses: Vec<i32> = layout.squares.iter().map(|_| rng.i32(0..=most_loss)).collect();
        let limit =
            rng.bool().then(|| rng.i64(0..=i64::from(most_loss) * i64::from(root.missing())));
        let solutions: Vec<Vec<SquareId>> = (board.solutions().unwrap().take(300))
            .map(|found| found.queens().filter_map(|queen| layout.find(queen)).collect::<Vec<_>>())
            .filter(|queens| {
                let loss: i64 = queens.iter().map(|&queen| i64::from(losses[queen])).sum();
                limit.is_none_or(|limit| loss <= limit)
            })
            .collect();

        let budget = limit.map(|limit| Budget { losses, limit: AtomicI64::new(limit) });
        let job = &Job::default().with_isa(isa).with_threads(1);
        let task = Task { layout, budget: budget.as_ref(), job };
        let weights = root.weights.iter().map(|_| any_float(rng, 8)).collect();
        let weighted = Node { weights, ..root.clone() };
        let quotas = cases::by_quota(layout, &weighted).expect("a root is not cut");
        for queens in &solutions {
            assert_eq!(quotas.iter().filter(|case| holds(layout, case, queens)).count(), 1);
        }
        let cases = if rng.bool() { quotas } else { vec![root] };
        let before: Vec<Node> =
            (0..rng.usize(1..=LANES)).map(|_| any_node(layout, &cases, rng)).collect();
        let mut after = before.clone();
        let alive = match rng.choice([0, 0, 1, 3, 30]).unwrap() {
            0 => with_simd!(isa, |simd| prove_only(simd, task, &mut after)),
            rounds => Bound::new(layout, job).relax(task, &mut after, rounds).unwrap(),
        };
        for (lane, (before, after)) in before.iter().zip(&after).enumerate() {
            let is_alive = alive >> lane & 1 == 1;
            refuted += usize::from(!is_alive);
            for queens in solutions.iter().filter(|queens| holds(layout, before, queens)) {
                assert!(
                    is_alive && holds(layout, after, queens),
                    "{board:?} {before:?} {queens:?}"
                );
                kept += 1;
            }
        }
    }
    assert!(kept > 10_000 && refuted > 1000, "{kept} kept and {refuted} refuted test too little");
}

#[test]
fn cases_hold_every_solution_exactly_once() {
    let (rng, job, mut checked) = (&mut Rng::with_seed(20), &Job::default(), [0; 2]);
    for _ in 0..600 {
        let board = any_board(rng);
        let layout = &Layout::new(&board);
        let (task, bound) = (Task { layout, budget: None, job }, &mut Bound::new(layout, job));
        let mut nodes = Vec::from_iter(Node::root(layout));
        let ids = |found: Placement| found.queens().filter_map(|at| layout.find(at)).collect();
        let solutions: Vec<Vec<SquareId>> =
            board.solutions().unwrap().map(ids).take(2001).collect();
        if solutions.len() > 2000 {
            continue;
        }
        // As in a search: by quota first, and then by one diagonal after another.
        for depth in 0..4 {
            bound.sift(task, &mut nodes, cases::ROUNDS).unwrap();
            let mut split = |node: Node| {
                let cases = match depth {
                    0 => cases::by_quota(layout, &node),
                    _ => cases::by_diagonal(bound, task, &node, f32::INFINITY).unwrap(),
                };
                checked[usize::from(depth > 0)] += cases.as_ref().map_or(0, |_| solutions.len());
                cases.unwrap_or(vec![node])
            };
            nodes = nodes.into_iter().flat_map(&mut split).collect();
            for queens in &solutions {
                let holders = nodes.iter().filter(|node| holds(layout, node, queens)).count();
                assert_eq!(holders, 1, "{board:?} {queens:?} at depth {depth}");
            }
        }
    }
    assert!(checked.iter().all(|&solutions| solutions > 10_000), "{checked:?} test too little");
}
