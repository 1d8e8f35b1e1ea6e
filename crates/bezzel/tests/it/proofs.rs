//! Proofs of seeded boards. `.ci/run` runs the ignored tests, which need VeriPB.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::Command;

use bezzel::proofs::{Destination, ProofError, Syntax, export};
use bezzel::{Board, Diagonal, Lister, Outcome, Placement, Rules, Solver, Square};
use bezzel_lines::proof::{Case, Claim, Formula, Proof, Region};
use bezzel_runtime::Job;
use fastrand::Rng;
use tempfile::TempDir;

use crate::common::{any_board, any_rules, board_with_regions, constrain, empty_board};

/// A folder for the files `p.opb` and `p.pbp`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn destination(&self) -> Destination {
        Destination::files(self.0.path().join("p")).unwrap()
    }

    fn create(&self, name: &str) -> File {
        File::create(self.0.path().join(name)).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Whether VeriPB finds the formula satisfiable, or why it rejects the proof.
    fn verdict(&self) -> Result<bool, String> {
        let ran = Command::new("veripb").args(["p.opb", "p.pbp"]).current_dir(&self.0).output();
        let ran = ran.expect("veripb is installed");
        match str::from_utf8(&ran.stdout).unwrap().trim_end().lines().last() {
            Some("s VERIFIED SATISFIABLE") if ran.status.success() => Ok(true),
            Some("s VERIFIED UNSATISFIABLE") if ran.status.success() => Ok(false),
            _ => Err(String::from_utf8_lossy(&ran.stderr).into()),
        }
    }

    /// Whether the proof is rejected while its `step` is changed to `wrong`.
    fn rejects_with(&self, step: &str, wrong: &str) -> bool {
        let (proof, path) = (self.read("p.pbp"), self.0.path().join("p.pbp"));
        fs::write(&path, proof.replacen(step, wrong, 1)).unwrap();
        let verdict = self.verdict();
        fs::write(path, proof).unwrap();
        verdict.is_err_and(|reason| reason.contains("reverse unit propagation"))
    }

    /// Proves the answer of `solve`, and checks the proof. Returns whether there is a solution.
    #[track_caller]
    fn check_solve(&self, board: &Board) -> bool {
        let is_solvable = found(Solver::new().prove(board, self.destination()).unwrap()).is_some();
        assert_eq!(self.verdict(), Ok(is_solvable), "{board:?}");
        is_solvable
    }

    #[track_caller]
    fn check_first(&self, board: &Board) {
        let proved = Lister::new().prove_first(board, self.destination()).unwrap();
        assert_eq!((proved, self.verdict()), (first(board), Ok(false)), "{board:?}");
    }

    /// Checks what `search` writes. It returns the first solution, if that is the `claim`.
    #[track_caller]
    fn check(
        &self,
        board: &Board,
        claim: Claim,
        search: impl FnOnce(&Case, &Job) -> Option<Placement>,
    ) {
        let (mut formula, job) = (Formula::new(board, Syntax::Opb).unwrap(), Job::default());
        let proof = Proof::new(&formula, claim, Box::new(self.create("p.pbp")), &job.control);
        search(proof.root(), &job.with_threads(1)).inspect(|first| formula.keep_before(first));
        proof.conclude(None);
        proof.close().unwrap();
        formula.write(&mut self.create("p.opb")).unwrap();
        assert_eq!(self.verdict(), Ok(false), "{board:?}");
    }
}

fn found(outcome: Outcome) -> Option<Placement> {
    match outcome {
        Outcome::Found(solution) => Some(solution.to_placement()),
        Outcome::Impossible => None,
        Outcome::Undecided => panic!("there is no time-out"),
    }
}

fn first(board: &Board) -> Option<Placement> {
    Lister::new().solutions(board).unwrap().next().transpose().unwrap()
}

fn with_rules(size: u32, rules: Rules) -> Board {
    Board::new(size).unwrap().set_rules(rules).unwrap().clone()
}

/// Blocks all but about `open` squares of each row.
fn thin(mut board: Board, open: f64, rng: &mut Rng) -> Board {
    let (rows, columns) = (board.rows(), board.columns());
    for index in (0..rows * columns).filter(|_| rng.f64() * f64::from(columns) > open) {
        board.block(Square::new(index / columns, index % columns)).unwrap();
    }
    board
}

