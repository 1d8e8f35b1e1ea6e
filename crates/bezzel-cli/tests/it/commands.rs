//! The commands, as a script sees them: output, messages and exit codes.

use std::io::{BufRead, BufReader, Write};
use std::process::Command;

use crate::common::{Finished, answer, assert_refused, bezzel, finish, run};

#[test]
fn count_prints_the_number_alone_or_one_object() {
    assert_eq!(answer("count 8", ""), "92\n");
    assert_eq!(answer("count 6x9 --simd portable", ""), "2292\n");
    assert_eq!(
        answer("count - --block 2,5", &format!("Q.......\n{}", "........\n".repeat(7))),
        "3\n"
    );
    let object: serde_json::Value = serde_json::from_str(&answer(
        "count 9 --engine split --threads 2 --simd portable --format json",
        "",
    ))
    .unwrap();
    assert_eq!((&object["count"], &object["engine"]), (&"352".into(), &"split".into()));
    assert_eq!((&object["instruction_set"], &object["threads"]), (&"portable".into(), &2.into()));
    assert!(object["seconds"].is_f64());
}

#[test]
fn an_estimate_is_never_called_a_count() {
    assert!(answer("count 10 --estimate", "").starts_with("Estimate"));
    let object: serde_json::Value =
        serde_json::from_str(&answer("count 10 --estimate --seed 3 --format json", "")).unwrap();
    assert!(["estimate", "standard_error", "cpu_seconds"].iter().all(|key| object[key].is_f64()));
    assert!(object.get("count").is_none());
}

#[test]
fn clashing_queens_count_zero_with_the_reason() {
    let clash = run("count 8 --place 1,1 --place 3,3", "");
    assert!(
        clash.code == 0
            && clash.out == "0\n"
            && clash.err.contains("(1,1) and (3,3) share a falling diagonal")
    );
    let blocked = run("list 8 --place 1,1 --block 1,1", "");
    assert!(blocked.code == 0 && blocked.out.is_empty() && blocked.err.contains("blocked square"));
}

#[test]
fn only_the_first_diagonals_are_excluded() {
    let file = "n = 4\nnumdiags = 2\ndiags = [[0,1],[2,0]]";
    assert_eq!(answer("list - --first-diagonals 1", file), "2 4 1 3\n3 1 4 2\n");
    assert_eq!(answer("list -", file), "");
    assert_refused("count - --first-diagonals 3", file, "more than the 2");
}

#[test]
fn list_pages_and_has_each_format() {
    assert_eq!(answer("list 6 --skip 1 --limit 2", ""), "3 6 2 5 1 4\n4 1 5 2 6 3\n");
    assert_eq!(answer("list 6 --limit 0", "") + &answer("list 3", ""), "");
    assert_eq!(answer("list 4 --format json", ""), "[2,4,1,3]\n[3,1,4,2]\n");
    assert_eq!(answer("list 2x1", ""), "0 1\n1 0\n");
    assert_eq!(
        answer("list 4 --block 1,1 --format grid", ""),
        "#Q..\n...Q\nQ...\n..Q.\n\n#.Q.\nQ...\n...Q\n.Q..\n"
    );
    assert_eq!(answer("list 8 --format svg", "").matches("<use ").count(), 92 * 8);
    assert_refused("list 9 --format svg", "", "--limit");
}

#[test]
fn grids_are_coloured_unless_no_color_is_set() {
    let coloured = |no_color| {
        finish(
            bezzel("list 4 --format grid").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color),
            "",
        )
        .out
        .contains('\x1b')
    };
    assert!(coloured("") && !coloured("1"));
}

