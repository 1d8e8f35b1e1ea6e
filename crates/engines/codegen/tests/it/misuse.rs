//! Each mistake in a call of the macro gets an error at the tokens that cause it.

use bezzel_codegen::Request;

#[test]
fn misuse_is_an_error_at_the_offending_tokens() {
    for (call, tokens, message) in [
        ("size = 8", "size", "expected a module first"),
        ("mod m", "m", "no size given"),
        ("mod m, size = 0", "0", "sizes go from 1 to 32"),
        ("mod m, sizes = 4..=33", "33", "sizes go from 1 to 32"),
        ("mod m, size = \"8\"", "\"8\"", "expected integer literal"),
        ("mod m, size = N", "N", "before constants have values"),
        ("mod m, size = 4..=8", ".", "write `sizes` for a range"),
        ("mod m, sizes = 8", "8", "expected a range"),
        ("mod m, sizes = 8..=4", "8", "this range is empty"),
        ("mod m, size = 8, sizes = 4..=6", "sizes", "repeats an earlier option"),
        ("mod m, size = 8, threads = 2", "threads", "unknown option"),
        ("mod m, size = 8, rules = bishops", "bishops", "each one of `rook`"),
        ("mod m, size = 8, rules = queen + leap(1, 16) + king", "leap(1, 16)", "from 0 to 15"),
        ("mod m, size = 8, rules = knight + king", "knight + king", "`rook + knight + king`"),
        ("mod m, size = 8, standalone = true, simd = true", "m", "has no SIMD code"),
        ("mod m, size = 8, simd = avx2", "avx2", "expected `true`, `false` or a range"),
        ("mod m, rows = 8", "m", "needs both `rows` and `columns`"),
        ("mod m, size = 8, rows = 8", "m", "give either a size, or"),
        ("mod m, sizes = 4..=8, queens = 3", "m", "takes one board"),
        ("mod m, rows = 4, columns = 8, queens = 5", "m", "from 1 to 4 queens"),
        ("mod m, rows = 4, columns = 8, rules = toroidal", "m", "need a square board"),
    ] {
        let error = syn::parse_str::<Request>(call).err().expect(call);
        assert_eq!(error.span().source_text().as_deref(), Some(tokens), "{call}");
        assert!(error.to_string().contains(message), "{call}: {error}");
    }
}
