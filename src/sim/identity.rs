//! What a search reads from a run: which states are the same, and how the player stands.

use super::event::EventKind;
use super::feats::{Dashing, Feats, WallTouch};
use super::hash::StableHasher;
use super::inspect::Agility;
use super::logic_state::{LogicState, RelayState, Timer, Walker};
use super::run::Run;
use super::state::{Body, Conclusion, Pilot, Spawned, Spawner, State, Tally, ThingHandle};
use super::world::World;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::input::Buttons;
use crate::level::{Camera, CameraMode, Game, Kind, Logic, Movement, Object, Physics, Settings};

/// The player between two ticks.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub rect: Rect,
    pub velocity: Vec2,
    /// What it stands on, holds, or has just bounced off.
    pub support: Option<ThingHandle>,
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
    pub agility: Agility,
}

/// A 128-bit hash of all in a state that bears on what happens next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity(u64, u64);

impl Identity {
    /// That of the same state, told apart by what a search keeps beside it.
    pub(crate) fn with(self, words: [u64; 2]) -> Self {
        let mut lanes = Lanes(Default::default());
        lanes.word(self.0).word(self.1).word(words[0]).word(words[1]);
        Self(lanes.0[0].finish(), lanes.0[1].finish())
    }
}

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

    fn handles<'a>(&mut self, handles: impl IntoIterator<Item = &'a ThingHandle>) -> &mut Self {
        let mut count = 0;
        for &ThingHandle { key, serial } in handles {
            self.word(u64::from(key) << 32 | u64::from(serial));
            count += 1;
        }
        self.word(count)
    }
}

/// Whether no body moves or ends differently for this object being switched off.
fn is_inert(object: &Object) -> bool {
    let Object {
        kind,
        // On a marker these bear only on events and the score.
        id: _,
        rect: _,
        layer: _,
        group: _,
        appearance: _,
        props: _,
        tag: _,
        points: _,
        // What moves or spawns makes the world keep time, and then all that is off counts.
        path: _,
        velocity: _,
        spawn: _,
        // A marker has none of these.
        bounce: _,
        lethal_overlap: _,
        drive: _,
        priority: _,
        gravity_scale: _,
        vital: _,
        terrain: _,
        logic: _,
    } = object;
    let Logic {
        signal,
        // These only say more of a switch.
        acts: _,
        lasts: _,
        // The relays have these.
        when: _,
        moves_when: _,
        // A marker has none of these.
        walk: _,
        turns_at_edges: _,
        stomp: _,
        sight: _,
        crumbles: _,
        breaks: _,
        returns: _,
        next: _,
    } = object.logic_or_default();
    match kind {
        Kind::Marker => signal.is_empty(),
        // It matters only after a respawn, which is no button.
        Kind::Checkpoint => true,
        Kind::Enemy
        | Kind::Slope
        | Kind::Zone
        | Kind::Player
        | Kind::Crate
        | Kind::Solid
        | Kind::Ladder
        | Kind::Rung
        | Kind::Cactus
        | Kind::Goal
        | Kind::Spawner => false,
    }
}

impl LogicState {
    /// `now` is the run's time. What is due counts by how soon it is.
    fn identify(&self, lanes: &mut Lanes, now: u64) {
        let Self {
            undone,
            active,
            plates,
            relays,
            dismissed,
            timers,
            sighted,
            walkers,
            // These follow from the active switches.
            values: _,
            is_stale: _,
            // It matters only after a respawn, which is no button.
            saved: _,
        } = self;
        lanes.word(*undone).handles(active).handles(dismissed);
        lanes.handles(plates.iter().map(|(plate, _)| plate));
        plates.iter().for_each(|(_, until)| _ = lanes.word(until - now));
        lanes.handles(sighted.iter().map(|(enemy, _)| enemy));
        sighted.iter().for_each(|(_, clock)| _ = lanes.word(*clock));
        for RelayState { holds, clock } in relays {
            lanes.word(clock << 1 | u64::from(*holds));
        }
        lanes.handles(timers.iter().map(|timer| &timer.thing));
        for Timer { due, is_gone, thing: _ } in timers {
            lanes.word(due.saturating_sub(now) << 1 | u64::from(*is_gone));
        }
        // One that is switched off stays where it was, in case it comes back.
        for Walker { handle, rect, velocity, ground: _, relay: _, off: _, beat: _ } in walkers {
            lanes.handles([handle]).numbers([rect.x, rect.y, velocity.x, velocity.y]);
        }
    }
}

