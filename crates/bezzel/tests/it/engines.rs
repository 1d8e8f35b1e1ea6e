//! Every engine against published counts and against a naive oracle.

use std::ops::ControlFlow;

use bezzel::{
    Board, Control, Counter, Engine, Error, Lister, Outcome, Placement, Rules, Simd, Solver, Square,
};
use fastrand::Rng;

use crate::common::{
    USUAL_RULES, any_board, attacks_on, board_under, constrain, new_rules, oracle,
};

const ENGINES: [Engine; 7] = {
    use Engine::{Auto, Batched, Few, Generated, Generic, Pruning, Split};
    [Auto, Generic, Generated, Split, Pruning, Batched, Few]
};

fn counters() -> impl Iterator<Item = Counter> {
    let options = [(Simd::Auto, 1), (Simd::Portable, 3)];
    ENGINES.into_iter().flat_map(move |engine| {
        options.map(|(simd, threads)| Counter::new().engine(engine).simd(simd).threads(threads))
    })
}

fn listed(lister: &Lister, board: &Board) -> Result<Vec<Placement>, Error> {
    let mut all = Vec::new();
    let _ = lister.visit(board, |solution| {
        all.push(solution.clone());
        ControlFlow::<()>::Continue(())
    })?;
    Ok(all)
}

fn board(size: u32, rules: Rules) -> Board {
    Board::new(size).unwrap().set_rules(rules).unwrap().clone()
}

/// Checks each engine that takes `board`, and returns how many counters did.
fn agree_with_oracle(board: &Board) -> usize {
    let expected = oracle(board);
    assert_eq!(board.solutions().unwrap().collect::<Vec<_>>(), expected, "{board:?}");
    for engine in ENGINES {
        match listed(&Lister::new().engine(engine), board) {
            Err(Error::Unsupported { .. })
                if !matches!(engine, Engine::Auto | Engine::Generic | Engine::Pruning) => {}
            solutions => assert_eq!(solutions.as_ref(), Ok(&expected), "{engine} on {board:?}"),
        }
    }
    assert!(board.conflict().is_none() || expected.is_empty());
    let able = counters().filter(|counter| counter.forecast(board).is_ok());
    able.map(|counter| {
        assert_eq!(counter.count(board), Ok(expected.len() as u128), "{counter:?} on {board:?}")
    })
    .count()
}

#[test]
fn every_engine_gives_a000170() {
    let known = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2_680, 14_200, 73_712, 365_596];
    for (size, known) in (0..).zip(known) {
        let board = Board::new(size).unwrap();
        // `few` would take seconds on the largest.
        let is_quick = |counter: &Counter| counter.forecast(&board).unwrap().rough_seconds < 0.5;
        counters().filter(|counter| size < 12 || is_quick(counter)).for_each(|counter| {
            assert_eq!(counter.count(&board), Ok(known), "{counter:?}, size {size}")
        });
    }
}

#[test]
fn every_engine_matches_the_oracle_on_constrained_boards() {
    let rng = &mut Rng::with_seed(1);
    for size in (0..200).map(|case| case % 10).chain((0..24).map(|case| 10 + case % 3)) {
        let mut board = Board::new(size).unwrap();
        constrain(&mut board, rng);
        assert_eq!(agree_with_oracle(&board), 14);
    }
}

#[test]
fn any_shape_rules_and_number_of_queens_match_the_oracle() {
    let rng = &mut Rng::with_seed(2);
    for rules in USUAL_RULES.repeat(500) {
        assert!(agree_with_oracle(&board_under(rules, 0..=7, rng)) >= 10);
    }
    for rules in [Rules::Toroidal, Rules::Superqueens].repeat(8) {
        let mut board = board(11, rules);
        constrain(&mut board, rng);
        assert_eq!(agree_with_oracle(&board), 12);
    }
}

#[test]
fn new_rules_match_the_oracle_in_every_engine_that_takes_them() {
    let rng = &mut Rng::with_seed(5);
    (0..2000)
        .for_each(|_| assert!(agree_with_oracle(&board_under(new_rules(rng), 0..=7, rng)) >= 6));
}

