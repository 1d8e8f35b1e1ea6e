//! LeetCode 52, N-Queens II.

use crate::comparison::Comparison;
use crate::error::Result;
use crate::session::Session;
use crate::task::Task;

pub(super) const TASK: Task = Task {
    name: "leetcode52",
    summary: "LeetCode: the count",
    input: "the size, as `4` or `n = 4`",
    sides: 1..=9,
    comparison: Comparison::Words,
    ..Task::answered_by(answer)
};

fn answer(session: &mut Session<'_>) -> Result {
    let board = session.input.assigned_size()?;
    session.print_count(&board)
}
