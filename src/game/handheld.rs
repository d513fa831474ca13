//! Playing with what a phone or a sofa has: fingers, an accelerometer and a gamepad.

use std::time::Duration;

use super::accelerometer::Accelerometer;
use super::controls::tilt_of_lean;
use super::scheme::{a_tap_clicks, invites_a_drag};
use super::{Controls, Gamepad, Playthrough, Screen};
use crate::geometry::Vec2;
use crate::input::{Buttons, ScreenRotation};
use crate::sim::World;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// With a mouse.
    #[default]
    Keyboard,
    Touch,
    Gamepad,
}

/// All the fingers on a screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fingers {
    pub buttons: Buttons,
    /// For one that is on no button, how far it has been dragged: to the right and upwards, with 1
    /// for a full tilt.
    pub drag: Option<[f32; 2]>,
    /// Whether one has just left the picture, soon after it came and without moving.
    pub has_tapped: bool,
}

#[derive(Default)]
pub struct Handheld {
    /// The one that was used last.
    pub device: Device,
    /// Once it has been heard from.
    accelerometer: Option<Accelerometer>,
    gamepad: Gamepad,
    fingers: Fingers,
    /// Held since the last frame, however briefly.
    brief_keys: Buttons,
    brief_tap: bool,
}

impl Handheld {
    /// With the device that is likely to be used first.
    pub fn under(device: Device) -> Self {
        Self { device, ..Self::default() }
    }

    /// It counts only under fingers: a laptop may have one too.
    pub fn has_accelerometer(&self) -> bool {
        self.accelerometer.is_some() && self.device == Device::Touch
    }

    /// Takes in a reading, as [`Accelerometer`] wants it.
    pub fn sense(
        &mut self,
        game: &Playthrough,
        reading: [f32; 3],
        rotation: ScreenRotation,
        elapsed: Duration,
    ) {
        if reading.iter().all(|it| it.is_finite()) {
            let known = self.accelerometer.get_or_insert(Accelerometer::new(reading, rotation));
            known.read(reading, rotation, elapsed);
            self.centre_between_tries(game);
        }
    }

    pub fn lose_accelerometer(&mut self) {
        self.accelerometer = None;
    }

    pub fn touch(&mut self, game: &mut Playthrough, fingers: Fingers) {
        let old = std::mem::replace(&mut self.fingers, fingers);
        self.device = Device::Touch;
        let world = game.run().world();
        self.brief_tap |= self.is_clicking(world) || (self.may_drag(world) && fingers.has_tapped);
        self.press(game, fingers.buttons.without(old.buttons));
        if fingers.drag.is_some() && old.drag.is_none() {
            game.confirm();
        }
    }

    /// A finger clicks for as long as it is down, unless it may have come to drag.
    fn is_clicking(&self, world: &World) -> bool {
        !self.may_drag(world) && self.fingers.drag.is_some()
    }

    fn may_drag(&self, world: &World) -> bool {
        self.accelerometer.is_none() && invites_a_drag(world)
    }

    pub fn use_gamepad(&mut self, game: &mut Playthrough, gamepad: Gamepad) {
        let old = std::mem::replace(&mut self.gamepad, gamepad);
        if !gamepad.is_at_rest() {
            self.device = Device::Gamepad;
        }
        let is_new = |button| gamepad.is_down(button) && !old.is_down(button);
        if is_new(Gamepad::BACK) {
            game.retry();
        } else if is_new(Gamepad::START) && game.screen() == Screen::Playing {
            game.pause();
        } else if is_new(Gamepad::START) {
            game.confirm();
        } else {
            let [now, before] = [gamepad, old].map(|it| it.buttons(game.run().world()));
            self.press(game, now.without(before));
        }
    }

    /// As on a keyboard, a direction starts a game, but does not skip a score.
    fn press(&mut self, game: &mut Playthrough, new: Buttons) {
        self.brief_keys |= new;
        let is_deed =
            [Buttons::JUMP, Buttons::SWAP, Buttons::DASH].into_iter().any(|it| new.contains(it));
        if is_deed || (new != Buttons::NONE && game.screen() == Screen::Start) {
            game.confirm();
        }
    }

    /// However the phone is held as a try starts or goes on, that is level.
    fn centre_between_tries(&mut self, game: &Playthrough) {
        if game.screen() != Screen::Playing || game.run().tick() == 0 {
            self.accelerometer.iter_mut().for_each(Accelerometer::centre);
        }
    }

    /// Adds these devices to the keyboard and the mouse. Call it once a frame.
    pub fn join(&mut self, game: &Playthrough, desk: Controls) -> Controls {
        self.centre_between_tries(game);
        let world = game.run().world();
        let held = self.fingers.buttons | self.gamepad.buttons(world);
        let taps = std::mem::take(&mut self.brief_tap) || self.is_clicking(world);
        let tilt = match (self.device, self.accelerometer) {
            (Device::Keyboard, _) => Vec2::ZERO,
            (Device::Gamepad, _) => tilt_of_lean(world, self.gamepad.lean(world)),
            (Device::Touch, Some(accelerometer)) => accelerometer.tilt(),
            (Device::Touch, None) => tilt_of_lean(world, self.fingers.drag.unwrap_or_default()),
        };
        Controls {
            keys: desk.keys | held | std::mem::take(&mut self.brief_keys),
            click: desk.click || (taps && a_tap_clicks(world)),
            pointer: desk.pointer.filter(|_| self.device == Device::Keyboard),
            leaning: desk.leaning,
            sensed: tilt,
        }
    }
}
