//! Which mechanics a world uses.
//!
//! Every part of a level is taken apart here with no `..`, and every choice is matched with no `_`,
//! so nothing new compiles until it is placed. If it can change where a body gets or how a run ends,
//! it is a [`Mechanic`] of its own. The bound and the [`repertoire`](super::repertoire) match those
//! in full, and so must say in turn what they make of it.

use crate::geometry::{Fixed, Vec2};
use crate::level::{
    Camera, CameraMode, Game, Kind, Logic, Movement, Object, Path, Physics, Settings, Sides, Spawn,
    Terrain, TiltMode,
};
use crate::sim::{Key, World};

/// A rule of the simulation that some levels bring into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mechanic {
    Gravity,
    /// Tilt can act along that axis, whether or not the level starts tilted.
    SidewaysTilt,
    UpwardTilt,
    /// Tilt sets the player's speed, and pulls on nothing.
    TiltSteering,
    Walls,
    Wrapping,
    RisingView,

    Running,
    /// Running takes time to start or to stop.
    Inertia,
    Jumping,
    JumpCut,
    FallGravity,
    AirJumps,
    CoyoteTime,
    JumpBuffer,
    CornerCorrection,
    Climbing,
    Stepping,
    EdgeCorrection,
    WallSliding,
    WallJumping,
    Dashing,
    AimedDashing,
    Momentum,

    Player,
    Solids,
    Ladders,
    Rungs,
    Cacti,
    Crates,
    Goals,
    Springs,
    /// A cactus kills only once it covers enough.
    ForgivingCacti,
    /// A body starts with a velocity, or drives itself.
    Propulsion,
    GravityScale,
    Priorities,
    VitalCrates,
    /// Scenery that moves: first what can be stood on, then the rest.
    MovingFooting,
    MovingSensors,
    /// Spawners that make what can be stood on, goals, cacti, zones, or enemies that can be stomped.
    SpawnedFooting,
    SpawnedGoals,
    SpawnedCacti,
    SpawnedZones,
    SpawnedStomping,

    Enemies,
    /// An enemy throws the player up.
    Stomping,
    /// Something is in the run, or moves, only while a condition holds.
    Conditions,
    /// Solids or rungs crumble or break.
    GivingWay,

    Slopes,
    Zones,
    Belts,
    Grip,
    CarryingCrates,
}

/// Those that one world uses.
pub struct Mechanics(Vec<Mechanic>);

impl Mechanics {
    pub fn of(world: &World) -> Self {
        let Settings {
            physics,
            movement,
            camera,
            game,
            // Every level has these. The bounds act through `sides`, and by what falls out of them.
            bounds: _,
            seed: _,
            // These never bear on a run.
            name: _,
            beatable: _,
            props: _,
            tuning: _,
            editor: _,
            art: _,
        } = world.settings();
        // No score ends a run, and a click is only a way to press a button. No button tilts.
        let Game {
            click: _,
            tilts: _,
            score_per_second: _,
            score_per_height: _,
            scenery: _,
            hint: _,
        } = game;
        let mut used = Self(Vec::new());
        used.add_physics(physics);
        used.add_movement(movement);
        used.add_camera(camera);
        world.entries().for_each(|(key, _)| used.add_object(world, key));
        used
    }

    pub fn uses(&self, mechanic: Mechanic) -> bool {
        self.0.contains(&mechanic)
    }

    pub fn iter(&self) -> impl Iterator<Item = Mechanic> {
        self.0.iter().copied()
    }

    fn add(&mut self, mechanic: Mechanic) {
        if !self.uses(mechanic) {
            self.0.push(mechanic);
        }
    }

    fn add_if(&mut self, is_used: bool, mechanic: Mechanic) {
        if is_used {
            self.add(mechanic);
        }
    }

    fn add_physics(&mut self, physics: &Physics) {
        // The last four say how much, and bring no rule of their own.
        let Physics {
            gravity,
            tilt_gain,
            tilt_mode,
            sides,
            bodies_carry,
            max_fall: _,
            tilt: _,
            tick_rate: _,
            max_slope: _,
        } = *physics;
        self.add_if(bodies_carry, Mechanic::CarryingCrates);
        self.add_if(!gravity.is_zero(), Mechanic::Gravity);
        self.add_if(!tilt_gain.x.is_zero(), Mechanic::SidewaysTilt);
        self.add_if(!tilt_gain.y.is_zero(), Mechanic::UpwardTilt);
        match tilt_mode {
            TiltMode::Accelerate => {}
            TiltMode::Steer => self.add(Mechanic::TiltSteering),
        }
        match sides {
            Sides::Walls => self.add(Mechanic::Walls),
            Sides::Open => {}
            Sides::Wrap => self.add(Mechanic::Wrapping),
        }
    }

