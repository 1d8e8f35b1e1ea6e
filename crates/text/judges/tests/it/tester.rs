//! The tester, on programs with typical mistakes and on unruly ones.

use bezzel_judges::{Tester, Verdict};
use tempfile::TempDir;

use crate::common::{PATIENT, failure, program, rustc};

/// Tests start in order of name, and this long one should not be left to run alone at the end.
#[test]
fn common_mistakes_are_caught_and_shrunk() {
    let folder = TempDir::new().unwrap();
    rustc(folder.path(), include_str!("../programs/textbook.rs"), &["-O", "--edition=2021"]);
    let textbook = |task, mistake| program(folder.path().join("main"), &[task, mistake]);
    for task in ["p1562", "holeynqueens", "p2105"] {
        let failure = failure(Tester { inputs: 16, ..PATIENT }, task, &textbook(task, "none"));
        assert!(failure.is_none(), "{task}: {failure:?}");
    }
    let mistakes = [
        ("p1562", "symmetry", 6),
        ("holeynqueens", "symmetry", 3),
        ("p1562", "mask", 6),
        ("p2105", "diagonal", 2),
        ("p2105", "edge", 2),
        ("holeynqueens", "state", 4),
    ];
    for (task, mistake, most_lines) in mistakes {
        for seed in 0..3 {
            let found =
                failure(Tester { seed, ..PATIENT }, task, &textbook(task, mistake)).unwrap();
            let mut numbers = found.input.split_whitespace().filter_map(|word| word.parse().ok());
            let small = numbers.all(|number: u32| number <= 5);
            assert!(small && found.input.lines().count() <= most_lines, "{mistake}: {found:?}");
            assert_eq!(found.verdict, Verdict::WrongAnswer);
        }
    }
}

#[cfg(unix)]
mod scripts {
    use std::time::Duration;

    use bezzel_judges::Limits;

    use super::*;
    use crate::common::report;

    fn verdict(tester: Tester, task: &str, script: &str) -> Option<Verdict> {
        failure(tester, task, &program("sh", &["-c", script])).map(|failure| failure.verdict)
    }

    /// The first input is the smallest, so two of them start with a known one.
    fn first_verdict(task: &str, smallest: &str, script: &str) -> Option<Verdict> {
        let found = failure(Tester { inputs: 2, ..PATIENT }, task, &program("sh", &["-c", script]));
        found.filter(|failure| failure.input == smallest).map(|failure| failure.verdict)
    }

    #[test]
    fn each_way_to_fail_has_its_verdict() {
        let moment = Duration::from_millis(50);
        let hasty = Tester { limits: Limits { time: Some(moment), memory: None }, ..PATIENT };
        assert!(matches!(verdict(hasty, "p1219", "sleep 600"), Some(Verdict::Stalled(_))));
        assert_eq!(verdict(hasty, "p1219", "yes >/dev/null; true"), Some(Verdict::TimeOut(moment)));
        assert_eq!(verdict(hasty, "p1219", "yes >&2"), Some(Verdict::TimeOut(moment)));
        assert_eq!(verdict(PATIENT, "p1219", "yes"), Some(Verdict::TooMuchOutput));
        assert_eq!(verdict(PATIENT, "p1219", "true"), Some(Verdict::WrongAnswer));
        for crash in ["false", "echo 1; kill -KILL $$"] {
            assert!(matches!(verdict(PATIENT, "leetcode52", crash), Some(Verdict::Crash(_))));
        }
    }

    #[test]
    fn time_that_a_program_spends_waiting_is_not_counted() {
        let limits = Limits { time: Some(Duration::from_millis(200)), memory: None };
        let script = program("sh", &["-c", "sleep 0.3; read n; echo $((n == 1 ? 1 : 352))"]);
        let report = report(Tester { inputs: 2, limits, ..PATIENT }, "leetcode52", &script);
        assert!(report.passed > 0 && !report.to_string().contains("time-out"), "{report}");
    }

    #[test]
    fn the_largest_input_is_always_tried() {
        let counts = "while read n && [ $n != 0 ]; do echo $n; done | awk -v all='1 0 0 2 10 4 40 \
                      92 352 724' 'BEGIN { split(all, count) } { print count[$1] }";
        let limits = Limits { time: Some(Duration::from_secs(1)), memory: None };
        for (at_the_limit, start, remark) in [
            ("NR == 200 { print 0 }", "wrong answer", "-fsanitize=address"),
            ("NR == 200 { for (;;); }", "time-out", "only on the largest input"),
        ] {
            let script = program("sh", &["-c", &format!("{counts} {at_the_limit}'")]);
            let text =
                report(Tester { inputs: 3, limits, ..PATIENT }, "hdu2553", &script).to_string();
            assert!(text.starts_with(start) && text.contains(remark), "{text:.400}");
        }
    }

