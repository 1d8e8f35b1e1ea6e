//! A task as its users see it.

use std::io::Write;

use bezzel::formats;

use crate::case::Case;
use crate::draw::{Aim, Draw};
use crate::error::{Error, Result};
use crate::reader::Reader;
use crate::session::{Context, Session};
use crate::source::Language;
use crate::task::Task;
use crate::tasks::TASKS;

/// One task of an online judge.
#[derive(Clone, Copy)]
pub struct Judge {
    pub(crate) task: &'static Task,
}

impl Judge {
    /// Every task.
    pub fn all() -> impl Iterator<Item = Self> {
        TASKS.iter().map(|task| Self { task })
    }

    /// The task of this name, in either letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|judge| judge.name().eq_ignore_ascii_case(name))
    }

    /// Such as `p1219`.
    pub fn name(self) -> &'static str {
        self.task.name
    }

    /// Where it is from and what it asks, in a line.
    pub fn summary(self) -> &'static str {
        self.task.summary
    }

    /// Writes the expected output for the bytes of an input.
    ///
    /// # Errors
    ///
    /// If the input is faulty or cannot be answered, or `out` fails.
    pub fn answer(self, input: &[u8], out: &mut dyn Write, context: Context<'_>) -> Result {
        let text = formats::decode(input);
        let mut session = Session { input: Reader::new(&text), out, context };
        let answered = if session.input.at_end() {
            Err(session.input.expected("a case").into())
        } else {
            (self.task.answer)(&mut session)
        };
        answered.map_err(|error| match error {
            Error::Parse(error) => {
                let Task { name, input, .. } = self.task;
                error.with_help(format!("the input of {name} is {input}")).into()
            }
            other => other,
        })
    }

    /// A random input within the task's limits, or at them if `largest`.
    pub fn generate(self, seed: u64, largest: bool) -> String {
        (self.task.write)(&self.cases(seed, if largest { Aim::Largest } else { Aim::Any }))
    }

    /// One file in `language` that solves the task, if there is one.
    pub fn source(self, language: Language) -> Option<String> {
        let Task { name, summary, sides, source, cpp, python, .. } = self.task;
        match language {
            Language::Rust => {
                Some(source.as_ref()?.text(&format!("{name}, {summary}"), *sides.end()))
            }
            Language::Cpp => cpp.map(str::to_owned),
            Language::Python => python.map(str::to_owned),
        }
    }

    pub(crate) fn cases(self, seed: u64, aim: Aim) -> Vec<Case> {
        let task = self.task;
        let (sides, most_cases) = match aim {
            Aim::Largest => (task.sides.clone(), task.most_cases),
            _ => (task.usual_sides(), task.most_cases.min(task.usual_cases)),
        };
        Draw::new(seed, aim, sides).cases(most_cases, task.generate)
    }
}

#[cfg(test)]
mod tests {
    use bezzel::{Control, Simd};

    use super::*;

    /// Asserts that an input is within the limits, and is answered with nothing odd about it.
    fn assert_fair(judge: Judge, cases: &[Case]) {
        let Task { name, sides, most_cases, comparison, write, .. } = judge.task;
        let (input, mut output) = (write(cases), Vec::new());
        let in_limits = |case: &Case| sides.contains(&case.rows) && sides.contains(&case.columns);
        assert!(cases.len() <= *most_cases && cases.iter().all(in_limits), "{name}: {input}");
        let note = |note: &str| panic!("{name}: {note}: {input}");
        let context = Context { simd: Simd::default(), control: &Control::new(), note: &note };
        judge.answer(input.as_bytes(), &mut output, context).unwrap();
        let output = String::from_utf8(output).unwrap();
        assert!(comparison.accepts(cases, &output, &output), "{name}: {input}");
        assert!(!comparison.accepts(cases, &output, &(output.clone() + "1\n")), "{name}: {input}");
    }

    #[test]
    fn generated_and_shrunk_inputs_keep_to_the_statement() {
        for judge in Judge::all() {
            for (seed, aim) in (0..24).zip([Aim::Any, Aim::Side(6), Aim::Smallest].repeat(8)) {
                let cases = judge.cases(seed, aim);
                assert_eq!(cases, judge.cases(seed, aim));
                assert_fair(judge, &cases);
                let simpler = judge.task.simpler(&cases[0]);
                assert!(!simpler.contains(&cases[0]));
                for case in simpler.chunks(simpler.len() / 5 + 1) {
                    assert_fair(judge, &case[..1]);
                }
            }
        }
    }

    #[test]
    fn the_largest_inputs_are_at_every_limit() {
        for judge in Judge::all() {
            let Task { name, summary, input, sides, most_cases, .. } = judge.task;
            assert!(![name, summary, input].contains(&&""), "{name}");
            let cases = judge.cases(1, Aim::Largest);
            assert_eq!(cases.len(), *most_cases, "{name}");
            assert!(cases.iter().all(|case| [case.rows, case.columns] == [*sides.end(); 2]));
        }
        let largest = |name| Judge::named(name).unwrap().generate(1, true);
        assert!(largest("p2105").starts_with("20000 20000 500\n"));
        assert!(largest("abc377f").starts_with("1000000000 1000\n"));
        assert!(largest("uva11195").starts_with("15\n"));
        assert_eq!(largest("hdu2553"), "10\n".repeat(50_000) + "0\n");
    }

    #[test]
    fn only_the_largest_inputs_are_too_heavy_for_a_textbook_program() {
        let usual = |name| {
            let judge = Judge::named(name).unwrap();
            (0..200).map(move |seed| judge.cases(seed, Aim::Any))
        };
        assert_eq!(usual("uva11195").flatten().map(|case| case.side()).max(), Some(14));
        assert_eq!(usual("hdu2553").map(|cases| cases.len()).max(), Some(100));
    }
}
