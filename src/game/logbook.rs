//! Every try of a game, in all of its levels, for a tester to hand in.

use std::sync::Arc;

use super::{Playthrough, Screen};
use crate::formats::{PlayedLevel, Tries, Try};
use crate::host::file_name;
use crate::level::LevelError;
use crate::level::text::Source;
use crate::limits;

/// A try that is noted again has gone on since, and takes the place of its beginning.
fn note(tries: &mut Vec<Try>, newest: Try) {
    tries.pop_if(|last| last.seed == newest.seed);
    tries.push(newest);
    forget_the_oldest(tries);
}

fn forget_the_oldest(tries: &mut Vec<Try>) {
    tries.drain(..tries.len().saturating_sub(limits::TRIES));
}

impl Playthrough {
    /// The text of a file with all tries so far, the one that is being played included.
    pub fn tries_file(&self) -> String {
        self.all_tries().to_ron()
    }

    /// As [`Self::tries_file`], without the oldest tries where it would have more bytes than that.
    pub fn tries_file_within(&self, most_bytes: usize) -> String {
        let mut newest = self.all_tries();
        loop {
            let (text, count) = (newest.to_ron(), newest.0.len());
            if text.len() <= most_bytes || count == 0 {
                return text;
            }
            let average = text.len() / count;
            newest.0.drain(..(text.len() - most_bytes).div_ceil(average).min(count.div_ceil(2)));
        }
    }

    fn all_tries(&self) -> Tries {
        let mut all = self.logbook.clone();
        if let Some(unfinished) = self.this_try().filter(|_| self.is_in_a_try()) {
            note(&mut all.0, unfinished);
        }
        all
    }

    /// How many tries [`Self::tries_file`] would hold.
    pub fn try_count(&self) -> usize {
        let is_noted = self.logbook.0.last().is_some_and(|last| last.seed == self.seed);
        let has_another = self.is_in_a_try() && self.script.ticks() > 0 && !is_noted;
        (self.logbook.0.len() + usize::from(has_another)).min(limits::TRIES)
    }

    /// Puts the tries of an earlier [`Self::tries_file`] before those of this game. None is kept
    /// twice.
    ///
    /// # Errors
    /// If the text is no such file. The game is then as it was.
    pub fn restore_tries(&mut self, text: &str) -> Result<(), LevelError> {
        let Tries(mut all) = Tries::read(&Source::from_text(text))?;
        let is_known = |seed| seed == self.seed || self.logbook.0.iter().any(|it| it.seed == seed);
        all.retain(|it| !is_known(it.seed));
        all.append(&mut self.logbook.0);
        forget_the_oldest(&mut all);
        self.logbook = Tries(all);
        Ok(())
    }

    pub(super) fn is_in_a_try(&self) -> bool {
        matches!(self.screen, Screen::Playing | Screen::Paused)
    }

    pub(super) fn note_try(&mut self) {
        if let Some(ended) = self.this_try() {
            note(&mut self.logbook.0, ended);
        }
    }

    fn this_try(&self) -> Option<Try> {
        let file = || self.file().map(file_name).unwrap_or_default();
        let level = || Arc::new(PlayedLevel::of(self.run.world(), file()));
        (self.script.ticks() > 0).then(|| Try {
            seed: self.seed,
            outcome: self.run.status(),
            inputs: self.script.clone(),
            level: Arc::clone(self.played_level.get_or_init(level)),
        })
    }
}
