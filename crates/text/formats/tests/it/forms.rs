//! Random boards and placements, written in every form and wrapping, read back the same.

#[path = "../../../../core/runtime/tests/support/boards.rs"]
mod boards;

use bezzel_formats::read::Options;
use bezzel_formats::write::write_board;
use bezzel_formats::{Base, BoardFormat, Notation};
use bezzel_runtime::{Board, Square};
use proptest::prelude::*;

use crate::common::{board, claims, seeded};

/// What goes before a file and after it.
const WRAPPINGS: [[&str; 2]; 7] = [
    ["", ""],
    ["\u{feff}\n", "\n\n"],
    ["Exercise 3, for week 12\n\n", ""],
    ["# from the handout\n// 2 4 1 3\n", "% the end\n"],
    ["```text\n", "```\n"],
    ["Eight queens\n============\n", ""],
    ["/* drawn\n. Q\n*/\n", ""],
];

/// What goes before a row, between its cells and after it.
const ROWS: [[&str; 3]; 11] = [
    ["", "", "\n"],
    ["  ", " ", " \n"],
    ["", ",", "\n"],
    ["", ";", "\n\n"],
    ["", "\t", "\n"],
    ["\"", "\",\"", "\"\n"],
    ["|", "|", "|\n"],
    ["| ", " | ", " |\n+---+---+\n"],
    ["│", "│", "│\n"],
    ["['", "', '", "'],\n"],
    ["[", "][", "]\n"],
];

fn join<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// `symbols` are those of a free square, a blocked one and a queen.
fn draw(board: &Board, symbols: [&str; 3], [before, between, after]: [&str; 3]) -> String {
    let symbol = |square| match board.placed().any(|queen| queen == square) {
        true => symbols[2],
        false => symbols[usize::from(!board.allows(square))],
    };
    let cells =
        |row| join((0..board.columns()).map(|column| symbol(Square::new(row, column))), between);
    (0..board.rows()).map(|row| format!("{before}{}{after}", cells(row))).collect()
}

/// `board` as a grid in each style of row, with each of `legends` and with blanks.
fn grids(board: &Board, legends: &[[&str; 3]]) -> Vec<String> {
    let written = legends.iter().flat_map(|&symbols| ROWS.map(|style| draw(board, symbols, style)));
    let [_, blocked, queen] = legends[0];
    let blank = ROWS[2..].iter().map(|&style| draw(board, ["", blocked, queen], style));
    let rows = draw(board, legends[0], ROWS[0]);
    let strings = format!("{:?}\n", rows.lines().collect::<Vec<_>>());
    let one_line = join(rows.lines(), " ") + "\n";
    let spaces = draw(board, [" ", blocked, queen], ROWS[0]);
    written.chain(blank).chain([strings, one_line, spaces]).collect()
}

/// Each square in `pattern`, whose `R` and `C` count from `first`.
fn squares(
    squares: impl Iterator<Item = Square>,
    pattern: &str,
    first: u32,
    between: &str,
) -> String {
    let write = |Square { row, column }| {
        pattern.replace('R', &(row + first).to_string()).replace('C', &(column + first).to_string())
    };
    join(squares.map(write), between)
}

fn fen(board: &Board) -> String {
    let ranks = join(draw(board, [".", "", "Q"], ROWS[0]).lines(), "/");
    let runs = (1..=board.columns() as usize).rev();
    runs.fold(ranks, |ranks, run| ranks.replace(&".".repeat(run), &run.to_string()))
        + " w - - 0 1\n"
}

fn wrapped(text: &str) -> impl Iterator<Item = String> {
    let wrapped = WRAPPINGS.iter().map(move |[before, after]| format!("{before}{text}{after}"));
    wrapped.chain([text.replace('\n', "\r\n"), text.trim_end_matches('\n').to_owned()])
}

