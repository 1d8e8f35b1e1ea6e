//! Parses the macro's input. Each error points at the token that causes it.

use std::ops::RangeInclusive;

use bezzel_rules::Moves;
use quote::{ToTokens, format_ident};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{
    Attribute, BinOp, Error, Expr, Ident, LitBool, LitInt, Path, Result, Token, Visibility,
    parse_quote,
};

use crate::{Size, Spec};

/// A call of the macro, such as `pub mod eight, size = 8`.
pub struct Request {
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) visibility: Visibility,
    pub(crate) name: Ident,
    pub(crate) boards: Boards,
    pub(crate) simd: Simd,
    pub(crate) bezzel: Path,
    pub(crate) standalone: bool,
}

pub(crate) enum Boards {
    One(Spec),
    /// n queens on n × n, for each n of a range.
    Range(RangeInclusive<Size>, Moves),
}

impl Request {
    pub(crate) fn single(spec: Spec) -> Self {
        let Spec { rows, columns, queens, .. } = spec;
        Self {
            attributes: Vec::new(),
            visibility: parse_quote!(pub),
            name: match spec.fills_square() {
                true => format_ident!("queens_{queens}"),
                false => format_ident!("queens_{queens}_on_{rows}x{columns}"),
            },
            boards: Boards::One(spec),
            simd: Simd::All,
            bezzel: parse_quote!(::bezzel),
            standalone: false,
        }
    }
}

impl Parse for Request {
    fn parse(input: ParseStream) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        if input.parse::<Option<Token![mod]>>()?.is_none() {
            return Err(input.error("expected a module first, as in `pub mod eight, size = 8`"));
        }
        let name: Ident = input.parse()?;
        let options: Options = input.parse()?;
        let boards = options.boards().map_err(|reason| Error::new(name.span(), reason))?;
        let standalone = options.standalone == Some(true);
        if standalone
            && (options.bezzel.is_some() || matches!(options.simd, Some(Simd::All | Simd::Only(_))))
        {
            let reason = "a standalone solver needs no crate and has no SIMD code: leave out `crate` and `simd`";
            return Err(Error::new(name.span(), reason));
        }
        let simd = options.simd.unwrap_or(Simd::All);
        let bezzel = options.bezzel.unwrap_or_else(|| parse_quote!(::bezzel));
        Ok(Self { attributes, visibility, name, boards, simd, bezzel, standalone })
    }
}

/// The solvers that get SIMD code.
pub(crate) enum Simd {
    All,
    None,
    /// Those with a number of rows in this range.
    Only(RangeInclusive<Size>),
}

impl Simd {
    pub(crate) fn includes(&self, spec: &Spec) -> bool {
        match self {
            Self::All => true,
            Self::None => false,
            Self::Only(sizes) => Size::new(spec.rows).is_some_and(|size| sizes.contains(&size)),
        }
    }
}

enum Sizes {
    One(Size),
    Range(RangeInclusive<Size>),
}

#[derive(Default)]
struct Options {
    sizes: Option<Sizes>,
    rows: Option<Size>,
    columns: Option<Size>,
    queens: Option<u32>,
    rules: Option<Moves>,
    standalone: Option<bool>,
    simd: Option<Simd>,
    bezzel: Option<Path>,
}

impl Options {
    fn boards(&self) -> std::result::Result<Boards, String> {
        let rules = self.rules.unwrap_or(Moves::QUEEN);
        let one = |sides| Spec::new(sides, self.queens, rules).map(Boards::One);
        let fault = match (&self.sizes, self.rows, self.columns) {
            (Some(Sizes::One(size)), None, None) => return one([*size; 2]),
            (None, Some(rows), Some(columns)) => return one([rows, columns]),
            (Some(Sizes::Range(range)), None, None) => match self.queens {
                None => return Ok(Boards::Range(range.clone(), rules)),
                Some(_) => "`queens` takes one board, not a range of sizes",
            },
            (None, None, None) => "no size given: add `size = 8` or `sizes = 4..=12`",
            (None, ..) => "a rectangle needs both `rows` and `columns`",
            (Some(_), ..) => "give either a size, or `rows` and `columns`",
        };
        Err(fault.to_owned())
    }
}