/// A board of any kind that takes some search, and may well have no solution.
fn tight_board(rng: &mut Rng) -> Board {
    let (rules, size) = (any_rules(rng), rng.u32(9..=16));
    let mut board = with_rules(size, rules);
    match rng.u8(..4) {
        0 => board = empty_board(rules, size, size + rng.u32(..3) - 1),
        1 => _ = board.set_queens(size - 1),
        2 => {
            // Diagonals run short.
            for _ in 0..rng.u32(size / 2..size) {
                let number = rng.i64(0..2 * i64::from(size) - 1);
                board.exclude(Diagonal::Rising(number)).unwrap();
            }
            return thin(board, f64::from(size) * 0.9, rng);
        }
        _ => {}
    }
    let slack = board.rows().max(board.columns()) - board.queens();
    thin(
        board,
        [5.0, 3.5][slack.min(1) as usize] + f64::from(u8::from(rules != Rules::Classic)),
        rng,
    )
}

#[test]
fn a_proof_changes_no_answer_and_is_about_the_exported_formula() {
    let (rng, folder) = (&mut Rng::with_seed(1), Folder::new());
    for seed in 0..200 {
        let board = if seed % 2 == 0 { any_board(rng) } else { tight_board(rng) };
        let (solver, mut opb) = (Solver::new().seed(seed).threads(1), Vec::new());
        let proved = solver.prove(&board, folder.destination()).unwrap();
        assert_eq!(found(proved), found(solver.solve(&board).unwrap()), "{board:?}");
        export(&board, Syntax::Opb, &mut opb).unwrap();
        let opb = String::from_utf8(opb).unwrap();
        assert_eq!(folder.read("p.opb"), opb);

        assert_eq!(Lister::new().prove_first(&board, folder.destination()).unwrap(), first(&board));
        let (_, body) = opb.split_once('\n').unwrap();
        assert!(folder.read("p.opb").contains(body.split_once("* Written by").unwrap().0));
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn a_failed_write_ends_the_search() {
    struct Full;
    impl Write for Full {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::StorageFull.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    // This search would take days.
    let board = Board::new(100).unwrap();
    let failure = Lister::new().prove_first(&board, Destination::writers(io::sink(), Full));
    let Err(ProofError::Write { path: None, error, .. }) = failure else { panic!("{failure:?}") };
    assert_eq!(error.kind(), io::ErrorKind::StorageFull);
}

#[test]
#[ignore = "needs veripb"]
fn random_boards_are_proved() {
    let (rng, folder, mut verdicts) = (&mut Rng::with_seed(2), Folder::new(), [0; 2]);
    for _ in 0..400 {
        for board in [any_board(rng), tight_board(rng)] {
            verdicts[usize::from(folder.check_solve(&board))] += 1;
            folder.check_first(&board);
        }
    }
    assert!(verdicts.iter().all(|&boards| boards > 200), "{verdicts:?} test too little");
}

#[test]
#[ignore = "needs veripb"]
fn polyas_theorem_is_proved() {
    let (rng, folder) = (&mut Rng::with_seed(3), Folder::new());
    for size in (2..=45).chain([99, 100]).filter(|size| size % 2 == 0 || size % 3 == 0) {
        let board = with_rules(size, Rules::Toroidal);
        assert!(!folder.check_solve(&board));
        assert!(!folder.check_solve(&thin(board, f64::from(size) * 0.8, rng)));
    }
    for rules in ["rook + rising + torus", "rook + falling + torus", "amazon + torus"] {
        for size in (2..=20).step_by(2) {
            assert!(!folder.check_solve(&with_rules(size, rules.parse().unwrap())));
        }
    }
}

/// These outlast the first search, so they reach restarts, the search on words and line weights.
#[test]
#[ignore = "needs veripb"]
fn hard_boards_are_proved() {
    let (rng, folder, mut long_proofs) = (&mut Rng::with_seed(4), Folder::new(), 0);
    for _ in 0..12 {
        let board = thin(Board::new(36).unwrap(), 6.6, rng);
        // Writers cannot be rewound, so they get the way to a solution too.
        let to = Destination::writers(folder.create("p.opb"), folder.create("p.pbp"));
        let is_solvable = found(Solver::new().prove(&board, to).unwrap()).is_some();
        assert_eq!(folder.verdict(), Ok(is_solvable), "{board:?}");
        long_proofs += usize::from(folder.read("p.pbp").matches("rup").count() > 1500);
    }
    assert!(long_proofs >= 3, "{long_proofs} test too little");

    // The start of the first solution of n = 36, with its last queen too far left.
    let mut board = Board::new(36).unwrap();
    for (row, column) in (0..).zip([1, 3, 5, 2, 4, 9, 11, 13, 15, 6, 8, 19]) {
        board.place(Square::new(row, column - 1)).unwrap();
    }
    assert!(!folder.check_solve(&board));
    assert!(folder.read("p.pbp").contains(": t"), "the search with line weights made no cases");
}

#[test]
#[ignore = "needs veripb"]
fn first_solutions_by_line_weights_are_proved() {
    let (rng, folder) = (&mut Rng::with_seed(5), Folder::new());
    for size in (19..=35).chain([40]) {
        folder.check_first(&Board::new(size).unwrap());
    }
    // A listing gives line weights only large boards, but small ones have more of the odd cases.
    for turn in 0..300 {
        let mut board = [any_board, tight_board][turn % 2](rng);
        if turn % 10 == 0 {
            board =
                with_rules(rng.u32(14..=22), [Rules::Classic, Rules::Superqueens][rng.usize(..2)]);
            board.set_queens(board.rows() - rng.u32(..2));
            constrain(&mut board, rng);
        }
        let Some(expected) = first(&board) else { continue };
        folder.check(&board, Claim::First, |root, job| {
            let proved = bezzel_lines::weights::prove_first(&board, root, job).unwrap();
            assert_eq!(proved, Some(expected));
            proved
        });
    }
}

/// `solve` argues so only past ten million squares, whose formula takes too long to check here.
#[test]
#[ignore = "needs veripb"]
fn some_lines_alone_refute_a_board() {
    let (folder, lines) = (Folder::new(), [2, 5, 6, 11]);
    for region in [Region::Rows(&lines), Region::Columns(&lines)] {
        let mut board = Board::new(12).unwrap();
        for (line, step) in lines.into_iter().flat_map(|line| (3..12).map(move |it| (line, it))) {
            let is_row = matches!(region, Region::Rows(_));
            let (row, column) = if is_row { (line, step) } else { (step, line) };
            board.block(Square::new(row, column)).unwrap();
        }
        folder.check(&board, Claim::Solvable, |root, _| {
            root.focus_on(region);
            None
        });
    }
}

#[test]
#[ignore = "needs veripb"]
fn wrong_proofs_are_rejected() {
    let (rng, folder, mut changed, mut opened) = (&mut Rng::with_seed(6), Folder::new(), 0, 0);
    while changed < 20 || opened < 20 {
        let board =
            thin(with_rules(14, [Rules::Classic, Rules::Superqueens][rng.usize(..2)]), 5.0, rng);
        if folder.check_solve(&board) {
            continue;
        }
        let proof = folder.read("p.pbp");

        // The first guesses to fail, said to fail with no guess at all.
        if let Some(step) = proof.lines().find(|line| line.starts_with("rup x")) {
            assert!(folder.rejects_with(step, "rup >= 1;"), "{board:?}");
            changed += 1;
        }

        let with_one_more = board.blocked().map(|open| {
            let mut other = with_rules(14, board.rules());
            board.blocked().filter(|&it| it != open).for_each(|it| _ = other.block(it).unwrap());
            other
        });
        for other in with_one_more.filter(|other| first(other).is_some()).take(1) {
            export(&other, Syntax::Opb, folder.create("p.opb")).unwrap();
            assert!(folder.verdict().is_err(), "{other:?}");
            opened += 1;
        }
    }

    // Eleven rows share ten columns, which only the last sum of line weights shows.
    let mut board = Board::new(24).unwrap();
    (0..11 * 14).for_each(|it| _ = board.block(Square::new(it / 14, it % 14)).unwrap());
    assert!(!folder.check_solve(&board));
    let proof = folder.read("p.pbp");
    let sum = proof.lines().rfind(|line| line.starts_with("pol")).unwrap();
    assert!(folder.rejects_with(sum, "pol 1;"));

    // The proof of the first solution does not pass for the second.
    let board = Board::new(30).unwrap();
    folder.check_first(&board);
    let mut formula = Formula::new(&board, Syntax::Opb).unwrap();
    formula.keep_before(&Lister::new().solutions(&board).unwrap().nth(1).unwrap().unwrap());
    formula.write(&mut folder.create("p.opb")).unwrap();
    assert!(folder.verdict().is_err());
}

#[test]
#[ignore = "needs VeriPB"]
fn proofs_about_regions_are_accepted() {
    let (folder, rng, mut solvable) = (Folder::new(), &mut Rng::with_seed(34), 0);
    for _ in 0..120 {
        let board = board_with_regions(1..=9, rng);
        solvable += u32::from(folder.check_solve(&board));
        folder.check_first(&board);
    }
    assert!((20..100).contains(&solvable), "{solvable}");
}
