//! Solves a board as a person would: with no guess, and always by the easiest step there is.
//!
//! A *line* is here a row, a column or a region that must hold a queen. The levels of step are:
//!
//! 1. A line has one square left, so the queen stands there.
//! 2. A queen on this square would attack all that is left of some line.
//! 3. These k lines of one kind lie within k lines of another kind, and so use them up.
//! 4. A queen on this square leads, by steps 1 and 2, to a line with no square.
//!
//! `words` says a step in a sentence.

mod words;

use bezzel_runtime::masks::{AttackTable, Masks, low_bits, ones};
use bezzel_runtime::{Board, Error, Square};

pub use words::{Deduction, Line};

/// A set of squares, with a bit for each in the order of rows.
type Set = Vec<u64>;

/// A line, as its kind and its number. The kinds are rows, columns and regions.
type Id = (usize, u32);
const REGIONS: usize = 2;

fn members(words: impl Iterator<Item = u64>) -> impl Iterator<Item = u32> {
    words.zip(0..).flat_map(|(word, index)| ones(word).map(move |bit| 64 * index + bit))
}

fn flip(set: &mut [u64], square: u32) {
    set[square as usize / 64] ^= 1 << (square % 64);
}

/// What a step comes to.
pub(crate) enum Finding {
    Only(Id, u32),
    Attacks(Id, Set),
    /// The kinds and numbers of the inner lines and of the outer ones, and the squares that go.
    Within([(usize, u64); 2], Set),
    /// A square, the queens that one there would force, and the line that would have no square.
    Refuted(u32, Vec<u32>, Id),
    Starved(Id),
    Solved,
    Undecided,
}

impl Finding {
    /// The level of a step that gets somewhere.
    pub(crate) fn level(&self) -> Option<u8> {
        match self {
            Self::Only(..) => Some(1),
            Self::Attacks(..) => Some(2),
            Self::Within(..) => Some(3),
            Self::Refuted(..) => Some(4),
            Self::Starved(_) | Self::Solved | Self::Undecided => None,
        }
    }
}

/// What is known of a solution.
#[derive(Clone, Debug)]
pub struct Knowledge {
    /// The squares that may still get a queen.
    free: Set,
    /// For each kind, the lines that need a queen and have none.
    waiting: [u64; 3],
    missing: u32,
}

/// The lines and attacks of a board.
#[derive(Clone, Debug)]
pub struct Reasoner {
    columns: u32,
    /// For each square, what a queen there attacks by its moves.
    attacks: Vec<Set>,
    lines: [Vec<Set>; 3],
    region_of: Vec<Option<u32>>,
    start: Knowledge,
}

impl Reasoner {
    /// For a board whose placed queens are in no conflict.
    ///
    /// # Errors
    ///
    /// If a side is over 64.
    pub fn new(board: &Board) -> Result<Self, Error> {
        bezzel_runtime::board::require_side(board, 64, "deduction")?;
        let (rows, columns, table) =
            (board.rows(), board.columns(), AttackTable::new(&Masks::without_regions(board)?));
        let square = |at: u32| Square::new(at / columns, at % columns);
        let set = |has: &dyn Fn(Square) -> bool| {
            let mut set = vec![0; (rows * columns).div_ceil(64) as usize];
            (0..rows * columns).filter(|&at| has(square(at))).for_each(|at| flip(&mut set, at));
            set
        };
        let attacks_of = |at| {
            let attacked: Vec<u64> = table.of(square(at)).collect();
            set(&|to| attacked[to.row as usize] >> to.column & 1 == 1)
        };
        let region = |at| board.regions().map(|regions| regions.of(at));
        let lines: [Vec<Set>; 3] = [
            (0..rows).map(|row| set(&|at| at.row == row)).collect(),
            (0..columns).map(|column| set(&|at| at.column == column)).collect(),
            (0..board.regions().map_or(0, |_| rows))
                .map(|it| set(&|at| region(at) == Some(it)))
                .collect(),
        ];
        let counts = lines.each_ref().map(|lines| lines.len() as u32);
        let waiting = counts.map(|count| if count <= board.queens() { low_bits(count) } else { 0 });
        let mut start =
            Knowledge { free: set(&|at| board.allows(at)), waiting, missing: board.queens() };
        let (attacks, region_of) =
            (0..rows * columns).map(|at| (attacks_of(at), region(square(at)))).unzip();
        let reasoner = Self { columns, attacks, lines, region_of, start: start.clone() };
        board
            .placed()
            .for_each(|queen| reasoner.place(&mut start, queen.row * columns + queen.column));
        Ok(Self { start, ..reasoner })
    }

