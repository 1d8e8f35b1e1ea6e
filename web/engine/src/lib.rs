//! The engine of the web page, as WebAssembly. It has no stable API.
//!
//! A worker passes each of the page's requests to `ask` as JSON, and posts the reply back.
//! `web/src/engine/protocol.ts` has the same shapes as TypeScript types. Squares count from 0, and
//! a count is a decimal string, since JavaScript would round it.
//!
//! `board` converts boards, and `hint` advises a player. `play`, `watch`, `solutions`, `code` and `check` each answer one view of
//! the page, with calls of `bezzel` on the worker's one thread.

#![cfg(target_arch = "wasm32")]
#![forbid(unsafe_code)]

mod board;
mod check;
mod code;
mod hint;
mod play;
mod solutions;
mod watch;

use bezzel::Control;
use serde::Deserialize;
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::board::PageBoard;

type Result<T = Value> = std::result::Result<T, Box<dyn std::error::Error>>;

#[wasm_bindgen]
extern "C" {
    /// The worker sets these two. A job blocks its thread, so it cannot be asked how far it is.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share: f64);
    #[wasm_bindgen(js_name = reportPartial)]
    fn report_partial(json: &str);
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    Vet { board: board::Fields },
    Read { text: String, format: Option<String> },
    Save { board: PageBoard, form: board::Form },
    Attacks { board: PageBoard },
    Count { board: PageBoard, patience: f64 },
    Shares { board: PageBoard },
    Solve { board: PageBoard, seed: u64 },
    Hint(hint::Game),
    Puzzle(play::Puzzle),
    Frame(watch::Seek),
    Depths { board: PageBoard },
    Page(solutions::Page),
    Total { board: PageBoard, unique: bool },
    Sample { board: PageBoard, unique: bool, seed: u64 },
    Code { board: PageBoard },
    Race { size: u32 },
    SelfTest,
    Decode { bytes: Vec<u8> },
    Check(check::Output),
    Judges,
    Example { name: String },
    Judge { name: String, text: String },
}

/// Answers a request. Both are JSON.
///
/// # Errors
///
/// A message for the person, if the request has no answer.
#[wasm_bindgen]
pub fn ask(request: &str) -> std::result::Result<String, String> {
    answer(request).map(|reply| reply.to_string()).map_err(|error| error.to_string())
}

fn answer(request: &str) -> Result {
    match serde_json::from_str(request)? {
        Request::Vet { board } => board::to_page(&PageBoard::try_from(board)?.0),
        Request::Read { text, format } => board::read(&text, format.as_deref()),
        Request::Save { board, form } => board::save(&board.0, form),
        Request::Attacks { board } => play::attacks(&board.0),
        Request::Count { board, patience } => play::count(&board.0, patience),
        Request::Shares { board } => play::shares(&board.0),
        Request::Solve { board, seed } => play::solve(&board.0, seed),
        Request::Hint(game) => hint::hint(game),
        Request::Puzzle(puzzle) => play::puzzle(&puzzle),
        Request::Frame(seek) => watch::frame(seek),
        Request::Depths { board } => watch::depths(&board.0),
        Request::Page(page) => solutions::page(page),
        Request::Total { board, unique } => solutions::total(&board.0, unique),
        Request::Sample { board, unique, seed } => solutions::sample(&board.0, unique, seed),
        Request::Code { board } => code::expansion(&board.0),
        Request::Race { size } => code::race(size),
        Request::SelfTest => code::self_test(),
        Request::Decode { bytes } => Ok(bezzel::formats::decode(&bytes).into()),
        Request::Check(output) => check::verdicts(output),
        Request::Judges => Ok(check::judges()),
        Request::Example { name } => check::example(&name),
        Request::Judge { name, text } => check::judge(&name, &text),
    }
}

/// A control whose progress goes to the page.
fn reporting() -> Control {
    Control::observed(report_progress)
}

/// Gives the page something to show while the job goes on.
fn tell(partial: &Value) {
    report_partial(&partial.to_string());
}
