//! Why a run ended, in words. The solver quotes it too.

use std::fmt;

use crate::sim::Outcome;
use crate::sim::state::Cause;

/// A clause such as "`thorn` covered 14.2% of `hero`; it kills above 10%".
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (body, object) = (&self.body, self.object.clone().unwrap_or_default());
        match self.cause {
            Cause::Goal => write!(f, "`{body}` reached `{object}`"),
            Cause::Cactus(percent) if self.lethal_overlap.is_zero() => {
                write!(f, "`{object}` covered {percent:.1}% of `{body}`; any overlap kills")
            }
            Cause::Cactus(percent) => {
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
