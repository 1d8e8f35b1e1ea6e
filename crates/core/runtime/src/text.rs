//! Reading values back from what their `Display` writes.

use std::fmt::Display;
use std::str::FromStr;

use crate::{Error, Placement, Square, error};

/// The one of `values` that is displayed as `name`, in any letter case.
pub fn named<T: Copy + Display>(values: &[T], name: &str) -> Result<T, Error> {
    let names = values.iter().map(T::to_string);
    match names.clone().position(|known| known.eq_ignore_ascii_case(name.trim())) {
        Some(index) => Ok(values[index]),
        None => {
            let names: Vec<_> = names.map(|name| format!("`{name}`")).collect();
            Err(error::invalid_value(format!("one of {}", names.join(", ")), name))
        }
    }
}

/// Implements `Display` and `FromStr` for an enum, from the name of each variant. With the text of
/// its documentation first, the enum also gets the constant `ALL`.
#[macro_export]
macro_rules! names {
    ($doc:literal, $type:ty { $($variant:ident = $name:literal),+ $(,)? }) => {
        impl $type {
            #[doc = $doc]
            pub const ALL: &[Self] = &[$(Self::$variant),+];
        }

        $crate::names!($type { $($variant = $name),+ });
    };
    ($type:ty { $($variant:ident = $name:literal),+ $(,)? }) => {
        impl ::std::fmt::Display for $type {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(match self { $(Self::$variant => $name),+ })
            }
        }

        impl ::std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(name: &str) -> ::std::result::Result<Self, $crate::Error> {
                $crate::text::named(&[$(Self::$variant),+], name)
            }
        }
    };
}

/// Reads `(3,5)` or `3,5`: the row and the column, counted from 1.
impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let index = |number: &str| number.trim().parse::<u32>().ok()?.checked_sub(1);
        let bracketed = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let pair = bracketed.unwrap_or(text).split_once(',');
        pair.and_then(|(row, column)| Some(Self::new(index(row)?, index(column)?))).ok_or_else(
            || error::invalid_value("a row and a column that count from 1, such as 3,5", text),
        )
    }
}

/// Reads `2 4 1 3`: each row's column counted from 1, or 0 for an empty row. Commas separate too.
impl FromStr for Placement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let column = |word: &str| match word.parse::<u32>() {
            Ok(number) => Ok(number.checked_sub(1)),
            Err(_) => Err(error::invalid_value("a column from 1, or 0 for an empty row", word)),
        };
        let words = text.split(|c: char| c.is_whitespace() || c == ',');
        words.filter(|word| !word.is_empty()).map(column).collect()
    }
}
