//! Boards as SVG. The queen is a path, so no chess font is needed.

use std::io::{self, Write};

use bezzel_runtime::Square;

use super::attacks::attack_lines;
use super::canvas::{self, INK, MARGIN};
use super::picture::{Mark, Picture, Subject};

/// Squares of fewer pixels get dots for queens, and no chequers.
const LEAST_PIXELS_FOR_CROWNS: f64 = 16.0;
const LEAST_PIXELS_FOR_COORDINATES: f64 = 28.0;
const LEAST_PIXELS_OF_A_DOT: f64 = 12.0;

const GIVEN: &str = "#b3261e";
const FAULT: &str = "#e0002a";

const CROWN: &str = r#"<path d="M.26 .72 .15 .32 .36 .53 .5 .22 .64 .53 .85 .32 .74 .72zM.24 .76h.52v.09H.24z"/><circle cx=".15" cy=".29" r=".06"/><circle cx=".5" cy=".19" r=".06"/><circle cx=".85" cy=".29" r=".06"/>"#;

impl Picture<'_> {
    /// Writes an SVG document. A small board has coordinates, and a large one dots for queens. The
    /// board's own placed queens are red, and differ in shape from the ones that were found.
    ///
    /// # Errors
    ///
    /// If `out` fails, or a side is over [`MAX_SVG_SIDE`](Self::MAX_SVG_SIDE).
    pub fn write_svg(self, out: impl Write) -> io::Result<()> {
        write_sheet(out, &[self])
    }

    fn squares(self, wanted: Mark) -> impl Iterator<Item = Square> {
        self.marks().filter(move |&(_, mark)| mark == wanted).map(|(square, _)| square)
    }

    /// Draws the board from the origin, with `pixels` to a square.
    fn draw(self, out: &mut impl Write, pixels: f64) -> io::Result<()> {
        let (rows, columns) = (self.board.rows(), self.board.columns());
        match self.subject {
            Subject::Board => writeln!(out, "<title>{rows} x {columns} board</title>")?,
            Subject::Solution(placement) => writeln!(out, "<title>{placement}</title>")?,
            Subject::Safe(_) => writeln!(out, "<title>Safe squares</title>")?,
            Subject::Attacks(queens) => match self.board.check(queens.iter().copied()) {
                Ok(()) => writeln!(out, "<title>A solution</title>")?,
                Err(violation) => writeln!(out, "<title>No solution: {violation}</title>")?,
            },
        }
        let has_crowns = pixels >= LEAST_PIXELS_FOR_CROWNS;
        let (paper, blocked) =
            if has_crowns { ("#f0d9b5", "#4b5160") } else { ("#f6e8d0", "#a4a9b4") };
        writeln!(out, r#"<rect width="{columns}" height="{rows}" fill="{paper}"/>"#)?;
        if self.board.regions().is_some() {
            self.draw_regions(out)?;
        } else if has_crowns {
            chequers(out, rows, columns)?;
        }
        canvas::shade(out, self.squares(Mark::Safe), r##"fill="#2e9e5b" fill-opacity=".75""##)?;
        let blocked = format_args!(r#"fill="{blocked}" fill-opacity=".9""#);
        canvas::shade(out, self.squares(Mark::Blocked), blocked)?;
        if pixels >= LEAST_PIXELS_FOR_COORDINATES {
            canvas::coordinates(out, rows, columns)?;
        }
        if matches!(self.subject, Subject::Attacks(_) | Subject::Board) {
            self.draw_faults(out, pixels)?;
        }
        if !has_crowns {
            let width = dot_width(rows.max(columns), pixels);
            dots(out, self.squares(Mark::Found), INK, "round", width)?;
            return dots(out, self.squares(Mark::Given), GIVEN, "square", 1.25 * width);
        }
        for (mark, id) in [(Mark::Found, "found"), (Mark::Given, "given")] {
            for Square { row, column } in self.squares(mark) {
                writeln!(out, r##"<use href="#{id}" x="{column}" y="{row}"/>"##)?;
            }
        }
        Ok(())
    }

    /// Colours each square by its region, and draws thick borders between the regions.
    fn draw_regions(self, out: &mut impl Write) -> io::Result<()> {
        let (side, mut borders) = (self.board.rows(), String::new());
        for (square @ Square { row, column }, _) in self.marks() {
            let Some((levels, [right, below])) = self.region(square) else { continue };
            let [red, green, blue] =
                levels.map(|level| if level == 0 { 0 } else { 55 + 40 * level });
            writeln!(
                out,
                r##"<rect x="{column}" y="{row}" width="1" height="1" fill="#{red:02x}{green:02x}{blue:02x}" stroke="{INK}" stroke-width=".01"/>"##
            )?;
            borders.extend(right.then(|| format!("M{} {row}v1", column + 1)));
            borders.extend(below.then(|| format!("M{column} {}h1", row + 1)));
        }
        writeln!(
            out,
            r#"<path fill="none" stroke="{INK}" stroke-width=".09" stroke-linecap="square" d="M0 0h{side}v{side}H0z{borders}"/>"#
        )
    }

    /// Draws what keeps the queens from being a solution. The queens themselves go on top.
    fn draw_faults(self, out: &mut impl Write, pixels: f64) -> io::Result<()> {
        let (board, queens) = (self.board, self.queens());
        for Square { row, column } in board.placed().filter(|it| queens.binary_search(it).is_err())
        {
            writeln!(out, r##"<use href="#given" x="{column}" y="{row}" fill-opacity=".35"/>"##)?;
        }
        let width = (2.0 / pixels).max(0.09);
        let pen = format!(r#"stroke="{FAULT}" stroke-width="{width:.2}" stroke-linecap="round""#);
        for Square { row, column } in queens.iter().filter(|&&queen| !board.allows(queen)) {
            let ring = format!(r#"<circle cx="{column}.5" cy="{row}.5" r=".45" {pen}"#);
            writeln!(out, r##"{ring} fill="#a4a9b4"/>"##)?;
        }
        for line in attack_lines(board, &queens) {
            writeln!(out, r#"<path {pen} d="{}"/>"#, line.svg_path())?;
        }
        Ok(())
    }
}

/// Paints the dark squares: those under exactly one stripe, of every other row and every other
/// column. A `<pattern>` would be shorter, but some renderers blur it.
fn chequers(out: &mut impl Write, rows: u32, columns: u32) -> io::Result<()> {
    write!(out, r##"<path fill="#c49a6c" fill-rule="evenodd" shape-rendering="crispEdges" d=""##)?;
    (1..rows).step_by(2).try_for_each(|row| write!(out, "M0 {row}h{columns}v1H0z"))?;
    (1..columns).step_by(2).try_for_each(|column| write!(out, "M{column} 0v{rows}h1V0z"))?;
    writeln!(out, r#""/>"#)
}

/// Writes one SVG document with `pictures` side by side in rows, or nothing if there are none.
///
/// # Errors
///
/// If `out` fails, or a side is over [`Picture::MAX_SVG_SIDE`].
pub fn write_sheet(mut out: impl Write, pictures: &[Picture<'_>]) -> io::Result<()> {
    let out = &mut out;
    let sides = pictures.iter().map(|picture| (picture.board.rows(), picture.board.columns()));
    let Some((rows, columns)) = sides.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))) else {
        return Ok(());
    };
    canvas::require_fit(rows.max(columns), Picture::MAX_SVG_SIDE)?;
    let across =
        if pictures.len() <= 4 { pictures.len() } else { (pictures.len() - 1).isqrt() + 1 };
    // The border of a large board leaves room for the dots on its edge.
    let border = MARGIN.max(f64::from(rows.max(columns) / 100));
    let [step_across, step_down] = [columns, rows].map(|lines| f64::from(lines) + 2.0 * border);
    let width = across as f64 * step_across;
    let height = pictures.len().div_ceil(across) as f64 * step_down;
    canvas::open(out, width, height)?;
    writeln!(
        out,
        r##"<defs>
<g id="found" fill="{INK}">{CROWN}</g>
<g id="given"><circle cx=".5" cy=".5" r=".47" fill="{GIVEN}"/><g fill="#fff" transform="matrix(.76 0 0 .76 .12 .11)">{CROWN}</g></g>
</defs>"##
    )?;
    for (index, picture) in pictures.iter().enumerate() {
        let x = (index % across) as f64 * step_across + border;
        let y = (index / across) as f64 * step_down + border;
        writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
        picture.draw(out, canvas::scale(width.max(height)))?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

/// A dot outgrows its square to stay visible, but not so far as to hide a small board on a sheet.
fn dot_width(side: u32, pixels: f64) -> f64 {
    (LEAST_PIXELS_OF_A_DOT / pixels).min(f64::from(side) / 100.0).max(0.9)
}

fn dots(
    out: &mut impl Write,
    squares: impl Iterator<Item = Square>,
    ink: &str,
    shape: &str,
    width: f64,
) -> io::Result<()> {
    write!(out, r#"<path stroke="{ink}" stroke-width="{width:.2}" stroke-linecap="{shape}" d=""#)?;
    for Square { row, column } in squares {
        write!(out, "M{column}.45 {row}.5h.1")?;
    }
    writeln!(out, r#""/>"#)
}
