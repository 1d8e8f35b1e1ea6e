//! Named numbers, and the terms that may use them.

use super::scanner::{Constant, Located, Parsed, Scanner, pair};

/// The first and the last number of a range such as `1..3`.
pub(super) type Span = Located<[u64; 2]>;

impl Span {
    pub(super) fn length(&self) -> u64 {
        self.value[1].saturating_add(1).saturating_sub(self.value[0])
    }
}

impl Scanner<'_> {
    pub(super) fn define(&mut self, name: Located<String>, value: u64) -> Parsed<()> {
        if self.constants.contains_key(&name.value) {
            return Err(self.blame(&name, format!("`{:.40}` is given twice", name.value)));
        }
        self.constants.insert(name.value.clone(), Constant { name, value, is_used: false });
        Ok(())
    }

    /// A number, or a constant with perhaps a number added or taken away, as in `n-1`.
    pub(super) fn term(&mut self, what: &str) -> Parsed<Located<u64>> {
        let is_named = self.peek().is_some_and(|byte| byte.is_ascii_alphabetic());
        let name = is_named.then(|| self.ahead().word());
        let Some(constant) = name.and_then(|name| self.constants.get_mut(&name.value)) else {
            return self.number(what);
        };
        constant.is_used = true;
        let (value, span) = (constant.value, self.word().span);
        let operation = match () {
            _ if self.eat("+") => u64::checked_add,
            _ if self.eat("-") => u64::checked_sub,
            _ => return Ok(Located { value, span }),
        };
        let operand = self.number(what)?;
        let out_of_range = || self.blame(&operand, format!("{what} is out of range"));
        let value = operation(value, operand.value).ok_or_else(out_of_range)?;
        Ok(Located { value, span: span.start..operand.span.end })
    }

    pub(super) fn side(&mut self, what: &str) -> Parsed<Located<u32>> {
        self.term(what).and_then(|number| self.as_side(number, what))
    }

    /// The ends of `1..n`, or of one number.
    pub(super) fn range(&mut self, what: &str) -> Parsed<Span> {
        let first = self.term(what)?;
        let last = if self.eat("..") { self.term(what)? } else { first.clone() };
        Ok(pair(first, last))
    }
}