impl Parse for Options {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut options = Self::default();
        while !input.is_empty() {
            input.parse::<Token![,]>()?;
            if input.is_empty() {
                break;
            }
            let key = input.call(Ident::parse_any)?;
            input.parse::<Token![=]>()?;
            let repeated = match key.to_string().as_str() {
                "size" => options.sizes.replace(Sizes::One(one_size(input)?)).is_some(),
                "sizes" => options.sizes.replace(Sizes::Range(range(input)?)).is_some(),
                "rows" => options.rows.replace(size(input, 0)?).is_some(),
                "columns" => options.columns.replace(size(input, 0)?).is_some(),
                "queens" => options.queens.replace(literal(input)?.base10_parse()?).is_some(),
                "rules" => options.rules.replace(rules(input)?).is_some(),
                "simd" => options.simd.replace(simd(input)?).is_some(),
                "standalone" => {
                    options.standalone.replace(input.parse::<LitBool>()?.value).is_some()
                }
                "crate" => options.bezzel.replace(input.call(Path::parse_mod_style)?).is_some(),
                _ => {
                    let expected = "expected `size`, `sizes`, `rows`, `columns`, `queens`, `rules`, `simd`, `standalone` or `crate`";
                    return Err(Error::new(key.span(), format!("unknown option: {expected}")));
                }
            };
            if repeated {
                return Err(Error::new(key.span(), format!("`{key}` repeats an earlier option")));
            }
        }
        Ok(options)
    }
}

fn literal(input: ParseStream) -> Result<LitInt> {
    if input.peek(Ident::peek_any) {
        return Err(input.error(
            "expected a literal, such as `8`: the code is written for this number, and a macro runs \
             before constants have values",
        ));
    }
    input.parse()
}

/// Reads an integer and subtracts `below`, which is 1 for the end of an exclusive range and
/// otherwise 0. The result must be a valid size.
fn size(input: ParseStream, below: u32) -> Result<Size> {
    let literal = literal(input)?;
    let value = literal.base10_parse::<u32>().ok().and_then(|value| value.checked_sub(below));
    value
        .and_then(Size::new)
        .ok_or_else(|| Error::new(literal.span(), format!("sizes go from 1 to {}", Size::MAX)))
}

fn one_size(input: ParseStream) -> Result<Size> {
    let size = size(input, 0)?;
    if input.peek(Token![..]) {
        return Err(input.error("`size` takes one number: write `sizes` for a range"));
    }
    Ok(size)
}

fn range(input: ParseStream) -> Result<RangeInclusive<Size>> {
    let start = input.span();
    let first = size(input, 0)?;
    let inclusive = input.parse::<Option<Token![..=]>>()?.is_some();
    if !inclusive && input.parse::<Option<Token![..]>>()?.is_none() {
        return Err(Error::new(start, "expected a range, such as `4..=12`"));
    }
    let last = size(input, u32::from(!inclusive))?;
    if last < first {
        return Err(Error::new(start, "this range is empty"));
    }
    Ok(first..=last)
}

/// Rules have the form of a Rust sum, which keeps the place of each term for the errors.
fn rules(input: ParseStream) -> Result<Moves> {
    fn terms(sum: &Expr) -> Vec<&Expr> {
        match sum {
            Expr::Group(group) => terms(&group.expr),
            Expr::Binary(sum) if matches!(sum.op, BinOp::Add(_)) => {
                [terms(&sum.left), terms(&sum.right)].concat()
            }
            term => vec![term],
        }
    }
    let sum: Expr = input.parse()?;
    let terms = terms(&sum);
    let texts: Vec<String> = terms.iter().map(|term| term.to_token_stream().to_string()).collect();
    texts.join(" + ").parse().map_err(|fault: bezzel_rules::ParseError| {
        let place = fault.term.and_then(|index| terms.get(index).copied()).unwrap_or(&sum);
        Error::new_spanned(place, format!("expected {}", fault.expected))
    })
}

fn simd(input: ParseStream) -> Result<Simd> {
    if input.peek(LitInt) {
        return range(input).map(Simd::Only);
    }
    match input.parse::<LitBool>() {
        Ok(choice) => Ok(if choice.value { Simd::All } else { Simd::None }),
        Err(error) => Err(Error::new(error.span(), "expected `true`, `false` or a range of sizes")),
    }
}