    /// What the board itself says.
    pub fn start(&self) -> Knowledge {
        self.start.clone()
    }

    /// Puts a closed square into a region and opens it, or closes it again.
    pub(crate) fn assign(&mut self, square: u32, region: Option<u32>) {
        let before = std::mem::replace(&mut self.region_of[square as usize], region);
        before
            .or(region)
            .iter()
            .for_each(|&it| flip(&mut self.lines[REGIONS][it as usize], square));
        flip(&mut self.start.free, square);
    }

    /// Closes all squares of a square board that has no regions, and gives it some with no square.
    pub(crate) fn clear_for_regions(&mut self) {
        self.start.free.fill(0);
        self.lines[REGIONS] = vec![self.start.free.clone(); self.columns as usize];
        self.start.waiting[REGIONS] = low_bits(self.columns);
    }

    fn line_of(&self, kind: usize, square: u32) -> Option<u32> {
        [Some(square / self.columns), Some(square % self.columns), self.region_of[square as usize]]
            [kind]
    }

    /// The words of the free squares of a line.
    fn left<'a>(
        &'a self,
        known: &'a Knowledge,
        (kind, number): Id,
    ) -> impl Iterator<Item = u64> + 'a {
        self.lines[kind][number as usize].iter().zip(&known.free).map(|(line, free)| line & free)
    }

    /// The words of all that a queen on `square` rules out, with that square.
    fn attacked(&self, square: u32) -> impl Iterator<Item = u64> {
        let moves = &self.attacks[square as usize];
        let region =
            self.region_of[square as usize].map_or(moves, |it| &self.lines[REGIONS][it as usize]);
        moves.iter().zip(region).map(|(moves, region)| moves | region)
    }

    fn place(&self, known: &mut Knowledge, square: u32) {
        known
            .free
            .iter_mut()
            .zip(self.attacked(square))
            .for_each(|(free, attacked)| *free &= !attacked);
        for (kind, waiting) in known.waiting.iter_mut().enumerate() {
            *waiting &= !self.line_of(kind, square).map_or(0, |line| 1 << line);
        }
        known.missing -= 1;
    }

    pub(crate) fn apply(&self, known: &mut Knowledge, finding: &Finding) {
        match finding {
            Finding::Only(_, square) => self.place(known, *square),
            Finding::Attacks(_, gone) | Finding::Within(_, gone) => {
                known.free.iter_mut().zip(gone).for_each(|(free, gone)| *free &= !gone);
            }
            Finding::Refuted(square, ..) => flip(&mut known.free, *square),
            Finding::Starved(_) | Finding::Solved | Finding::Undecided => {}
        }
    }

    /// The easiest step up to `level`. With `is_for_people`, one of level 4 is the shortest of all.
    pub(crate) fn find(&self, known: &Knowledge, level: u8, is_for_people: bool) -> Finding {
        let mut finding = self.find_in_a_line(known);
        if matches!(finding, Finding::Undecided) && level >= 3 {
            let pairs = (0..3).flat_map(|inner| (0..3).map(move |outer| [inner, outer]));
            let found =
                pairs.filter(|[a, b]| a != b).filter_map(|kinds| self.find_within(known, kinds));
            finding = found.min_by_key(|it| it.0).map_or(finding, |it| it.1);
        }
        if matches!(finding, Finding::Undecided) && level >= 4 {
            let refuted =
                members(known.free.iter().copied()).filter_map(|it| self.refute(known, it));
            let shortest =
                refuted.take(if is_for_people { usize::MAX } else { 1 }).min_by_key(|it| it.0);
            finding = shortest.map_or(finding, |it| it.1);
        }
        finding
    }

    /// Levels 1 and 2, in the shortest line that has one. Regions go first, as they do for a player.
    fn find_in_a_line(&self, known: &Knowledge) -> Finding {
        if known.missing == 0 {
            return Finding::Solved;
        }
        let ids = [REGIONS, 0, 1]
            .into_iter()
            .flat_map(|kind| ones(known.waiting[kind]).map(move |it| (kind, it)));
        let mut lines: Vec<(u32, Id)> =
            ids.map(|id| (self.left(known, id).map(u64::count_ones).sum(), id)).collect();
        match lines.iter().min_by_key(|it| it.0) {
            Some(&(0, id)) => return Finding::Starved(id),
            Some(&(1, id)) => return Finding::Only(id, members(self.left(known, id)).sum()),
            _ => lines.sort_by_key(|it| it.0),
        }
        let mut gone = known.free.clone();
        for (_, id) in lines {
            gone.iter_mut()
                .zip(known.free.iter().zip(self.left(known, id)))
                .for_each(|(gone, (free, left))| *gone = free ^ left);
            let stays_attacked = |square| {
                gone.iter_mut().zip(self.attacked(square)).fold(0, |any, (gone, attacked)| {
                    *gone &= attacked;
                    any | *gone
                }) != 0
            };
            if members(self.left(known, id)).all(stays_attacked) {
                return Finding::Attacks(id, gone);
            }
        }
        Finding::Undecided
    }

    /// Level 3 with the fewest lines, and how many those are. Match each inner line with an outer
    /// one of its own. The outer lines that one meets then bring in their inner lines, and so on.
    fn find_within(&self, known: &Knowledge, [inner, outer]: [usize; 2]) -> Option<(u32, Finding)> {
        fn matched(
            line: u32,
            met: &[u64; 64],
            owners: &mut [Option<u32>; 64],
            seen: &mut u64,
        ) -> bool {
            while let Some(other) = ones(met[line as usize] & !*seen).next() {
                *seen |= 1 << other;
                if owners[other as usize].is_none_or(|owner| matched(owner, met, owners, seen)) {
                    owners[other as usize] = Some(line);
                    return true;
                }
            }
            false
        }
        let (mut met, mut owners) = ([0; 64], [None; 64]);
        for line in ones(known.waiting[inner]) {
            for square in members(self.left(known, (inner, line))) {
                met[line as usize] |= 1 << self.line_of(outer, square)?;
            }
        }
        ones(known.waiting[inner]).for_each(|line| _ = matched(line, &met, &mut owners, &mut 0));
        let closure = |line: u32| {
            let (mut inners, mut outers, mut next) = (1 << line, 0, met[line as usize]);
            while let Some(other) = ones(next & !outers).next() {
                let owner = owners[other as usize]?;
                (inners, outers, next) =
                    (inners | 1 << owner, outers | 1 << other, next | met[owner as usize]);
            }
            let meets = |other: u32| met[other as usize] & outers != 0;
            let removes = ones(known.waiting[inner] & !inners).any(meets);
            (removes && inners.count_ones() == u64::count_ones(outers))
                .then_some([(inner, inners), (outer, outers)])
        };
        let lines =
            ones(known.waiting[inner]).filter_map(closure).min_by_key(|it| it[0].1.count_ones())?;
        let mut gone = vec![0; known.free.len()];
        // The inner lines lie within the outer ones, so they cancel.
        for id in lines.iter().flat_map(|&(kind, numbers)| ones(numbers).map(move |it| (kind, it)))
        {
            gone.iter_mut().zip(self.left(known, id)).for_each(|(gone, left)| *gone ^= left);
        }
        Some((lines[0].1.count_ones(), Finding::Within(lines, gone)))
    }

    /// Level 4 for one square, and how many steps it takes.
    fn refute(&self, known: &Knowledge, square: u32) -> Option<(u32, Finding)> {
        let (mut trial, mut forced, mut steps) = (known.clone(), Vec::new(), 0);
        self.place(&mut trial, square);
        loop {
            let finding = self.find_in_a_line(&trial);
            match finding {
                Finding::Starved(id) => return Some((steps, Finding::Refuted(square, forced, id))),
                Finding::Only(_, queen) => forced.push(queen),
                _ => _ = finding.level()?,
            }
            self.apply(&mut trial, &finding);
            steps += 1;
        }
    }
}