impl World {
    /// Whether anything depends on the tick itself.
    pub(crate) fn keeps_time(&self) -> bool {
        self.moving().chain(self.spawners()).next().is_some()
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
            looks_left: _,
            swapped,
            tilt,
            spawners,
            view,
            off,
            tally,
            inside,
            logic,
            // The same in all the states that are compared.
            seed: _,
            player: _,
            // Sleep saves time and changes nothing.
            awake: _,
        } = self.lasting_state();
        let Tally { ticks_lived: _, climbed: _, points: _ } = tally;
        // Only whether it has ended bears on what follows.
        let (None | Some(Conclusion { tick: _, body: _, cause: _, object: _ })) = ending;
        // The foothold counts through `grace_used`.
        let Pilot {
            climbing,
            can_cut,
            leapt,
            foothold: _,
            buffered,
            air_jumps_used,
            dropping,
            feats,
        } = pilot;
        let mut lanes = Lanes(Default::default());
        // Left and Right act while they are held. Only the other buttons have presses.
        let held = held.without(Buttons::LEFT | Buttons::RIGHT);
        lanes.word(if with_tick { *tick } else { 0 }).word(*buffered);
        lanes.word(u64::from(*air_jumps_used) << 8 | u64::from(held.bits()));
        lanes.word(self.grace_used().unwrap_or(u64::MAX)).handles(dropping);
        lanes.flags([*climbing, *can_cut, *leapt, *swapped, ending.is_some()]);
        lanes.numbers([tilt.x, tilt.y]);
        if *feats != Feats::default() {
            self.identify_feats(feats, &mut lanes);
        }
        if !spawners.is_empty() || view_bears_on_run(self.world.settings()) {
            lanes.numbers([view.x, view.y]);
        }
        for body in bodies {
            let Body { rect, velocity, drift, ground, unsettled, off, removed, key: _, asleep: _ } =
                body;
            lanes.numbers([rect.x, rect.y, velocity.x, velocity.y, *drift]);
            lanes.flags([ground.is_some(), *unsettled, *off, *removed]);
        }
        // Even a marker, if it moves, can change how a tick is rounded.
        lanes.handles(off.iter().filter(|it| with_tick || !is_inert(self.world.at(it.key))));
        for Spawner { attempts, next_row, alive, key: _ } in spawners {
            lanes.word((*attempts).into()).numbers([*next_row]).word(alive.len() as u64);
            for Spawned { serial, set_off, home, off, born: _, rect: _ } in alive {
                lanes.word((*serial).into()).word(*set_off).numbers([home.y]).flags([*off]);
            }
        }
        if let Some(logic) = logic {
            logic.identify(&mut lanes, self.state.run_time());
            // Being in a marker matters only where entering it again would do something.
            let switches = inside.iter().filter(|(_, it)| !is_inert(self.world.at(it.key)));
            switches.for_each(|(body, switch)| _ = lanes.word(*body as u64).handles([switch]));
        }
        Identity(lanes.0[0].finish(), lanes.0[1].finish())
    }

    fn identify_feats(&self, feats: &Feats, lanes: &mut Lanes) {
        let Feats { faces_left, dash, dashes_used, wall, locked, carried, momentum } = *feats;
        let Dashing { velocity, ticks_left } =
            dash.unwrap_or(Dashing { velocity: Vec2::ZERO, ticks_left: u64::MAX });
        let Settings { physics, movement, .. } = self.world.settings();
        let wall = wall
            .map(|WallTouch { wall: _, is_on_left, tick }| (self.state.tick - tick, is_on_left));
        let wall = wall.filter(|(ticks, _)| *ticks <= physics.ticks_in(movement.coyote_time));
        lanes.word(wall.map_or(u64::MAX, |(ticks, is_on_left)| ticks << 1 | u64::from(is_on_left)));
        lanes
            .word(u64::from(dashes_used) << 1 | u64::from(faces_left))
            .word(ticks_left)
            .word(locked);
        lanes.numbers([velocity.x, velocity.y, carried.x, carried.y, momentum]);
    }

    /// Ticks since the player had footing, while that is within the coyote time.
    ///
    /// This and the last wall are the only state that a setting lets the identity forget. A new setting that
    /// looks further back, or at the tick itself, must be allowed for here or in `keeps_time`.
    fn grace_used(&self) -> Option<u64> {
        let settings = self.world.settings();
        let physics @ Physics {
            tick_rate: _,
            gravity: _,
            max_fall: _,
            tilt: _,
            tilt_gain: _,
            tilt_mode: _,
            sides: _,
            max_slope: _,
            bodies_carry: _,
        } = &settings.physics;
        let Movement {
            coyote_time,
            run_speed: _,
            run_accel: _,
            run_brake: _,
            air_accel: _,
            jump_speed: _,
            jump_cut: _,
            fall_gravity: _,
            air_jumps: _,
            jump_buffer: _,
            corner_correction: _,
            climb_speed: _,
            step_height: _,
            edge_correction: _,
            wall_slide: _,
            wall_jump: _,
            wall_jump_lock: _,
            dash_speed: _,
            dash_time: _,
            dashes: _,
            dash_aims: _,
            keeps_momentum: _,
        } = settings.movement;
        let ticks = self.state.tick - self.state.pilot.foothold?.1;
        (ticks == 0 || ticks <= physics.ticks_in(coyote_time)).then_some(ticks)
    }

    /// How the player stands, if there is one.
    pub(crate) fn pose(&self) -> Option<Pose> {
        let (player, pilot) = (self.state.player?, &self.state.pilot);
        let body = &self.state.bodies[player];
        let mut events = self.report.happenings.iter();
        let throws = |kind| matches!(kind, EventKind::Bounce | EventKind::Stomp);
        let bounce = events.find(|it| throws(it.kind) && it.body == player);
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
            agility: self.agility(player),
        })
    }
}

