//! The BOARD argument and the options that go with it.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use bezzel::formats::{BoardFile, BoardFormat, BoardReader};
use bezzel::{Board, Error, Rules, Square};
use clap::Args;
use same_file::Handle;

use crate::choices::{RULES_HELP, one_of};
use crate::failure::Failure;
use crate::hints::advice;
use crate::input::{Input, is_stdin};
use crate::messages::note;

#[derive(Args)]
pub(crate) struct BoardArgs {
    /// A size (8), rows by columns (12x13), a file, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: PathBuf,

    #[command(flatten)]
    options: BoardOptions,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Board")]
pub(crate) struct BoardOptions {
    /// A square where no queen may stand; repeats
    #[arg(long, value_name = "R,C", value_parser = square)]
    block: Vec<Square>,

    /// A queen that is already placed; repeats
    #[arg(long, value_name = "R,C", value_parser = square)]
    place: Vec<Square>,

    /// The file's format, where it cannot be told
    #[arg(long, value_name = "FORMAT", value_parser = one_of(BoardFormat::ALL))]
    from: Option<BoardFormat>,

    /// Of the file's excluded diagonals, use only the first D
    #[arg(long, value_name = "D")]
    first_diagonals: Option<usize>,

    #[arg(long, help = RULES_HELP)]
    rules: Option<Rules>,

    /// How many queens in all, placed ones included [default: the shorter side]
    #[arg(long, value_name = "K", value_parser = queens)]
    queens: Option<Queens>,
}

#[derive(Clone)]
enum Queens {
    Exactly(u32),
    Each(RangeInclusive<u32>),
}

/// What differs between the boards of a range.
#[derive(Clone, Copy)]
pub(crate) enum Varying {
    Size,
    Queens,
}

/// The boards of a range, each of which is made when it is asked for.
pub(crate) struct Series<'a> {
    pub(crate) varying: Varying,
    pub(crate) numbers: RangeInclusive<u32>,
    pub(crate) board: Box<dyn Fn(u32) -> Result<Board, Failure> + 'a>,
}

impl BoardArgs {
    pub(crate) fn load(&self) -> Result<Board, Failure> {
        self.options.load(&self.board)
    }

    /// Whether the board comes from the file at `path`, under whatever name.
    pub(crate) fn is_read_from(&self, path: &Path) -> bool {
        // Opening a named pipe would wait for its writer.
        let file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let own =
            if is_stdin(Some(&self.board)) { Handle::stdin().ok() } else { file(&self.board) };
        own.is_some() && own == file(path)
    }

    /// The boards for an argument `A..B` that names no file, or for `--queens A..B`.
    pub(crate) fn load_series(&self) -> Result<Option<Series<'_>>, Failure> {
        let ends = self.board.to_str().and_then(|text| text.split_once(".."));
        let sizes = ends
            .filter(|(first, last)| is_number(first) && is_number(last) && !self.board.exists());
        match (sizes, &self.options.queens) {
            (Some(_), Some(Queens::Each(_))) => {
                Err(Failure::usage("give a range of sizes or a range of `--queens`, not both"))
            }
            (None, Some(Queens::Each(numbers))) => {
                let board =
                    BoardOptions { queens: None, ..self.options.clone() }.load(&self.board)?;
                let board = Box::new(move |queens| Ok(board.clone().set_queens(queens).clone()));
                Ok(Some(Series { varying: Varying::Queens, numbers: numbers.clone(), board }))
            }
            (Some((first, last)), _) => {
                let (first, last) = (side(first)?, side(last)?);
                if first > last {
                    return Err(Failure::usage(format!(
                        "the sizes {first}..{last} go down; write {last}..{first}"
                    )));
                }
                let board = Box::new(|size: u32| self.options.load(size.to_string().as_ref()));
                Ok(Some(Series { varying: Varying::Size, numbers: first..=last, board }))
            }
            (None, _) => Ok(None),
        }
    }

    /// Loads a board whose solutions are wanted, and says so if its own queens rule them out.
    pub(crate) fn load_problem(&self) -> Result<Board, Failure> {
        let board = self.load()?;
        if let Some(conflict) = board.conflict() {
            note(format_args!("there is no solution: {conflict}"));
        }
        Ok(board)
    }
}

