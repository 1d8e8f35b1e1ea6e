//! The readers, on clean files, on files as people save them, and on anything at all.

use bezzel_formats::read::{BoardReader, Options, read_values};
use bezzel_formats::write::{self, Picture};
use bezzel_formats::{BoardFormat as Format, Notation};
use bezzel_runtime::{Board, Diagonal, Placement, Square};
use proptest::prelude::*;

use crate::common::{board, claims, seeded};

/// Each holds the 3 × 3 board with row 1, column 2 blocked, counting from 1.
const BLOCKED: [(&str, Option<Format>); 9] = [
    (".#.\n...\n...\n", None),
    ("3\n. x .\n. . .\n. . .\n", None),
    ("3 3\n*.*\n***\n***\n", Some(Format::P1562)),
    (".*.\n...\n...\n", Some(Format::Cses)),
    ("language ESSENCE' 1.0\nletting n = 3\nletting blocks = [[1,2],\n] $ one\n", None),
    ("blocks = [[1, 2]]\nn = 3\n", None),
    ("% facts\nnum(1). num(2). num(3).\nblock(1,2).\n", None),
    ("block(1, 2).\nboard(3).\n", None),
    ("{\"n\": 3,\n\"blocks\": [[0, 1]]}\n", None),
];

fn as_people_save(clean: &str) -> Vec<Vec<u8>> {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
    };
    let wide = |c: char| match c {
        ' ' => '\u{3000}',
        '0'..='9' => char::from_u32(c as u32 + 0xfee0).unwrap(),
        _ => c,
    };
    let texts = [
        clean.to_owned(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        format!("\n{}", clean.replace('\n', "  \n\n")),
        clean.trim_end().to_owned(),
        format!("{clean}\x1a"),
        clean.replace(' ', "\t"),
        clean.replace(' ', ";"),
        clean.replace(' ', ", "),
        clean.to_uppercase(),
        clean.to_lowercase(),
        clean.chars().map(wide).collect(),
        clean.replace('Q', "♛").replace("..", "··"),
    ];
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

fn assert_reads_as(clean: &str, format: Option<Format>, expected: &Board) {
    for saved in as_people_save(clean) {
        assert_eq!(
            board(saved.clone(), format).as_ref(),
            Ok(expected),
            "{:?}",
            String::from_utf8_lossy(&saved)
        );
    }
}

#[test]
fn every_format_reads_the_same_however_it_is_saved() {
    let blocked = Board::new(3).unwrap().block(Square::new(0, 1)).unwrap().clone();
    BLOCKED.into_iter().for_each(|(clean, format)| assert_reads_as(clean, format, &blocked));

    let placed = Board::new(3).unwrap().place(Square::new(0, 1)).unwrap().clone();
    for clean in [".Q.\n...\n...\n", "3 3 2\n1 2\n1 2\n", "letting n = 3\nletting init = [[0,1]]\n"]
    {
        assert_reads_as(clean, None, &placed);
    }

    let mut excluded = Board::new(3).unwrap();
    excluded.exclude(Diagonal::Rising(3)).unwrap().exclude(Diagonal::Falling(-2)).unwrap();
    assert_reads_as("n = 3\nnumdiags = 2\ndiags = [[3, 1], [0, 0]]\n", None, &excluded);
}

#[test]
fn placements_read_the_same_however_they_are_saved() {
    for clean in
        ["2 4 1 3\n", "[2,4,1,3]\n", ".Q..\n...Q\nQ...\n..Q.\n", "4\n.Q..\n...Q\nQ...\n..Q.\n"]
    {
        for saved in as_people_save(clean) {
            let queens: Vec<_> = claims(saved, Options::default())
                .unwrap()
                .into_iter()
                .map(|(_, queens)| queens)
                .collect();
            assert_eq!(
                queens,
                [[(0, 1), (1, 3), (2, 0), (3, 2)].map(|(row, column)| Square::new(row, column))]
            );
        }
    }
}

#[test]
fn a_fault_has_its_place_and_cause() {
    let faults = [
        ("", 1, 1, "found an empty input"),
        ("..\n.*\n", 2, 2, "judges disagree"),
        ("...\n..\n...", 2, 1, "row 2 has 2 squares, but should have 3"),
        ("3\n...\n.o.\n...", 3, 2, "`o` is not a square"),
        ("2\n..\n..\n..", 4, 1, "nothing after row 2"),
        (",Q,,\n,,Q", 2, 1, "row 2 has 3 squares"),
        (".,,Q\n,.,#", 2, 1, "empty cell"),
        (" Q\n   Q\nQ\n  Q", 1, 1, "spaces seem"),
        ("Board,,\n,,\nx,,\n,,\n,,", 2, 1, "gap below the title"),
        ("..K.\n....\n....\n....", 1, 3, "`K` is not a square"),
        ("....\n....\n....\n#.no", 4, 3, "`n` is not a square"),
        ("..#. top\n....\n....\n....", 1, 6, "`t` is not a square"),
        (",,queen,\n,,,\n,,,\n,,x,", 1, 4, "is not a square"),
        ("..\n..\nAnother\n..\n..", 4, 1, "second grid"),
        ("3\n1 1 0\n1 1 1\n1 1 1", 1, 1, "a 1 may be"),
        ("[[1,1,0],[1,1,1],[1,1,1]]", 1, 1, "a 1 may be"),
        ("3 0 0 0 0 0", 1, 1, "may be a placement"),
        ("5 3 1 4 2", 1, 1, "in more than one way"),
        ("[2,4,1,3]\n[3,1,4,2]", 2, 2, "second placement"),
        ("[(1,3)]", 1, 3, "do not give the size"),
        ("8/8/8/8/8/8/8/K7 w - - 0 1", 1, 15, "`K` is not a queen"),
        ("8/8/8/8/8/8/7/Q7", 1, 13, "row 7 has 7 squares"),
        ("  Q\n\n\n", 1, 1, "spaces seem"),
        ("only words", 1, 1, "expected a board"),
        ("n = 8\nk = 3", 2, 1, "unknown key `k`"),
        ("n = 8\nblocks = [[1,2]; int(1..2)]", 2, 22, "2 indices for 1"),
        ("constraint q > 1;\nn = 8;", 1, 1, "unknown key"),
        (":- a.\nboard(4).", 1, 1, "expected a fact"),
        ("board(4). #include \"more\".", 1, 12, "unknown directive"),
        ("board(4). block(1,2,3,4).", 1, 21, "expected `)`"),
        ("board(99999). block(1..99999,1..99999).", 1, 15, "past the limit"),
        ("999999999\n..", 2, 1, "should have 999999999"),
        ("1000000001 1 0", 1, 1, "past the limit"),
        ("8 8 99999999999", 1, 5, "past the limit"),
        ("8 8 2\n1 1", 2, 4, "expected queen 2 of 2"),
        ("8 8 1\n0 1", 2, 1, "row 0, column 1 is off the 8x8 board"),
        ("8 8 1\n-1 1", 2, 1, "cannot be negative"),
        ("8 8 1\n1 1\n2 2", 3, 1, "nothing after the 1 queens"),
        ("n = 8\nblock = [[1,1]]", 2, 1, "unknown key `block`"),
        ("n = 8\nn = 9", 2, 1, "given twice"),
        ("n = 8.5", 1, 5, "whole number"),
        ("n = 8\nblocks = [[1,1,1]]", 2, 16, "expected `]`"),
        ("n = 4\nnumdiags = 2\ndiags = [[1,1]]", 2, 12, "`diags` lists 1"),
        ("n = 4\ndiags = [[7,1]]", 2, 11, "diagonal 7 is off"),
        ("board(4). block(1;2).", 1, 11, "`;` parts two facts"),
        ("board(4). block((1,2),3).", 1, 20, "expected `)`"),
        ("10\n100\n1000", 3, 5, "read as p2105, since it starts with numbers"),
        ("c a formula\np cnf 4 3\n1 2 0", 2, 1, "SAT formula"),
        ("num(1). num(3).", 1, 13, "`num(2)` is missing"),
        ("board(4).\nrook(1,1).", 2, 1, "unknown fact"),
        ("{\"n\": 4, \"blocks\": [[4,0]]}", 1, 22, "off the 4x4 board"),
        ("{\"blocks\": []}", 1, 15, "the size `n`"),
    ];
    for (text, line, column, cause) in faults {
        let error = board(text, None).unwrap_err();
        assert!(
            (error.line(), error.column()) == (line, column) && error.to_string().contains(cause),
            "{text:?}: {error}"
        );
    }
}

#[test]
fn a_signed_zero_is_not_taken_for_digits() {
    assert_eq!(claims("--\n..\n.#4\n-0", Options::default()).map(|it| it.len()), Ok(2));
}

#[test]
fn a_faulty_placement_is_never_skipped() {
    for (text, line, column, cause) in [
        ("#N/A,4,1,3\n2,4,1,3", 1, 1, "found `#N/A`"),
        ("NaN,2,4,1,3", 1, 1, "found `NaN`"),
        ("1 3 5 2 4\n2 4 1 3 None", 2, 9, "found `None`"),
        ("2 4 1 3 _", 1, 9, "found `_`"),
        ("(1,2) (2,4) (3,1) (4,3) (5,x)", 1, 26, "found `5,x`"),
        ("[[2,4,1,3],\n[3,1,4", 1, 12, "not closed"),
        ("[[1,2],[2,4,1]]", 1, 9, "found 3 numbers"),
        (".Q..\n...Q\nQ.o.\n..Q.", 3, 3, "`o` is not a square"),
        ("queen(1,2) rook(2,4)", 1, 12, "found `rook`"),
        ("c8 f7 b6 e", 1, 10, "found `e`"),
    ] {
        let error = claims(text, Options::default()).unwrap_err();
        let place = (error.line(), error.column());
        assert!(place == (line, column) && error.to_string().contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn pools_and_nested_comments_mean_what_they_do_in_clingo() {
    let expected = board("board(4). block(1,2). block(1,4). block(3,2). block(3,4).", None);
    for facts in [
        "block((1;3),(2;4)).",
        "block(1,(2;4); 3,2; 3,4).",
        "%* a %* nested *% block(2,2). *% block((1..1;3),2). block((1;3),4).",
    ] {
        assert_eq!(board(format!("num(1;2..4). {facts}"), None), expected, "{facts}");
    }
}

#[test]
fn a_doubtful_board_comes_with_a_note() {
    for (text, sides, note) in [
        ("..\n..", (2, 2), ""),
        ("# . .\n. . . # the last", (2, 3), ""),
        (".,.,\n.,#,", (2, 2), ""),
        ("Q = queen, x = blocked\nSize = 2\n.x\n..", (2, 2), ""),
        ("board(3). %* no block", (3, 3), ""),
        ("2\n..\n..", (2, 2), "empty board"),
        ("[3,0,0,0]", (4, 4), "0 is an empty row"),
        ("Q,,,,", (1, 5), "blanks"),
        ("... .#.", (1, 6), "in one row"),
        (".. .#", (2, 2), "each word as a row"),
        ("--\n..\n.#\n--", (2, 2), "frame"),
        ("a1 c2", (8, 8), "8x8"),
    ] {
        let file = BoardReader::new().read(text).unwrap();
        assert_eq!((file.board.rows(), file.board.columns()), sides, "{text:?}");
        assert_eq!(file.note.is_none(), note.is_empty(), "{text:?}");
        assert!(file.note.unwrap_or_default().contains(note), "{text:?}");
    }
}

#[test]
fn numbers_of_every_length_are_read() {
    let columns = (0..30).flat_map(|bits| [1u32 << bits, (1 << bits) + 9, 99_999_999 >> bits | 1]);
    let wide = Board::rectangle(90, Board::MAX_SIDE).unwrap();
    let text: String = columns.clone().map(|column| format!("{column} ")).collect();
    let read = claims(text, Options { board: Some(&wide), ..Options::default() }).unwrap();
    assert!(read[0].1.iter().map(|queen| queen.column + 1).eq(columns));
}

fn fragments() -> impl Strategy<Value = Vec<u8>> {
    let pieces = "0 1 2 3 -1 4294967296 . .. # Q * \n \n \r \t , [ ] [[ ]] ( ). { } \" : = $ % n \
        letting blocks init diags numdiags num board block queen( #const %* *% | _ x ; \
        ' / a1 Solution é ♛ \u{feff}";
    let piece = prop::sample::select(pieces.split(' ').chain([" "; 4]).collect::<Vec<_>>());
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat().into_bytes())
}

fn damaged_files() -> impl Strategy<Value = Vec<u8>> {
    (0..BLOCKED.len(), any::<prop::sample::Index>(), 0..4usize, fragments()).prop_map(
        |(file, at, removed, mut added)| {
            let mut bytes = BLOCKED[file].0.as_bytes().to_vec();
            let at = at.index(bytes.len());
            added.truncate(3);
            bytes.splice(at..(at + removed).min(bytes.len()), added);
            bytes
        },
    )
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_input_panics_and_every_fault_points_into_its_excerpt(
        bytes in prop_oneof![any::<Vec<u8>>(), fragments(), damaged_files()],
    ) {
        let formats = Format::ALL.iter().copied().map(Some).chain([None]);
        let errors = formats
            .map(|format| board(bytes.clone(), format).err())
            .chain([claims(&bytes, Options::default()).err(), read_values(&bytes, None).err()]);
        for error in errors.flatten() {
            prop_assert!(error.excerpt().get(error.span()).is_some(), "{error:?}");
        }
    }

    #[test]
    fn what_is_written_reads_back(
        width in 1..130u32,
        rows in prop::collection::vec(any::<(Option<u32>, Option<u32>)>(), 1..9),
    ) {
        let placement: Placement =
            rows.iter().map(|(queen, _)| queen.map(|column| column % width)).collect();
        let mut drawn = Board::rectangle(rows.len() as u32, width).unwrap();
        for ((row, (_, blocked)), queen) in (0..).zip(&rows).zip(placement.columns()) {
            if let Some(column) =
                blocked.map(|column| column % width).filter(|&column| Some(column) != queen)
            {
                drawn.block(Square::new(row, column)).unwrap();
            }
        }
        let mut texts = [const { Vec::new() }; 3];
        write::write_columns(&mut texts[0], placement.columns()).unwrap();
        write::write_json(&mut texts[1], placement.columns()).unwrap();
        Picture::solution(&drawn, &placement).write_grid(&mut texts[2]).unwrap();
        for text in &texts {
            let read = claims(
                [&text[..], b"\n", text].concat(),
                Options { board: Some(&drawn), notation: Some(Notation::Columns), ..Options::default() },
            )
            .unwrap();
            prop_assert_eq!(read.len(), 2);
            prop_assert!(
                read.iter().all(|(_, queens)| queens.iter().copied().eq(placement.queens()))
            );
        }
        placement.queens().for_each(|queen| _ = drawn.place(queen).unwrap());
        prop_assert_eq!(board(texts[2].clone(), None).unwrap(), drawn.clone());
        let mut json = Vec::new();
        drawn.exclude(Diagonal::Falling(1 - i64::from(width))).unwrap().set_queens(width);
        write::write_board(&mut json, &drawn).unwrap();
        prop_assert_eq!(board(json, None).unwrap(), drawn);
    }
}
