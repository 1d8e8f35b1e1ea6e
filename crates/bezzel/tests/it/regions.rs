//! Boards with regions, deduction, and the puzzles that it solves.

use bezzel::formats::{BoardFormat, BoardReader, Picture, read_board, write_board};
use bezzel::trace::{Event, Method, Step, Tracer};
use bezzel::{
    Board, Clues, Counter, Difficulty, Engine, Grid, Lister, Outcome, Placement, Regions, Solver,
    Square, Symmetry,
};
use fastrand::Rng;

use crate::common::{any_board, attacks_on, board_with_regions, oracle};

const GRID: &str = "AABBB\nAQQBB\nAQXXB\nCCXXB\nCCCCB";

fn deduced(board: &Board) -> Vec<Step> {
    Tracer::new().method(Method::Deduction).steps(board).unwrap().collect()
}

fn assert_deduction_is_sound(board: &Board, solutions: &[Placement]) {
    let uses =
        |at: &Square| solutions.iter().filter(|it| it.queens().any(|queen| queen == *at)).count();
    for step in deduced(board) {
        let squares = &step.deduction.as_ref().unwrap().squares;
        match step.event {
            Event::Place(at) => assert_eq!(uses(&at), solutions.len(), "{step} on {board:?}"),
            Event::Reject(_) => {
                assert_eq!(squares.iter().map(uses).max(), Some(0), "{step} on {board:?}")
            }
            Event::Solution => assert_eq!([step.placement()], solutions, "{board:?}"),
            _ => assert!(solutions.is_empty() || step.to_string() == "stuck: no deduction is left"),
        }
    }
}

#[test]
fn every_question_about_regions_has_the_answer_of_the_oracle() {
    let (rng, mut solvable) = (&mut Rng::with_seed(34), 0);
    for _ in 0..1000 {
        let board = board_with_regions(1..=7, rng);
        let (expected, side) = (oracle(&board), board.rows());
        assert_eq!(bezzel::count(&board), Ok(expected.len() as u128), "{board:?}");
        let listed: Result<Vec<_>, _> = Lister::new().solutions(&board).unwrap().collect();
        assert_eq!(listed.as_ref(), Ok(&expected), "{board:?}");
        match Solver::new().solve(&board).unwrap() {
            Outcome::Found(found) => assert!(expected.contains(&found.to_placement()), "{board:?}"),
            _ => assert_eq!(expected, [], "{board:?}"),
        }
        let uses =
            |at| expected.iter().filter(|it| it.queens().any(|queen| queen == at)).count() as u128;
        assert_eq!(Counter::new().heat(&board), Ok(Grid::from_fn(side, side, uses)), "{board:?}");
        assert_eq!(
            Lister::new().ranks(&board, &expected),
            Ok((0..expected.len() as u128).collect())
        );
        assert!(Lister::new().sample(&board, 3, 1).unwrap().iter().all(|it| expected.contains(it)));
        let traced = Tracer::new().method(Method::ALL[rng.usize(..4)]).summary(&board).unwrap();
        assert_eq!(traced.solutions, expected.len() as u64, "{board:?}");
        assert_deduction_is_sound(&board, &expected);

        let mut columns = Vec::from_iter(0..side);
        rng.shuffle(&mut columns);
        let placement = Placement::from_columns(columns);
        assert_eq!(board.check(placement.queens()).is_ok(), expected.contains(&placement));
        let (attacks, regions, at) =
            (attacks_on(&board), board.regions().unwrap(), Square::new(0, side / 2));
        let is_held = board.placed().any(|it| attacks(it, at) || regions.of(it) == regions.of(at));
        assert_eq!(board.safe_squares().contains(at), board.allows(at) && !is_held, "{board:?}");
        let mut file = Vec::new();
        write_board(&mut file, &board).unwrap();
        assert_eq!(read_board(file).as_ref(), Ok(&board));
        solvable += u32::from(!expected.is_empty());
    }
    assert!(solvable > 200, "{solvable} test too little");
}

#[test]
fn deduction_is_sound_on_any_board() {
    let rng = &mut Rng::with_seed(35);
    for board in std::iter::repeat_with(|| any_board(rng)).take(1000) {
        assert_deduction_is_sound(&board, &oracle(&board));
    }
}

#[test]
fn a_long_listing_with_regions_is_cut_into_pieces() {
    let band = |row: u32| (0..10).map(move |column: u32| row / 2 * 2 + column / 5);
    let board = Board::with_regions(Regions::from_rows((0..10).map(band)).unwrap());
    let all: Vec<_> = Lister::new().solutions(&board).unwrap().map(Result::unwrap).collect();
    let traced = Tracer::new().summary(&board).unwrap().solutions;
    assert!(all.len() as u64 == traced && traced > 10_000 && all.is_sorted(), "{traced}");
    let last = all.len() - 7;
    assert_eq!(Lister::new().ranks(&board, &all[last..=last]), Ok(vec![last as u128]));
}

#[test]
fn what_would_overlook_the_regions_refuses_them() {
    let mut board = read_board(GRID).unwrap();
    board.set_rules(bezzel::Rules::Classic).unwrap();
    for engine in [Engine::Generic, Engine::Generated, Engine::Split, Engine::Batched, Engine::Few]
    {
        let refusal = Counter::new().engine(engine).count(&board).unwrap_err().to_string();
        assert!(refusal.contains("takes no regions; `pruning`"), "{refusal}");
    }
    assert!(Counter::new().unique(true).count(&board).is_err());
    assert!(Counter::new().symmetry(Symmetry::HalfTurn).count(&board).is_err());
    assert!(Counter::new().estimate_heat(&board).is_err() && board.solutions().is_err());
    assert!(Solver::new().largest(&board, &Grid::from_fn(5, 5, |_| 1)).is_err());
}

