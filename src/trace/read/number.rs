//! Numbers as games print them.

use crate::geometry::Fixed;

/// Beyond it, a game's own numbers may not be exact.
pub const GREATEST_COUNT: u64 = (1 << 53) - 1;

/// The decimal with no exponent that the bytes start with, and its length. Nearly all are such.
#[inline]
pub fn plain(bytes: &[u8]) -> Option<(Fixed, usize)> {
    const MOST_WHOLE_DIGITS: usize = 12;
    let digit = |at: usize| bytes.get(at).map(|it| it.wrapping_sub(b'0')).filter(|it| *it < 10);
    let first = usize::from(bytes.first() == Some(&b'-'));
    let (mut at, mut millionths) = (first, 0);
    while let Some(next) = digit(at).filter(|_| at < first + MOST_WHOLE_DIGITS) {
        (at, millionths) = (at + 1, 10 * millionths + i64::from(next));
    }
    let has_digits = at > first;
    millionths *= 1_000_000;
    if bytes.get(at) == Some(&b'.') {
        at += 1;
        for worth in [100_000, 10_000, 1000, 100, 10, 1] {
            let Some(next) = digit(at) else { break };
            (at, millionths) = (at + 1, millionths + worth * i64::from(next));
        }
        millionths += i64::from(digit(at).is_some_and(|seventh| seventh >= 5));
        at += bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    }
    let is_all = has_digits && !bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
    is_all.then(|| (Fixed::from_millionths(if first == 0 { millionths } else { -millionths }), at))
}

pub fn finite(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A tick's number, which some languages print with a point.
pub fn count(word: &str) -> Option<u64> {
    let is_count =
        |number: &f64| number.fract() == 0.0 && (0.0..=GREATEST_COUNT as f64).contains(number);
    finite(word).filter(is_count).map(|number| number as u64)
}

/// Whether a word is JSON's, or what some language prints for a number that has gone wrong.
pub fn is_value(word: &str) -> bool {
    matches!(word, "true" | "false" | "null" | "undefined" | "nan(ind)" | "-nan(ind)")
        || plain(word.as_bytes()).is_some_and(|(_, length)| length == word.len())
        || word.parse::<f64>().is_ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(1024))]

        #[test]
        fn a_decimal_reads_as_it_does_in_a_level(number in -1e6..1e6_f64, decimals in 0..9_usize) {
            let text = format!("{number:.decimals$}");
            prop_assert_eq!(plain(text.as_bytes()), Some((text.parse().unwrap(), text.len())));
        }
    }

    #[test]
    fn exponents_and_long_numbers_are_left_to_the_slow_way() {
        for text in ["1e3", "1.0E-5", "1234567890123", "-", "NaN", ""] {
            assert_eq!(plain(text.as_bytes()), None, "{text}");
        }
    }
}
