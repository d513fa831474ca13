//! Conditions on signals, such as `red & !blue | coin >= 3`.

use std::fmt;
use std::str::FromStr;

use super::schema::Value;

/// These have a meaning in conditions, or look as if they had.
const SIGNS: [char; 8] = ['!', '&', '|', '>', '<', '=', '(', ')'];

/// It holds if all the terms of any one alternative do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Condition {
    pub alternatives: Vec<Vec<Term>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Term {
    pub signal: String,
    pub demand: Demand,
}

/// What a term asks of its signal's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Demand {
    /// `name`
    On,
    /// `!name`
    Off,
    /// `name >= 3`
    AtLeast(u32),
}

impl Demand {
    pub const fn is_met_by(self, value: u32) -> bool {
        match self {
            Self::On => value > 0,
            Self::Off => value == 0,
            Self::AtLeast(least) => value >= least,
        }
    }
}

impl Condition {
    pub fn holds(&self, value_of: impl Fn(&str) -> u32) -> bool {
        let is_met = |term: &Term| term.demand.is_met_by(value_of(&term.signal));
        self.alternatives.iter().any(|terms| terms.iter().all(is_met))
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.alternatives.iter().flatten()
    }
}

/// Whether a condition can speak of a signal that is called this.
pub fn is_signal_name(text: &str) -> bool {
    !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || SIGNS.contains(&c))
}

/// The rule of a field that holds a condition, or no text for none.
pub(super) fn is_condition(value: &Value) -> Result<(), String> {
    match value {
        Value::Text(text) if !text.is_empty() => text.parse::<Condition>().map(drop),
        _ => Ok(()),
    }
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let located = |part: &str, cause: String| {
            let offset = part.trim_start().as_ptr().addr() - text.as_ptr().addr();
            let column = text[..offset].chars().count() + 1;
            let shown: String = text.chars().take(200).collect();
            format!("bad condition `{shown}` at character {column}: {cause}")
        };
        let terms = |all: &str| -> Result<Vec<Term>, String> {
            all.split('&').map(|part| term(part.trim()).map_err(|it| located(part, it))).collect()
        };
        Ok(Self { alternatives: text.split('|').map(terms).collect::<Result<_, _>>()? })
    }
}

fn term(text: &str) -> Result<Term, String> {
    let (signal, demand) = match (text.strip_prefix('!'), text.split_once(">=")) {
        (Some(_), Some(_)) => return Err("`!` goes only before a bare name".into()),
        (Some(name), None) => (name.trim_start(), Demand::Off),
        (None, Some((name, count))) => (name.trim_end(), Demand::AtLeast(whole(count.trim())?)),
        (None, None) => (text, Demand::On),
    };
    match signal.chars().find(|c| SIGNS.contains(c)) {
        _ if is_signal_name(signal) => Ok(Term { signal: signal.into(), demand }),
        _ if signal.is_empty() => Err("the name of a signal is missing".into()),
        Some('(' | ')') => Err("there are no brackets; `&` binds tighter than `|`".into()),
        Some(sign) => Err(format!("`{sign}` is out of place; use `name`, `!name` or `name >= 3`")),
        None => Err("a name has no spaces; join two with `&` or `|`".into()),
    }
}

fn whole(text: &str) -> Result<u32, String> {
    let count = text.parse().ok().filter(|_| !text.starts_with('+'));
    count.ok_or_else(|| "`>=` needs a whole number after it, from 0 to 4,294,967,295".into())
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.demand {
            Demand::On => f.write_str(&self.signal),
            Demand::Off => write!(f, "!{}", self.signal),
            Demand::AtLeast(least) => write!(f, "{} >= {least}", self.signal),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = |terms: &Vec<Term>| terms.iter().map(Term::to_string).collect::<Vec<_>>();
        let alternatives = self.alternatives.iter().map(|terms| all(terms).join(" & "));
        f.write_str(&alternatives.collect::<Vec<_>>().join(" | "))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn and_binds_tighter_than_or() {
        let value_of = |name: &str| if name == "red" { 2 } else { 0 };
        for (text, expected) in [
            ("red", true),
            ("! red", false),
            ("red>=2", true),
            ("red >= 3", false),
            ("red | blue & !red", true),
            ("blue & red | !red", false),
            ("\tclé-🔑 >= 0\n", true),
        ] {
            assert_eq!(text.parse::<Condition>().unwrap().holds(value_of), expected, "{text}");
        }
    }

    #[test]
    fn errors_give_the_place_and_the_cause() {
        for (text, expected) in [
            ("red &", "`red &` at character 6: the name of a signal is missing"),
            ("é && b", "at character 4: the name"),
            (" ", "the name of a signal is missing"),
            ("a | red blue", "at character 5: a name has no spaces"),
            ("red > 2", "`>` is out of place"),
            ("!!red", "`!` is out of place"),
            ("!red >= 2", "only before a bare name"),
            ("(a | b) & c", "no brackets"),
            ("red >= 1.5", "a whole number"),
            ("red >= 99999999999", "a whole number"),
        ] {
            let message = text.parse::<Condition>().unwrap_err();
            assert!(message.contains(expected), "{message}");
        }
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn any_text_is_refused_or_reads_back(text in "([abé2 !&|]|>=){0,9}") {
            match text.parse::<Condition>() {
                Ok(condition) => prop_assert_eq!(condition.to_string().parse(), Ok(condition)),
                Err(message) => prop_assert!(message.contains(&text)),
            }
        }
    }
}
