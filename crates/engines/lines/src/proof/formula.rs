//! A board as constraints on how many squares of a set hold a queen.

mod cnf;
mod lp;
mod opb;

use std::convert::Infallible;
use std::io::{self, BufWriter, Write};
use std::str::FromStr;

use bezzel_runtime::bits::Bits;
use bezzel_runtime::{Board, Error, Placement, Square, error};

/// The most terms of a formula. A term is one mention of a variable in a constraint.
pub const MAX_TERMS: u64 = 100_000_000;

/// A file format for other solvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// DIMACS, for SAT solvers.
    Cnf,
    /// The format of the pseudo-Boolean competitions.
    Opb,
    /// CPLEX's LP format, for integer programming.
    Lp,
}

impl FromStr for Syntax {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "cnf" => Ok(Self::Cnf),
            "opb" => Ok(Self::Opb),
            "lp" => Ok(Self::Lp),
            _ => Err(error::invalid_value("`cnf`, `opb` or `lp`", name)),
        }
    }
}

/// The lines of one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Numbered from the top.
    Rows,
    /// Numbered from the left.
    Columns,
    /// Numbered from the top left corner.
    Rising,
    /// Numbered from the top right corner.
    Falling,
}

impl Family {
    /// All four, in the order of their constraints.
    pub const ALL: [Self; 4] = [Self::Rows, Self::Columns, Self::Rising, Self::Falling];
}

/// A row, a column or a diagonal.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// Its direction.
    pub family: Family,
    /// Its place in the family, from 0. On a torus, that of its part nearest to the corner.
    pub number: u32,
}

/// The number of a square's variable, from 1.
pub(crate) type Variable = u32;

/// What a constraint is about.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Line(Line),
    /// A line of a ride in another direction.
    Ride,
    Region,
    AllQueens,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    AtMost,
    Exactly,
}

/// At most or exactly this many `queens` stand on the `squares`.
pub(crate) struct Constraint<'a> {
    pub(crate) subject: Subject,
    pub(crate) squares: &'a mut dyn Iterator<Item = Variable>,
    pub(crate) relation: Relation,
    pub(crate) queens: i64,
}

/// The constraints whose models are a board's solutions.
#[derive(Clone)]
pub struct Formula {
    pub(crate) board: Board,
    syntax: Syntax,
    /// The variables of the squares that are neither blocked nor on an excluded diagonal.
    allowed: Bits,
    /// If set, only the solutions that come before this one are models.
    before: Option<Placement>,
}

impl Formula {
    /// The formula of `board`, to be written in `syntax`.
    ///
    /// # Errors
    ///
    /// If it has over [`MAX_TERMS`] terms.
    pub fn new(board: &Board, syntax: Syntax) -> Result<Self, Error> {
        let (rows, columns) = (board.rows(), board.columns());
        let too_large = || {
            error::past_limit(format!(
                "the formula of this {rows}x{columns} board is past the limit of 10^8 terms"
            ))
        };
        // Each square is mentioned, and an allowed one on each of its lines.
        let area = u64::from(rows) * u64::from(columns);
        let excluded = board.excluded().len() as u64 * u64::from(rows.min(columns));
        let surely_allowed = area.saturating_sub(board.blocked().len() as u64 + excluded);
        let diagonals = u64::from(board.moves().rising) + u64::from(board.moves().falling);
        if area + (1 + diagonals) * surely_allowed > MAX_TERMS {
            return Err(too_large());
        }
        let allowed = Bits::empty(area as usize + 2);
        let mut formula = Self { board: board.clone(), syntax, allowed, before: None };
        for variable in 1..=area as Variable {
            if board.allows(formula.square(variable)) {
                formula.allowed.insert(variable as usize);
            }
        }
        let mut terms = 0;
        let mut count = |more: usize| {
            terms += more as u64;
            if terms > MAX_TERMS { Err(too_large()) } else { Ok(()) }
        };
        match syntax {
            Syntax::Cnf => _ = cnf::clauses(&formula, |clause| count(clause.len()))?,
            Syntax::Opb | Syntax::Lp => formula.try_each(|it| count(it.squares.count()))?,
        }
        Ok(formula)
    }

