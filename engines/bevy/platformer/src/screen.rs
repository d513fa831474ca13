use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_cholla::prelude::*;

/// The part of the level that the window shows, which may be more than the level's view.
#[derive(SystemParam)]
pub struct Screen<'w, 's> {
    view: Query<'w, 's, &'static View>,
    window: Single<'w, 's, &'static Window>,
}

impl Screen<'_, '_> {
    pub fn area(&self) -> Rect {
        let window = self.window.size().max(Vec2::ONE);
        let view = self.view.single().map_or(Rect::from_center_size(Vec2::ZERO, window), |it| it.0);
        Rect::from_center_size(view.center(), window * (view.size() / window).max_element())
    }
}
