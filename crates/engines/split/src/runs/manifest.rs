//! The file that says what a run counts and what its units mean.
//!
//! Its text depends only on the board and the scheme. So processes that start together write the
//! same bytes, and a lost manifest can be written again. To validate one, it is generated anew from
//! its board and scheme, and the two texts are compared.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use crate::{Class, ClassUnits, Scheme, cpu};
use bezzel_runtime::Board;
use bezzel_runtime::board::is_unconstrained;

use crate::runs::error::Fault;
use crate::runs::layout::Layout;
use crate::runs::{board, disk};

const FILE_NAME: &str = "manifest";

/// Many times the longest manifest.
const MOST_BYTES: u64 = 1 << 16;

#[derive(Debug)]
pub(crate) struct Manifest {
    pub(crate) board: Board,
    pub(crate) scheme: Scheme,
    pub(crate) layout: Layout,
    text: String,
    /// The checksum of the text. Every record's checksum covers it too, so that a record of
    /// another run is never taken for one of this.
    pub(crate) id: String,
}

impl Manifest {
    pub(crate) fn new(board: Board, scheme: Scheme) -> Result<Self, Fault> {
        let (layout, size) = (Layout::new(&board, scheme, &cpu::backend())?, board.rows());
        // The file format is frozen, and its key for the multiplicities is `weights`.
        let multiplicities =
            if is_unconstrained(&board) && size > 0 { "symmetric" } else { "plain" };
        let mut text = format!(
            "bezzel run\nformat 1\nscheme {scheme}\norder moment-then-value\n\
             weights {multiplicities}\nscale {}\nrules classic\nsize {size}\n",
            scheme.scale()
        );
        text.extend(board::rows(&board).iter().map(|row| format!("row {row}\n")));
        text.extend(layout.units.classes().iter().map(|class| {
            let ClassUnits { class, first, sides: [re, ro, ce, co], tiling } = class;
            let (queens, units) = (class.queens(), tiling.tiles());
            let sides = if matches!(class, Class::Sets(_)) { "sides" } else { "necklaces" };
            format!("class {queens} first {first} units {units} {sides} {re} {ro} {ce} {co}\n")
        }));
        text += &format!("stripe {}\n", layout.units.per_stripe());
        let id = format!("{:08x}", crc32fast::hash(text.as_bytes()));
        text += &format!("id {id}\n");
        Ok(Self { board, scheme, layout, text, id })
    }

    /// One for each scheme that takes `board`.
    pub(crate) fn of_each_scheme(board: &Board) -> impl Iterator<Item = Self> {
        Scheme::ALL.iter().filter_map(|&scheme| Self::new(board.clone(), scheme).ok())
    }

    /// The manifest in `directory`, if there is one.
    pub(crate) fn read(directory: &Path) -> Result<Option<Self>, Fault> {
        let (path, mut bytes) = (directory.join(FILE_NAME), Vec::new());
        disk::await_contents(&path);
        match File::open(&path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes)) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            result => result.map_err(Fault::io("read", &path))?,
        };
        let text = String::from_utf8_lossy(&bytes);
        // An editor or a copy between systems may have changed the ends of the lines.
        let lines = || text.trim_start_matches('\u{feff}').trim_end().lines().map(str::trim_end);
        let values =
            |key| lines().filter_map(move |line| line.strip_prefix(key)?.strip_prefix(' '));
        let version = |what| values(what).next().unwrap_or("1");
        let unknown =
            |what| Fault::Unknown { path: path.clone(), what, version: version(what).to_owned() };
        if version("format") != "1" {
            return Err(unknown("format"));
        }
        let scheme = version("scheme").parse().map_err(|_| unknown("scheme"))?;
        // If the scheme does not take this board, compare with scheme 1, so that the `scheme` line
        // is reported as the damaged one.
        let board = board::from_rows(values("row"))?;
        let manifest =
            Self::new(board.clone(), scheme).or_else(|_| Self::new(board, Scheme::One))?;
        if lines().eq(manifest.text.lines()) {
            return Ok(Some(manifest));
        }
        let same = lines().zip(manifest.text.lines()).take_while(|(a, b)| a == b).count();
        Err(Fault::BadManifest { path, line: same + 1 })
    }

    /// Writes the manifest to `directory` atomically, unless another process has already done so.
    pub(crate) fn write(&self, directory: &Path) -> Result<(), Fault> {
        let path = directory.join(FILE_NAME);
        disk::create_whole(&path, self.text.as_bytes()).map_err(Fault::io("write", &path))
    }
}

#[cfg(test)]
mod tests {
    use crate::{Region, Summer};
    use bezzel_runtime::Job;

    use super::*;
    use crate::runs::Unit;

    /// A checksum of the manifests of `sizes`, of some of their units, and of sums in those, which
    /// pin the order of the positions and the multiplicities.
    fn fingerprint(scheme: Scheme, sizes: impl Iterator<Item = u32>) -> u32 {
        let (mut hasher, job) = (crc32fast::Hasher::new(), Job::default());
        for size in sizes {
            let board = Board::new(size).unwrap();
            let Manifest { text, layout, .. } = Manifest::new(board, scheme).unwrap();
            hasher.update(text.as_bytes());
            for sample in 0..100 {
                let (planned, Region { even_rows, odd_rows, even_columns, odd_columns }) =
                    layout.locate(Unit(layout.units.count() * sample / 100));
                let class = planned.class();
                let ranges = [even_rows, odd_rows, even_columns, odd_columns];
                hasher.update(format!("{ranges:?}").as_bytes());
                let (side, is_quick) = match class {
                    Class::Sets(_) => (2, true),
                    Class::Rings(_) => (1, size <= 24 || sample == 5),
                };
                if sample % 10 == 5 && (4 * class.queens()).abs_diff(size) <= 4 && is_quick {
                    let [even_rows, odd_rows, even_columns, odd_columns] = ranges
                        .map(|range| range.start.max(range.end.saturating_sub(side))..range.end);
                    let corner = Region { even_rows, odd_rows, even_columns, odd_columns };
                    let sum = Summer::new(&job).sum(planned, &corner);
                    hasher.update(&sum.unwrap().to_le_bytes());
                }
            }
        }
        hasher.finalize()
    }

    /// If this fails, stored runs would be misread. Undo the change, or give it a new scheme.
    #[test]
    fn scheme_1_never_changes() {
        assert_eq!(fingerprint(Scheme::One, 0..=32), 1_911_229_006);
    }

    #[test]
    fn scheme_2_never_changes() {
        assert_eq!(fingerprint(Scheme::Two, (0..=32).step_by(2)), 2_571_013_432);
    }
}