#[test]
fn a_puzzle_has_connected_regions_and_the_difficulty_that_was_asked_for() {
    for (seed, (difficulty, levels)) in (0..12).zip(
        [(Difficulty::Easy, 1..=2), (Difficulty::Medium, 3..=3), (Difficulty::Hard, 4..=4)]
            .into_iter()
            .cycle(),
    ) {
        let size = 6 + seed as u32 / 3;
        let puzzle =
            Solver::new().seed(seed).difficulty(difficulty).puzzle(size, Clues::Regions).unwrap();
        let (steps, regions) = (deduced(&puzzle), puzzle.regions().unwrap());
        assert_eq!((bezzel::count(&puzzle), steps.last().unwrap().event), (Ok(1), Event::Solution));
        let hardest = steps.iter().map(|step| step.deduction.as_ref().unwrap().level).max();
        assert!(levels.contains(&hardest.unwrap()), "{regions}");
        for squares in (0..size).map(|region| Vec::from_iter(regions.squares(region))) {
            let mut reached = vec![squares[0]];
            let touches =
                |a: &Square, b: &Square| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1;
            while let Some(&next) = squares
                .iter()
                .find(|it| !reached.contains(it) && reached.iter().any(|at| touches(at, it)))
            {
                reached.push(next);
            }
            assert!(
                reached.len() == squares.len()
                    && (2..=size * size / 3).contains(&(squares.len() as u32)),
                "{regions}"
            );
        }
    }
    assert!(Solver::new().puzzle(16, Clues::Regions).is_err());
}

#[test]
fn a_grid_as_people_write_it_reads_as_a_clean_one() {
    let clean = Board::with_regions(Regions::from_rows(GRID.lines().map(str::chars)).unwrap());
    let parted = |gap: &str| {
        Vec::from_iter(
            GRID.lines().map(|row| Vec::from_iter(row.split_inclusive(|_| true)).join(gap)),
        )
    };
    let quoted = format!("[\"{}\"]", GRID.replace('\n', "\", \""));
    for file in [
        GRID.to_lowercase(),
        format!("Queens #123\n\n{}\n\n", parted(" ").join("\r\n")),
        format!("Today,,,,\n,,,,\n{}", parted(",").join("\n")),
        format!("sep=;\n{}", parted(";").join("\n\n")),
        format!("5\n{GRID}"),
        format!("# A comment\nLevel\n{GRID}"),
        format!("[\n[\"{}\"]\n]", parted("\",\n\"").join("\"],\n[\"")),
        format!("{{\"regions\": {quoted}}}"),
        format!("{{\"regions\": {quoted}, \"n\": 5}}"),
        quoted,
    ] {
        assert_eq!(read_board(&file).as_ref(), Ok(&clean), "{file}");
    }
    let mut drawn = Vec::new();
    Picture::board(&clean).write_grid(&mut drawn).unwrap();
    assert_eq!(drawn, format!("{GRID}\n").as_bytes());
    for numbers in [
        "0.0,0.0,1E+00,1.0\n0,0,1,1\n2,2,3,3\n2,2,3,3.0",
        "0 0 1 1\n0 0 1 1\n2 2 3 3\n2 2 3 3",
        "[[0,0,1,1],[0,0,1,1],[2,2,3,3],[2,2,3,3]]",
    ] {
        assert_eq!(
            read_board(numbers).unwrap().regions().unwrap().to_string(),
            "0011\n0011\n2233\n2233"
        );
    }
    assert!(BoardReader::new().format(BoardFormat::Regions).read("AB\nAB").is_ok());
}

#[test]
fn a_title_or_labels_do_not_turn_a_drawing_into_regions() {
    let drawing = "x,Q,x,x\nx,x,x,Q\nQ,x,x,x\nx,x,Q,x";
    for file in [format!("Board\n{drawing}"), format!("{drawing}\na,b,c,d")] {
        assert_eq!(read_board(&file), Ok(read_board(drawing).unwrap()), "{file}");
    }
    assert!(read_board("AABB\nAABB\nAQBB\nQQXX").unwrap().regions().is_some());
}

#[test]
fn a_faulty_grid_names_its_row_or_its_regions() {
    for (file, cause) in [
        (GRID.replace("AQXXB", "AQXB"), "row 3 has 4 squares, and most rows have 5"),
        (GRID.replace("AABBB", "AABB"), "row 1 has 4 squares"),
        (GRID.replace("CCCCB", "CCCCBB"), "row 5 has 6 squares"),
        (GRID.replace('X', "Q"), "needs 5 regions, and this board has 4: A, B, C, Q"),
        (GRID.replace("AABBB", "AABBZ"), "this board has 6"),
        (format!("{GRID}\nCCCCB"), "not 6x5"),
        (format!("AABBBZ\n{GRID}"), "row 1 has 6 squares"),
        (GRID.replace("AABBB", "A,A,n/a,B,B"), "row 1 has more than letters"),
        (r#"{"n": 4, "regions": ["AB", "AB"]}"#.to_owned(), "these regions are 2x2"),
    ] {
        let error = read_board(&file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    // Four placements are no regions, though they have four numbers.
    assert!(read_board("2 4 1 3\n3 1 4 2\n2 4 1 3\n3 1 4 2").is_err());
}
