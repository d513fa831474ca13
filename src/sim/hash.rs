//! A fingerprint of a state that is the same on every platform and for any order of objects.
//!
//! Users store these, so the words of the release never change. Everything is taken apart in full
//! here, so that nothing new compiles until it is either hashed or left out for a stated reason.

use super::feats::{Dashing, Feats, WallTouch};
use super::logic_state::{LogicState, RelayState, SavedRun, Timer, Walker};
use super::state::{Body, Conclusion, Pilot, Spawned, Spawner, State, Tally, ThingHandle};
use super::world::World;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{
    Camera, Game, Kind, Logic, Movement, Object, Path, Physics, Settings, Spawn, Terrain,
};

/// Hashes whole words with the `SplitMix64` finaliser. The standard hashers may change between
/// releases of Rust, and feed bytes in the platform's own order.
#[derive(Clone, Copy, Default)]
pub struct StableHasher(u64);

impl StableHasher {
    pub fn word(&mut self, word: u64) -> &mut Self {
        let mut mixed = (self.0 ^ word).wrapping_add(0x9E37_79B9_7F4A_7C15);
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        self.0 = mixed ^ (mixed >> 31);
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        text.bytes().fold(self.word(text.len() as u64), |hasher, byte| hasher.word(byte.into()))
    }

    pub fn finish(&self) -> u64 {
        self.0
    }

    pub fn flags<const N: usize>(&mut self, flags: [bool; N]) -> &mut Self {
        self.word(flags.into_iter().fold(0, |bits, flag| bits << 1 | u64::from(flag)))
    }

    pub fn number(&mut self, number: Fixed) -> &mut Self {
        self.word(number.millionths().cast_unsigned())
    }

    pub fn vector(&mut self, vector: Vec2) -> &mut Self {
        self.number(vector.x).number(vector.y)
    }

    pub fn rect(&mut self, rect: Rect) -> &mut Self {
        self.vector(rect.corner()).vector(rect.size())
    }

    /// Mixes in each word that is not zero, under its name. A run that uses none keeps its hash.
    fn while_in_use<const N: usize>(&mut self, words: [(&str, u64); N]) -> &mut Self {
        let in_use = words.into_iter().filter(|(_, word)| *word != 0);
        in_use.fold(self, |hasher, (name, word)| hasher.text(name).word(word))
    }
}

impl State {
    pub(super) fn fingerprint(&self, world: &World) -> u64 {
        let Self {
            tick,
            seed,
            ending,
            bodies,
            pilot,
            held,
            swapped,
            tilt,
            off,
            inside,
            spawners,
            view,
            tally,
            logic,
            // Art changes no run.
            looks_left: _,
            // Sleep saves time and changes nothing.
            awake: _,
            // The world decides it.
            player: _,
        } = self;
        let Pilot { climbing, can_cut, leapt, foothold, buffered, air_jumps_used, dropping, feats } =
            pilot;
        let Tally { ticks_lived, climbed, points } = tally;
        // Only the status bears on what follows. The rest says how it came about.
        let (None | Some(Conclusion { tick: _, body: _, cause: _, object: _ })) = ending;

        let named = |handle| name_of(world, handle).finish();
        let sum = |handles: &[ThingHandle]| sum_of(handles.iter().map(|&it| name_of(world, it)));
        let (mut hasher, mut lags) = (StableHasher::default(), StableHasher::default());
        hasher.word(*tick).word(*seed).word(self.status() as u64);
        hasher.word(held.bits().into()).vector(*tilt).vector(*view);
        hasher.word(*ticks_lived).number(*climbed).word(points.cast_unsigned());
        hasher.flags([*swapped, *climbing, *can_cut, *leapt]);
        hasher.word(foothold.map_or(u64::MAX, |(_, tick)| tick)).word(*buffered);
        hasher.word((*air_jumps_used).into()).word(sum(dropping));
        for body in bodies {
            let Body {
                rect,
                velocity,
                drift,
                ground,
                off,
                removed,
                // Keys follow the file's order.
                key: _,
                // These say which work a tick may skip.
                asleep: _,
                unsettled: _,
            } = body;
            hasher.rect(*rect).vector(*velocity).number(*drift);
            hasher.flags([ground.is_some(), *off, *removed]);
        }
        for Spawner { key: _, attempts, next_row, alive } in spawners {
            hasher.word((*attempts).into()).number(*next_row);
            // Its home follows from its rectangle and its age.
            for Spawned { serial, born, set_off, rect, off, home: _ } in alive {
                lags.while_in_use([("lag", born - set_off)]);
                hasher.word((*serial).into()).word(*born).rect(*rect).flags([*off]);
            }
        }
        let inside = inside
            .iter()
            .map(|&(body, marker)| StableHasher(named(marker)).word(body as u64).finish());
        hasher.word(sum(off)).word(inside.fold(0, u64::wrapping_add));
        // State that version 1 does not have goes here.
        let logic = logic.as_ref().map_or(0, |logic| logic.fingerprint(world));
        hasher.while_in_use([("lags", lags.finish()), ("logic", logic)]);
        feats.mix_into(&mut hasher).finish()
    }
}

