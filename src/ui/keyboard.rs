//! Keys as commands from the table, unless the player has them.

use egui::{Context, Event, Key, Popup};

use crate::editor::{Chord, Command, Editor, Item, Modifiers, Verb, items};
use crate::window::keys::is_player_key;

pub fn modifiers(held: egui::Modifiers) -> Modifiers {
    Modifiers { shift: held.shift, ctrl: held.command, alt: held.alt }
}

/// A chord as this platform writes it.
pub fn spell(ctx: &Context, chord: &str) -> String {
    let symbols = [("Period", "."), ("Comma", ","), ("Plus", "+"), ("Minus", "-"), ("Equals", "=")];
    let chord =
        symbols.iter().fold(chord.to_owned(), |text, (name, symbol)| text.replace(name, symbol));
    name_ctrl(ctx, chord)
}

/// A Mac's Command key does what Ctrl does elsewhere.
pub fn name_ctrl(ctx: &Context, text: String) -> String {
    if ctx.os().is_mac() { text.replace("Ctrl", "Cmd") } else { text }
}

pub fn shortcut(ctx: &Context, item: &Item) -> String {
    item.keys().next().map(|chord| spell(ctx, chord)).unwrap_or_default()
}

/// Whether the table has that chord.
pub fn is_bound(key: Key, held: Modifiers) -> bool {
    command_for(key, held, true).is_some()
}

fn command_for(key: Key, held: Modifiers, paints_tiles: bool) -> Option<Command> {
    let find = |held: Modifiers| {
        let matches =
            |chord: Chord| chord.modifiers == held && Key::from_name(chord.key) == Some(key);
        let bound = items().iter().map(|(_, item)| item);
        let bound = bound.filter(|item| item.keys().map(Chord::of).any(matches));
        let commands = bound.map(|item| item.command);
        commands.filter(|it| paints_tiles || !it.is_for_tiles()).max_by_key(|it| it.is_for_tiles())
    };
    // Which digits and signs need Shift depends on the keyboard.
    let is_sign = matches!(key.symbol_or_name().as_bytes(), [sign] if !sign.is_ascii_alphabetic());
    find(held).or_else(|| find(Modifiers { shift: false, ..held }).filter(|_| is_sign))
}

/// The commands that still work while a text field or the player has the keys.
fn works_while_typing(command: Command) -> bool {
    use Command::*;
    matches!(command, New | Pick(_) | Save | Quit | Show(_) | PlayGame(_))
}

/// After a death or a win has ended control, the player's keys do nothing for this many seconds.
const AFTERMATH: f64 = 0.6;

#[derive(Default)]
pub struct Keyboard {
    /// Whether a field or a menu had the keys as the last frame ended. Esc has closed it since.
    was_busy: bool,
    /// Space is down, and nothing has been dragged with it yet.
    space_is_tap: bool,
    /// The key whose press last ran a command. No other one repeats.
    repeating: Option<Key>,
    /// When the user last had the player, by egui's clock.
    last_driven: Option<f64>,
}

impl Keyboard {
    pub fn handle(&mut self, ctx: &Context, editor: &Editor, has_dialog: bool) {
        let (events, any_down, now) =
            ctx.input(|input| (input.events.clone(), input.pointer.any_down(), input.time));
        let is_busy = self.was_busy || ctx.memory(|memory| memory.focused().is_some());
        if editor.playback().is_driving() {
            (self.last_driven, self.repeating) = (Some(now), None);
        }
        let is_aftermath = self.last_driven.is_some_and(|then| now - then < AFTERMATH);
        let paints_tiles = editor.tools().tile_tool().is_some();
        for event in events.into_iter().filter(|_| !has_dialog) {
            match event {
                Event::Key { key: Key::Escape, pressed: true, .. }
                    if editor.playback().is_driving() =>
                {
                    editor.ask(Command::Escape);
                    self.last_driven = None;
                }
                Event::Key {
                    key: Key::R, pressed: true, repeat: false, modifiers: held, ..
                } if is_aftermath && !is_busy && !held.command => editor.ask(Command::Respawn),
                Event::Key { modifiers: held, .. }
                    if editor.playback().is_driving() && !held.command => {}
                Event::Key { key, modifiers: held, .. }
                    if is_aftermath && !held.command && is_player_key(key) => {}
                Event::Key { key: Key::Space, pressed, repeat, .. } => {
                    if !pressed && self.space_is_tap {
                        editor.ask(Command::PlayPause);
                    }
                    self.space_is_tap = pressed && !is_busy && (self.space_is_tap || !repeat);
                }
                Event::PointerButton { .. } => self.space_is_tap = false,
                Event::Key { key, pressed: true, repeat, modifiers: held, .. } => {
                    let may_repeat =
                        |command: Command| command.repeats() && self.repeating == Some(key);
                    if let Some(command) = command_for(key, modifiers(held), paints_tiles)
                        && ((!is_busy && !editor.playback().is_driving())
                            || works_while_typing(command))
                        && (!repeat || may_repeat(command))
                    {
                        self.repeating = Some(key);
                        editor.ask(command);
                    }
                }
                _ if is_busy || editor.playback().is_driving() => {}
                Event::Copy => editor.ask(Command::Copy),
                Event::Cut => editor.ask(Command::Cut),
                Event::Paste(text) => editor.ask(Verb::Paste(text.to_string())),
                _ => {}
            }
        }
        self.space_is_tap &= !any_down;
    }

    pub fn was_busy(&self) -> bool {
        self.was_busy
    }

    pub fn end_frame(&mut self, ctx: &Context) {
        self.was_busy = Popup::is_any_open(ctx) || ctx.memory(|memory| memory.focused().is_some());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_chord_in_the_table_finds_its_command() {
        for (_, item) in items() {
            for chord in item.keys().map(Chord::of) {
                let key = Key::from_name(chord.key).expect(chord.key);
                let found = command_for(key, chord.modifiers, item.command.is_for_tiles());
                assert_eq!(found, Some(item.command));
            }
        }
    }
}