    /// Keeps only the models that come before `solution` in lexicographic order. This adds one
    /// constraint for each row, and one more. It is not for CNF.
    pub fn keep_before(&mut self, solution: &Placement) {
        self.before = Some(solution.clone());
    }

    /// Writes it out, and flushes `out`.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let out = &mut BufWriter::with_capacity(1 << 16, out);
        match self.syntax {
            Syntax::Cnf => cnf::write(self, out),
            Syntax::Opb => opb::write(self, out),
            Syntax::Lp => lp::write(self, out),
        }?;
        out.flush()
    }

    pub(crate) fn variable(&self, Square { row, column }: Square) -> Variable {
        row * self.board.columns() + column + 1
    }

    pub(crate) fn square(&self, variable: Variable) -> Square {
        Square::new((variable - 1) / self.board.columns(), (variable - 1) % self.board.columns())
    }

    /// How many variables there are. The formats need one, so a board with no square gets one that
    /// is not allowed.
    pub(crate) fn variables(&self) -> Variable {
        (self.board.rows() * self.board.columns()).max(1)
    }

    fn is_allowed(&self, variable: Variable) -> bool {
        self.allowed.has(variable as usize)
    }

    /// The family whose constraints serve for `family`. As in the searches, the columns stand in for
    /// diagonals that the piece lacks.
    pub(crate) fn stated_as(&self, family: Family) -> Family {
        match family {
            Family::Rising if !self.board.moves().rising => Family::Columns,
            Family::Falling if !self.board.moves().falling => Family::Columns,
            _ => family,
        }
    }

    /// How many lines `family` has.
    pub(crate) fn lines(&self, family: Family) -> u32 {
        let (rows, columns) = (self.board.rows(), self.board.columns());
        match self.stated_as(family) {
            _ if rows == 0 || columns == 0 => 0,
            Family::Rows => rows,
            Family::Columns => columns,
            _ if self.board.moves().wraps => rows,
            Family::Rising | Family::Falling => rows + columns - 1,
        }
    }

    /// The allowed squares of `line`.
    pub(crate) fn squares(&self, Line { family, number }: Line) -> impl Iterator<Item = Variable> {
        let (rows, columns) = (self.board.rows(), self.board.columns());
        let family = self.stated_as(family);
        let steps = match family {
            Family::Rows => 0..columns,
            Family::Columns => 0..rows,
            _ if self.board.moves().wraps => 0..rows,
            _ => (number + 1).saturating_sub(columns)..rows.min(number + 1),
        };
        let from_edge = move |row| if row > number { number + columns - row } else { number - row };
        let square = move |step| match family {
            Family::Rows => Square::new(number, step),
            Family::Columns => Square::new(step, number),
            Family::Rising => Square::new(step, from_edge(step)),
            Family::Falling => Square::new(step, columns - 1 - from_edge(step)),
        };
        steps.map(move |step| self.variable(square(step))).filter(|&it| self.is_allowed(it))
    }

    /// Whether each line of `family` must hold a queen.
    pub(crate) fn is_filled(&self, family: Family) -> bool {
        matches!(family, Family::Rows | Family::Columns)
            && self.lines(family) == self.board.queens()
    }

    /// Gives `take` each constraint in order, until it fails.
    pub(crate) fn try_each<E>(
        &self,
        mut take: impl FnMut(Constraint<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        use Relation::{AtMost, Exactly};
        let mut state = |subject, squares: &mut dyn Iterator<Item = Variable>, relation, queens| {
            take(Constraint { subject, squares, relation, queens })
        };
        let (board, all) = (&self.board, 1..=self.variables());
        let allowed = all.clone().filter(|&it| self.is_allowed(it));
        let closed = all.filter(|&it| !self.is_allowed(it));

        for family in Family::ALL.into_iter().filter(|&family| self.stated_as(family) == family) {
            let relation = if self.is_filled(family) { Exactly } else { AtMost };
            for line in (0..self.lines(family)).map(|number| Line { family, number }) {
                if relation == Exactly || self.squares(line).next().is_some() {
                    state(Subject::Line(line), &mut self.squares(line), relation, 1)?;
                }
            }
        }
        if !self.is_filled(Family::Rows) && !self.is_filled(Family::Columns) {
            state(Subject::AllQueens, &mut allowed.clone(), Exactly, board.queens().into())?;
        }
        for (regions, region) in
            board.regions().iter().flat_map(|it| (0..it.side()).map(move |at| (it, at)))
        {
            // With another number of queens there is no solution, and no square will do.
            let squares = regions.squares(region).map(|square| self.variable(square));
            let is_open = |&it: &Variable| self.is_allowed(it) && board.queens() == regions.side();
            state(Subject::Region, &mut squares.filter(is_open), Exactly, 1)?;
        }
        let directions = |rides: bool| -> Vec<(i32, i32)> {
            let others = board.moves().others().iter().filter(|other| other.rides == rides);
            others.flat_map(|other| other.directions()).collect()
        };
        let leaps = directions(false);
        for from in allowed.clone() {
            let reached = leaps.iter().filter_map(|&leap| self.step(from, leap));
            for to in reached.filter(|&to| to != from && self.is_allowed(to)) {
                state(Subject::Other, &mut [from, to].into_iter(), AtMost, 1)?;
            }
        }
        for ride in directions(true) {
            // A ride goes down the board, so each of its lines is first met at its top.
            let mut passed = Bits::empty(self.variables() as usize + 1);
            for top in allowed.clone() {
                let (mut line, mut next) = (Vec::new(), Some(top));
                while let Some(square) = next.filter(|&square| !passed.has(square as usize)) {
                    passed.insert(square as usize);
                    line.extend(self.is_allowed(square).then_some(square));
                    next = self.step(square, ride);
                }
                if line.len() > 1 {
                    state(Subject::Ride, &mut line.into_iter(), AtMost, 1)?;
                }
            }
        }
        if closed.clone().next().is_some() {
            state(Subject::Other, &mut closed.clone(), AtMost, 0)?;
        }
        for queen in board.placed() {
            state(Subject::Other, &mut [self.variable(queen)].into_iter(), Exactly, 1)?;
        }

        if let Some(solution) = &self.before {
            let mut above: Vec<Variable> = Vec::new();
            for (row, column) in (0..).zip(solution.columns()) {
                // If the queens above are all there, no queen is right of this row's.
                let right = column.map_or(0, |column| column + 1)..board.columns();
                let right = right.map(|column| self.variable(Square::new(row, column)));
                let mut squares = above.iter().copied().chain(right);
                state(Subject::Other, &mut squares, AtMost, above.len() as i64)?;
                above.extend(column.map(|column| self.variable(Square::new(row, column))));
            }
            state(Subject::Other, &mut above.iter().copied(), AtMost, above.len() as i64 - 1)?;
        }
        Ok(())
    }

    pub(crate) fn each(&self, mut take: impl FnMut(Constraint<'_>)) {
        let Ok(()) = self.try_each::<Infallible>(|constraint| {
            take(constraint);
            Ok(())
        });
    }

    /// The square so many rows `down` and columns to the `right` of `from`, if the board has it.
    fn step(&self, from: Variable, (down, right): (i32, i32)) -> Option<Variable> {
        let moved = |line: u32, by: i32, lines: u32| match line as i32 + by {
            line if self.board.moves().wraps => Some(line.rem_euclid(lines as i32) as u32),
            line => u32::try_from(line).ok().filter(|&line| line < lines),
        };
        let (Square { row, column }, board) = (self.square(from), &self.board);
        let (row, column) =
            (moved(row, down, board.rows())?, moved(column, right, board.columns())?);
        Some(self.variable(Square::new(row, column)))
    }

    /// Writes the comment that explains the variables, whose names start with `letter`.
    fn write_key(&self, out: &mut impl Write, marker: char, letter: &str) -> io::Result<()> {
        let board = &self.board;
        let (rows, columns, queens) = (board.rows(), board.columns(), board.queens());
        writeln!(
            out,
            "{marker} {queens} queens on {rows} rows and {columns} columns, under {} rules.\n\
             {marker} Variable {letter}N is true if a queen stands in row r and column c, both \
             counted from 1,\n\
             {marker} where N = (r - 1) * {columns} + c. Any variable past {letter}{} is a helper.",
            board.rules(),
            rows * columns
        )
    }
}
