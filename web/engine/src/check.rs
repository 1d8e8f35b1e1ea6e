//! A program's output and a judge's input, for the view Check.

use std::cell::RefCell;
use std::convert::Infallible;
use std::ops::ControlFlow;

use bezzel::Simd;
use bezzel::formats::{Base, CheckError, Checker, Hint, Notation, Report, Verdict};
use bezzel_judges::{Context, Judge};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::board::{PageBoard, explained, lines, pairs, to_page};
use crate::{Result, reporting};

/// The longest expected output of a judge that is shown.
const MOST_OUTPUT_BYTES: usize = 500_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Output {
    text: String,
    board: Option<PageBoard>,
    base: Option<String>,
    notation: Option<String>,
    all: bool,
    /// Which verdicts to give: `length` of them after `skip`, with the invalid ones first.
    skip: usize,
    length: usize,
}

pub(crate) fn verdicts(output: Output) -> Result {
    let checker = Checker::new().all(output.all).control(&reporting());
    let checker = output.board.iter().map(|board| &board.0).fold(checker, Checker::board);
    let base = output.base.map(|base| base.parse::<Base>()).transpose()?;
    let notation = output.notation.map(|name| name.parse::<Notation>()).transpose()?;
    let checker =
        notation.into_iter().fold(base.into_iter().fold(checker, Checker::base), Checker::notation);
    // Where the valid ones start is known only at the end, so the text is read twice.
    let invalid = checker.check(&output.text).map_or(0, |report| report.invalid as usize);
    let (mut number, mut next_places, mut shown) = (0, [0, invalid], Vec::new());
    let flow = checker.visit::<Infallible>(&output.text, |verdict| {
        let place = &mut next_places[usize::from(verdict.fault().is_none())];
        number += 1;
        if (output.skip..output.skip + output.length).contains(place) {
            shown.push((*place, drawn(number, verdict)));
        }
        *place += 1;
        ControlFlow::Continue(())
    });
    shown.sort_by_key(|&(place, _)| place);
    let ControlFlow::Continue(report) = flow.map_err(|error| match error {
        CheckError::Parse(error) if error.hints().contains(&Hint::Ignore) => {
            format!("{error}; delete the line if it is none")
        }
        CheckError::Parse(error) => explained(&error),
        other => other.to_string(),
    })?;
    Ok(json!({
        "passed": report.passed(), "valid": report.valid, "invalid": report.invalid,
        "notes": notes(&report), "verdicts": Vec::from_iter(shown.into_iter().map(|it| it.1)),
    }))
}

fn drawn(number: usize, verdict: Verdict<'_>) -> Value {
    let mut row = json!({ "number": number, "line": verdict.line(), "fault": verdict.fault().map(|why| why.to_string()) });
    // A board that is too large for the page still gets its verdict.
    if let Ok(board) = to_page(verdict.board()) {
        let (rows, columns) = (verdict.board().rows(), verdict.board().columns());
        let mut queens =
            Vec::from_iter(verdict.queens().filter(|it| it.row < rows && it.column < columns));
        queens.dedup();
        let lines = lines(verdict.board(), &queens);
        row["picture"] =
            json!({ "board": board, "queens": pairs(queens.into_iter()), "lines": lines });
    }
    row
}

fn notes(report: &Report) -> Vec<String> {
    let missing = report.missing.iter().map(|missing| {
        let count = missing.count.map_or("many".to_owned(), |count| count.to_string());
        format!("missing solutions: {count}, such as {}", missing.first)
    });
    let skipped = report.skipped.first().map(|first| {
        let count = report.skipped.len();
        format!("lines that were skipped as no placement: {count}, starting with line {first}")
    });
    let rectangle = report.rectangle.map(|line| format!("the grid at line {line} is not square"));
    let hints = report.hints.iter().map(|hint| format!("perhaps {hint}: see the options"));
    let total = report.wrong_total.map(|total| total.to_string());
    missing.chain(total).chain(hints).chain(rectangle).chain(skipped).collect()
}

pub(crate) fn judges() -> Value {
    Judge::all().map(|judge| json!({ "name": judge.name(), "summary": judge.summary() })).collect()
}

/// A short input of a judge's task.
pub(crate) fn example(name: &str) -> Result {
    let judge = Judge::named(name).ok_or("there is no such task")?;
    Ok((0..20).map(|seed| judge.generate(seed, false)).min_by_key(String::len).into())
}

pub(crate) fn judge(name: &str, text: &str) -> Result {
    let judge = Judge::named(name).ok_or("there is no such task")?;
    let notes = RefCell::new(Vec::new());
    let note = |note: &str| notes.borrow_mut().push(note.to_owned());
    let context = Context { simd: Simd::Auto, control: &reporting(), note: &note };
    let mut buffer = vec![0; MOST_OUTPUT_BYTES];
    let mut room = &mut buffer[..];
    judge.answer(text.as_bytes(), &mut room, context).map_err(|error| match error {
        bezzel_judges::Error::Parse(error) => explained(&error),
        bezzel_judges::Error::Write(_) => {
            format!("the output is past the page's limit of {MOST_OUTPUT_BYTES} bytes")
        }
        other => other.to_string(),
    })?;
    let length = MOST_OUTPUT_BYTES - room.len();
    Ok(json!({ "output": str::from_utf8(&buffer[..length])?, "notes": notes.take() }))
}