/// Whether the view can change how a run ends. The tally never can, so the identity leaves it out.
fn view_bears_on_run(settings: &Settings) -> bool {
    let Settings {
        camera: Camera { mode, view: _, lag: _ },
        game:
            Game { click: _, tilts: _, score_per_second: _, score_per_height: _, scenery: _, hint: _ },
        // See `grace_used`.
        physics: _,
        movement: _,
        bounds: _,
        seed: _,
        beatable: _,
        name: _,
        props: _,
        tuning: _,
        editor: _,
        art: _,
    } = settings;
    match mode {
        CameraMode::Rise => true,
        CameraMode::Fixed | CameraMode::Follow => false,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::input::Action;
    use crate::level::Level;
    use crate::testing::{seeded, world};

    #[test]
    fn all_that_is_switched_off_counts_but_a_marker() {
        for kind in ["Solid", "Ladder", "Rung", "Cactus", "Goal", "Marker"] {
            let world = world(&format!(
                r#"Player(rect: (0, 0, 9, 9)), {kind}(id: "it", rect: (99, 0, 9, 9))"#
            ));
            let (mut on, mut off) = (world.start(), world.start());
            off.act(Action::Off("it".into())).unwrap();
            on.step(Buttons::NONE);
            off.step(Buttons::NONE);
            assert_eq!(on.identity(false) == off.identity(false), kind == "Marker", "{kind}");
            assert_ne!(on.identity(true), off.identity(true), "{kind}");
        }
    }

    /// So cramped, and so coarse in time, that states often come up again.
    const CELL: &str = "(version: 1, bounds: (0, 0, 96, 200), physics: (tick_rate: 15),
        movement: (run_accel: 0, air_jumps: 1, coyote_time: 0.2, jump_buffer: 0.2, jump_speed: 360),
        objects: [Player(rect: (0, 16, 16, 16)), Solid(rect: (0, 0, 96, 16)),
            Ladder(rect: (64, 16, 16, 64)), Rung(rect: (0, 40, 32, 8)), Crate(rect: (32, 16, 16, 16))])";

    fn buttons() -> impl Strategy<Value = Buttons> {
        (0..32_u32).prop_map(|bits| {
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
