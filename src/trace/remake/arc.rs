//! Cutting a flight into parabolas. A jump that is cut short, a ceiling or a top speed starts a new
//! one.

/// Longer arcs are cut, which keeps the work linear.
const MOST_TICKS: usize = 120;

/// `height + speed·t − gravity·t²/2`, with `t` in ticks from its first point.
#[derive(Clone, Copy, Debug)]
pub struct Parabola {
    pub height: f64,
    pub speed: f64,
    pub gravity: f64,
    /// How many heights it goes through.
    pub ticks: usize,
}

impl Parabola {
    /// The best through three heights or more, by least squares.
    fn through(heights: &[f64]) -> Self {
        // About the middle, 1, t and t² − spread are orthogonal, so each has its own quotient.
        let count = heights.len() as f64;
        let (middle, spread) = ((count - 1.0) / 2.0, (count * count - 1.0) / 12.0);
        let part = |shape: &dyn Fn(f64) -> f64| {
            let terms = heights.iter().zip(0..).map(|(y, t)| (y, shape(f64::from(t) - middle)));
            let sums = terms.fold((0.0, 0.0), |sums, (y, it)| (sums.0 + y * it, sums.1 + it * it));
            sums.0 / sums.1
        };
        let (mean, slope, curve) = (part(&|_| 1.0), part(&|t| t), part(&|t| t * t - spread));
        Self {
            height: mean - slope * middle + curve * (middle * middle - spread),
            speed: slope - 2.0 * curve * middle,
            gravity: -2.0 * curve,
            ticks: heights.len(),
        }
    }

    fn fits(self, heights: &[f64], noise: f64) -> bool {
        let at = |t: f64| self.height + self.speed * t - self.gravity * t * t / 2.0;
        heights.iter().zip(0..).all(|(y, t)| (y - at(f64::from(t))).abs() <= noise)
    }

    /// Whether it bends down by so much that noise cannot be the cause.
    pub fn is_telling(self, noise: f64) -> bool {
        self.ticks >= 5 && self.gravity * (self.ticks as f64 - 1.0).powi(2) / 8.0 > 4.0 * noise
    }

    pub fn apex(self) -> f64 {
        self.height + self.speed * self.speed / (2.0 * self.gravity)
    }
}

/// Each is as long as it can be while no height is further than `noise` from it.
pub fn arcs(mut heights: &[f64], noise: f64) -> impl Iterator<Item = Parabola> {
    std::iter::from_fn(move || {
        let longer =
            (3..=heights.len().min(MOST_TICKS)).map(|end| Parabola::through(&heights[..end]));
        let arc = longer
            .take_while(|arc| arc.ticks == 3 || arc.fits(&heights[..arc.ticks], noise))
            .last()?;
        heights = &heights[arc.ticks..];
        Some(arc)
    })
}
