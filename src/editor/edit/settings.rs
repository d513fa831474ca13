//! Changes to the settings that depend on the objects.

use super::Edit;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::CameraMode;

/// A 16 by 9 view around the player, as wide as 40 of its heights or else as half of the level.
fn view_to_follow(bounds: Rect, player: Option<Rect>) -> Rect {
    let player = player.unwrap_or(Rect::at(bounds.corner(), Vec2::new(24, 32)));
    let fitted =
        |width: Fixed| Vec2::new(width, width.scaled(9, 16)).zip(bounds.size(), Fixed::min);
    let size = Some(fitted(player.h * 40)).filter(|size| *size != bounds.size());
    let size = size.unwrap_or_else(|| fitted(bounds.w / 2));
    let size = size.map(|side| side.max(Fixed::from_millionths(1)));
    let corner = (player.center() - size.map(|side| side / 2))
        .zip(bounds.far_corner() - size, Fixed::min)
        .zip(bounds.corner(), Fixed::max);
    Rect::at(corner, size)
}

impl Edit<'_> {
    pub(super) fn fit_bounds(&mut self) {
        let all = self.world().objects().map(|object| object.rect).reduce(Rect::union);
        self.change_settings("Fit the bounds", |it| it.bounds = all.unwrap_or(it.bounds));
    }

    /// A camera can follow only if its view is smaller than the level, so this may shrink the view.
    pub(super) fn set_camera_mode(&mut self, mode: CameraMode) {
        let (bounds, old) = (self.settings().bounds, self.settings().camera);
        let player = self.world().player().map(|key| self.world().at(key).rect);
        let screenful = view_to_follow(bounds, player);
        let view = match (old.mode, mode) {
            (_, CameraMode::Follow) if self.settings().first_view().contains(bounds) => {
                Some(screenful)
            }
            (CameraMode::Follow, CameraMode::Fixed) if old.view == Some(screenful) => None,
            _ => old.view,
        };
        self.change_settings("Change the camera", |it| {
            (it.camera.mode, it.camera.view) = (mode, view)
        });
    }
}
