//! The placements that a file draws as grids, or as matrices of 0 and 1.

use bezzel_runtime::{Board, Square};

use super::claim::Claim;
use super::drawing::Drawing;
use super::lines::{Line, Lines, Shape, is_bits, is_ruler, size};
use super::pending::Grids;
use super::reader::{Done, Reader};
use super::row::{Content, Gap, Row};
use super::sheet::{Sheet, cell_count, each_grid};
use super::spacing::Spacing;
use super::tokens::{ink, is_digits, is_gap, tokens, words};
use crate::{CheckError, Hint, Notation};

impl<'a> Reader<'a, '_> {
    /// Whether `text` is 0 and 1 that may be a row. One is a number, and two are a square.
    pub(super) fn is_row_of_bits(&self, text: &str) -> bool {
        let takes_two =
            || words(text).count() == 1 || self.options.board.is_some_and(|it| it.columns() == 2);
        let is_wide = || cell_count(text) > if takes_two() { 1 } else { 2 };
        is_bits(text) && (self.options.notation == Some(Notation::Matrix) || is_wide())
    }

    /// Reads `line` if it only goes with a grid: as its size, the numbers of its columns, or
    /// decoration such as `********`. `above` is the line before it, apart from frames.
    pub(super) fn read_grid_label(
        &mut self,
        line: Line<'a>,
        above: Option<Line<'a>>,
        below: &Lines<'a>,
    ) -> Result<bool, CheckError> {
        let is_pair = || words(line.whole).count() == 2;
        if let Some([Ok(rows), Ok(columns)]) = size(line.whole).map(|sides| sides.map(str::parse))
            && (!is_pair() || self.squares.pairs.is_empty())
            && let Some(row) = below.next_data()
            && (row.shape == Shape::Cells
                || row.shape == Shape::Bits && line.shape != row.shape && is_pair() && columns > 2)
            && may_be_wide(row.content, columns)
            && rows <= Board::MAX_SIDE as usize
            && self.options.board.is_none_or(|board| rows == board.rows() as usize)
        {
            self.finish()?;
            self.grids.size = Some([rows, columns]);
            return Ok(true);
        }
        let is_label = match line.shape.is_data() && is_ruler(line.whole) {
            true => self.read_ruler(line, above, below),
            false => self.is_decoration(line.whole.trim(), || [above, below.clone().next()]),
        };
        if is_label {
            self.finish_squares()?;
            self.grids.sheet.add_gap(Gap::Rule);
        }
        Ok(is_label)
    }

    /// Whether a `line` such as `1 2 3 4` labels the columns of a grid or a table. It could also be
    /// a wrong placement, so it is in doubt unless it leaves room for the rows' own numbers.
    fn read_ruler(&mut self, line: Line<'a>, above: Option<Line<'a>>, below: &Lines<'a>) -> bool {
        let is_numbered = |row: &Line<'_>| row.whole != row.content;
        let is_list = |it: Line<'_>| {
            it.shape == Shape::Numbers && size(it.whole).is_none() && !is_ruler(it.whole)
        };
        let touches_list = above.into_iter().chain(below.clone().next()).any(is_list);
        let next = below.next_data();
        let mut rows = above.into_iter().chain(next).filter(|it| it.shape == Shape::Cells);
        let row = rows.find(|row| is_numbered(row) || !touches_list);
        let heads_table = line.shape == Shape::Chess
            && self.summary.placements == 0
            && next.is_some_and(|it| it.shape != line.shape);
        let leaves_room = |row| is_numbered(&row) && line.whole.starts_with(is_gap);
        if row.is_some_and(|row| !leaves_room(row)) && line.shape != Shape::Chess {
            self.doubt(line.whole);
        }
        heads_table || row.is_some()
    }

    /// Whether `line` is a rule such as `********` or is `...`, and is no row like its `neighbours`.
    fn is_decoration(&self, line: &str, neighbours: impl Fn() -> [Option<Line<'a>>; 2]) -> bool {
        let is_alike = |it: Line<'_>| {
            it.shape == Shape::Cells
                && cell_count(it.content) == line.len()
                && (line.starts_with('#') || it.content.contains(&line[..1]))
        };
        let is_rule = line.starts_with(['*', '#', '_', '^']) && line.len() > 1;
        let fits = || self.options.board.is_some_and(|it| it.columns() as usize == line.len());
        line == "…"
            || (is_rule && line.chars().all(|c| line.starts_with(c)) || line == "...")
                && !neighbours().into_iter().flatten().any(is_alike)
                && !(line.starts_with(['#', '.']) && fits())
    }

    fn stated_sides(&self) -> Option<[usize; 2]> {
        self.grids.size.or(self.options.board.map(|it| [it.rows() as usize, it.columns() as usize]))
    }

    /// Adds a row, or the rows that a pair of brackets holds.
    pub(super) fn add_rows(&mut self, text: &'a str, is_bracketed: bool) -> Done {
        self.finish_squares()?;
        if self.starts_grid(text) {
            let next = self.grids.sheet.split_off_unwritten();
            self.finish_grids()?;
            self.grids.sheet = next;
        }
        let Grids { sheet, written, .. } = &mut self.grids;
        let last_written = sheet.rows.iter().rposition(|row| row.content == Content::Symbols);
        if is_bracketed {
            sheet.add_bracketed(text)
        } else {
            sheet.add_row(text)
        }
        // Like dashes, a line of walls may be a frame, unless the board has such a row.
        let is_walled = |board: &Board, row| {
            (0..board.columns()).all(|column| !board.allows(Square::new(row, column)))
        };
        let has_walled_row = |board: &Board| (0..board.rows()).any(|row| is_walled(board, row));
        if text.len() > 1
            && text.bytes().all(|byte| byte == b'#')
            && !self.options.board.is_some_and(has_walled_row)
            && let Some(row) = sheet.rows.last_mut()
        {
            row.content = Content::Dashes;
        }
        let mut count = written.map_or(0, |(count, _)| count);
        for row in &sheet.rows[last_written.map_or(0, |index| index + 1)..] {
            count = if row.gap >= Gap::Blank { 0 } else { count };
            if row.content == Content::Symbols {
                count += 1;
                *written = Some((count, row.text));
            }
        }
        Ok(())
    }

    /// Whether `row` plainly starts a grid, which may be drawn in another way than the last.
    fn starts_grid(&self, row: &str) -> bool {
        let (Some((count, last)), Sheet { rows, gap }) = (self.grids.written, &self.grids.sheet)
        else {
            return false;
        };
        let has_gap =
            *gap > Gap::None || rows.last().is_some_and(|it| it.content != Content::Symbols);
        let is_whole = || match self.stated_sides() {
            Some([height, _]) => count == height,
            None => count > 2 && may_be_wide(last, count),
        };
        match (is_bits(last), is_bits(row)) {
            (false, false) => has_gap && (is_whole() || is_folded(last) != is_folded(row)),
            _ if cell_count(last) != cell_count(row) => true,
            (true, true) => has_gap && (is_whole() || is_folded(last) != is_folded(row)),
            (is_number, _) => has_gap || is_whole() || is_number && !row.contains(['0', '1']),
        }
    }

    /// Cuts the rows that were collected into grids, and hands each over.
    pub(super) fn finish_grids(&mut self) -> Done {
        if self.grids.sheet.rows.is_empty() {
            return Ok(());
        }
        let (sides, size) = (self.stated_sides(), self.grids.size.take());
        let mut sheet = std::mem::take(&mut self.grids.sheet);
        if self.grids.written.take().is_none() {
            // Nothing is written, so these are frames, unless they draw a board with no queens.
            sheet.rows.retain(|row| row.text.contains(['-', '|', '\'', '"', '[']));
            let side = |row: &Row<'_>| {
                if row.content == Content::Dashes { cell_count(row.text) } else { sheet.rows.len() }
            };
            if sheet.rows.len() < 4
                || sheet.rows.iter().any(|row| !sheet.rows.len().is_multiple_of(side(row)))
            {
                return Ok(());
            }
        }
        let mut written =
            sheet.rows.iter().filter(|row| row.content == Content::Symbols).peekable();
        let (board, are_bits) =
            (self.options.board, written.peek().is_some() && written.all(|row| is_bits(row.text)));
        // With one queen, a line of 0 and 1 can be a whole solution.
        let takes_matrices = self
            .options
            .notation
            .map_or(board.is_none_or(|it| it.queens() > 1), |it| it == Notation::Matrix);
        if takes_matrices || !are_bits {
            sheet.unfold(sides.map(|[_, columns]| columns), true);
        }
        let spacing = sheet.settle(self.text, sides, are_bits)?;
        let height_of =
            |row: &Row<'_>| sides.map_or_else(|| spacing.width(row.text), |[rows, _]| rows);
        each_grid(&sheet.rows, &height_of, &mut |rows| {
            if let [Row { content: Content::Dashes, .. }] = rows {
                return Ok(());
            }
            let shape = [rows.len(), spacing.width(rows[0].text)];
            let is_matrix = shape[0] == shape[1]
                || Some(shape) == sides
                || self.options.notation == Some(Notation::Matrix);
            if !are_bits || is_matrix && takes_matrices {
                // A size that stands above several grids is that of each.
                let exact = size.filter(|&[high, _]| high == 0 || !rows.len().is_multiple_of(high));
                return self.read_grid(Drawing::new(self.text, rows, spacing, exact)?, sides);
            }
            self.summary.hint =
                is_matrix.then_some(Hint::Notation(Notation::Matrix)).or(self.summary.hint);
            rows.iter()
                .filter(|row| row.content == Content::Symbols)
                .try_for_each(|row| self.read_bits_as_list(row.text))
        })
    }

    fn read_bits_as_list(&mut self, row: &'a str) -> Done {
        match Vec::from_iter(tokens(row))[..] {
            [word] if is_digits(word.text) => self.hold(word.text),
            ref all => self
                .list(&Vec::from_iter(all.iter().filter_map(|it| it.number().or(it.bit()))), row),
        }
    }

    /// Hands over one grid, or several that stand side by side or touch.
    fn read_grid(&mut self, drawing: Drawing<'_>, stated: Option<[usize; 2]>) -> Done {
        let Drawing { rows, height, width, .. } = drawing;
        let (whole, queens) = ([height, width], drawing.queens()?);
        let stated = stated.map(|sides| sides.map(|side| side as u32));
        // Grids with nothing between them make a rectangle with too many queens for one board.
        let (short, long) = (height.min(width), height.max(width));
        let is_crowded = short > 3 && queens.len() > (long - short / 2) as usize;
        let tiles = |&[rows, columns]: &[u32; 2]| {
            short > 0
                && (rows == height && width.is_multiple_of(columns)
                    || columns == width && height.is_multiple_of(rows))
        };
        let sides @ [down, across] =
            stated.or(is_crowded.then_some([short; 2])).filter(tiles).unwrap_or(whole);
        if sides == whole {
            self.summary.hint = (height > width && queens.len() == height as usize)
                .then_some(Hint::BlankLines)
                .or(self.summary.hint);
            return self.emit(&Claim::drawn((sides, queens), rows[0].text));
        }
        let mut grids = vec![Vec::new(); ((height / down) * (width / across)) as usize];
        for Square { row, column } in queens {
            grids[(row / down + column / across) as usize]
                .push(Square::new(row % down, column % across));
        }
        let tops = rows.iter().step_by(down as usize).cycle();
        grids
            .into_iter()
            .zip(tops)
            .try_for_each(|(queens, top)| self.emit(&Claim::drawn((sides, queens), top.text)))
    }
}

/// Whether `row` has this many `columns`, in one of the ways that it could be cut into squares.
fn may_be_wide(row: &str, columns: usize) -> bool {
    let fields = Spacing::fields([row].into_iter()).map(|spacing| spacing.width(row));
    cell_count(row) == columns || row.chars().count() == columns || fields == Some(columns)
}

/// Whether `row` looks like a whole grid on one line.
fn is_folded(row: &str) -> bool {
    words(row).next().is_some_and(|word| word.len() > 3 && ink(row).count() == word.len().pow(2))
}
