//! What a search reads from a run: which states are the same, and how the player stands.

use super::hash::StableHasher;
use super::state::{Body, Handle, Pilot, Spawned, Spawner, State};
use super::{EventKind, Key, Run, World};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::input::Buttons;
use crate::level::{CameraMode, Kind};

/// The player between two ticks.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub rect: Rect,
    pub velocity: Vec2,
    /// What it stands on, holds, or has just bounced off.
    pub support: Option<Handle>,
    pub grounded: bool,
    pub climbing: bool,
    /// Whether it met a ladder during the last tick.
    pub at_ladder: bool,
    /// Whether it has footing, or lost that within the coyote time.
    pub in_grace: bool,
    pub air_jumps_left: u32,
    /// Whether it rises from a jump whose button is still down.
    pub holding_jump: bool,
    /// The buttons of the last tick.
    pub held: Buttons,
}

/// A 128-bit hash of all in a state that bears on what happens next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity(u64, u64);

/// Two independent hashes of the same words.
struct Lanes([StableHasher; 2]);

impl Lanes {
    fn word(&mut self, word: u64) -> &mut Self {
        self.0[0].word(word);
        self.0[1].word(!word.rotate_left(32));
        self
    }

    fn numbers<const N: usize>(&mut self, numbers: [Fixed; N]) -> &mut Self {
        numbers.iter().fold(self, |lanes, number| lanes.word(number.millionths().cast_unsigned()))
    }

    fn flags<const N: usize>(&mut self, flags: [bool; N]) -> &mut Self {
        self.word(flags.into_iter().fold(0, |bits, flag| bits << 1 | u64::from(flag)))
    }

    fn handles(&mut self, handles: &[Handle]) -> &mut Self {
        let word = |handle: &Handle| u64::from(handle.key) << 32 | u64::from(handle.serial);
        handles.iter().fold(self.word(handles.len() as u64), |lanes, it| lanes.word(word(it)))
    }
}

impl World {
    /// Whether anything depends on the tick itself.
    pub(crate) fn keeps_time(&self) -> bool {
        self.moving().chain(self.spawners()).next().is_some()
    }

    /// Around every place that a placed object gets to, and its longest move in one tick.
    pub(crate) fn range_of(&self, key: Key) -> (Rect, Vec2) {
        let (rect, tick_rate) = (self.at(key).rect, self.settings().physics.tick_rate);
        let track = self.stage().tracks.get(&key);
        track
            .map_or((rect, Vec2::ZERO), |track| (track.extent(rect), track.longest_step(tick_rate)))
    }

    /// Visits the scenery in motion that ever touches `area`.
    pub(crate) fn ever_near(&self, area: Rect, mut visit: impl FnMut(Key)) {
        self.stage().extents.near(area, |key, _| visit(key));
    }
}

impl Run {
    /// Two states of one world and seed share it only if the same buttons would move their
    /// bodies alike and end them alike. The score is left out, since it moves nothing.
    pub(crate) fn identity(&self, with_tick: bool) -> Identity {
        // Every field is named, so that a new one cannot be forgotten here.
        let State {
            tick,
            ending,
            bodies,
            pilot,
            held,
            swapped,
            tilt,
            spawners,
            view,
            off,
            seed: _,
            awake: _,
            player: _,
            inside: _,
            tally: _,
        } = &self.state;
        let Pilot { climbing, can_cut, leapt, foothold: _, buffered, air_jumps_used, dropping } =
            pilot;
        let mut lanes = Lanes(Default::default());
        // Left and Right act while they are held. Only the other buttons have presses.
        let held = held.without(Buttons::LEFT | Buttons::RIGHT);
        lanes.word(if with_tick { *tick } else { 0 }).word(*buffered);
        lanes.word(u64::from(*air_jumps_used) << 8 | u64::from(held.bits()));
        lanes.word(self.grace_used().unwrap_or(u64::MAX)).handles(dropping);
        lanes.flags([*climbing, *can_cut, *leapt, *swapped, ending.is_some()]);
        lanes.numbers([tilt.x, tilt.y]);
        if !spawners.is_empty() || self.world.settings().camera.mode == CameraMode::Rise {
            lanes.numbers([view.x, view.y]);
        }
        for body in bodies {
            let Body { rect, velocity, drift, ground, unsettled, off, removed, key: _, asleep: _ } =
                body;
            lanes.numbers([rect.x, rect.y, velocity.x, velocity.y, *drift]);
            lanes.flags([ground.is_some(), *unsettled, *off, *removed]);
        }
        // Buttons switch off only markers. One that moves can still change how a tick is rounded.
        lanes.handles(if with_tick { off } else { &[] });
        for Spawner { attempts, next_row, alive, key: _ } in spawners {
            lanes.word((*attempts).into()).numbers([*next_row]).word(alive.len() as u64);
            for Spawned { serial, born, home, off, rect: _ } in alive {
                lanes.word((*serial).into()).word(*born).numbers([home.y]).flags([*off]);
            }
        }
        Identity(lanes.0[0].finish(), lanes.0[1].finish())
    }

