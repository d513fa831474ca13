//! A camera for a map that is too large to play with all of it in view.

use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{CameraMode, Kind, Level};

/// In tiles, and about 16 : 9.
const SCREEN: [i64; 2] = [30, 17];
/// A map of up to so many screens each way stays in view.
const MOST_SCREENS: i64 = 2;
/// In units. A finer grid is for placing objects, and says nothing of the map's scale.
const SMALLEST_TILE: i64 = 8;
/// In tiles. The same holds if the player is taller.
const TALLEST_PLAYER: i64 = 3;

/// Has the camera follow the player, if the level is much larger than a screen of such tiles.
pub fn follow_if_large(level: &mut Level, tile: Vec2) {
    let bounds = level.settings.bounds;
    let player = level.objects.iter().find(|it| it.kind == Kind::Player).map(|it| it.rect);
    let by_player = player.map_or(0, |it| it.h.floor() / TALLEST_PLAYER);
    let side = tile.x.max(tile.y).max(Fixed::whole(by_player.max(SMALLEST_TILE)));
    let [w, h] = SCREEN.map(|tiles| side * tiles);
    if bounds.w <= w * MOST_SCREENS && bounds.h <= h * MOST_SCREENS {
        return;
    }
    let (w, h) = (w.min(bounds.w), h.min(bounds.h));
    let middle = player.map_or(bounds.corner(), |it| it.center());
    let x = (middle.x - w / 2).clamp(bounds.x, bounds.right() - w);
    let y = (middle.y - h / 2).clamp(bounds.y, bounds.top() - h);
    let camera = &mut level.settings.camera;
    (camera.mode, camera.view) = (CameraMode::Follow, Some(Rect { x, y, w, h }));
}
