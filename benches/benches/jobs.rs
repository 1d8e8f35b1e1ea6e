//! Criterion benchmarks of the jobs that `cargo xtask bench` compares, at sizes that repeat well.

#![allow(missing_docs, reason = "Criterion's macros define public functions")]

use std::hint::black_box;
use std::ops::ControlFlow;

use bezzel::{Board, Lister};
use bezzel_benches::{Method, blocked_board, crowded_board, textbook};
use criterion::{Criterion, criterion_group, criterion_main};

/// Times each method, once it has given the same answer as the first.
fn compare<T: PartialEq + std::fmt::Debug>(
    criterion: &mut Criterion,
    job: &str,
    methods: &[Method],
    run: impl Fn(Method) -> T,
) {
    let (mut group, expected) = (criterion.benchmark_group(job), run(methods[0]));
    for &method in methods {
        assert_eq!(run(method), expected, "{method:?}");
        group.bench_function(format!("{method:?}"), |bencher| {
            bencher.iter(|| run(black_box(method)))
        });
    }
}

fn jobs(criterion: &mut Criterion) {
    use Method::{Auto, Batched, Constant, Generic, Loops, SimdGenerated, Split, Textbook};

    let empty = Board::new(12).unwrap();
    let counters = [Textbook, Generic, Constant, Loops, Batched, SimdGenerated, Split];
    compare(criterion, "count 12", &counters, |method| method.count(&empty, 1).unwrap());
    compare(criterion, "list 12", &[Textbook, Generic, Loops], |method| {
        method.list(&empty).unwrap()
    });

    compare(criterion, "P1219", &[Textbook, Auto], |method| {
        let mut first = Vec::new();
        let mut keep = |solution| {
            first.push(solution);
            if first.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let _ = match method {
            Textbook => textbook::visit(&empty, |columns| keep(columns.iter().copied().collect())),
            _ => Lister::new().visit(&empty, |solution| keep(solution.clone())).unwrap(),
        };
        (first, method.count(&empty, 1).unwrap())
    });

    let blocked = blocked_board(12, 10).unwrap();
    compare(criterion, "P1562", &[Textbook, Generic, Auto], |method| {
        method.count(&blocked, 1).unwrap()
    });

    let crowded = crowded_board(20_000, 500).unwrap();
    compare(criterion, "P2105", &[Textbook, Auto], |method| match method {
        Textbook => textbook::safe_squares(&crowded),
        _ => crowded.safe_squares().count().unwrap(),
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = jobs
}
criterion_main!(benches);
