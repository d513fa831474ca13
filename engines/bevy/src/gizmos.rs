//! The boxes that the simulation works with, drawn over the game.

use bevy_app::{App, Plugin, PostUpdate};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_reflect::Reflect;
use bevy_transform::TransformSystems;
use bevy_transform::components::GlobalTransform;
use cholla::{Kind, Rect};

use crate::{Objects, Run, View, outline};

/// Outlines each object in and around a run's [`View`]. Add it after Bevy's `GizmoPlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct ChollaGizmosPlugin;

/// The outlines' group in Bevy's `GizmoConfigStore`, whose `enabled` switches them.
#[derive(GizmoConfigGroup, Reflect, Clone, Copy, Debug)]
pub struct ChollaGizmos {
    /// How far beyond the view they are drawn, in units.
    pub margin: f32,
}

impl Default for ChollaGizmos {
    fn default() -> Self {
        Self { margin: 512.0 }
    }
}

impl Plugin for ChollaGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<ChollaGizmos>()
            .add_systems(PostUpdate, draw.after(TransformSystems::Propagate));
    }
}

fn draw(mut gizmos: Gizmos<ChollaGizmos>, runs: Query<(&Run, &Objects, &View, &GlobalTransform)>) {
    if !gizmos.config.enabled {
        return;
    }
    for (run, objects, View(view), root) in &runs {
        let area = view.inflate(gizmos.config_ext.margin);
        for placed in
            run.overlapping(Rect::new(area.min.x, area.min.y, area.width(), area.height()))
        {
            let lag = objects.lag(&placed.id);
            let corners = outline(&placed).map(|it| root.transform_point((it + lag).extend(0.0)));
            gizmos.lineloop(corners, color(placed.kind));
        }
    }
}

fn color(kind: Kind) -> Color {
    let [red, green, blue] = match kind {
        Kind::Player => [0x4C, 0xE0, 0xFF],
        Kind::Solid | Kind::Slope => [0xFF, 0xFF, 0xFF],
        Kind::Ladder | Kind::Rung | Kind::Crate => [0xFF, 0xB4, 0x54],
        Kind::Cactus | Kind::Enemy => [0xFF, 0x4D, 0x5E],
        Kind::Goal | Kind::Checkpoint => [0x5C, 0xF2, 0x7A],
        Kind::Marker => [0xFF, 0xEB, 0x3B],
        _ => [0xC7, 0x92, 0xFF],
    };
    Color::srgb_u8(red, green, blue)
}
