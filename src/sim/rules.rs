//! Rules that follow from an object alone, so that warnings and previews can ask without a run.

use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{Kind, Object};

/// Whether cacti, goals and points count for it, and its loss ends the run.
pub fn is_vital(object: &Object) -> bool {
    object.vital || object.kind == Kind::Player
}

/// Whether it is an enemy that goes on foot, or a spawner of those.
pub fn walks(object: &Object) -> bool {
    object.acting_kind() == Kind::Enemy && !has_route(object)
}

/// Whether it has a velocity, or a path with somewhere to go.
pub fn has_route(object: &Object) -> bool {
    object.velocity != Vec2::ZERO || !object.path_or_default().points.is_empty()
}

/// Whether it stays where it is drawn, for as long as it is in the run.
#[cfg(feature = "formats")]
pub fn stands_still(object: &Object) -> bool {
    object.kind.is_fixture() && object.kind != Kind::Enemy && !has_route(object)
}

/// Whether it has a motion that `moves_when` can hold up.
#[cfg(feature = "editor")]
pub fn has_clock(object: &Object) -> bool {
    object.acting_kind() == Kind::Enemy || has_route(object)
}

/// Whether a head or a dash switches it off.
pub fn is_breakable(object: &Object) -> bool {
    object.acting_kind() == Kind::Solid && object.logic_or_default().breaks
}

/// Whether the player can make it go away, so that it could return.
#[cfg(feature = "solver")]
pub fn gives_way(object: &Object) -> bool {
    object.logic_or_default().crumbles.is_some() || is_breakable(object)
}

/// Where the corner of what a spawner makes may be. Rows take only their x from it.
pub fn spawn_corners(spawner: &Object) -> Rect {
    let room = spawner.rect.size() - spawner.spawn_or_default().largest_size();
    Rect::at(spawner.rect.corner(), room.map(|side| side.max(Fixed::ZERO)))
}

/// Where the corner of a player who starts at `home` is, once it respawns at `stand`.
pub fn respawn_corner(home: Rect, stand: Rect) -> Vec2 {
    Vec2 { x: stand.x + (stand.w - home.w) / 2, y: stand.y }
}