/// Each generated size is its own code, and the widest use every bit of their lanes.
#[test]
fn every_generated_size_matches_generic() {
    let rng = &mut Rng::with_seed(3);
    for (rules, size) in
        USUAL_RULES.into_iter().flat_map(|rules| (11..=32).map(move |size| (rules, size)))
    {
        let mut board = board(size, rules);
        if Counter::new().engine(Engine::Generated).forecast(&board).is_err() {
            continue;
        }
        // One solution is kept open, so that an engine which finds nothing cannot pass.
        let kept: Vec<Square> = match Solver::new().solve(&board).unwrap() {
            Outcome::Found(solution) => solution.queens().collect(),
            _ => Vec::new(),
        };
        assert!(!kept.is_empty() || rules == Rules::Toroidal);
        for square in (0..size * size).map(|index| Square::new(index / size, index % size)) {
            if !kept.contains(&square) && rng.u32(..size) >= 130 / size {
                board.block(square).unwrap();
            }
        }
        let expected: Vec<Placement> = board.solutions().unwrap().collect();
        assert_eq!(expected.is_empty(), kept.is_empty());
        for simd in [Simd::Auto, Simd::Portable] {
            let lister = Lister::new().engine(Engine::Generated).simd(simd);
            assert_eq!(listed(&lister, &board).unwrap(), expected, "{rules}, size {size}");
            let count = Counter::new().engine(Engine::Generated).simd(simd).count(&board);
            assert_eq!(count, Ok(expected.len() as u128), "{rules}, size {size}");
        }
    }
}

#[test]
fn the_widest_board_uses_every_bit() {
    let mut board = Board::rectangle(2, 64).unwrap();
    assert_eq!(bezzel::count(&board), Ok(63 * 62));
    board = Board::new(64).unwrap();
    for (row, column) in (0..).zip((1..64).step_by(2).chain((0..64).step_by(2))).skip(6) {
        board.place(Square::new(row, column)).unwrap();
    }
    let solutions: Vec<_> = board.solutions().unwrap().collect();
    assert!(
        !solutions.is_empty()
            && solutions.iter().all(|solution| board.check(solution.queens()).is_ok())
    );
    assert_eq!(bezzel::count(&board), Ok(solutions.len() as u128));
}

#[test]
fn other_rules_give_a051906_and_a051223() {
    let toroidal = [1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88, 0, 4_524, 0, 0, 0, 140_692, 0, 820_496];
    let superqueens =
        [1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 156, 1_876, 5_180, 32_516, 202_900, 1_330_622];
    for (rules, known) in [(Rules::Toroidal, &toroidal[..]), (Rules::Superqueens, &superqueens)] {
        for (size, &known) in (1..).zip(known) {
            assert_eq!(bezzel::count(&board(size, rules)), Ok(known), "{rules}, size {size}");
        }
    }
}

#[test]
fn rectangles_and_fewer_queens_give_a269133_and_a348129() {
    for (rows, known) in (1..).zip([9, 56, 234, 732, 1_614, 2_292, 2_038, 1_066, 352]) {
        assert_eq!(bezzel::count(&Board::rectangle(rows, 9).unwrap()), Ok(known));
        assert_eq!(bezzel::count(&Board::rectangle(9, rows).unwrap()), Ok(known));
    }
    for (queens, known) in (0..).zip([1, 64, 1_288, 10_320, 34_568, 46_736, 22_708, 3_192, 92, 0]) {
        assert_eq!(bezzel::count(Board::new(8).unwrap().set_queens(queens)), Ok(known));
    }
}

/// Pieces are cut by a model of the search. Where that was far too high, each held one solution.
#[test]
fn few_queens_on_a_large_board_are_forecast_and_counted() {
    let mut board = Board::new(64).unwrap();
    // OEIS A036464: n(n − 1)(n − 2)(3n − 1) / 6.
    assert_eq!(bezzel::count(board.set_queens(2)), Ok(64 * 63 * 62 * 191 / 6));
    let forecast = |board: &Board| Counter::new().threads(1).forecast(board).unwrap().rough_seconds;
    assert!(forecast(&board) < 1.0);
    assert!(forecast(Board::new(21).unwrap().set_rules(Rules::Toroidal).unwrap()) < 60.0);

    // These are cut into many pieces, which the iterator is not.
    let mut board = Board::rectangle(13, 11).unwrap();
    board.set_queens(4).place(Square::new(9, 2)).unwrap().block(Square::new(0, 0)).unwrap();
    let expected = board.solutions().unwrap().count() as u128;
    for threads in [1, 64] {
        assert_eq!(Counter::new().threads(threads).count(&board), Ok(expected));
    }
}