    #[test]
    fn a_crash_or_silence_gets_its_usual_cause() {
        for (script, hints) in
            [("echo 1; exit 3", [true, false]), ("true", [false, true]), ("echo 1", [false, false])]
        {
            let text = report(PATIENT, "p1219", &program("sh", &["-c", script])).to_string();
            assert_eq!(["-fsanitize", "freopen"].map(|hint| text.contains(hint)), hints, "{text}");
        }
    }

    #[test]
    fn white_space_counts_only_where_the_judge_minds_it() {
        assert_eq!(first_verdict("hdu2553", "1\n0\n", "echo '1 '"), Some(Verdict::WrongSpacing));
        assert_eq!(first_verdict("leetcode52", "1\n", "echo '1 '"), None);
        assert_eq!(first_verdict("leetcode51", "1\n", "echo \"[ ['Q'] ]\""), None);
    }

    #[test]
    fn a_large_input_that_is_never_read_stalls_nothing() {
        let largest = Tester { inputs: 1, largest: true, ..PATIENT };
        assert_eq!(verdict(largest, "holeynqueens", "true"), Some(Verdict::WrongAnswer));
    }

    #[test]
    fn a_flood_on_standard_error_is_cut_short_and_is_no_failure() {
        let script = "yes | head -c 9000000 >&2; echo 1";
        assert_eq!(first_verdict("leetcode52", "1\n", script), None);
        let errors = failure(PATIENT, "p1219", &program("sh", &["-c", script])).unwrap().errors;
        assert_eq!(errors, "y\n".repeat(32 << 10));
    }

    #[test]
    fn a_long_input_that_times_out_is_shown_in_part() {
        let limits = Limits { time: Some(Duration::from_millis(50)), memory: None };
        let tester = Tester { largest: true, limits, ..PATIENT };
        let script = "[ $(wc -l) -gt 3000 ] && yes >/dev/null; exit 1";
        let text = report(tester, "hdu2553", &program("sh", &["-c", script])).to_string();
        assert!(text.starts_with("time-out") && text.lines().count() < 2100, "{text}");
    }

    /// The judge's own limit is 31 MiB.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_small_program_is_not_blamed_for_the_memory_of_the_tester() {
        let ballast = std::hint::black_box(vec![1u8; 100 << 20]);
        let report = report(Tester { strict: true, ..PATIENT }, "p2105", &program("cat", &[]));
        assert_eq!(report.failure.unwrap().verdict, Verdict::WrongAnswer);
        assert!(report.greatest.memory < bezzel_judges::Mebibytes(16), "{:?}", report.greatest);
        drop(ballast);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_process_is_stopped_at_the_memory_limit_even_under_a_wrapper() {
        let limit = bezzel_judges::Mebibytes(40);
        let tester = Tester { limits: Limits { memory: Some(limit), ..PATIENT.limits }, ..PATIENT };
        let endless = "dd if=/dev/zero of=/dev/null bs=80M";
        for script in [format!("exec {endless}"), format!("{endless}; true")] {
            assert_eq!(verdict(tester, "p1219", &script), Some(Verdict::OutOfMemory(limit)));
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn children_are_killed_and_one_that_escapes_is_not_waited_for() {
        let folder = TempDir::new().unwrap();
        // The one that escapes holds the outputs open until the folder is gone.
        let script = r#"cd "$0"; sleep 600 & echo $! > child
            setsid sh -c 'touch escaped; while [ -e escaped ]; do sleep 0.1; done' &
            until [ -e escaped ]; do sleep 0.01; done; echo 1"#;
        let script = program("sh", &["-c", script, folder.path().to_str().unwrap()]);
        assert_eq!(failure(PATIENT, "p1219", &script).unwrap().output, "1\n");
        let child = std::fs::read_to_string(folder.path().join("child")).unwrap();
        // A process that is dead, but not yet reaped, has an empty command line.
        let is_gone = || {
            std::thread::sleep(Duration::from_millis(10));
            std::fs::read(format!("/proc/{}/cmdline", child.trim())).unwrap_or_default().is_empty()
        };
        assert!((0..1000).any(|_| is_gone()));
    }
}
