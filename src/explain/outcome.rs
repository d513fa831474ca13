//! Why a run ended, in words. The solver quotes it too.

use std::fmt;

use crate::geometry::Fixed;
use crate::sim::Outcome;
use crate::sim::state::Cause;

/// A clause such as "`thorn` covered 14.2% of `hero`; it kills above 10%".
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (body, object) = (&self.body, self.object.clone().unwrap_or_default());
        match self.cause {
            Cause::Goal => write!(f, "`{body}` reached `{object}`"),
            Cause::Enemy { covered, below_top, from_below } if self.could_stomp => {
                write!(f, "not a stomp: `{body}` met `{object}` from ")?;
                let depth = (below_top.to_f64() * 100.0).round() / 100.0;
                match (from_below, if depth == 0.0 { below_top.to_f64() } else { depth }) {
                    (true, _) => f.write_str("below")?,
                    (_, 0.0) => f.write_str("above, with no room to rise")?,
                    (_, 1.0) => f.write_str("the side, 1 unit below its top")?,
                    (_, depth) => write!(f, "the side, {depth} units below its top")?,
                }
                match self.lethal_overlap {
                    Fixed::ZERO => Ok(()),
                    limit => write!(f, "; it covered {covered:.1}%, and kills above {limit}%"),
                }
            }
            Cause::Cactus(percent) | Cause::Enemy { covered: percent, .. }
                if self.lethal_overlap.is_zero() =>
            {
                write!(f, "`{object}` covered {percent:.1}% of `{body}`; any overlap kills")
            }
            Cause::Cactus(percent) | Cause::Enemy { covered: percent, .. } => {
                write!(
                    f,
                    "`{object}` covered {percent:.1}% of `{body}`; it kills above {}%",
                    self.lethal_overlap
                )
            }
            Cause::Squeezed { .. } => {
                write!(f, "`{body}` was squeezed by `{object}` against `{}`", self.anvil)
            }
            Cause::BelowBounds => write!(f, "`{body}` fell below the level's bounds"),
            Cause::BelowView => write!(f, "`{body}` fell out of the camera's view"),
        }
    }
}