#[test]
fn unique_solutions_give_a002562() {
    let known = [
        1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1_787, 9_233, 45_752, 285_053, 1_846_955,
        11_977_939, 83_263_591,
    ];
    for (size, known) in (0..).zip(known) {
        let board = Board::new(size).unwrap();
        assert_eq!(Counter::new().unique(true).count(&board), Ok(known));
        if size <= 12 {
            assert_eq!(listed(&Lister::new().unique(true), &board).unwrap().len() as u128, known);
        }
    }
    let firsts = listed(&Lister::new().unique(true), &Board::new(5).unwrap()).unwrap();
    assert_eq!(
        firsts.iter().map(Placement::to_string).collect::<Vec<_>>(),
        ["1 3 5 2 4", "2 5 3 1 4"]
    );
}

#[test]
fn check_accepts_exactly_the_solutions() {
    let rng = &mut Rng::with_seed(4);
    for _ in 0..1500 {
        let board = any_board(rng);
        let solutions = oracle(&board);
        assert!(solutions.iter().take(20).all(|solution| board.check(solution.queens()).is_ok()));
        for _ in 0..20 {
            let guess: Placement =
                (0..board.rows()).map(|_| rng.u32(..=board.columns() + 1).checked_sub(1)).collect();
            let mut queens: Vec<Square> = guess.queens().collect();
            rng.shuffle(&mut queens);
            let verdict = board.check(queens.into_iter());
            assert_eq!(
                verdict.is_ok(),
                solutions.binary_search(&guess).is_ok(),
                "{guess} on {board:?}"
            );
            if let Err(bezzel::Violation::Attack(a, b, _)) = verdict {
                assert!(a != b && attacks_on(&board)(a, b));
            }
        }
    }
}

#[test]
fn a_named_engine_refuses_and_names_those_that_would_serve() {
    let refusal =
        |engine, board: Board| Counter::new().engine(engine).count(&board).unwrap_err().to_string();
    assert!(
        refusal(Engine::Split, board(11, Rules::Toroidal))
            .ends_with("`generic` or `generated` or `batched` can take this board")
    );
    assert!(
        refusal(Engine::Generated, Board::rectangle(3, 4).unwrap())
            .ends_with("; `generic` or `batched` can take this board")
    );
    assert!(refusal(Engine::Auto, Board::new(65).unwrap()).contains("up to 64"));
}

#[test]
fn cancelling_gives_an_error_and_never_a_partial_count() {
    for engine in ENGINES {
        let (control, size) =
            (Control::new(), if matches!(engine, Engine::Pruning | Engine::Few) { 16 } else { 21 });
        std::thread::scope(|scope| {
            let counter = Counter::new().engine(engine).control(&control);
            let counting = scope.spawn(move || counter.count(&Board::new(size).unwrap()));
            while control.progress() == 0.0 {
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
            control.cancel();
            assert_eq!(counting.join().unwrap(), Err(Error::Cancelled));
        });
    }
}

#[test]
fn an_estimate_is_repeatable_and_within_its_error() {
    let (board, effort) = (Board::new(20).unwrap(), std::time::Duration::from_millis(300));
    let [first, again, other] =
        [1, 1, 2].map(|seed| Counter::new().estimate(&board, seed, effort).unwrap());
    assert_eq!((first.count, first.standard_error), (again.count, again.standard_error));
    assert_ne!(first.count, other.count);
    assert!((first.count - 39_029_188_884.0).abs() < 3.0 * first.standard_error);
    assert!(first.standard_error < 0.2 * first.count);
    assert!(!Simd::failed_check(), "an estimate checks the instruction set first");
}
