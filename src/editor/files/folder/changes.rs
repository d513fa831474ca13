//! The changes to a tuning file that have not been found harmless, or accepted.

use std::path::PathBuf;

use crate::level::Tuning;

/// Each may cost a search in every level, so of a long row of changes the middle is forgotten.
const MOST_REMEMBERED: usize = 6;

#[derive(Default)]
pub struct TuningChanges {
    /// The tuning file that was last in use, by its real path, and its values.
    latest: Option<(PathBuf, Tuning)>,
    is_in_use: bool,
    earlier: Vec<Tuning>,
}

impl TuningChanges {
    /// Notes the open level's tuning file. It is all one who changed it.
    pub fn follow(&mut self, now: Option<(PathBuf, &Tuning)>) {
        self.is_in_use = now.is_some();
        let Some((path, values)) = now else { return };
        match self.latest.replace((path.clone(), values.clone())) {
            Some((known, before)) if known == path => {
                // Back where it all began, nothing is changed.
                if self.earlier.first().is_some_and(|first| first.has_values_of(values)) {
                    self.earlier.clear();
                } else if !before.has_values_of(values) {
                    self.earlier.retain(|it| !it.has_values_of(values));
                    self.earlier.push(before);
                }
            }
            _ => self.earlier.clear(),
        }
        if self.earlier.len() > MOST_REMEMBERED {
            self.earlier.remove(1);
        }
    }

    pub fn file(&self) -> Option<&PathBuf> {
        self.latest.as_ref().filter(|_| self.is_in_use).map(|(path, _)| path)
    }

    /// The values before each change, the oldest first.
    pub fn earlier(&self) -> &[Tuning] {
        if self.is_in_use { &self.earlier } else { &[] }
    }

    /// Later changes are measured from the values as they are now.
    pub fn accept(&mut self) {
        self.earlier.clear();
    }
}