    fn add_movement(&mut self, movement: &Movement) {
        let Movement {
            run_speed,
            run_accel,
            run_brake,
            air_accel,
            jump_speed,
            jump_cut,
            fall_gravity,
            air_jumps,
            coyote_time,
            jump_buffer,
            corner_correction,
            climb_speed,
            step_height,
            edge_correction,
            wall_slide,
            wall_jump,
            dash_speed,
            dash_aims,
            keeps_momentum,
            // These say how long and how often.
            wall_jump_lock: _,
            dash_time: _,
            dashes: _,
        } = *movement;
        let mut accelerations = [Some(run_accel), run_brake, air_accel].into_iter().flatten();
        self.add_if(!run_speed.is_zero(), Mechanic::Running);
        self.add_if(accelerations.any(|it| !it.is_zero()), Mechanic::Inertia);
        self.add_if(!jump_speed.is_zero(), Mechanic::Jumping);
        self.add_if(jump_cut != Fixed::ONE, Mechanic::JumpCut);
        self.add_if(fall_gravity != Fixed::ONE, Mechanic::FallGravity);
        self.add_if(air_jumps > 0, Mechanic::AirJumps);
        self.add_if(!coyote_time.is_zero(), Mechanic::CoyoteTime);
        self.add_if(!jump_buffer.is_zero(), Mechanic::JumpBuffer);
        self.add_if(!corner_correction.is_zero(), Mechanic::CornerCorrection);
        self.add_if(!climb_speed.is_zero(), Mechanic::Climbing);
        self.add_if(!step_height.is_zero(), Mechanic::Stepping);
        self.add_if(!edge_correction.is_zero(), Mechanic::EdgeCorrection);
        self.add_if(wall_slide.is_some(), Mechanic::WallSliding);
        self.add_if(wall_jump.is_some(), Mechanic::WallJumping);
        self.add_if(!dash_speed.is_zero(), Mechanic::Dashing);
        self.add_if(!dash_speed.is_zero() && dash_aims, Mechanic::AimedDashing);
        self.add_if(keeps_momentum, Mechanic::Momentum);
    }

    fn add_camera(&mut self, camera: &Camera) {
        // The view also places what spawners make, which no mechanic promises anything about.
        let Camera { mode, view: _, lag: _ } = camera;
        match mode {
            CameraMode::Fixed | CameraMode::Follow => {}
            CameraMode::Rise => self.add(Mechanic::RisingView),
        }
    }

    fn add_object(&mut self, world: &World, key: Key) {
        let object @ &Object {
            kind,
            ref path,
            bounce,
            lethal_overlap,
            drive,
            priority,
            gravity_scale,
            vital,
            velocity,
            // Taken apart with the kind.
            spawn: _,
            ref logic,
            ref terrain,
            // Every object has a box.
            rect: _,
            // These name it or score it.
            id: _,
            layer: _,
            appearance: _,
            group: _,
            props: _,
            tag: _,
            points: _,
        } = world.at(key);
        self.add_kind(kind);
        if kind == Kind::Spawner {
            self.add_spawn(object.spawn_or_default());
        }
        let throws =
            object.acting_kind() == Kind::Enemy && !object.logic_or_default().stomp.is_zero();
        self.add_if(throws, Mechanic::Stomping);
        self.add_if(throws && kind == Kind::Spawner, Mechanic::SpawnedStomping);
        logic.iter().for_each(|logic| self.add_logic(logic));
        terrain.iter().for_each(|terrain| self.add_terrain(terrain));
        self.add_if(!bounce.is_zero(), Mechanic::Springs);
        self.add_if(!lethal_overlap.is_zero(), Mechanic::ForgivingCacti);
        self.add_if(priority != 0, Mechanic::Priorities);
        self.add_if(gravity_scale != Fixed::ONE, Mechanic::GravityScale);
        self.add_if(vital && kind == Kind::Crate, Mechanic::VitalCrates);
        // The world sums these up as the range and the longest step of the object.
        let (None | Some(Path { points: _, speed: _, wait: _, phase: _, looped: _ })) =
            path.as_deref();
        if kind.is_body() {
            self.add_if(drive.is_some() || velocity != Vec2::ZERO, Mechanic::Propulsion);
        } else if kind.is_fixture() && world.range_of(key).1 != Vec2::ZERO {
            self.add_if(kind.is_footing(), Mechanic::MovingFooting);
            self.add_if(!kind.is_footing(), Mechanic::MovingSensors);
        }
    }

