//! A run's inputs so far, kept so that a snapshot costs the same however long the run is.

use std::sync::Arc;

use crate::input::{Action, Buttons, Script};

const PAGE: usize = 64;
/// That is about five hours with a new tilt in every tick, which take 70 MB.
const MOST_PAGES: usize = 32_768;

#[derive(Clone)]
enum JournalEntry {
    Hold(Buttons, u64),
    Act(Action),
}

#[derive(Clone, Default)]
pub struct Journal {
    /// Full pages, which copies share.
    earlier: Arc<Vec<Arc<[JournalEntry]>>>,
    latest: Vec<JournalEntry>,
}

impl Journal {
    #[inline]
    pub fn hold(&mut self, buttons: Buttons) {
        match self.latest.last_mut() {
            Some(JournalEntry::Hold(held, ticks)) if *held == buttons => *ticks += 1,
            _ => self.add(JournalEntry::Hold(buttons, 1)),
        }
    }

    pub fn act(&mut self, action: Action) {
        self.add(JournalEntry::Act(action));
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.earlier.len() >= MOST_PAGES
    }

    fn add(&mut self, entry: JournalEntry) {
        if self.latest.len() == PAGE {
            Arc::make_mut(&mut self.earlier).push(self.latest.drain(..).collect());
        }
        self.latest.push(entry);
    }

    pub fn script(&self) -> Script {
        let mut script = Script::default();
        for entry in self.earlier.iter().flat_map(|page| page.iter()).chain(&self.latest) {
            match entry {
                JournalEntry::Hold(buttons, ticks) => script.hold(*buttons, *ticks),
                JournalEntry::Act(action) => script.act(action.clone()),
            }
        }
        script
    }
}
