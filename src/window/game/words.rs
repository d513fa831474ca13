//! How to play, in words that suit the device.

use crate::game::scheme::{TiltRole, a_tap_clicks, runs_by_buttons, useful_buttons};
use crate::game::{Device, Handheld};
use crate::input::Buttons;
use crate::level::{Click, TiltMode};
use crate::sim::World;

/// What a game is shown in.
pub enum Embedding {
    Window,
    /// Esc leaves it at once, instead of pausing first.
    Editor,
    /// It cannot be left, and may have more devices than a keyboard and a mouse.
    Page(Handheld),
}

impl Embedding {
    fn device(&self) -> Device {
        match self {
            Self::Page(handheld) => handheld.device,
            Self::Window | Self::Editor => Device::Keyboard,
        }
    }

    /// What comes before "to start".
    pub fn confirming(&self) -> &'static str {
        match self.device() {
            Device::Keyboard => "Click or press Space",
            Device::Touch => "Tap",
            Device::Gamepad => "Press A",
        }
    }

    pub fn footer(&self, is_start: bool) -> String {
        let (pause, restart) = match self.device() {
            Device::Keyboard => ("P pauses", "R restarts"),
            Device::Gamepad => ("Start pauses", "Back restarts"),
            Device::Touch => return String::new(),
        };
        let leave = match self {
            Self::Window => Some("Esc quits"),
            Self::Editor => Some("Esc goes back to the editor"),
            Self::Page(_) => None,
        };
        let parts = [is_start.then_some(pause), Some(restart), leave];
        parts.into_iter().flatten().collect::<Vec<_>>().join("   ·   ")
    }

    pub fn controls(&self, world: &World) -> String {
        let sentences = match (self, self.device()) {
            (Self::Page(handheld), Device::Touch) => by_touch(world, handheld.has_accelerometer()),
            (_, Device::Gamepad) => by_gamepad(world),
            _ => {
                let dashes =
                    world.player().is_some() && !world.settings().movement.dash_speed.is_zero();
                let dash = if dashes { "\nX or Shift dashes." } else { "" };
                return format!("{}{dash}", by_keyboard(world));
            }
        };
        let apt = sentences.into_iter().filter_map(|(is_apt, words)| is_apt.then_some(words));
        apt.collect::<Vec<_>>().join(" ")
    }
}

fn by_keyboard(world: &World) -> &'static str {
    let settings = world.settings();
    match (settings.game.click, settings.physics.tilt_mode, world.player()) {
        (Click::Swap, ..) if !settings.game.tilts => "Click or Space swaps who pushes.",
        (_, _, None) if !settings.game.tilts => "",
        (Click::Swap, ..) => "Click or Space swaps who pushes. Left and Right tilt.",
        (_, _, None) => "Left and Right tilt.",
        (_, TiltMode::Steer, _) if settings.game.tilts => {
            "Steer with Left and Right, or with the mouse."
        }
        _ if settings.movement.run_speed.is_zero() => "Click or Space jumps.",
        _ if !settings.game.tilts => "Arrows move and climb. Space jumps.",
        _ => "Arrows move and climb. Space jumps. The right mouse button tilts.",
    }
}

/// The buttons on the screen speak for themselves.
fn by_touch(world: &World, has_tilt: bool) -> Vec<(bool, &'static str)> {
    let (role, buttons) = (TiltRole::of(world), useful_buttons(world, has_tilt));
    let (swaps, leans) =
        (buttons.contains(Buttons::SWAP), role == TiltRole::Extra && runs_by_buttons(world));
    vec![
        (swaps, "A tap swaps who pushes."),
        (!swaps && buttons.contains(Buttons::JUMP) && a_tap_clicks(world), "A tap jumps."),
        (role == TiltRole::Steers && has_tilt, "Tilt your device to steer."),
        (role == TiltRole::Steers && !has_tilt, "Steer with the arrows, or drag."),
        (leans && has_tilt, "Tilting your device pulls things that way."),
        (leans && !has_tilt, "Drag on the picture to tilt."),
    ]
}

fn by_gamepad(world: &World) -> Vec<(bool, &'static str)> {
    let (role, buttons) = (TiltRole::of(world), useful_buttons(world, true));
    let (swaps, runs) = (buttons.contains(Buttons::SWAP), runs_by_buttons(world));
    vec![
        (role == TiltRole::Steers, "The stick steers."),
        (runs, "The stick or the d-pad moves."),
        (buttons.contains(Buttons::JUMP), "A jumps."),
        (buttons.contains(Buttons::DASH), "X dashes."),
        (swaps && world.player().is_some(), "Y swaps who pushes."),
        (swaps && world.player().is_none(), "A swaps who pushes."),
        (runs && role == TiltRole::Extra, "The right stick tilts."),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::Example;

    #[test]
    fn a_page_speaks_of_the_device_in_use_and_never_of_leaving() {
        let level = Example::named("cactus-run").unwrap().source().read().unwrap();
        let world = World::new(level).unwrap();
        let words = [Device::Keyboard, Device::Touch, Device::Gamepad].map(|device| {
            let page = Embedding::Page(Handheld::under(device));
            [page.confirming(), &page.controls(&world), &page.footer(false)].join(" | ")
        });
        let expected = [
            "Click or press Space | Click or Space jumps. | R restarts",
            "Tap | A tap jumps. | ",
            "Press A | A jumps. | Back restarts",
        ];
        assert_eq!(words, expected);
    }
}
