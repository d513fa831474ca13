//! Keeps keystrokes in their order when several come within one frame.
//!
//! egui shows all of a frame's events to each widget in turn. So Ctrl+S would overtake the digits
//! before it, and the digits after a Tab would go to the field that it leaves.

use std::collections::VecDeque;

use egui::{Context, Event, Key, Plugin, RawInput};

/// The keys reach another field at most this many frames after the event that moves them.
const FRAMES_TO_MOVE: u8 = 2;

#[derive(Default)]
pub struct Pacer {
    /// While a game has the keys, none may wait.
    pub is_off: bool,
    waiting: VecDeque<Event>,
    /// Frames until typing may go on.
    pause: u8,
}

enum Effect {
    Types,
    /// It may act on what was typed, or give the keys to another field.
    Leaves,
    Neither,
}

fn effect(event: &Event) -> Effect {
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            let is_function_key = (Key::F1 as u32..=Key::F12 as u32).contains(&(*key as u32));
            let leaves = matches!(key, Key::Tab | Key::Enter | Key::Escape) || is_function_key;
            if leaves || modifiers.command { Effect::Leaves } else { Effect::Types }
        }
        Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Ime(_) => Effect::Types,
        Event::PointerButton { .. } => Effect::Leaves,
        _ => Effect::Neither,
    }
}

impl Plugin for Pacer {
    fn debug_name(&self) -> &'static str {
        "Pacer"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        self.waiting.extend(input.events.drain(..));
        self.pause = self.pause.saturating_sub(1);
        let mut has_typed = false;
        while let Some(event) = self.waiting.front() {
            match effect(event) {
                _ if self.is_off => {}
                Effect::Types if self.pause > 0 => break,
                Effect::Leaves if has_typed => break,
                Effect::Types => has_typed = true,
                Effect::Leaves => self.pause = FRAMES_TO_MOVE,
                Effect::Neither => {}
            }
            input.events.extend(self.waiting.pop_front());
        }
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        if !self.waiting.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}
