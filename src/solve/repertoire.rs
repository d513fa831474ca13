//! The buttons that the searches try. A proof by the exact search is only as good as this list.

use super::mechanics::{Mechanic, Mechanics};
use crate::input::Buttons;

/// A route never holds these.
pub const UNTRIED: Buttons = Buttons::SWAP;

/// For each group of buttons, the ways to hold it that can differ in their effect, with none first.
pub struct Repertoire {
    pub vertical: Vec<Buttons>,
    pub sideways: Vec<Buttons>,
    pub jump: Vec<Buttons>,
    pub dash: Vec<Buttons>,
    /// Whether letting go of Jump early changes a jump.
    pub cuts_jumps: bool,
    /// Those of the vertical ways that each give a dash another direction.
    pub dash_aims: Vec<Buttons>,
}

impl Repertoire {
    pub fn of(mechanics: &Mechanics) -> Self {
        let heeded = mechanics.iter().map(heeds).fold(Buttons::NONE, |all, some| all | some);
        let heeded = heeded.without(UNTRIED).when(mechanics.uses(Mechanic::Player));
        let group = |ways: &[Buttons]| {
            [Buttons::NONE].iter().chain(ways).copied().filter(|it| heeded.contains(*it)).collect()
        };
        // Each button is named, so that a new one does not compile until it has a group.
        let [left, right, up, down, jump, _untried, dash] =
            Buttons::LETTERS.map(|(button, _)| button);
        let aims = [up, down];
        Self {
            // Letting go of one of two opposite buttons holds the other without pressing it.
            vertical: group(&[up, down, up | down]),
            // These have no presses, so both are the same as neither.
            sideways: group(&[right, left]),
            jump: group(&[jump]),
            dash: group(&[dash]),
            cuts_jumps: mechanics.uses(Mechanic::JumpCut),
            dash_aims: group(if mechanics.uses(Mechanic::AimedDashing) { &aims } else { &[] }),
        }
    }

    /// Each way to hold one group with each way to hold the others.
    pub fn combinations(&self) -> Vec<Buttons> {
        let Self { vertical, sideways, jump, dash, cuts_jumps: _, dash_aims: _ } = self;
        [vertical, sideways, jump, dash].into_iter().fold(vec![Buttons::NONE], |others, group| {
            others.iter().flat_map(|&held| group.iter().map(move |&way| held | way)).collect()
        })
    }
}

/// The buttons that may do something because of a mechanic.
fn heeds(mechanic: Mechanic) -> Buttons {
    use Mechanic::*;
    match mechanic {
        Running | TiltSteering => Buttons::LEFT | Buttons::RIGHT,
        Ladders | Rungs => Buttons::UP | Buttons::DOWN,
        // Even a jump with no speed lets go of a ladder.
        Player | Jumping | JumpCut | AirJumps | CoyoteTime | JumpBuffer => Buttons::JUMP,
        Priorities => Buttons::SWAP,
        // Left and Right choose a wall or a way even for a player that cannot run.
        WallSliding | WallJumping => Buttons::LEFT | Buttons::RIGHT | Buttons::JUMP,
        Dashing => Buttons::LEFT | Buttons::RIGHT | Buttons::DASH,
        AimedDashing => Buttons::UP | Buttons::DOWN,
        Stepping | EdgeCorrection | Momentum | Slopes | Zones | Belts | Grip | CarryingCrates => {
            Buttons::NONE
        }
        // These change only what the buttons above do.
        Inertia | Climbing | FallGravity | CornerCorrection => Buttons::NONE,
        Gravity | SidewaysTilt | UpwardTilt | Walls | Wrapping | RisingView | Solids | Cacti
        | Crates | Goals | Springs | ForgivingCacti | Propulsion | GravityScale | VitalCrates
        | MovingFooting | MovingSensors | SpawnedFooting | SpawnedGoals | SpawnedCacti
        | SpawnedZones | SpawnedStomping | Enemies | Stomping | Conditions | GivingWay => {
            Buttons::NONE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;
    use crate::sim::World;
    use crate::testing::{level_text, world};

    fn tried(objects: &str) -> Vec<Buttons> {
        Repertoire::of(&Mechanics::of(&world(objects))).combinations()
    }

    #[test]
    fn only_buttons_that_can_do_something_are_tried() {
        assert_eq!(tried("Ladder(rect: (0, 0, 8, 8))"), [Buttons::NONE]);
        assert_eq!(format!("{:?}", tried("Player(rect: (0, 0, 8, 8))")), "[-, J, R, RJ, L, LJ]");
    }

    #[test]
    fn a_level_that_uses_everything_has_every_button_tried_or_declared_untried() {
        let mut level = Level::from_ron(level_text(
            "Player(rect: (0, 0, 8, 8)), Ladder(rect: (0, 0, 8, 8)),
            Crate(rect: (9, 0, 8, 8), priority: 1)",
        ))
        .unwrap();
        level.settings.movement.dash_speed = 600.into();
        let all = Repertoire::of(&Mechanics::of(&World::new(level).unwrap())).combinations();
        for (button, letter) in Buttons::LETTERS {
            let is_tried = all.iter().any(|held| held.contains(button));
            assert_ne!(is_tried, UNTRIED.contains(button), "{letter}");
        }
    }
}
