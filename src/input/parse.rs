//! Reads script text such as `42R 30RJ off(door) 10-`.

use std::str::FromStr;

use super::{Action, Buttons, Script};
use crate::geometry::{Fixed, Vec2};
use crate::id::Id;
use crate::limits::{self, Grouped};

/// A word of a script that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad input `{word}` at character {column}: {cause}")]
pub struct ScriptError {
    word: String,
    column: usize,
    cause: String,
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        let mut script = Self::default();
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let (word, after) = rest.split_at(word_length(rest));
            append(&mut script, word).map_err(|cause| ScriptError {
                word: word.chars().take(60).collect(),
                column: text[..text.len() - rest.len()].chars().count() + 1,
                cause,
            })?;
            rest = after.trim_start();
        }
        Ok(script)
    }
}

/// A word ends at a space or with its closing bracket. Neither counts inside quotes.
fn word_length(text: &str) -> usize {
    let (mut bracketed, mut quoted, mut escaped) = (false, false, false);
    for (at, c) in text.char_indices() {
        match c {
            _ if escaped => escaped = false,
            '\\' if quoted => escaped = true,
            '"' if bracketed => quoted = !quoted,
            '(' => bracketed = true,
            ')' if !quoted => return at + 1,
            _ if c.is_whitespace() && !bracketed => return at,
            _ => {}
        }
    }
    text.len()
}

fn append(script: &mut Script, word: &str) -> Result<(), String> {
    if let Some((name, rest)) = word.split_once('(') {
        let argument = rest.strip_suffix(')').ok_or("its bracket is never closed")?;
        script.act(action(name, argument.trim())?);
        return Ok(());
    }
    let (count, letters) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    if count.is_empty() || letters.is_empty() {
        return Err("expected a number of ticks and then buttons, like `30RJ` or `10-`".into());
    }
    let ticks = count.parse().ok().filter(|ticks| *ticks <= limits::TICKS - script.ticks());
    let too_long = || format!("a run has at most {} ticks", Grouped(limits::TICKS));
    script.hold(buttons(letters)?, ticks.ok_or_else(too_long)?);
    Ok(())
}

fn buttons(letters: &str) -> Result<Buttons, String> {
    if letters == "-" {
        return Ok(Buttons::NONE);
    }
    letters.chars().try_fold(Buttons::NONE, |held, c| {
        match Buttons::LETTERS.iter().find(|(_, letter)| letter.eq_ignore_ascii_case(&c)) {
            Some((button, _)) => Ok(held | *button),
            None => Err(format!("`{c}` is not a button; use L, R, U, D, J, S, X, or - for none")),
        }
    })
}

fn action(name: &str, argument: &str) -> Result<Action, String> {
    Ok(match name {
        "tilt" => Action::Tilt(pair(argument, limits::SPEED)?),
        "place" => Action::Place(pair(argument, limits::COORDINATE)?),
        "kick" => Action::Kick(pair(argument, limits::SPEED)?),
        "off" => Action::Off(id(argument)?),
        "on" => Action::On(id(argument)?),
        "respawn" if argument.is_empty() => Action::Respawn,
        "respawn" => return Err("nothing goes between its brackets".into()),
        _ => {
            return Err(format!(
                "`{name}` is not an action; use tilt, place, kick, off, on or respawn"
            ));
        }
    })
}

fn pair(argument: &str, limit: Fixed) -> Result<Vec2, String> {
    let number = |text: &str| match text.parse::<Fixed>() {
        Ok(value) if value.abs() <= limit => Ok(value),
        Ok(_) => Err(format!("its numbers must lie within ±{}", Grouped(limit))),
        Err(error) => Err(error.to_string()),
    };
    let (x, y) = argument.split_once(',').ok_or("expected two numbers with a comma between")?;
    Ok(Vec2 { x: number(x)?, y: number(y)? })
}

fn id(argument: &str) -> Result<Id, String> {
    let Some(quoted) = argument.strip_prefix('"') else {
        return if argument.is_empty() {
            Err("expected an id".into())
        } else {
            Ok(argument.into())
        };
    };
    let mut chars = quoted.strip_suffix('"').ok_or("its quote is never closed")?.chars();
    let mut id = String::new();
    while let Some(c) = chars.next() {
        id.extend(if c == '\\' { chars.next() } else { Some(c) });
    }
    Ok(id.into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn actions_belong_to_the_tick_after_them() {
        let script: Script = "2R tilt( 3.5 , 0 )\n1rj off(\"a (b)\")".parse().unwrap();
        assert_eq!(script.actions_at(3), [Action::Tilt(Vec2::new(3.5, 0))]);
        assert_eq!(script.actions_at(4), [Action::Off("a (b)".into())]);
        assert_eq!([2, 3, 4].map(|tick| script.buttons_at(tick).to_string()), ["R", "RJ", "-"]);
    }

    #[test]
    fn errors_name_the_word_and_the_cause() {
        for (text, expected) in [
            ("5R 12Q", "`12Q` at character 4: `Q` is not a button"),
            ("R", "a number of ticks"),
            ("99999999999999999999R", "100,000,000"),
            ("60000000R 60000000L", "100,000,000"),
            ("tilt(1)", "two numbers"),
            ("kick(NaN,0)", "`NaN` is not a number"),
            ("place(1e9,0)", "±10,000,000"),
            ("off(door", "never closed"),
            ("respawn(1)", "nothing goes between"),
            ("warp(1,2)", "`warp` is not an action"),
        ] {
            let message = text.parse::<Script>().unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_id_survives_the_text(id in ".{1,12}", before in 0..3_u64, after in 0..3_u64) {
            let mut script = Script::default();
            script.hold(Buttons::LEFT, before);
            script.act(Action::On(id.into()));
            script.hold(Buttons::LEFT, after);
            prop_assert_eq!(script.to_string().parse(), Ok(script));
        }
    }
}
