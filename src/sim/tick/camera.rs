//! The camera. It is part of the run because spawners work from its view, and a rising one kills.

use super::Tick;
use crate::geometry::{Fixed, Vec2};
use crate::level::CameraMode;

impl Tick<'_> {
    /// Where the view's corner should be, with the player in its middle as far as it may go.
    #[inline]
    fn camera_target(&self) -> Option<Vec2> {
        let settings = self.world.settings();
        if settings.camera.mode == CameraMode::Fixed {
            return None;
        }
        let (bounds, view) = (settings.bounds, settings.first_view());
        let centered =
            self.state.bodies[self.state.player?].rect.center() - view.size().map(|side| side / 2);
        Some(match settings.camera.mode {
            CameraMode::Rise => Vec2 { x: view.x, y: centered.y.max(view.y) },
            _ if view.w >= bounds.w => {
                Vec2 { x: bounds.center().x - view.w / 2, y: centered.y.max(bounds.y) }
            }
            _ => Vec2 {
                x: centered.x.clamp(bounds.x, bounds.right() - view.w),
                y: centered.y.max(bounds.y),
            },
        })
    }

    /// Jumps the view to the player, as a run starts and after a `place`.
    pub(in crate::sim) fn cut_to_player(&mut self) {
        self.state.view = self.camera_target().unwrap_or(self.state.view);
    }

    #[inline]
    pub(super) fn follow_with_camera(&mut self) {
        if self.world.settings().camera.mode != CameraMode::Fixed {
            self.move_camera();
        }
    }

    #[inline(never)]
    fn move_camera(&mut self) {
        let Some(mut target) = self.camera_target() else { return };
        let (settings, view) = (self.world.settings(), self.state.view);
        if settings.camera.mode == CameraMode::Rise {
            target.y = target.y.max(view.y);
        }
        let ticks_behind = Fixed::ONE + settings.camera.lag * i64::from(settings.physics.tick_rate);
        self.state.view += (target - view)
            .map(|gap| gap.scaled(Fixed::ONE.millionths(), ticks_behind.millionths()));
    }
}
