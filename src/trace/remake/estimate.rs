use std::fmt;

use crate::geometry::Fixed;
use crate::limits::{self, Grouped, counted};

/// A measurement within this share of an estimate agrees with it.
const CLOSE: f64 = 0.05;

/// One number of a game's movement, and how well it fits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The median of the measurements, to four digits.
    pub value: Fixed,
    pub measurements: usize,
    /// The share of them, from 0 to 1, that is within 5% of the value. Long ones count for more.
    pub agreement: f64,
    /// What each was made on.
    source: &'static str,
}

impl Estimate {
    /// Each measurement has a weight.
    pub(super) fn of(mut measurements: Vec<(f64, usize)>, source: &'static str) -> Option<Self> {
        measurements.retain(|(value, _)| value.is_normal());
        measurements.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (all, mut below): (usize, _) = (measurements.iter().map(|it| it.1).sum(), 0);
        let (median, _) = *measurements.iter().find(|(_, weight)| {
            below += weight;
            2 * below > all
        })?;
        let close = measurements.iter().filter(|it| (it.0 - median).abs() <= CLOSE * median);
        Some(Self {
            value: format!("{median:.3e}").parse::<Fixed>().ok()?.within(limits::SPEED),
            measurements: measurements.len(),
            agreement: close.map(|it| it.1).sum::<usize>() as f64 / all as f64,
            source,
        })
    }

    /// Whether it is more than 5% from another.
    pub(super) fn differs_from(self, other: Self) -> bool {
        (self.value - other.value).abs().to_f64() > CLOSE * other.value.to_f64()
    }
}

/// "1,800, from 12 arcs; 92% within 5%"
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, from {}", Grouped(self.value), counted(self.measurements, self.source))?;
        if self.measurements > 1 {
            write!(f, "; {:.0}% within {:.0}%", 100.0 * self.agreement, 100.0 * CLOSE)?;
        }
        Ok(())
    }
}
