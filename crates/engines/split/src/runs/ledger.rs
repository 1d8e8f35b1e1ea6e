//! What the records of a run add up to.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use crate::Split;

use crate::runs::error::Fault;
use crate::runs::manifest::Manifest;
use crate::runs::record::{self, Record};
use crate::runs::{Place, Unit};

/// Sums are kept in pages of this many units, allocated on demand. So memory grows with the number
/// of finished units, at about 17 bytes each.
const PAGE: u64 = 32;

/// The finished units of a run, as its files stood when they were read.
#[derive(Debug)]
pub(crate) struct Ledger {
    pages: BTreeMap<u64, Box<Page>>,
    /// How many units the run has, and how many of them have a record.
    pub(crate) units: u64,
    pub(crate) done: u64,
    /// The time that those took, over all threads.
    pub(crate) seconds: f64,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) damage: Option<Damage>,
}

#[derive(Debug, Default)]
struct Page {
    present: [bool; PAGE as usize],
    sums: [u128; PAGE as usize],
}

/// The lines that are not valid records of this run. They are ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    lines: u64,
    first: Place,
}

impl Damage {
    /// How many there are. `Display` also says where the first is.
    pub fn records(&self) -> u64 {
        self.lines
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.lines {
            1 => write!(f, "a damaged record is ignored, at {}", self.first),
            lines => write!(f, "{lines} damaged records are ignored, the first at {}", self.first),
        }
    }
}

impl Ledger {
    pub(crate) fn read(manifest: &Manifest, files: Vec<PathBuf>) -> Result<Self, Fault> {
        let units = manifest.layout.units.count();
        let (pages, damage) = Default::default();
        let mut ledger = Self { units, pages, done: 0, seconds: 0.0, files: Vec::new(), damage };
        record::scan(manifest, &files, |place, record| {
            let Some(record @ Record { unit, sum, .. }) = record else {
                let first = || Damage { lines: 0, first: place.clone() };
                ledger.damage.get_or_insert_with(first).lines += 1;
                return Ok(());
            };
            match ledger.insert(record).filter(|&earlier| earlier != sum) {
                Some(earlier) => {
                    let first = (earlier, record::find(manifest, &files, unit)?);
                    let records = Box::new([first, (sum, place.clone())]);
                    Err(Fault::Disagreement { unit, records })
                }
                None => Ok(()),
            }
        })?;
        if ledger.damage.is_some() {
            let others = Manifest::of_each_scheme(&manifest.board);
            for other in others.filter(|other| other.scheme != manifest.scheme) {
                if let Some(place) = record::first(&other, &files, |_| true)? {
                    let (found, wanted) = (other.scheme, manifest.scheme);
                    return Err(Fault::MixedSchemes { place, found, wanted });
                }
            }
        }
        Ok(Self { files, ..ledger })
    }

    /// Adds `record` if its unit is new. Otherwise returns the sum that is there.
    pub(crate) fn insert(&mut self, record: Record) -> Option<u128> {
        let page = self.pages.entry(record.unit.0 / PAGE).or_default();
        let slot = (record.unit.0 % PAGE) as usize;
        if std::mem::replace(&mut page.present[slot], true) {
            return Some(page.sums[slot]);
        }
        page.sums[slot] = record.sum;
        self.done += 1;
        self.seconds += record.time.as_secs_f64();
        None
    }

    pub(crate) fn sum(&self, Unit(unit): Unit) -> Option<u128> {
        let (page, slot) = (self.pages.get(&(unit / PAGE))?, (unit % PAGE) as usize);
        page.present[slot].then_some(page.sums[slot])
    }

    pub(crate) fn lacks(&self, unit: Unit) -> bool {
        self.sum(unit).is_none()
    }

    /// The finished units in order, with their sums.
    pub(crate) fn finished(&self) -> impl Iterator<Item = (Unit, u128)> {
        self.pages.iter().flat_map(|(&number, page)| {
            let slots = (number * PAGE..).zip(page.sums).zip(page.present);
            slots.filter_map(|((unit, sum), present)| present.then_some((Unit(unit), sum)))
        })
    }

    /// The ranges of units that have no record, in order.
    pub(crate) fn missing(&self) -> impl Iterator<Item = Range<u64>> {
        let mut next = 0;
        let ends = self.finished().map(|(unit, _)| unit.0).chain([self.units]);
        ends.map(move |end| std::mem::replace(&mut next, end + 1)..end)
            .filter(|gap| !gap.is_empty())
    }

    /// The number of solutions, unless a unit is missing.
    pub(crate) fn total(&self, split: &Split) -> Result<Option<u128>, Fault> {
        if self.done < self.units {
            return Ok(None);
        }
        let sum = self.finished().try_fold(0u128, |total, (_, sum)| total.checked_add(sum));
        match sum.map(|sum| split.unscale(sum)) {
            Some(Ok(total)) => Ok(Some(total)),
            _ => Err(Fault::Implausible(
                "the records do not add up to a number of solutions, so one of them is wrong; \
                 verifying the run looks for it"
                    .to_owned(),
            )),
        }
    }
}