/// A hasher that has taken the id of a handle.
fn name_of(world: &World, handle @ ThingHandle { key: _, serial }: ThingHandle) -> StableHasher {
    *StableHasher::default().text(world.rank(handle).0).word(serial.into())
}

/// Lists of handles follow the file's order. A sum does not.
fn sum_of(hashers: impl Iterator<Item = StableHasher>) -> u64 {
    hashers.map(|hasher| hasher.finish()).fold(0, u64::wrapping_add)
}

impl Feats {
    fn mix_into<'a>(&self, hasher: &'a mut StableHasher) -> &'a mut StableHasher {
        let Self { faces_left, dash, dashes_used, wall, locked, carried, momentum } = *self;
        let dash = dash.map(|Dashing { velocity, ticks_left }| {
            StableHasher::default().vector(velocity).word(ticks_left).finish()
        });
        // Which wall it was only names an event.
        let wall = wall
            .map(|WallTouch { wall: _, is_on_left, tick }| (tick + 1) << 1 | u64::from(is_on_left));
        let word = |number: Fixed| number.millionths().cast_unsigned();
        hasher.while_in_use([
            ("faces left", faces_left.into()),
            ("dash", dash.unwrap_or(0)),
            ("dashes", dashes_used.into()),
            ("wall", wall.unwrap_or(0)),
            ("locked", locked),
            ("carried x", word(carried.x)),
            ("carried y", word(carried.y)),
            ("momentum", word(momentum)),
        ])
    }
}

impl LogicState {
    /// Zero while it holds nothing.
    fn fingerprint(&self, world: &World) -> u64 {
        let Self {
            undone,
            active,
            plates,
            relays,
            dismissed,
            timers,
            sighted,
            walkers,
            saved,
            // These follow from the active switches.
            values: _,
            is_stale: _,
        } = self;
        let named = |handle: &ThingHandle| name_of(world, *handle);
        let timed = |(handle, time): &(ThingHandle, u64)| *named(handle).word(*time);
        let timer = |Timer { thing, due, is_gone }: &_| *named(thing).word(*due).flags([*is_gone]);
        let walker = |walker: &Walker| {
            // The first two are copies, and the beat says which work a tick may skip.
            let Walker { relay: _, off: _, beat: _, handle, rect, velocity, ground } = walker;
            *named(handle).rect(*rect).vector(*velocity).flags([ground.is_some()])
        };
        let mut clocks = StableHasher::default();
        for RelayState { holds, clock } in relays {
            clocks.flags([*holds]).word(*clock);
        }
        let saved = saved.as_deref().map(|SavedRun { checkpoint, fingerprint, state: _ }| {
            named(checkpoint).word(*fingerprint).finish()
        });
        let words = [
            ("undone", *undone),
            ("active", sum_of(active.iter().map(named))),
            ("held", sum_of(plates.iter().map(timed))),
            ("relays", clocks.finish()),
            ("dismissed", sum_of(dismissed.iter().map(named))),
            ("timers", sum_of(timers.iter().map(timer))),
            ("sighted", sum_of(sighted.iter().map(timed))),
            ("walkers", sum_of(walkers.iter().map(walker))),
            ("saved", saved.unwrap_or(0)),
        ];
        StableHasher::default().while_in_use(words).finish()
    }
}

