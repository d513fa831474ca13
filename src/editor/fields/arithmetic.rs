//! Sums in number fields: `100+32`, `3*16`, `(720-32)/2`.

use crate::geometry::Fixed;

/// Brackets and signs may nest this deep, which keeps the stack safe.
const DEEPEST: usize = 64;
/// Far above every limit of a level, and far below what a `Fixed` holds.
const LARGEST: f64 = 1e11;
const BY_ZERO: &str = "That divides by zero";

/// Works out a sum of numbers with `+ - * /` and brackets.
///
/// # Errors
/// If the text is anything else, or has no finite value.
pub fn evaluate(text: &str) -> Result<Fixed, String> {
    let mut parser = Parser { rest: text, depth: 0 };
    let value = parser.sum()?;
    match parser.rest.trim() {
        "" if value.abs() <= LARGEST => Ok(value.into()),
        "" => Err("That number is too large".into()),
        rest if rest.starts_with(',') => {
            Err("Write decimals with a point, and thousands without a comma".into())
        }
        rest => Err(format!("Expected + - * or / before `{rest}`")),
    }
}

/// A sum, or with `+=`, `-=`, `*=` or `/=` before it a change to the value that is there.
pub struct Formula {
    operator: Option<char>,
    operand: Fixed,
}

impl Formula {
    pub fn parse(text: &str) -> Result<Self, String> {
        let operator = ['+', '-', '*', '/']
            .into_iter()
            .find(|it| text.trim_start().starts_with(&format!("{it}=")));
        let operand = evaluate(if operator.is_some() { &text.trim_start()[2..] } else { text })?;
        if operator == Some('/') && operand.is_zero() {
            return Err(BY_ZERO.into());
        }
        Ok(Self { operator, operand })
    }

    pub fn apply(&self, value: Fixed) -> Fixed {
        let (value, operand) = (value.to_f64(), self.operand.to_f64());
        let result = match self.operator {
            None => return self.operand,
            Some('+') => value + operand,
            Some('-') => value - operand,
            Some('*') => value * operand,
            Some(_) => value / operand,
        };
        result.clamp(-LARGEST, LARGEST).into()
    }
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl Parser<'_> {
    fn eat(&mut self, signs: &[char]) -> bool {
        self.rest.trim_start().strip_prefix(signs).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self) -> Result<f64, String> {
        let mut value = self.product()?;
        loop {
            if self.eat(&['+']) {
                value += self.product()?;
            } else if self.eat(&['-', '−']) {
                value -= self.product()?;
            } else {
                return Ok(value);
            }
        }
    }

    fn product(&mut self) -> Result<f64, String> {
        let mut value = self.factor()?;
        loop {
            if self.eat(&['*', '×']) {
                value *= self.factor()?;
            } else if self.eat(&['/', '÷']) {
                value /= Some(self.factor()?).filter(|it| *it != 0.0).ok_or(BY_ZERO)?;
            } else {
                return Ok(value);
            }
        }
    }

    fn factor(&mut self) -> Result<f64, String> {
        if self.depth == DEEPEST {
            return Err("Too many brackets".into());
        }
        self.depth += 1;
        let value = if self.eat(&['-', '−']) {
            -self.factor()?
        } else if self.eat(&['+']) {
            self.factor()?
        } else if self.eat(&['(']) {
            Some(self.sum()?).filter(|_| self.eat(&[')'])).ok_or("A bracket is not closed")?
        } else {
            self.number()?
        };
        self.depth -= 1;
        Ok(value)
    }

    fn number(&mut self) -> Result<f64, String> {
        let text = self.rest.trim_start();
        let mut last = ' ';
        let belongs = |c: char, last: char| {
            c.is_alphanumeric() || c == '.' || ("+-".contains(c) && "eE".contains(last))
        };
        let end = text.find(|c| !belongs(c, std::mem::replace(&mut last, c))).unwrap_or(text.len());
        let (word, rest) = text.split_at(end);
        self.rest = rest;
        match word.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(number),
            _ if word.is_empty() => Err("A number is missing".into()),
            _ => Err(format!("`{word}` is not a number")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_worked_out() {
        let cases = [
            ("100+32", 132.0),
            ("3*16", 48.0),
            (" (720 - 32) / 2 ", 344.0),
            ("-2*-3+1", 7.0),
            ("0.1+0.2", 0.3),
            ("1e3", 1000.0),
        ];
        for (text, value) in cases {
            assert_eq!(evaluate(text), Ok(value.into()), "{text}");
        }
        assert_eq!(Formula::parse("-= 2*4").unwrap().apply(10.into()), 2.into());
    }

    #[test]
    fn anything_else_is_refused() {
        let deep = "(".repeat(100_000);
        for text in [
            "", "abc", "1+", "1 2", "(1", "1/0", "1/(1/0)", "NaN", "inf", "1e999", "1e30", "1,5",
            "12px", &deep,
        ] {
            assert!(evaluate(text).is_err(), "{text}");
        }
    }
}
