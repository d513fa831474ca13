//! Numbers such as `0x10` are RON, but `ron` refuses them where it is asked for a float. Asking it
//! for any value instead would make every file a quarter slower to read.

use super::tokens::Tokens;

fn decimal(word: &str) -> Option<String> {
    let (sign, rest) = word.split_at(usize::from(word.starts_with(['+', '-'])));
    let (radix, digits) = [(16, "0x"), (8, "0o"), (2, "0b")]
        .into_iter()
        .find_map(|(radix, prefix)| Some((radix, rest.strip_prefix(prefix)?)))?;
    let digits = digits.starts_with(char::is_alphanumeric).then(|| digits.replace('_', ""))?;
    Some(format!("{sign}{}", u64::from_str_radix(&digits, radix).ok()?))
}

/// The text with such numbers in decimal, if it has any. Everything stays in its line and column,
/// so a number that would grow is left alone. That one is beyond every limit.
pub fn in_decimal(text: &str) -> Option<String> {
    let mut changed = None::<String>;
    for (_, span) in Tokens::new(text, 0..text.len()) {
        let width = span.len();
        if let Some(number) = decimal(&text[span.clone()]).filter(|it| it.len() <= width) {
            changed
                .get_or_insert_with(|| text.into())
                .replace_range(span, &format!("{number:width$}"));
        }
    }
    changed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_numbers_change_and_nothing_moves() {
        let text = in_decimal(r#"(0x10, -0b1_1, 0o17, "0x10", a0x1, 0xZ) // 0x10"#).unwrap();
        assert_eq!(text, r#"(16  , -3    , 15  , "0x10", a0x1, 0xZ) // 0x10"#);
        assert_eq!(in_decimal("(0, 0.5)"), None);
    }
}