fn board_forms(board: &Board) -> Vec<(String, Option<BoardFormat>)> {
    let (n, blocked, placed) = (board.rows(), board.blocked(), board.placed());
    let blocks = |pattern, first, between| squares(blocked.clone(), pattern, first, between);
    let queens = |pattern, first, between| squares(placed.clone(), pattern, first, between);
    let mut texts = grids(board, &[[".", "#", "Q"], ["_", "X", "♛"], ["-", "x", "q"]]);
    let grid = draw(board, [".", "#", "Q"], ROWS[1]);
    texts.extend([format!("{n}\n{grid}"), format!("{n} {n}\n{grid}"), format!("n = {n}\n{grid}")]);
    let (init, count) = (queens("[R,C]", 0, ","), blocked.len());
    texts.extend([
        format!("sep=;\n{}", draw(board, [".", "#", "Q"], ROWS[3])),
        format!(
            "board({n}). %* one\n*% {}\n{}\n",
            blocks("block(R,C).", 1, " "),
            queens("queen(R,C).", 1, "\n")
        ),
        format!(
            "num(1..k).\n#const k={n}.\n{} {}\n#show.\n",
            blocks("block(R,C..C).", 1, "\n"),
            queens("q(R,C).", 1, "")
        ),
        format!(
            "letting n be {n}\nletting blocks be [{}; int(1..{count})]\nletting init be [{init}]\n",
            blocks("[R,C; int(1..2)]", 1, ",")
        ),
        format!("% data\nn = {n};\nblocks = [|{}|];\ninit = [{init}];\n", blocks("R,C", 1, "\n|")),
        format!(
            "int: n = {n};\nblocks = array2d(1..{count},1..2,[{}]);\ninit = [{init}];\n",
            blocks("R,C", 1, ",")
        ),
        format!(
            "{{\"n\": {n}, \"blocks\": [{}],\n\"init\": [{init}]}}\n",
            blocks("[R, C]", 0, ", ")
        ),
    ]);
    if count == 0 {
        texts.extend([
            fen(board),
            format!("{n} {n} {}\n{}\n", placed.len(), queens("R C", 1, "\n")),
        ]);
    }
    let mut forms: Vec<_> = texts.into_iter().map(|text| (text, None)).collect();
    for (format, free, blocked) in [
        (BoardFormat::P1562, "*", "."),
        (BoardFormat::Cses, ".", "*"),
        (BoardFormat::OnesFree, "1", "0"),
        (BoardFormat::OnesBlocked, "0", "1"),
    ] {
        for style in ROWS.into_iter().filter(|_| placed.len() == 0) {
            let grid = draw(board, [free, blocked, ""], style);
            forms.extend([format!("{n}\n{grid}"), grid].map(|text| (text, Some(format))));
        }
    }
    forms
}

fn placement_forms(board: &Board) -> Vec<(String, Options<'static>)> {
    let (n, queens) = (board.rows(), board.placed());
    let list = |pattern, first, between| squares(queens.clone(), pattern, first, between);
    let chess = |Square { row, column }| format!("{}{}", char::from(b'a' + column as u8), n - row);
    let legends = [
        [".", "", "Q"],
        ["_", "", "X"],
        ["-", "", "*"],
        ["0", "", "1"],
        ["O", "", "Q"],
        ["#", "", "Q"],
        ["□", "", "■"],
    ];
    let mut texts = grids(board, &legends);
    let matrix = draw(board, ["0", "", "1"], ["[", ", ", "],"]);
    texts.extend([
        list("C", 1, " "),
        list("C", 1, "\t"),
        list("\"C\"", 1, ","),
        format!("{n}\n{}", list("C", 1, " ")),
        format!("({})", list("C", 1, ", ")),
        format!("{{ {} }}  # found", list("C", 1, ", ")),
        format!("[\n  {}\n]", list("C", 1, ",\n  ")),
        format!("q = [{}];\n----------", list("C", 1, ", ")),
        format!("{{\"value\": 7, \"columns\": [{}]}}", list("C", 1, ",")),
        format!("[{}]", list("[R, C]", 0, ", ")),
        format!("{{{}}}", list("(R, C)", 1, ", ")),
        format!("{{\"solutions\": [[{}]]}}", list("C", 1, ",")),
        list("(R,C)", 1, " "),
        list("(R, C)", 0, "\n"),
        format!("[{}]", matrix.trim_end_matches(',')),
        format!("Answer: 1\n{}\nSATISFIABLE", list("queen(R,C)", 1, " ")),
        list("q(R,C).", 1, "\n"),
        join(queens.clone().map(chess), " "),
        fen(board),
    ]);
    texts.extend((n < 10).then(|| list("C", 1, "")));
    let with = |base, notation| Options { base, notation, ..Options::default() };
    let mut forms: Vec<_> = texts.into_iter().map(|text| (text, with(None, None))).collect();
    forms.extend([
        (format!("[{}]", list("C", 0, ", ")), with(Some(Base::Zero), None)),
        (format!("{n} {}", list("C", 1, " ")), with(None, Some(Notation::Sized))),
        (format!("{n} {}", list("C", 0, " ")), with(Some(Base::Zero), Some(Notation::Sized))),
        (list("R C", 1, " "), with(None, Some(Notation::Pairs))),
        (list("R C", 0, " "), with(None, Some(Notation::Pairs))),
    ]);
    forms.extend((n < 11).then(|| (list("C", 0, ""), with(Some(Base::Zero), None))));
    forms
        .into_iter()
        .map(|(text, options)| (text.trim_end_matches('\n').to_owned() + "\n", options))
        .collect()
}

