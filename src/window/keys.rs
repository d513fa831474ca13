//! The keys that are the player's buttons.

use egui::{InputState, Key};

use crate::input::Buttons;

const PLAYER_KEYS: [(Buttons, &[Key]); 7] = [
    (Buttons::LEFT, &[Key::ArrowLeft, Key::A]),
    (Buttons::RIGHT, &[Key::ArrowRight, Key::D]),
    (Buttons::UP, &[Key::ArrowUp, Key::W]),
    (Buttons::DOWN, &[Key::ArrowDown, Key::S]),
    (Buttons::JUMP, &[Key::Space, Key::Z]),
    (Buttons::SWAP, &[Key::Q]),
    (Buttons::DASH, &[Key::X]),
];

/// What is held, or was tapped between two frames. Shift dashes too.
pub fn buttons(input: &InputState) -> Buttons {
    let is_down = |key: &Key| input.key_down(*key) || input.key_pressed(*key);
    let taps_shift = [Key::ShiftLeft, Key::ShiftRight].into_iter().any(|it| input.key_pressed(it));
    let all = PLAYER_KEYS.iter().map(|(button, keys)| button.when(keys.iter().any(is_down)));
    let dash = Buttons::DASH.when(input.modifiers.shift || taps_shift);
    all.fold(dash, |all, button| all | button).when(!input.modifiers.command)
}

pub fn is_player_key(key: Key) -> bool {
    PLAYER_KEYS.iter().any(|(_, keys)| keys.contains(&key))
}
