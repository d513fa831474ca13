//! The game's own data, as it is typed.

use crate::level::Prop;

/// What reads as a flag or a number is one. In quotes, it is text.
pub(super) fn parse(text: &str) -> Prop {
    let word = text.trim();
    let quoted = word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let number = || word.parse().ok().filter(|number: &f64| number.is_finite()).map(Prop::Float);
    let plain =
        word.parse().map(Prop::Bool).ok().or(word.parse().map(Prop::Int).ok()).or_else(number);
    plain.unwrap_or_else(|| Prop::Text(quoted.unwrap_or(text).to_owned()))
}

/// The text that [`parse`] reads as this value.
pub(super) fn spell(value: &Prop) -> String {
    match value {
        Prop::Bool(flag) => flag.to_string(),
        Prop::Int(number) => number.to_string(),
        Prop::Float(number) => format!("{number:?}"),
        Prop::Text(text) if parse(text) == *value => text.clone(),
        Prop::Text(text) => format!("\"{text}\""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_is_spelled_so_that_it_reads_back() {
        let texts = ["red", "10", "true", " 1.5", "\"quoted\"", "", "inf", "\""]
            .map(|it| Prop::Text(it.into()));
        for value in texts.into_iter().chain([Prop::Bool(true), Prop::Int(-3), Prop::Float(2.0)]) {
            assert_eq!(parse(&spell(&value)), value);
        }
    }
}
