//! The language, and what its terms attack.

use std::collections::BTreeSet;

use bezzel_rules::{Moves, Step};
use fastrand::Rng;

fn moves(text: &str) -> Moves {
    text.parse().unwrap()
}

#[test]
fn the_same_attacks_are_equal_and_print_alike() {
    for (printed, spellings) in [
        (
            "classic",
            &["queen", " Rook+FALLING + rising", "queen + king", "ride(1,0) + ride(1,1)"][..],
        ),
        ("toroidal", &["torus + queen", "classic + torus + torus"]),
        ("superqueens", &["amazon", "leap ( 2 , 1 ) + queen + leap(0,3) + ride(2,2)"]),
        (
            "queen + ride(1,2)",
            &["nightrider + amazon", "queen + ride(4,2) + leap(3,6) + ride(2,1)"],
        ),
        ("rook + rising + leap(1,1)", &["king + rising + rook"]),
        (
            "rook + leap(1,2) + ride(2,4) + torus",
            &["torus + ride(2,4) + rook + knight + leap(4,8)"],
        ),
    ] {
        for spelling in spellings {
            assert_eq!(moves(spelling), moves(printed), "{spelling}");
            assert_eq!(moves(spelling).to_string(), printed);
        }
    }
}

#[test]
fn a_mistake_names_its_term() {
    let nine: String = (1..=9).map(|long| format!(" + leap(1,{long})")).collect();
    for (text, term, expected) in [
        ("knight", None, "`rook + knight`"),
        ("rising + falling", None, "at least as a rook"),
        ("queen + bishop", Some(1), "`nightrider`"),
        ("leap(0,0) + queen", Some(0), "not both 0"),
        ("queen + king + ride(1,16)", Some(2), "0 to 15"),
        ("queen + ride(-1,2)", Some(1), "two numbers"),
        ("queen + ride(1,2,3)", Some(1), "two numbers"),
        ("queen + leap(1,1 2)", Some(1), "two numbers"),
        ("queen + leap", Some(1), "two numbers"),
        ("queen + torus(1,2)", Some(1), "joined by `+`"),
        ("queen knight", Some(0), "joined by `+`"),
        ("queen +", Some(1), "joined by `+`"),
        ("", Some(0), "joined by `+`"),
        (&format!("rook{nine}"), None, "at most 8"),
    ] {
        let fault = text.parse::<Moves>().unwrap_err();
        assert!(fault.term == term && fault.expected.contains(expected), "{text}: {fault:?}");
    }
}

/// The terms are followed one by one here, so this also checks that dropping those that others
/// cover loses no attack.
#[test]
fn attacks_are_those_of_walking_each_term() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..3000 {
        let (wraps, rows) = (rng.bool(), rng.i32(1..=18));
        let columns = if wraps { rows } else { rng.i32(1..=18) };
        let (mut text, mut walks) = ("rook".to_owned(), vec![(true, 0, 1), (true, 1, 0)]);
        for (name, across) in [("rising", -1), ("falling", 1)].into_iter().filter(|_| rng.bool()) {
            text += &format!(" + {name}");
            walks.push((true, 1, across));
        }
        for _ in 0..rng.u32(..5) {
            let (rides, most) = (rng.bool(), [2, 4, 15][rng.usize(..3)]);
            let (a, b) = (rng.i32(0..=most), rng.i32(1..=most));
            text += &format!(" + {}({a},{b})", if rides { "ride" } else { "leap" });
            walks.extend([(a, b), (a, -b), (b, a), (b, -a)].map(|(a, b)| (rides, a, b)));
        }
        let moves = moves(&(text + if wraps { " + torus" } else { "" }));
        assert_eq!(moves.to_string().parse(), Ok(moves));

        let wrapped = |(a, b): (i32, i32)| {
            if wraps { (a.rem_euclid(rows), b.rem_euclid(rows)) } else { (a, b) }
        };
        let mut reached = BTreeSet::new();
        for (rides, a, b) in walks {
            let most = if rides { 18 } else { 1 };
            reached.extend((-most..=most).map(|times| wrapped((times * a, times * b))));
        }
        let mut others = Vec::new();
        for down in 1 - rows..rows {
            for step in (1 - columns..columns).map(|across| Step { down, across }) {
                let attacks = moves.attack(step, columns as u32).is_some();
                assert_eq!(
                    attacks,
                    reached.contains(&wrapped((down, step.across))),
                    "{moves}, {step:?}"
                );
                others.extend(
                    (attacks && moves.attack_on_line(step, columns as u32).is_none())
                        .then_some(step),
                );
            }
        }
        assert_eq!(moves.other_steps(rows as u32, columns as u32), others, "{moves}");
    }
}