    fn add_logic(&mut self, logic: &Logic) {
        let Logic {
            when,
            moves_when,
            crumbles,
            breaks,
            // It only undoes those two.
            returns: _,
            // Signals act only through conditions, and the bound's cast says what they can do.
            signal: _,
            acts: _,
            lasts: _,
            // Taken with the kind, since an enemy has it by default.
            stomp: _,
            // No mechanic says where an enemy goes.
            walk: _,
            turns_at_edges: _,
            sight: _,
            // The run is over by then.
            next: _,
        } = logic;
        self.add_if(!when.is_empty() || !moves_when.is_empty(), Mechanic::Conditions);
        self.add_if(crumbles.is_some() || *breaks, Mechanic::GivingWay);
    }

    fn add_terrain(&mut self, terrain: &Terrain) {
        // The last five go with the kinds that have them.
        let Terrain { grip, belt, rises: _, run_scale: _, max_fall: _, wind: _, swim: _ } =
            *terrain;
        self.add_if(grip != Fixed::ONE, Mechanic::Grip);
        self.add_if(!belt.is_zero(), Mechanic::Belts);
    }

    fn add_kind(&mut self, kind: Kind) {
        match kind {
            Kind::Player => self.add(Mechanic::Player),
            Kind::Solid => self.add(Mechanic::Solids),
            Kind::Ladder => self.add(Mechanic::Ladders),
            Kind::Rung => self.add(Mechanic::Rungs),
            Kind::Cactus => self.add(Mechanic::Cacti),
            Kind::Crate => self.add(Mechanic::Crates),
            Kind::Goal => self.add(Mechanic::Goals),
            Kind::Enemy => self.add(Mechanic::Enemies),
            Kind::Slope => self.add(Mechanic::Slopes),
            Kind::Zone => self.add(Mechanic::Zones),
            // A marker moves nothing by itself, and the solver never dies, so it needs no
            // checkpoint. A spawner counts as what it makes.
            Kind::Marker | Kind::Checkpoint | Kind::Spawner => {}
        }
    }

    fn add_spawn(&mut self, spawn: &Spawn) {
        // No mechanic says how large, when or where things are made.
        let Spawn { kind, size: _, max_size: _, every: _, gap: _, chance: _, delay: _, limit: _ } =
            *spawn;
        self.add_kind(kind);
        match kind {
            Kind::Solid | Kind::Ladder | Kind::Rung => self.add(Mechanic::SpawnedFooting),
            Kind::Goal => self.add(Mechanic::SpawnedGoals),
            Kind::Cactus => self.add(Mechanic::SpawnedCacti),
            Kind::Zone => self.add(Mechanic::SpawnedZones),
            Kind::Marker | Kind::Enemy | Kind::Checkpoint => {}
            // No valid level makes these.
            Kind::Player | Kind::Crate | Kind::Spawner | Kind::Slope => {
                self.add(Mechanic::SpawnedFooting)
            }
        }
    }
}

/// Whether the level has a goal, or a spawner that makes them.
pub fn has_goal(world: &World) -> bool {
    Mechanics::of(world).uses(Mechanic::Goals)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::world;

    #[test]
    fn an_object_adds_just_the_mechanics_that_it_brings() {
        use Mechanic::*;
        let bare = Mechanics::of(&world(""));
        for (object, expected) in [
            ("Marker(rect: (0, 0, 8, 8), points: 5)", &[][..]),
            ("Rung(rect: (0, 0, 8, 8), bounce: 900)", &[Rungs, Springs]),
            ("Solid(rect: (0, 0, 8, 8), velocity: (5, 0))", &[Solids, MovingFooting]),
            ("Goal(rect: (0, 0, 8, 8), velocity: (5, 0))", &[Goals, MovingSensors]),
            (
                "Crate(rect: (0, 0, 8, 8), vital: true, drive: 5)",
                &[Crates, VitalCrates, Propulsion],
            ),
            ("Enemy(rect: (0, 0, 8, 8))", &[Enemies, Stomping, MovingSensors]),
            ("Enemy(rect: (0, 0, 8, 8), stomp: 0)", &[Enemies, MovingSensors]),
            ("Spawner(rect: (0, 0, 8, 8), velocity: (5, 0))", &[Cacti, SpawnedCacti]),
        ] {
            let used = Mechanics::of(&world(object));
            let added: Vec<_> = used.iter().filter(|it| !bare.uses(*it)).collect();
            assert_eq!(added, expected, "{object}");
        }
    }
}