impl BoardOptions {
    pub(crate) fn load(&self, argument: &Path) -> Result<Board, Failure> {
        let (mut board, diagonals) = match argument.to_str().and_then(sides) {
            Some(_) if self.from.is_some() => {
                let name = argument.display();
                return Err(Failure::usage(format!(
                    "`--from` is for files, and `{name}` is a size; write `./{name}` for a file"
                )));
            }
            Some([rows, columns]) => (Board::rectangle(side(rows)?, side(columns)?)?, 0),
            None => self.read(argument).map(|file| (file.board, file.diagonals))?,
        };
        self.require_one_board(diagonals)?;
        self.constrain(&mut board)?;
        Ok(board)
    }

    fn read(&self, path: &Path) -> Result<BoardFile, Failure> {
        if !is_stdin(Some(path)) && matches!(path.try_exists(), Ok(false)) {
            let message = format!(
                "there is no file `{}`, and it is not a size such as 8 or 12x13",
                path.display()
            );
            return Err(Failure::usage(message));
        }
        let mut reader =
            BoardReader::new().first_diagonals(self.first_diagonals.unwrap_or(usize::MAX));
        if let Some(format) = self.from {
            reader = reader.format(format);
        }
        let input = Input::read(Some(path), BoardReader::MAX_BYTES)?;
        let file = input.parse(|file| Ok(reader.read(file)?))?;
        if let Some(remark) = &file.note {
            let advice: String =
                file.hints.iter().map(|hint| format!("; {}", advice(hint))).collect();
            note(format_args!("{remark}{advice}"));
        }
        Ok(file)
    }

    pub(crate) fn sets_queens(&self) -> bool {
        self.queens.is_some()
    }

    /// Refuses what does not fit one board: a range of queens, or more diagonals than are `listed`.
    pub(crate) fn require_one_board(&self, listed: usize) -> Result<(), Failure> {
        if matches!(self.queens, Some(Queens::Each(_))) {
            return Err(Failure::usage("only `count` takes a range of `--queens`"));
        }
        match self.first_diagonals {
            Some(wanted) if wanted > listed => Err(Failure::usage(format!(
                "`--first-diagonals {wanted}` is more than the {listed} that the board has"
            ))),
            _ => Ok(()),
        }
    }

    /// Adds these options to `board`. They win over what its file says.
    pub(crate) fn constrain(&self, board: &mut Board) -> Result<(), Error> {
        for &square in &self.block {
            board.block(square)?;
        }
        for &square in &self.place {
            board.place(square)?;
        }
        if let Some(rules) = self.rules {
            board.set_rules(rules)?;
        }
        if let Some(Queens::Exactly(queens)) = self.queens {
            board.set_queens(queens);
        }
        Ok(())
    }
}

/// The digits of the rows and of the columns, if `text` is a size.
pub(crate) fn sides(text: &str) -> Option<[&str; 2]> {
    let sides: [&str; 2] = text.split_once(['x', 'X', '×']).unwrap_or((text, text)).into();
    sides.into_iter().all(is_number).then_some(sides)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn side(digits: &str) -> Result<u32, Failure> {
    digits.parse().map_err(|_| {
        Failure::usage(format!("a side of {digits} is past the limit of {}", Board::MAX_SIDE))
    })
}

fn queens(text: &str) -> Result<Queens, String> {
    let number = |text: &str| {
        text.parse().map_err(|_| {
            format!("expected a number up to {}, or for `count` a range such as 2..5", u32::MAX)
        })
    };
    let Some((first, last)) = text.split_once("..") else {
        return number(text).map(Queens::Exactly);
    };
    match (number(first)?, number(last)?) {
        (first, last) if first > last => Err(format!("the range goes down; write {last}..{first}")),
        (first, last) => Ok(Queens::Each(first..=last)),
    }
}

fn square(text: &str) -> Result<Square, &'static str> {
    let index = |number: &str| match number.trim().parse::<u32>() {
        Ok(number) => number.checked_sub(1).ok_or("rows and columns count from 1"),
        Err(_) => Err(SHAPE),
    };
    const SHAPE: &str = "expected a row and a column of the board, such as 3,5";
    let (row, column) = text.split_once(',').ok_or(SHAPE)?;
    Ok(Square::new(index(row)?, index(column)?))
}