/// A level's own fields are not hashed, but all that they make a run remember is. Before a new
/// field or kind is listed here, see that the fingerprint has its state.
const _: fn(&Settings, &Object, &Path, &Spawn, &Logic) = |settings, object, path, spawn, logic| {
    let Settings {
        physics,
        movement,
        // In the view.
        camera: Camera { mode: _, view: _, lag: _ },
        // The score follows from the tally.
        game:
            Game { click: _, tilts: _, score_per_second: _, score_per_height: _, scenery: _, hint: _ },
        // They leave nothing to remember.
        bounds: _,
        seed: _,
        beatable: _,
        name: _,
        props: _,
        tuning: _,
        editor: _,
        art: _,
    } = settings;
    // A function of the tick.
    let Path { points: _, speed: _, wait: _, phase: _, looped: _ } = path;
    // In a spawner's attempts, its next row and what it has made.
    let Spawn { kind: _, size: _, max_size: _, every: _, gap: _, chance: _, delay: _, limit: _ } =
        spawn;
    let Logic {
        // In the walkers, and in what has sighted the player.
        walk: _,
        turns_at_edges: _,
        sight: _,
        // In the player's velocity, and `off`.
        stomp: _,
        // In the active switches and the held plates.
        signal: _,
        acts: _,
        lasts: _,
        // In the relays, `off` and what is dismissed.
        when: _,
        moves_when: _,
        // In the timers and `off`.
        crumbles: _,
        breaks: _,
        returns: _,
        // It leaves nothing to remember.
        next: _,
    } = logic;
    let Physics {
        // In a body's velocity and drift.
        gravity: _,
        max_fall: _,
        tilt: _,
        tilt_gain: _,
        tilt_mode: _,
        // They leave nothing to remember.
        sides: _,
        tick_rate: _,
        max_slope: _,
        bodies_carry: _,
    } = physics;
    let Movement {
        // In the player's rectangle and velocity.
        run_speed: _,
        run_accel: _,
        run_brake: _,
        air_accel: _,
        jump_speed: _,
        fall_gravity: _,
        corner_correction: _,
        // In the pilot.
        jump_cut: _,
        air_jumps: _,
        coyote_time: _,
        jump_buffer: _,
        climb_speed: _,
        // In the player's rectangle and velocity.
        step_height: _,
        edge_correction: _,
        wall_slide: _,
        // In its feats.
        wall_jump: _,
        wall_jump_lock: _,
        dash_speed: _,
        dash_time: _,
        dashes: _,
        dash_aims: _,
        keeps_momentum: _,
    } = movement;
    // In the rectangles and velocities of bodies.
    let Terrain { rises: _, grip: _, belt: _, run_scale: _, max_fall: _, wind: _, swim: _ } =
        object.terrain_or_default();
    let Object {
        kind,
        // In a body, or for scenery a function of the tick.
        rect: _,
        velocity: _,
        path: _,
        drive: _,
        gravity_scale: _,
        bounce: _,
        // In `swapped`.
        priority: _,
        // In the status.
        lethal_overlap: _,
        vital: _,
        // In the tally and `off`.
        points: _,
        // In the spawners.
        spawn: _,
        // See above.
        logic: _,
        terrain: _,
        appearance: _,
        // They leave nothing to remember.
        id: _,
        layer: _,
        group: _,
        tag: _,
        props: _,
    } = object;
    match kind {
        // In `bodies` and `spawners`.
        Kind::Player | Kind::Crate | Kind::Spawner
        // In `off`, and a marker in `inside` too.
        | Kind::Solid | Kind::Ladder | Kind::Rung | Kind::Cactus | Kind::Goal | Kind::Marker
        | Kind::Slope | Kind::Zone
        // In the walkers or the clocks, and in the saved run.
        | Kind::Enemy | Kind::Checkpoint => {}
    }
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_state_counts_only_while_it_is_in_use() {
        let hash =
            |dash, keys| StableHasher(7).while_in_use([("dash", dash), ("keys", keys)]).finish();
        assert_eq!(hash(0, 0), StableHasher(7).finish());
        assert_ne!(hash(1, 0), hash(0, 0));
        assert_ne!(hash(1, 0), hash(0, 1));
    }
}
