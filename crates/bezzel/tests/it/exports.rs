//! The models of each formula are the board's solutions. `.ci/run` runs the ignored tests, which
//! need CaDiCaL and GLPK.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use batsat::{BasicSolver, Lit, SolverInterface, Var, lbool};
use bezzel::proofs::{ProofError, Syntax, export};
use bezzel::{Board, Error, Lister, Placement, Rules, UnsupportedKind};
use bezzel_lines::proof::Formula;
use fastrand::Rng;

use crate::common::{any_board, board_with_regions, oracle};

fn text(board: &Board, syntax: Syntax) -> String {
    let mut bytes = Vec::new();
    export(board, syntax, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The placement with a queen on each square whose variable is among the `true_ones`.
fn placement(board: &Board, true_ones: impl IntoIterator<Item = u32>) -> Placement {
    let (mut columns, width) = (vec![None; board.rows() as usize], board.columns());
    for index in true_ones.into_iter().map(|it| it - 1).filter(|&it| it < board.rows() * width) {
        assert_eq!(columns[(index / width) as usize].replace(index % width), None, "{board:?}");
    }
    Placement::from_columns(columns)
}

fn sorted(mut placements: Vec<Placement>) -> Vec<Placement> {
    placements.sort_unstable();
    placements
}

/// Seeded boards with their listings, which have at most `most` solutions.
fn listed_boards(seed: u64, count: usize, most: usize) -> Vec<(Board, Vec<Placement>)> {
    let rng = &mut Rng::with_seed(seed);
    let listed = std::iter::repeat_with(|| {
        if rng.u8(..5) == 0 { board_with_regions(1..=6, rng) } else { any_board(rng) }
    })
    .map(|board| {
        let solutions = Lister::new().solutions(&board).unwrap().take(most + 1);
        (board, solutions.map(Result::unwrap).collect::<Vec<_>>())
    });
    let boards: Vec<_> = listed.filter(|(_, found)| found.len() <= most).take(count).collect();
    assert!(boards.iter().map(|(_, found)| found.len()).sum::<usize>() > count);
    boards
}

#[test]
fn a_cnf_has_one_model_for_each_solution() {
    for (board, expected) in listed_boards(1, 600, 300) {
        let cnf = text(&board, Syntax::Cnf);
        let mut lines = cnf.lines().skip_while(|line| line.starts_with('c'));
        let header: Vec<&str> = lines.next().unwrap().split(' ').collect();
        assert_eq!(header[3], lines.clone().count().to_string());
        let mut solver = BasicSolver::default();
        let variables: Vec<Var> =
            (0..header[2].parse().unwrap()).map(|_: u32| solver.new_var_default()).collect();
        for line in lines {
            let numbers = line.split(' ').map(|word| word.parse::<i32>().unwrap());
            let literal = |it: i32| Lit::new(variables[it.unsigned_abs() as usize - 1], it > 0);
            solver.add_clause_reuse(&mut numbers.take_while(|&it| it != 0).map(literal).collect());
        }
        let mut found = Vec::new();
        while solver.solve_limited(&[]) == lbool::TRUE {
            let values = variables.iter().map(|&it| (it, solver.value_var(it) == lbool::TRUE));
            let true_ones = (1..).zip(values.clone()).filter(|(_, (_, is_true))| *is_true);
            found.push(placement(&board, true_ones.map(|(number, _)| number)));
            let mut other = values.map(|(it, is_true)| Lit::new(it, !is_true)).collect();
            solver.add_clause_reuse(&mut other);
        }
        assert_eq!(sorted(found), expected, "{board:?}");
    }
}

/// Every model of an OPB file, by backtracking over its variables.
fn opb_models(board: &Board, opb: &str) -> Vec<Placement> {
    type AtLeast = (Vec<(i64, u32)>, i64);
    fn extend(
        all: &[AtLeast],
        next: u32,
        last: u32,
        ones: &mut Vec<u32>,
        found: &mut Vec<Vec<u32>>,
    ) {
        let best = |&(factor, variable): &(i64, u32)| match variable < next {
            true => factor * i64::from(ones.contains(&variable)),
            false => factor.max(0),
        };
        if all.iter().any(|(terms, bound)| terms.iter().map(best).sum::<i64>() < *bound) {
            return;
        }
        if next > last {
            return found.push(ones.clone());
        }
        extend(all, next + 1, last, ones, found);
        ones.push(next);
        extend(all, next + 1, last, ones, found);
        ones.pop();
    }
    let header: Vec<&str> = opb.lines().next().unwrap().split(' ').collect();
    let lines = opb.lines().filter(|line| !line.starts_with('*'));
    assert_eq!(header[4], lines.clone().count().to_string());
    let mut all: Vec<AtLeast> = Vec::new();
    for line in lines {
        let words: Vec<&str> = line.split(' ').collect();
        let [terms @ .., relation, bound, ";"] = &words[..] else { panic!("{line}") };
        for sign in if *relation == "=" { &[1, -1][..] } else { &[1] } {
            let signed = |word: &str| sign * word.parse::<i64>().unwrap();
            let terms = terms.chunks(2).map(|it| (signed(it[0]), it[1][1..].parse().unwrap()));
            all.push((terms.collect(), signed(bound)));
        }
    }
    let mut found = Vec::new();
    extend(&all, 1, header[2].parse().unwrap(), &mut Vec::new(), &mut found);
    sorted(found.into_iter().map(|ones| placement(board, ones)).collect())
}

/// A proof of a first solution would pass just as well if these constraints ruled out too much.
#[test]
fn an_opb_has_the_solutions_or_just_those_before_a_given_one() {
    let rng = &mut Rng::with_seed(2);
    for (board, _) in listed_boards(3, 300, 200) {
        let expected = oracle(&board);
        assert_eq!(opb_models(&board, &text(&board, Syntax::Opb)), expected, "{board:?}");
        let Some(rank) = rng.choice(0..expected.len()) else { continue };
        let (mut formula, mut opb) = (Formula::new(&board, Syntax::Opb).unwrap(), Vec::new());
        formula.keep_before(&expected[rank]);
        formula.write(&mut opb).unwrap();
        assert_eq!(
            opb_models(&board, str::from_utf8(&opb).unwrap()),
            expected[..rank],
            "{board:?}"
        );
    }
}

#[test]
fn sizes_grow_with_the_squares_up_to_a_limit() {
    for syntax in [Syntax::Cnf, Syntax::Opb, Syntax::Lp] {
        let words = |size: u32| {
            let mut board = Board::new(size).unwrap();
            board.set_rules(Rules::Superqueens).unwrap().set_queens(size / 2);
            text(&board, syntax).split_whitespace().count()
        };
        assert!(words(120) < 17 * words(30));

        let mut out = Vec::new();
        let refusal = export(&Board::new(Board::MAX_SIDE).unwrap(), syntax, &mut out);
        let Err(ProofError::Board(Error::Unsupported { kind, .. })) = refusal else { panic!() };
        assert!(kind == UnsupportedKind::Limit && out.is_empty());
    }
}

/// Runs a solver again and again. `solve` gets the models so far, and returns another's variables.
fn all_models(board: &Board, solve: impl Fn(&[Vec<u32>]) -> Option<Vec<u32>>) -> Vec<Placement> {
    let mut found = Vec::new();
    while let Some(mut ones) = solve(&found) {
        ones.retain(|&it| it <= board.rows() * board.columns());
        assert!(!found.contains(&ones));
        found.push(ones);
    }
    sorted(found.into_iter().map(|ones| placement(board, ones)).collect())
}

#[test]
#[ignore = "needs cadical"]
fn cadical_finds_the_listing() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (board, expected) in listed_boards(4, 200, 20) {
        let cnf = text(&board, Syntax::Cnf);
        let header = cnf.lines().find(|line| line.starts_with('p')).unwrap();
        let (start, clauses) = header.rsplit_once(' ').unwrap();
        let solve = |found: &[Vec<u32>]| {
            let clauses = clauses.parse::<usize>().unwrap() + found.len();
            let mut cnf = cnf.replace(header, &format!("{start} {clauses}"));
            for ones in found {
                ones.iter().for_each(|it| write!(cnf, "-{it} ").unwrap());
                cnf += "0\n";
            }
            fs::write(&file, cnf).unwrap();
            let ran =
                Command::new("cadical").args(["-q", "--strict"]).arg(file.path()).output().unwrap();
            assert!(matches!(ran.status.code(), Some(10 | 20)), "{ran:?}");
            let words = str::from_utf8(&ran.stdout).unwrap().split_whitespace();
            let ones = words.filter_map(|word| word.parse().ok()).filter(|&it| it > 0);
            (ran.status.code() == Some(10)).then(|| ones.collect())
        };
        assert_eq!(all_models(&board, solve), expected, "{board:?}");
    }
}

#[test]
#[ignore = "needs glpsol"]
fn glpk_finds_the_listing() {
    let folder = tempfile::tempdir().unwrap();
    for (board, expected) in listed_boards(5, 200, 20) {
        let solve = |found: &[Vec<u32>]| {
            let mut others = String::new();
            for (index, ones) in found.iter().enumerate() {
                write!(others, " other{index}:{}", if ones.is_empty() { " 0 x1" } else { "" })
                    .unwrap();
                ones.iter().for_each(|it| write!(others, " + x{it}").unwrap());
                writeln!(others, " <= {}", ones.len() as i64 - 1).unwrap();
            }
            let lp = text(&board, Syntax::Lp).replace("Binary", &(others + "Binary"));
            fs::write(folder.path().join("in"), lp).unwrap();
            let mut glpsol = Command::new("glpsol");
            let ran =
                glpsol.args(["--lp", "in", "-o", "out"]).current_dir(&folder).output().unwrap();
            assert!(ran.status.success(), "{ran:?}");
            let report = fs::read_to_string(folder.path().join("out")).unwrap();
            let ones = report.lines().filter_map(|line| {
                let [_, name, "*", "1", ..] = line.split_whitespace().collect::<Vec<_>>()[..]
                else {
                    return None;
                };
                name[1..].parse().ok()
            });
            report.contains("INTEGER OPTIMAL").then(|| ones.collect())
        };
        assert_eq!(all_models(&board, solve), expected, "{board:?}");
    }
}
