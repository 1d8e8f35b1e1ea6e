//! The symmetry of the empty torus. It can be slid, multiplied by any number that shares no factor
//! with its side, and for a queen even turned by 45°: 93,104 symmetries for a side of 23.
//!
//! All squares are then alike, and so are most pairs, so a pattern is three queens. A square's
//! number, which is also its cell, stands for a step too: the one from square 0 to it.

use bezzel_runtime::bits::Bits;
use bezzel_runtime::{Moves, Square, rules};

use super::lanes::Found;
use super::problem::Cell;

/// Arithmetic on the numbers of squares.
pub(super) struct Torus {
    side: u32,
    /// Where each square is on a board of twice the side, and which square each place there is.
    /// Sums need no division so.
    places: Vec<u32>,
    numbers: Vec<Cell>,
}

impl Torus {
    pub(super) fn new(side: u32) -> Self {
        let places = (0..side * side).map(|number| number + number / side * side).collect();
        let numbers =
            (0..4 * side * side).map(|at| at / (2 * side) % side * side + at % side).collect();
        Self { side, places, numbers }
    }

    pub(super) fn number(&self, Square { row, column }: Square) -> Cell {
        row % self.side * self.side + column % self.side
    }

    pub(super) fn square(&self, number: Cell) -> Square {
        Square::new(number / self.side, number % self.side)
    }

    #[inline]
    pub(super) fn plus(&self, a: Cell, b: Cell) -> Cell {
        self.numbers[(self.places[a as usize] + self.places[b as usize]) as usize]
    }

    #[inline]
    pub(super) fn minus(&self, a: Cell, b: Cell) -> Cell {
        let one_lap = self.side * (2 * self.side + 1);
        self.numbers[(one_lap + self.places[a as usize] - self.places[b as usize]) as usize]
    }

    /// Where the linear map takes `number`, if it takes a step down and one across to these.
    pub(super) fn mapped(&self, [down, across]: [Square; 2], number: Cell) -> Cell {
        let Square { row, column } = self.square(number);
        self.number(Square::new(
            row * down.row + column * across.row,
            row * down.column + column * across.column,
        ))
    }

    /// For each step, whether it attacks.
    fn attacks(&self, moves: &Moves) -> Vec<bool> {
        let attacks = |to| rules::attack(moves, Square::new(0, 0), self.square(to), self.side);
        (0..self.side * self.side).map(|to| attacks(to).is_some()).collect()
    }

    /// The linear maps that can be undone and take attacks to attacks, the identity first.
    pub(super) fn linear_maps(&self, moves: &Moves) -> Vec<[Square; 2]> {
        let (side, attacks) = (self.side, self.attacks(moves));
        let steps: Vec<Cell> = (1..side * side).filter(|&step| attacks[step as usize]).collect();
        let is_unit: Vec<bool> = (0..side).map(|a| (1..side).any(|b| a * b % side == 1)).collect();
        // Every piece attacks one step down and one across, so only attacks can be their images.
        let pairs = steps.iter().flat_map(|&down| steps.iter().map(move |&across| [down, across]));
        let keeps = |map @ &[a, b]: &[Square; 2]| {
            is_unit[((a.row * b.column + side * side - a.column * b.row) % side) as usize]
                && steps.iter().rev().all(|&step| attacks[self.mapped(*map, step) as usize])
        };
        let mut maps: Vec<_> =
            pairs.map(|pair| pair.map(|it| self.square(it))).filter(keeps).collect();
        maps.sort_by_key(|&map| map != [Square::new(1, 0), Square::new(0, 1)]);
        maps
    }
}

/// The orbits of those patterns that can stand in the first three rows. Every solution has one.
pub(super) struct Triples {
    torus: Torus,
    /// For each orbit, its patterns that are not slides of each other, as the steps from one queen
    /// to the other two. Those that spare the most for what they cost come first: large orbits, and
    /// among them the patterns that leave the fewest squares open.
    pub(super) orbits: Vec<Vec<[Cell; 2]>>,
    /// For each step between two queens, the steps to a third that complete a pattern, in the order
    /// of their orbits.
    thirds: Vec<Vec<(u16, u16)>>,
}