    /// Ticks since the player had footing, while that is within the coyote time.
    fn grace_used(&self) -> Option<u64> {
        let settings = self.world.settings();
        let ticks = self.state.tick - self.state.pilot.foothold?.1;
        (ticks == 0 || ticks <= settings.physics.ticks_in(settings.movement.coyote_time))
            .then_some(ticks)
    }

    /// How the player stands, if there is one.
    pub(crate) fn pose(&self) -> Option<Pose> {
        let (player, pilot) = (self.state.player?, &self.state.pilot);
        let body = &self.state.bodies[player];
        let mut events = self.report.happenings.iter();
        let bounce = events.find(|it| it.kind == EventKind::Bounce && it.body == player);
        let ladder = pilot.foothold.filter(|_| pilot.climbing).map(|(ladder, _)| ladder);
        let mut touches = self.report.touches.iter();
        Some(Pose {
            rect: body.rect,
            velocity: body.velocity,
            support: body.ground.or(ladder).or(bounce.and_then(|it| it.object)),
            grounded: body.ground.is_some(),
            climbing: pilot.climbing,
            at_ladder: touches.any(|it| it.body == player && it.other.kind == Kind::Ladder),
            in_grace: body.ground.is_some() || self.grace_used().is_some(),
            air_jumps_left: self.world.settings().movement.air_jumps - pilot.air_jumps_used,
            holding_jump: pilot.can_cut && body.velocity.y > Fixed::ZERO,
            held: self.state.held,
        })
    }

    /// The crates that are at rest, and will stay so until another body comes.
    pub(crate) fn sleepers(&self) -> impl Iterator<Item = Key> {
        self.state.bodies.iter().filter(|body| body.asleep && !body.removed).map(|body| body.key)
    }

    /// Visits the kind and the rectangle of all that touches `area` now.
    pub(crate) fn things_near(&self, area: Rect, mut visit: impl FnMut(Kind, Rect)) {
        self.scene().near(area, |thing| visit(thing.kind, thing.rect));
    }

    /// Visits the rectangle and the velocity of the moving and spawned scenery that touches `area`
    /// now, markers aside.
    pub(crate) fn scenery_in_motion(&self, area: Rect, mut visit: impl FnMut(Rect, Vec2)) {
        self.scene().movers(area, |thing, journey| {
            if thing.kind != Kind::Marker && thing.rect.touches(area) {
                visit(thing.rect, journey.map_or(Vec2::ZERO, |journey| journey.velocity()));
            }
        });
    }

    /// Goes back to a state that was taken from a run of the same world.
    pub(crate) fn rewind_to(&mut self, state: &State) {
        // The index of bodies serves to find the others, so a lone body need not be filed again.
        if state.bodies.len() == 1 {
            self.state.clone_from(state);
            self.report.clear();
        } else {
            *self = Self::resume(self.world.clone(), state.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::level::Level;
    use crate::testing::seeded;

    /// So cramped, and so coarse in time, that states often come up again.
    const CELL: &str = "(version: 1, bounds: (0, 0, 96, 200), physics: (tick_rate: 15),
        movement: (run_accel: 0, air_jumps: 1, coyote_time: 0.2, jump_buffer: 0.2, jump_speed: 360),
        objects: [Player(rect: (0, 16, 16, 16)), Solid(rect: (0, 0, 96, 16)),
            Ladder(rect: (64, 16, 16, 64)), Rung(rect: (0, 40, 32, 8)), Crate(rect: (32, 16, 16, 16))])";

    fn buttons() -> impl Strategy<Value = Buttons> {
        (0..32_u8).prop_map(|bits| {
            let all = Buttons::LETTERS.map(|(button, _)| button.when(bits & button.bits() != 0));
            all.into_iter().fold(Buttons::NONE, |held, button| held | button)
        })
    }

    proptest! {
        #![proptest_config(seeded(8))]

        #[test]
        fn states_with_one_identity_have_one_future(play in vec(buttons(), 2000)) {
            let world = World::new(Level::from_ron(CELL).unwrap()).unwrap();
            let (mut run, mut other) = (world.start(), world.start());
            let (mut seen, mut repeats) = (HashMap::new(), 0);
            for held in play {
                let earlier = seen.insert(run.identity(false), run.state().clone());
                run.step(held);
                if let Some(earlier) = earlier {
                    other.rewind_to(&earlier);
                    other.step(held);
                    prop_assert_eq!(other.identity(false), run.identity(false));
                    repeats += 1;
                }
            }
            prop_assert!(repeats > 100, "{repeats}");
        }
    }
}
