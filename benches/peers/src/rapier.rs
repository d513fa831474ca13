//! The scenes in Rapier, with its default settings. Those suit metres, so a tile is one metre.

use cholla::{Buttons, Fixed, Kind, Level, Rect, Rises};
use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::*;

use crate::scenes::SIDE;
use crate::{Engine, furthest};

const UNITS_PER_METRE: f32 = SIDE as f32;

fn metres(units: Fixed) -> f32 {
    units.to_f32() / UNITS_PER_METRE
}

fn center(rect: Rect) -> Vector {
    Vector::new(metres(rect.center().x), metres(rect.center().y))
}

fn half_size(rect: Rect) -> Vector {
    Vector::new(metres(rect.w), metres(rect.h)) / 2.0
}

fn world_of(level: &Level) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, -metres(level.settings.physics.gravity));
    for object in &level.objects {
        let (center, half) = (center(object.rect), half_size(object.rect));
        let shape = ColliderBuilder::cuboid(half.x, half.y);
        if object.kind == Kind::Solid {
            world.insert_collider(shape.translation(center), None);
        } else if object.kind == Kind::Slope {
            let apex =
                if object.terrain_or_default().rises == Rises::Left { -half.x } else { half.x };
            let [a, b, c] = [-half, Vector::new(half.x, -half.y), Vector::new(apex, half.y)];
            world.insert_collider(ColliderBuilder::triangle(a, b, c).translation(center), None);
        } else if object.kind == Kind::Crate {
            world.insert(RigidBodyBuilder::dynamic().translation(center).lock_rotations(), shape);
        }
    }
    world
}

pub struct Crates(PhysicsWorld);

impl Crates {
    pub fn new(level: &Level) -> Self {
        Self(world_of(level))
    }
}

impl Engine for Crates {
    fn step(&mut self, _: Buttons) {
        self.0.step();
    }

    fn reach(&self) -> [f32; 2] {
        let corners =
            self.0.rigid_bodies().map(|(_, body)| body.translation() + Vector::splat(0.5));
        furthest(corners.map(|corner| (corner * UNITS_PER_METRE).to_array()))
    }
}

/// The character controller alone. The world is still, so it is never stepped again.
pub struct Runner {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    shape: Cuboid,
    center: Vector,
    velocity: Vector,
    run_speed: f32,
    jump_speed: f32,
    grounded: bool,
    held: Buttons,
}

impl Runner {
    pub fn new(level: &Level) -> Self {
        let (rect, movement) = (level.objects[0].rect, level.settings.movement);
        let mut world = world_of(level);
        // The first step files the tiles for queries.
        world.step();
        Self {
            world,
            controller: KinematicCharacterController::default(),
            shape: Cuboid::new(half_size(rect)),
            // The controller keeps a gap around the shape, and must start with it.
            center: center(rect) + Vector::new(0.0, 0.02),
            velocity: Vector::ZERO,
            run_speed: metres(movement.run_speed),
            jump_speed: metres(movement.jump_speed),
            grounded: true,
            held: Buttons::NONE,
        }
    }
}

impl Engine for Runner {
    fn step(&mut self, held: Buttons) {
        let before = std::mem::replace(&mut self.held, held);
        if self.grounded {
            let jumps = held.contains(Buttons::JUMP) && !before.contains(Buttons::JUMP);
            self.velocity.y = if jumps { self.jump_speed } else { self.velocity.y.max(0.0) };
        }
        self.velocity.x =
            if held.contains(Buttons::LEFT) { -self.run_speed } else { self.run_speed };
        let dt = self.world.integration_parameters.dt;
        self.velocity += self.world.gravity * dt;
        let (queries, pose) = (self.world.query_pipeline(), Pose::from_translation(self.center));
        let moved = self.controller.move_shape(
            dt,
            &queries,
            &self.shape,
            &pose,
            self.velocity * dt,
            |_| (),
        );
        self.center += moved.translation;
        self.grounded = moved.grounded;
    }

    fn reach(&self) -> [f32; 2] {
        ((self.center + self.shape.half_extents) * UNITS_PER_METRE).to_array()
    }
}