impl Triples {
    pub(super) fn new(moves: &Moves, side: u32) -> Self {
        let (torus, area) = (Torus::new(side), side * side);
        let (maps, attacks) = (torus.linear_maps(moves), torus.attacks(moves));
        let orders = |[a, b]: [Cell; 2]| {
            let from = |first| [0, a, b].map(|queen| torus.minus(queen, first));
            let ([c, _, d], [e, f, _]) = (from(a), from(b));
            [[a, b], [b, a], [c, d], [d, c], [e, f], [f, e]]
        };
        let (mut seen, mut orbits) = (Bits::empty((area * area) as usize), Vec::new());
        let index = |[a, b]: [Cell; 2]| (a * area + b) as usize;
        for first in (0..area).map(|columns| [side + columns / side, 2 * side + columns % side]) {
            if seen.has(index(first))
                || orders(first).iter().any(|&[step, _]| attacks[step as usize])
            {
                continue;
            }
            let mut orbit = Vec::new();
            for pattern in maps.iter().map(|&map| first.map(|step| torus.mapped(map, step))) {
                if !seen.has(index(pattern)) {
                    orders(pattern).into_iter().for_each(|order| seen.insert(index(order)));
                    orbit.push(pattern);
                }
            }
            orbits.push(orbit);
        }
        let left_open = |[a, b]: [Cell; 2]| {
            (0..area)
                .filter(|&to| {
                    [0, a, b].iter().all(|&from| !attacks[torus.minus(to, from) as usize])
                })
                .count()
        };
        orbits.sort_by_cached_key(|orbit| (std::cmp::Reverse(orbit.len()), left_open(orbit[0])));
        let mut thirds = vec![Vec::new(); area as usize];
        for (patterns, orbit) in orbits.iter().zip(0..) {
            for [second, third] in patterns.iter().flat_map(|&pattern| orders(pattern)) {
                thirds[second as usize].push((orbit, third as u16));
            }
        }
        Self { torus, orbits, thirds }
    }

    /// How many patterns of `orbit` the solution has, or 0 if it has one of an earlier orbit.
    /// `starts` is memory to work in.
    pub(super) fn patterns_in(
        &self,
        orbit: usize,
        found: Found<'_>,
        starts: &mut Vec<u64>,
    ) -> usize {
        let (side, mut columns) = (self.torus.side as usize, [0; 128]);
        for Square { row, column } in found.cells().map(|cell| self.torus.square(cell)) {
            (columns[row as usize], columns[row as usize + side]) =
                (column as usize, column as usize);
        }
        // For each step, the rows whose queen has another that far from it.
        starts.clear();
        starts.resize(side * side, 0);
        for (row, &from) in columns[..side].iter().enumerate() {
            for (starts, &to) in starts.chunks_exact_mut(side).zip(&columns[row..]) {
                let across = to.wrapping_sub(from);
                starts[across.min(across.wrapping_add(side))] |= 1 << row;
            }
        }
        let rows = |&[a, b]: &[Cell; 2]| starts[a as usize] & starts[b as usize];
        match self.orbits[..orbit].iter().flatten().any(|pattern| rows(pattern) != 0) {
            true => 0,
            false => self.orbits[orbit].iter().map(|it| rows(it).count_ones() as usize).sum(),
        }
    }
}

/// The patterns of the orbits before this one.
#[derive(Clone, Copy)]
pub(super) struct Earlier<'a>(pub(super) &'a Triples, pub(super) usize);

impl<'a> Earlier<'a> {
    /// Only those of the first few orbits. Later searches are too short for more to pay in a table.
    pub(super) fn foremost(self) -> Self {
        Self(self.0, self.1.min(6))
    }

    /// Where a third queen would complete one with queens on `a` and `b`.
    pub(super) fn thirds(self, a: Cell, b: Cell) -> impl Iterator<Item = Cell> + use<'a> {
        let Self(Triples { torus, thirds, .. }, orbit) = self;
        let thirds = thirds[torus.minus(b, a) as usize].iter();
        let earlier = thirds.take_while(move |&&(of, _)| usize::from(of) < orbit);
        earlier.map(move |&(_, step)| torus.plus(a, step.into()))
    }
}