#[test]
fn a_closed_pipe_ends_a_list_quietly() {
    let mut child = bezzel("list 20").spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(first, "1 3 5 2 4 13 15 12 18 20 17 9 16 19 8 10 7 14 6 11");
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn commands_take_any_rules() {
    assert_eq!(answer("count -", r#"{"n": 11, "rules": "Queen + ride(2, 1)"}"#), "44\n");
    let verdict = run("check --rules rook+nightrider", "1 4 5 2 3");
    assert_eq!(verdict.out, "invalid: the queens at (1,1) and (3,5) share a line of ride(1,2)\n");
    let puzzle = answer("puzzle 7 --rules rook+king --seed 1 --format json", "");
    assert_eq!(answer("count -", &puzzle), "1\n");
    assert!(answer("emit 8 --loops", "").contains("pub const fn count"));
    assert_refused("count 8 --rules knight", "", "`rook + knight`");
    assert_refused("puzzle 8 --rules amazon", "", "no solution of size 8");
}

#[test]
fn a_closed_pipe_does_not_change_a_verdict() {
    let mut cases = vec![("check", 1), ("rank", 1), ("grade 4 -", 1), ("check --conflicts", 0)];
    // It takes ten seconds with debug assertions, so it is left to the tests of a release build.
    cases.extend((!cfg!(debug_assertions)).then_some(("selftest", 0)));
    for (words, code) in cases {
        let mut child = bezzel(words).spawn().unwrap();
        drop(child.stdout.take());
        let _ = child.stdin.take().unwrap().write_all(b"1 2 3 4");
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.code() == Some(code) && output.stderr.is_empty(),
            "{words}: {output:?}"
        );
    }
}

#[test]
fn count_takes_a_range_of_sizes() {
    assert_eq!(answer("count 3..6", ""), "3 0\n4 2\n5 10\n6 4\n");
    assert_eq!(answer("count 4..5 --unique", ""), "4 1\n5 2\n");
    assert_eq!(answer("count 4..5 --symmetry quarter-turn", ""), "4 2\n5 2\n");
    assert_eq!(answer("count 5..5 --rules toroidal --place 1,1", ""), "5 2\n");
    let object: serde_json::Value =
        serde_json::from_str(&answer("count 8..8 --format json", "")).unwrap();
    assert_eq!((&object["n"], &object["count"]), (&8.into(), &"92".into()));
    assert_refused("count 6..3", "", "write 3..6");
    assert_refused("count 1..999999999", "", "up to 64");
    assert_refused("count 3..6 --block 5,5", "", "off the 3x3 board");
    assert_refused("count 3..6 --estimate", "", "one board");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("1..2"), "....\n".repeat(4)).unwrap();
    assert_eq!(finish(bezzel("count 1..2").current_dir(&folder), "").out, "2\n");
}

#[test]
fn sample_and_heat_answer_or_say_what_can_be_done() {
    let drawn = answer("sample 9 --limit 20 --seed 1 --threads 2", "");
    assert_eq!(answer("check", &drawn), "valid\n".repeat(20));
    assert_eq!(answer("sample 9 --limit 20 --seed 1 --threads 1", ""), drawn);
    let none = run("sample 3", "");
    assert_eq!((none.code, none.out.as_str()), (1, ""));
    assert_eq!(answer("heat 2x3", ""), "1 0 1\n1 0 1\n");
    assert_eq!(answer("heat 1 --format json", ""), "{\"squares\":[[\"1\"]]}\n");
    assert_refused("sample 40", "", "solve --seed");
    assert_refused("heat 40", "", "--estimate");
}

#[test]
fn each_command_s_help_starts_with_its_description() {
    let help = |words: &str| finish(bezzel(words).env("COLUMNS", "200"), "").out;
    let overview = help("-h");
    let commands = overview.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands: Vec<_> = commands.map_while(|line| line.trim().split_once(' ')).collect();
    assert!(commands.len() > 10, "{overview}");
    for (name, description) in commands.into_iter().filter(|&(name, _)| name != "help") {
        assert_eq!(help(&format!("{name} -h")).lines().next(), Some(description.trim()));
    }
}

#[test]
fn help_is_wrapped() {
    let help = finish(bezzel("count --help").env("COLUMNS", "80"), "").out;
    assert!(help.lines().all(|line| line.chars().count() <= 80), "{help}");
}

#[test]
fn solve_tells_found_none_and_undecided_apart() {
    for words in [
        "solve 1",
        "solve 1000",
        "solve 1000 --seed 1 --format json",
        "solve 8 --place 1,1 --format grid",
    ] {
        assert_eq!(answer("check", &answer(words, "")), "valid\n");
    }
    for (words, code) in [
        ("solve 2", 1),
        ("solve 3", 1),
        ("solve 8 --place 1,1 --place 1,2", 1),
        ("solve 1000000 --seed 1 --timeout 0", 3),
    ] {
        let finished = run(words, "");
        assert_eq!((finished.code, finished.out.as_str()), (code, ""), "{words}");
    }
    assert_refused("solve 100000001", "", "up to 100000000");
    assert_refused("solve 8 --timeout -1", "", "seconds");
}

#[test]
fn safe_counts_and_draws() {
    assert_eq!(answer("safe 1000000000 --place 1,1 --place 1,1", ""), "999999997000000002\n");
    assert_eq!(answer("safe 3x4 --place 1,1 --block 2,4 --format grid", ""), "Qxxx\nxx.#\nx.x.\n");
    assert!(answer("safe 3x4 --place 1,1 --format json", "").starts_with(r#"{"count":"4""#));
    assert_refused("safe 1001 --format svg", "", "up to 1000");
}

#[test]
fn check_gives_a_verdict_for_each_placement() {
    let mixed = run("check", "2 4 1 3\n1 3 4 2\n2 4 1 0\n");
    let verdicts = "valid\ninvalid: the queens at (2,3) and (3,4) share a falling diagonal\ninvalid: expected 4 queens, found 3\n";
    assert_eq!((mixed.code, mixed.out.as_str()), (1, verdicts));
    assert_eq!(answer("check --queens 3", "2 4 1 0"), "valid\n");
    assert_eq!(run("check --board 5", "2 4 1 3").out, "invalid: expected 5 rows, found 4\n");
    assert_eq!(
        run("check --board 4 --place 1,3", "2 4 1 3").out,
        "invalid: the placed queen at (1,3) is missing\n"
    );
    assert_eq!(run("check", "QQ\n..").out, "invalid: the queens at (1,1) and (1,2) share a row\n");
    for format in ["columns", "grid", "json"] {
        assert_eq!(
            answer("check --board 3x5", &answer(&format!("list 3x5 --format {format}"), "")),
            "valid\n".repeat(14)
        );
    }
    assert_refused("check", "", "empty input");
    assert_eq!(run("check", "2 5 1 3\nQ").out, "invalid: queen 2 is off the 4x4 board\nvalid\n");
}

#[test]
fn bad_usage_names_its_cause() {
    assert_refused("count 65", "", "up to 64");
    assert_refused("count 99999999999999999999", "", "past the limit");
    assert_refused("count -3", "", "not a size");
    assert_refused("count 8 --block 9,1", "", "(9,1) is off the 8x8 board");
    assert_refused("count 8 --place 0,1", "", "count from 1");
    assert_refused("count 8 --unique --block 1,1", "", "empty");
    assert_refused("count 6x9 --rules toroidal", "", "square board");
    assert_refused("list 8 --engine split --limit 0", "", "auto, generic, generated, pruning");
    assert_refused("count -", "**\n*.", "--from cses");
    assert_refused("count -", "...\n.?.", "standard input, line 2, column 2");
    assert_refused("emit 33", "", "1 to 32");
    assert_refused("emit 4x6 --queens 5", "", "from 1 to 4 queens");
    assert_refused("emit 4x6 --rules toroidal", "", "square board");
    assert_refused("count 10001 --queens 3", "", "up to 10000");
    assert_refused("count 10000 --queens 5", "", "over a year");
    assert_refused("count 1..1000000000 --queens 3", "", "up to 10000");
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 32).unwrap();
    let refused = finish(bezzel("count").arg(file.path()), "");
    assert!(refused.code == 2 && refused.err.contains("256 MiB"));
}

#[test]
fn a_standalone_program_builds_in_edition_2015_and_answers_p1219() {
    let folder = tempfile::tempdir().unwrap();
    for (size, rules) in [
        ("1", "classic"),
        ("3", "classic"),
        ("8", "classic"),
        ("9", "classic"),
        ("7", "toroidal"),
        ("10", "superqueens"),
        ("7", "rook+rising+nightrider"),
        ("4x7", "classic"),
        ("7x4", "superqueens"),
        ("6 --queens 3", "toroidal"),
    ] {
        std::fs::write(
            folder.path().join("main.rs"),
            answer(&format!("emit {size} --standalone --rules {rules}"), ""),
        )
        .unwrap();
        let built = Command::new("rustc")
            .args(["--edition=2015", "-Dwarnings", "main.rs"])
            .current_dir(&folder)
            .status();
        assert!(built.unwrap().success());
        let expected = answer(&format!("list {size} --limit 3 --rules {rules}"), "")
            + &answer(&format!("count {size} --rules {rules}"), "");
        assert_eq!(
            Command::new(folder.path().join("main")).output().unwrap().stdout,
            expected.as_bytes()
        );
    }
}

#[test]
fn avx2_runs_where_the_processor_has_it_and_is_refused_elsewhere() {
    let command = "count 9x10 --simd avx2 --engine batched --format json";
    match bezzel::Simd::Avx2.require() {
        Ok(()) => assert!(answer(command, "").contains(r#""instruction_set":"avx2""#)),
        Err(_) => assert_refused(command, "", "no `avx2` instructions"),
    }
}

#[test]
fn selftest_completions_and_man_work() {
    assert_eq!(answer("selftest", "").matches(" ok: ").count(), 10);
    assert!(answer("completions bash", "").contains("--first-diagonals"));
    assert!(answer("man", "").contains(".SH \"BEZZEL COUNT\""));
}

#[test]
fn json_objects_have_their_documented_keys() {
    let directory = tempfile::tempdir().unwrap();
    for (words, keys) in [
        ("count 8", "count engine instruction_set threads seconds"),
        ("count 8 --run q8", "count engine instruction_set threads seconds"),
        (
            "count 8 --estimate",
            "estimate standard_error cpu_seconds bytes_per_thread seed log10_estimate relative_error",
        ),
        ("safe 8", "count"),
        (
            "run status q8",
            "size complete units units_done units_missing missing damaged_records share_done cpu_seconds cpu_seconds_left count",
        ),
    ] {
        let finished =
            finish(bezzel(&format!("{words} --format json")).current_dir(&directory), "");
        let object: serde_json::Value = serde_json::from_str(&finished.out).unwrap();
        assert!(keys.split(' ').all(|key| object.get(key).is_some()), "{words}: {object}");
    }
}

#[test]
fn every_long_command_takes_a_timeout() {
    let directory = tempfile::tempdir().unwrap();
    let solution = answer("solve 22", "");
    for (words, input) in [
        ("count 22", ""),
        ("count 22..23", ""),
        ("count 22 --run q22", ""),
        ("count 900 --estimate", ""),
        ("list 128 --limit 1", ""),
        ("list 128 --limit 1 --proof first", ""),
        ("sample 22", ""),
        ("heat 22", ""),
        ("rank", &solution),
        ("check --board 22", &format!("{solution}Total: 12345\n")),
        ("grade 22 - --expect count", "Total: 1"),
        ("trace 22 --summary", ""),
        ("puzzle 40 --seed 2 --clues blocks", ""),
    ] {
        let mut command = bezzel(&format!("{words} --timeout 0.05"));
        let Finished { code, err, .. } = finish(command.current_dir(&directory), input);
        assert!(code == 3 && err.contains("the time ran out"), "{words}: exit {code}\n{err}");
    }
    assert_eq!(run("trace 22 --limit 1000000000000 --timeout 0", "").code, 3);
}
