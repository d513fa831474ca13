//! Seeds, which need all 64 bits and so cannot be read as other numbers are.

use std::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Seed(pub u64);

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SeedVisitor).map(Self)
    }
}

struct SeedVisitor;

impl Visitor<'_> for SeedVisitor {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a seed: a whole number from 0 to {}", u64::MAX)
    }

    fn visit_u64<E: Error>(self, seed: u64) -> Result<u64, E> {
        Ok(seed)
    }

    /// Some tools write every number with a point. Above 2⁵³ that has changed the seed.
    fn visit_f64<E: Error>(self, seed: f64) -> Result<u64, E> {
        let is_exact = seed.fract() == 0.0 && (0.0..2_f64.powi(53)).contains(&seed);
        is_exact
            .then_some(seed as u64)
            .ok_or_else(|| E::invalid_value(Unexpected::Float(seed), &self))
    }
}

#[cfg(test)]
mod tests {
    fn seed(text: &str) -> Option<u64> {
        let level = format!("(version: 1, bounds: (0, 0, 1, 1), objects: [], seed: {text})");
        crate::Level::from_ron(level).ok().map(|level| level.settings.seed)
    }

    #[test]
    fn a_seed_is_read_exactly_or_refused() {
        assert_eq!(
            [seed("7"), seed("7.0"), seed("18446744073709551615")],
            [7, 7, u64::MAX].map(Some)
        );
        assert_eq!([seed("7.5"), seed("-1"), seed("1e19"), seed("NaN")], [None; 4]);
    }

    #[test]
    fn a_number_past_its_type_is_told_the_limit() {
        for (field, limit) in [
            ("seed: 18446744073709551616", "from 0 to 18446744073709551615"),
            ("physics: (tick_rate: 5000000000)", "most that can be read is 4294967295"),
            ("physics: (tick_rate: -1)", "least that can be read is 0"),
        ] {
            let level = format!("(version: 1, bounds: (0, 0, 1, 1), objects: [], {field})");
            let refusal = crate::Level::from_ron(level).unwrap_err().to_string();
            assert!(refusal.contains(limit), "{refusal}");
        }
    }
}
