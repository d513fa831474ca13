//! How the commands differ in a browser, which has keys of its own and shows no disk.

use super::{Command, Item};
use crate::editor::outbox::Dialog;
use crate::editor::purpose::Purpose;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Desktop,
    Browser,
}

/// The desktop's chords that are left to a browser, and those that take their places.
const STAND_INS: [(&str, &str); 17] = [
    ("Ctrl+N", "Alt+N"),
    ("Ctrl+R", "Alt+R"),
    ("Ctrl+T", "Alt+T"),
    ("Ctrl+Shift+T", "Alt+S"),
    ("Ctrl+Shift+A", "Shift+A"),
    ("Ctrl+Shift+I", "Alt+A"),
    ("Ctrl+Shift+P", "Alt+P"),
    ("Ctrl+Plus", "Alt+Plus"),
    ("Ctrl+Equals", "Alt+Equals"),
    ("Ctrl+Minus", "Alt+Minus"),
    ("Ctrl+0", "Alt+0"),
    ("F5", "F4"),
    ("Shift+F5", "Shift+F4"),
    ("Alt+Left", "Shift+Alt+Left"),
    ("Alt+Right", "Shift+Alt+Right"),
    // These two only keep the four alike.
    ("Alt+Up", "Shift+Alt+Up"),
    ("Alt+Down", "Shift+Alt+Down"),
];

impl Platform {
    pub const HERE: Self = if cfg!(target_family = "wasm") { Self::Browser } else { Self::Desktop };

    pub fn has(self, command: Command) -> bool {
        match command {
            Command::Quit | Command::Show(Dialog::RenameLevel) => self == Self::Desktop,
            Command::Pick(Purpose::Folder | Purpose::Kept) => self == Self::Browser,
            _ => true,
        }
    }

    /// An item's keys. The first is the one that is shown.
    pub fn keys(self, item: &Item) -> impl Iterator<Item = &'static str> {
        let stand_ins = if self == Self::Browser { &STAND_INS[..] } else { &[] };
        let keys = item.desktop_keys.iter().filter(move |_| self.has(item.command));
        keys.map(move |key| stand_ins.iter().find(|(old, _)| old == key).map_or(*key, |it| it.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::commands::{Chord, items};

    #[test]
    fn no_key_in_a_browser_is_one_for_its_tabs_its_history_its_zoom_or_its_tools() {
        let digits = || (1..=9).map(|digit| format!(" {digit}")).collect::<String>();
        let theirs = [
            ("", "F3 F5 F6 F7 F10 F11 F12".to_owned()),
            ("Shift+", "F5 Esc".to_owned()),
            ("Ctrl+", format!("H J K L N P Q R T U W Tab F4 F5 Plus Equals Minus 0{}", digits())),
            ("Ctrl+Shift+", "A B C D I J K M N O P Q R T W Tab Delete".to_owned()),
            ("Alt+", format!("D E F Left Right Home F4{}", digits())),
        ];
        let ours: Vec<_> = items().iter().flat_map(|(_, it)| Platform::Browser.keys(it)).collect();
        for (held, keys) in theirs {
            for key in keys.split(' ') {
                let is_it = |it: Chord| it.modifiers == Chord::of(held).modifiers && it.key == key;
                assert!(!ours.iter().map(|it| Chord::of(it)).any(is_it), "{held}{key}");
            }
        }
    }

    #[test]
    fn every_stand_in_stands_in_for_something() {
        for (old, _) in STAND_INS {
            assert!(items().iter().any(|(_, item)| item.desktop_keys.contains(&old)), "{old}");
        }
    }
}
