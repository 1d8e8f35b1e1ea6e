//! The tables that compare ways to count and to list.

use super::jobs::{Jobs, case, empty_board, entry};
use super::measure::{Case, Entry, Kind};
use crate::known::LARGEST_KNOWN;

impl Jobs<'_> {
    fn count(&self, name: &str, method: &str, board: &str) -> Entry {
        self.timed(name, &format!("count {method} {board} --threads {}", self.options.threads))
    }

    pub(super) fn counting(&self) -> Vec<Case> {
        // For each method: its name in the table, its words for `contender`, the largest size that
        // it counts in a few seconds, and whether it can use several threads.
        let methods = [
            ("textbook arrays", "textbook", 14, false),
            ("generic bitmasks", "generic", 15, true),
            ("const generics", "constant", 15, false),
            ("generated loops", "loops --mirror", 15, true),
            ("SIMD, size at run time", "batched --mirror", 17, true),
            ("generated SIMD", "simd-generated --mirror", 17, true),
            ("all symmetry", "simd-generated", 17, true),
            ("split", "split", LARGEST_KNOWN, true),
        ];
        let sizes =
            self.sizes(&[12, 13, 14, 15, 16, 17, 18], &[12, 13, 14, 15, 16, 17, 18, 19, 20]);
        let of_size = |size: u32| {
            let able = methods.iter().filter(|&&(_, _, largest, threaded)| {
                size <= largest + u32::from(self.options.full)
                    && (threaded || self.options.threads == 1)
            });
            let own = able.map(|(name, method, ..)| self.count(name, method, &size.to_string()));
            let peers = self.options.peer.iter().map(|peer| {
                let script = peer.command.replace("{n}", &size.to_string());
                entry(&peer.name, Kind::Peer, "sh", "-c").arg(format!("exec 2>&1; {script}"))
            });
            empty_board(size, own.chain(peers))
        };
        sizes.into_iter().map(of_size).collect()
    }

    pub(super) fn listing(&self) -> Vec<Case> {
        let methods = [
            ("textbook arrays", "textbook"),
            ("generic bitmasks", "generic"),
            ("generated loops", "loops"),
            ("generated SIMD", "simd-generated"),
        ];
        let of_size = |size: u32| {
            let list = |(name, method)| self.timed(name, &format!("list {method} {size}"));
            empty_board(size, methods.map(list))
        };
        let sizes = self.sizes(&[12, 13], &[12, 13, 14]);
        sizes.into_iter().filter(|&size| size <= 15).map(of_size).collect()
    }

    /// Generated code against the engines that take the rules at run time, on one thread. The
    /// expected answers are from OEIS A051906, A051223, A189864 and A099152.
    pub(super) fn rules(&self) -> Vec<Case> {
        let pieces = [
            ("toroidal", 19, Some(820_496), "simd-generated"),
            ("superqueens", 16, Some(202_900), "simd-generated"),
            ("queen+leap(1,3)", 16, Some(182_456), "macro"),
            ("rook+ride(1,2)", 15, None, "macro"),
            ("rook+rising", 13, Some(40_071_743), "macro"),
        ];
        let of_piece = |(rules, size, known, generated): (&str, u32, _, &str)| {
            let methods =
                [("generic", "generic"), ("pruning", "pruning"), ("generated", generated)];
            let count = |(name, method)| {
                self.timed(name, &format!("count {method} {size} --rules {rules}"))
            };
            case(format!("{rules}, n = {size}"), known, methods.map(count))
        };
        pieces.map(of_piece).into()
    }

    /// Each board names the engines that count it within a few seconds, and those must agree.
    pub(super) fn shapes(&self) -> Vec<Case> {
        let boards = [
            ("14 x 15", "14 --columns 15", "generic batched"),
            ("12 x 16", "12 --columns 16", "generic batched"),
            ("13 queens on 14 x 14", "14 --queens 13", "generic batched"),
            ("8 queens on 12 x 12", "12 --queens 8", "generic batched"),
            ("9 superqueens on 13 x 13", "13 --queens 9 --rules superqueens", "generic batched"),
            ("5 queens on 20 x 20", "20 --queens 5", "few batched"),
            ("4 queens on 32 x 32", "32 --queens 4", "few batched"),
            ("4 queens on 64 x 64", "64 --queens 4", "few batched"),
            ("3 queens on 500 x 500", "500 --queens 3", "few"),
        ];
        let of_board = |(name, board, engines): (&str, &str, &str)| {
            let engines = engines.split(' ').chain(["auto"]);
            case(name, None, engines.map(|engine| self.count(engine, engine, board)))
        };
        boards.map(of_board).into()
    }

    pub(super) fn threads(&self) -> Vec<Case> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let mut counts = vec![1, 2, cores.max(2)];
        counts.dedup();
        let options = || counts.iter().map(|threads| format!("--threads {threads}"));
        let on =
            |size, option: String| self.timed(&option, &format!("count split {size} {option}"));
        [19, 20].map(|size| empty_board(size, options().map(|option| on(size, option)))).into()
    }

    /// Counts up to symmetry, beside the plain count. The expected answer is from OEIS A002562.
    pub(super) fn unique(&self) -> Vec<Case> {
        let unique =
            Entry { kind: Kind::Variant("83263591"), ..self.count("unique", "unique", "18") };
        vec![empty_board(18, [self.count("all", "auto", "18"), unique])]
    }

    pub(super) fn blocked(&self) -> Vec<Case> {
        let entries =
            ["generic", "auto"].map(|engine| self.count(engine, engine, "16 --blocked 5"));
        vec![case("n = 16, 5 blocked", None, entries)]
    }

    pub(super) fn auto(&self) -> Vec<Case> {
        let mut cases = Vec::new();
        for (size, percent) in
            (8..=18).step_by(2).flat_map(|size| [0, 10, 30, 50, 70].map(|percent| (size, percent)))
        {
            let board = format!("{size} --blocked {}", size * size * percent / 100);
            // Each engine's last number is its largest size on an empty board. It is left out where
            // it would take over ten seconds.
            let engines = [
                ("auto", "auto", 18),
                ("generic", "generic", 14),
                ("generated", "simd-generated", 17),
                ("split", "split", 18),
            ];
            let able = engines.into_iter().filter(|&(.., largest)| size <= largest + percent / 10);
            let entries = able.map(|(name, method, _)| self.count(name, method, &board));
            cases.push(case(format!("n = {size}, {percent}% blocked"), None, entries));
        }
        cases
    }
}