fn square(side: u32) -> impl Strategy<Value = Square> {
    (0..side, 0..side).prop_map(|(row, column)| Square::new(row, column))
}

/// Boards with a constraint or more, of which some have only queens and some only blocked squares.
fn boards() -> impl Strategy<Value = Board> {
    let marks = |side| {
        (Just(side), 0..3usize, prop::collection::btree_set(square(side), 1..=side as usize))
    };
    (4..14u32).prop_flat_map(marks).prop_map(|(side, mix, squares)| {
        let mut board = Board::new(side).unwrap();
        for (index, square) in squares.into_iter().enumerate() {
            let is_queen = if mix == 2 { index % 2 == 0 } else { mix == 1 };
            if is_queen { board.place(square) } else { board.block(square) }.unwrap();
        }
        board
    })
}

/// A queen in each row and column.
fn permutation(side: u32) -> impl Strategy<Value = Board> {
    Just(Vec::from_iter(0..side)).prop_shuffle().prop_map(move |columns| {
        let mut board = Board::new(side).unwrap();
        (0..)
            .zip(columns)
            .for_each(|(row, column)| _ = board.place(Square::new(row, column)).unwrap());
        board
    })
}

fn permutations() -> impl Strategy<Value = (Board, Board)> {
    (4..14u32).prop_flat_map(|side| (permutation(side), permutation(side)))
}

fn read_back_placements(
    one: &Board,
    two: &Board,
    board: Option<&Board>,
) -> Result<(), TestCaseError> {
    let expected = [one, two].map(|board| (board.rows(), Vec::from_iter(board.placed())));
    for ((first, options), (second, _)) in
        placement_forms(one).into_iter().zip(placement_forms(two))
    {
        let numbered = format!("Solution 1:\n{first}\nSolution #2\n{second}Total: 2\n");
        let mut texts = vec![format!("{first}\n{second}"), format!("{first}=====\n{second}")];
        if first.lines().count() == 1 {
            texts.extend([
                format!("{first}{second}"),
                format!("Solution 1: {first}#2: {second}"),
                format!("1) {first}2. {second}"),
            ]);
        }
        for text in texts.into_iter().chain(wrapped(&numbered)) {
            let read = claims(&text, Options { board, ..options });
            prop_assert_eq!(read, Ok(expected.to_vec()), "\n{}", text);
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 20, ..seeded(60) })]

    #[test]
    fn a_board_reads_back_from_every_form(expected in boards()) {
        for (text, format) in board_forms(&expected) {
            for text in wrapped(&text) {
                prop_assert_eq!(board(&text, format), Ok(expected.clone()), "\n{}", text);
            }
        }
    }

    // These two are slow, and apart they can run side by side.
    #[test]
    fn placements_read_back_from_every_form((one, two) in permutations()) {
        read_back_placements(&one, &two, None)?;
    }

    #[test]
    fn placements_read_back_from_every_form_on_a_given_board((one, two) in permutations()) {
        read_back_placements(&one, &two, Some(&one))?;
    }

    #[test]
    fn a_placement_in_any_form_is_a_board((one, _) in permutations()) {
        for (text, options) in placement_forms(&one) {
            // On a board, `#` is a blocked square.
            if options.base.is_none() && options.notation.is_none() && !text.contains('#') {
                let read = board(&text, Some(BoardFormat::Placement));
                prop_assert_eq!(read, Ok(one.clone()), "\n{}", text);
            }
        }
    }
}

#[test]
fn a_written_board_reads_back_equal() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for expected in (0..1000).map(|_| boards::any_board(rng)) {
        let mut json = Vec::new();
        write_board(&mut json, &expected).unwrap();
        assert_eq!(board(json, None), Ok(expected));
    }
}
