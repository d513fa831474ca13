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

/// What is held, or was tapped between two frames.
pub fn buttons(input: &InputState) -> Buttons {
    let is_down =
        |key: &Key| (input.key_down(*key) || input.key_pressed(*key)) && !input.modifiers.command;
    PLAYER_KEYS
        .iter()
        .fold(Buttons::NONE, |all, (button, keys)| all | button.when(keys.iter().any(is_down)))
}

/// In a game, where no command needs it, Shift dashes too.
pub fn game_buttons(input: &InputState) -> Buttons {
    let was_tapped = [Key::ShiftLeft, Key::ShiftRight].into_iter().any(|it| input.key_pressed(it));
    buttons(input)
        | Buttons::DASH.when((input.modifiers.shift || was_tapped) && !input.modifiers.command)
}

pub fn is_player_key(key: Key) -> bool {
    PLAYER_KEYS.iter().any(|(_, keys)| keys.contains(&key))
}
