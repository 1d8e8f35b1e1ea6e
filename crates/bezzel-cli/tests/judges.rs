//! The judges, on the samples in their statements and on what real test files do.

mod common;

use common::{answer, assert_refused, run};

#[test]
fn samples_match_byte_for_byte_with_either_line_ending() {
    let empty_8 = "........\n".repeat(8);
    let counting: String = (1..=64).map(|value| format!("{value} ")).collect();
    let samples = [
        ("p1219", "6\n", "2 4 6 1 3 5\n3 6 2 5 1 4\n4 1 5 2 6 3\n4\n"),
        ("p2105", "12 13 6\n10 4\n12 10\n1 1\n2 3\n3 2\n2 6\n", "25\n"),
        ("p1562", "4\n**.*\n****\n****\n****\n", "1\n"),
        (
            "cses1624",
            "........\n........\n..*.....\n........\n........\n.....**.\n...*....\n........\n",
            "65\n",
        ),
        (
            "uva11195",
            &format!("8\n{empty_8}4\n.*..\n....\n....\n....\n0\n"),
            "Case 1: 92\nCase 2: 1\n",
        ),
        (
            "uva750",
            "1\n\n1 1\n",
            "SOLN       COLUMN\n #      1 2 3 4 5 6 7 8\n\n 1      1 5 8 6 3 7 2 4\n 2      1 6 8 3 7 4 2 5\n 3      1 7 4 6 8 2 5 3\n 4      1 7 5 8 2 4 6 3\n",
        ),
        ("uva167", &format!("1\n{counting}\n"), "  260\n"),
        ("hdu2553", "1\n8\n5\n0\n", "1\n92\n10\n"),
        ("holeynqueens", "8 0\n8 3\n0 3\n5 4\n3 7\n0 0\n", "92\n50\n"),
        ("spoj-nqueen", "4 2 0 0 0\n8 2 0 0 0 4 0 0 0\n", "2 4 1 3\n2 6 1 7 4 8 3 5\n"),
        (
            "leetcode51",
            "4\n",
            "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]\n",
        ),
    ];
    assert_eq!(answer("judge --list", "").lines().count(), samples.len());
    for (task, input, expected) in samples {
        assert_eq!(answer(&format!("judge {task}"), input), expected);
        assert_eq!(answer(&format!("judge {task}"), &input.replace('\n', "\r\n")), expected);
        assert_refused(&format!("judge {task}"), "\n", "empty input");
    }
}

#[test]
fn inputs_past_a_statement_s_limits_are_answered() {
    assert_eq!(answer("judge p1219", "3"), "0\n");
    assert_eq!(answer("judge p1219", "4"), "2 4 1 3\n3 1 4 2\n2\n");
    assert_eq!(answer("judge p2105", "0 5 0"), "0\n");
    assert_eq!(answer("judge p1562", "2\n..\n.."), "0\n");
    assert_eq!(answer("judge hdu2553", "12\n12"), "14200\n14200\n");
    assert_eq!(answer("judge holeynqueens", "4 1\n0 0\n1 1\n0 0"), "2\n0\n");
    assert_eq!(answer("judge spoj-nqueen", "4 1 0 0 0\n4 2 2 0 0"), "Impossible\nImpossible\n");
    assert_eq!(answer("judge leetcode51", "2"), "[]\n");
    let stray = run("judge hdu2553", "4\n0\n5\n");
    assert!(stray.code == 0 && stray.out == "2\n" && stray.err.contains("ignored"));
}

#[test]
fn uva750_gives_the_row_of_each_column_and_parts_its_cases() {
    let output = answer("judge uva750", "2\n2 1\n1 2\n");
    let (first, second) = output.split_once("\n\nSOLN").unwrap();
    assert!(first.lines().skip(3).all(|line| line[8..].starts_with("2 ")));
    assert!(second.lines().skip(3).all(|line| line[10..].starts_with("1 ")));
}

#[test]
fn a_case_cut_short_is_bad_input() {
    assert_refused("judge p1562", "4\n****\n****\n", "line 3");
    assert_refused("judge cses1624", &"........\n".repeat(7), "row 8 of 8");
    assert_refused("judge uva11195", "1\n.\n2\n..\n", "row 2 of 2");
    assert_refused("judge uva167", "1\n1 2 3", "end of the input");
    assert_refused("judge holeynqueens", "4 2\n0 0\n", "a row");
    assert_refused("judge spoj-nqueen", "4 0 0 0\n1 0\n", "line 1");
    assert_refused("judge p1219", "six", "whole number");
}
