//! The tables of the three Luogu problems.

use std::path::PathBuf;

use anyhow::Result;

use super::jobs::{Jobs, case, empty_board, entry};
use super::measure::{Case, Entry, Kind};
use crate::workspace::{command, output};

impl Jobs<'_> {
    /// Runs `bezzel` with the arguments `words`, and compiles the Rust that it prints with
    /// `rustc -O`, as a judge would. Returns the path of the program.
    fn build(&self, name: &str, words: &str) -> Result<PathBuf> {
        let source = self.save(&format!("{name}.rs"), &self.bezzel, words)?;
        let program = source.with_extension(std::env::consts::EXE_EXTENSION);
        output(command("rustc", "-O").arg(source).arg("-o").arg(&program))?;
        Ok(program)
    }

    /// The `rivals`, then Bezzel's source for `task`, and then its command, all on `input`.
    fn judged(&self, task: &str, input: PathBuf, mut rivals: Vec<Entry>) -> Result<Vec<Entry>> {
        let words = format!("judge {task}");
        let program = self.build(&format!("source_{task}"), &format!("{words} --source"))?;
        let source = entry("judge --source", Kind::Process, program, "");
        let judge = entry("bezzel judge", Kind::Process, &self.bezzel, &words).arg(&input);
        rivals.extend([Entry { input: Some(input), ..source }, judge]);
        Ok(rivals)
    }

    pub(super) fn p1219(&self) -> Result<Vec<Case>> {
        let standalone = self.build("standalone", "emit 13 --standalone")?;
        let rivals = vec![
            entry("textbook arrays", Kind::Process, &self.contender, "p1219 13"),
            entry("emit --standalone", Kind::Process, standalone, ""),
        ];
        Ok(vec![empty_board(13, self.judged("p1219", self.write("p1219", "13\n")?, rivals)?)])
    }

    pub(super) fn p1562(&self) -> Result<Vec<Case>> {
        let input = self.save("p1562", &self.contender, "p1562-input 14 10")?;
        let rival = entry("textbook arrays", Kind::Process, &self.contender, "p1562").arg(&input);
        Ok(vec![case("n = 14, 10 forbidden", None, self.judged("p1562", input, vec![rival])?)])
    }

    pub(super) fn p2105(&self) -> Result<Vec<Case>> {
        let input = self.save("p2105", &self.contender, "p2105-input 20000 500")?;
        let rival = entry("painting a bitmap", Kind::Process, &self.contender, "p2105").arg(&input);
        let entries = self.judged("p2105", input, vec![rival])?;
        Ok(vec![case("20,000 x 20,000, 500 queens", None, entries)])
    }
}
