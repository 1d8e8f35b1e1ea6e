//! The tables of other questions: first, best and any solutions, ranks and safe squares.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::jobs::{Jobs, case, entry};
use super::measure::{Case, Entry, Kind};
use crate::workspace::{command, output};

impl Jobs<'_> {
    /// An entry that runs `bezzel` with the arguments `words`, and must print `answer`.
    fn question(&self, words: &str, input: Option<&Path>, answer: &'static str) -> Entry {
        let all_words = format!("{words} --threads {}", self.options.threads);
        let entry = entry(words, Kind::Question(answer), &self.bezzel, &all_words);
        Entry { input: input.map(Path::to_owned), ..entry }
    }

    /// First and best solutions. The expected sums were computed by the CP-SAT solver, and the
    /// expected first solutions by a separate program that also uses line weights.
    pub(super) fn weights(&self) -> Result<Vec<Case>> {
        const FIRST_OF_42: &str = "1 3 5 2 4 9 11 13 15 6 8 19 21 23 25 32 34 36 38 40 42 \
            33 35 37 39 41 16 7 24 20 14 17 26 10 12 30 28 18 31 22 27 29";
        const FIRST_OF_48: &str = "1 3 5 2 4 9 11 13 15 6 8 19 7 22 24 26 28 36 38 40 37 44 47 45 \
            48 39 41 43 46 42 10 16 20 25 12 31 27 14 17 23 21 34 18 30 33 35 32 29";
        let first = [("list 42 --limit 1", FIRST_OF_42), ("list 48 --limit 1", FIRST_OF_48)];
        let first = first.map(|(words, row)| self.question(words, None, row));
        let mut cases = vec![case("the first solution", None, first)];
        for (size, sum) in [(20, "1674"), (30, "2709")] {
            let values = format!("values {size}");
            let values = self.save(&values, &self.contender, &values)?;
            let best = self.question("best -", Some(&values), sum);
            cases.push(case(format!("random values, n = {size}"), None, [best]));
        }
        Ok(cases)
    }

    /// Skipping, ranks and heat maps. The expected answers were computed another way, by adding up
    /// plain counts of boards with placed queens.
    pub(super) fn exploring(&self) -> Result<Vec<Case>> {
        const SOLUTION: &str = "5 14 11 4 18 3 12 10 8 2 17 1 7 15 6 9 13 16";
        let input = self.write("solution", SOLUTION)?;
        let ask = |(words, answer)| self.question(words, Some(&input), answer);
        let questions = [
            ("count 18", "666090624"),
            ("count 18 --place 9,9", "27204158"),
            ("count 18 --block 1,5", "627085088"),
            ("list 18 --skip 130000000 --limit 1", SOLUTION),
            ("rank", "130000001"),
            ("heat 18", "27204158"),
        ];
        Ok(vec![case("n = 18", None, questions.map(ask))])
    }

    /// Times `solve` on each board of a folder. The solver checks any solution that it finds.
    /// Whether a board is solvable is compared with CaDiCaL's answer, and with the folder's
    /// `expected.tsv`, if there is one. Each line of that has a file name, a tab, and `SAT` or
    /// `UNSAT`.
    pub(super) fn solving(&self) -> Result<Vec<Case>> {
        let folder = self.options.instances.as_deref().context("give a folder with --instances")?;
        let listing = std::fs::read_dir(folder)
            .with_context(|| format!("cannot read {}", folder.display()))?;
        let mut files = listing.map(|file| Ok(file?.path())).collect::<Result<Vec<_>>>()?;
        files.retain(|file| {
            file.is_file() && !file.extension().is_some_and(|end| end == "tsv" || end == "md")
        });
        files.sort();
        let expected = std::fs::read_to_string(folder.join("expected.tsv")).unwrap_or_default();
        let has_cadical = command("cadical", "--version").output().is_ok();
        if !has_cadical {
            eprintln!("CaDiCaL is not installed, so `solve` runs alone");
        }
        let of_file = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let verdict = |answer: &str| {
                expected.lines().any(|line| line.split('\t').take(2).eq([&*name, answer]))
            };
            let printed = |job| output(command(&self.contender, job).arg(file));
            let known = match ["SAT", "UNSAT"].into_iter().find(|answer| verdict(answer)) {
                Some(answer) => format!("{answer}ISFIABLE"),
                None => printed("solve")?.lines().take(1).collect(),
            };
            let mut entries = vec![self.timed("bezzel solve", "solve").arg(file)];
            if has_cadical {
                let formula = self.write(&format!("{name}.cnf"), &printed("cnf")?)?;
                entries.insert(0, entry("CaDiCaL", Kind::Peer, "cadical", "-q -n").arg(formula));
            }
            Ok(Case { name: name.into_owned(), known: Some(known), entries })
        };
        files.iter().map(of_file).collect()
    }

    /// Counts safe squares on a huge board. No other method can handle this size, so the answer is
    /// checked against that for the transposed board, which must be the same.
    pub(super) fn safe(&self) -> Result<Vec<Case>> {
        let mut entries = Vec::new();
        for (name, flag) in [("bezzel safe", ""), ("the same, transposed", "--transposed")] {
            let input =
                self.save(name, &self.contender, &format!("p2105-input 1000000000 5000 {flag}"))?;
            entries.push(entry(name, Kind::Process, &self.bezzel, "safe").arg(input));
        }
        Ok(vec![case("10^9 x 10^9, 5,000 queens", None, entries)])
    }
}
