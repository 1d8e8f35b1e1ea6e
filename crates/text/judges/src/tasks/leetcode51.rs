//! LeetCode 51, N-Queens, where the boards may come in any order.

use crate::case::{Case, joined};
use crate::comparison::Comparison;
use crate::error::Result;
use crate::session::{Session, drawn_rows};
use crate::task::Task;

pub(super) const TASK: Task = Task {
    name: "leetcode51",
    summary: "LeetCode: every board, as JSON",
    input: "the size, as `4` or `n = 4`",
    sides: 1..=9,
    comparison: Comparison::Checker(same_boards),
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    let board = session.input.assigned_size()?;
    write!(session.out, "[")?;
    session.print_solutions(&board, usize::MAX, |out, number, solution| {
        let rows = joined(drawn_rows(solution).map(|row| format!("\"{row}\"")), ",");
        write!(out, "{}[{rows}]", if number == 1 { "" } else { "," })
    })?;
    Ok(writeln!(session.out, "]")?)
}

fn same_boards(_: &[Case], expected: &str, output: &str) -> bool {
    // LeetCode judges a returned value and not printed text, so accept a list with single quotes,
    // as Python prints it, as well as JSON.
    let sorted = |text: &str| {
        let mut boards: Vec<Vec<String>> = serde_json::from_str(&text.replace('\'', "\"")).ok()?;
        boards.sort();
        Some(boards)
    };
    sorted(output) == sorted(expected)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_may_come_in_any_order_but_only_once() {
        let accepts = |output| same_boards(&[], r#"[["a","b"],["c","d"]]"#, output);
        assert!(accepts("[['c', 'd'], ['a', 'b']]\n"));
        assert!(!accepts(r#"[["b","a"],["c","d"]]"#));
        assert!(!accepts(r#"[["a","b"],["c","d"],["c","d"]]"#));
        assert!(!accepts(""));
    }
}
