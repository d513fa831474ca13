//! Opening and saving a trace, and making a level from it.

use std::path::{Path, PathBuf};

use super::open::UNTITLED;
use super::{FilesMut, Home, Prompt};
use crate::editor::document::Content;
use crate::editor::purpose::Purpose;
use crate::editor::tracing::{Inlet, TraceSource, Tracing, empty_stage};
use crate::host::file_name;
use crate::sim::World;
use crate::store::{Consent, Output, is_trace};
use crate::trace::{Estimate, RemadeLevel, TraceOptions, remake};

impl FilesMut<'_> {
    /// A file that holds a trace, as the source to read it from.
    pub(super) fn trace_in(&self, path: &Path) -> Option<TraceSource> {
        let inlet = Inlet::File(self.host.storage.absolute(path));
        is_trace(self.host, path).then(|| TraceSource { inlet, options: TraceOptions::default() })
    }

    pub(super) fn open_trace(&mut self, source: TraceSource) {
        let made_from = match &source.inlet {
            Inlet::File(path) if !self.can_read(path) => return,
            Inlet::File(path) => vec![path.clone()],
            Inlet::Pipe(_) => Vec::new(),
        };
        let (before, name) = (self.tracing.take(), source.name());
        self.adopt_without_takes(
            empty_stage(self.host),
            Home { name, made_from, ..Home::default() },
        );
        *self.tracing = Some(Tracing::open(self.host, source, before));
    }

    pub(super) fn compare_with(&mut self, path: PathBuf) {
        if self.can_read(&path)
            && let Some(tracing) = self.tracing
        {
            tracing.compare_with(self.host, path);
        }
    }

    /// Tells the user why not.
    fn can_read(&mut self, path: &Path) -> bool {
        let storage = &self.host.storage;
        // Opening a pipe to try it would wait for its writer.
        let cause = match storage.exists(path) && !storage.is_file(path) {
            true => Some("it is no file".into()),
            false => storage.read_part(path, 0, 1).err().map(|error| error.to_string()),
        };
        let Some(cause) = cause else { return true };
        self.fail("Cannot open the trace", format!("{}: {cause}", path.display()));
        false
    }

    pub(super) fn save_trace(&mut self, path: &Path, consent: Consent) {
        let Some((bytes, ticks)) = self.tracing.as_ref().map(Tracing::text) else { return };
        if self.store(Purpose::SaveTrace, Ok(Output::trace(path, bytes)), consent) {
            self.tracing.iter_mut().for_each(|tracing| tracing.mark_saved(ticks));
            self.edit.outbox.say(format!("Saved {}", path.display()));
            if let Some(target) = self.files.after_save.take() {
                self.replace_with(target);
            }
        }
    }

    pub(super) fn adopt_level_of_trace(&mut self) {
        const FAILURE: &str = "Cannot make a level";
        let Some((tracing, body)) = self.tracing.as_ref().and_then(|it| Some((it, it.watched()?)))
        else {
            return;
        };
        let tolerance = tracing.finer_tolerance().unwrap_or(tracing.tolerance());
        let Some(mut remade) = tracing.read(|take| remake(take, body, tolerance)) else {
            return self.fail(FAILURE, format!("`{body}` never has a place in this take."));
        };
        remade.level.settings.editor.grid = tracing.cell();
        if let Err(error) = World::new(remade.level.clone()) {
            return self.fail(FAILURE, error);
        }
        let text = account(&remade, body, tracing.axes().ceiling.is_some());
        let made_from = self.files.home.made_from.clone();
        let name =
            made_from.first().map_or(UNTITLED.into(), |it| file_name(&it.with_extension("ron")));
        let home = Home { name, made_from, ..Home::default() };
        self.adopt(Content::fresh(self.host.files(), remade.level), home);
        self.edit.mark_unsaved();
        self.files.prompt = Some(Prompt::Account { title: "A level from the trace", text });
    }
}

/// What was measured, and how well it fits.
fn account(remade: &RemadeLevel, body: &str, is_flipped: bool) -> String {
    let line = |name: &str, estimate: Option<Estimate>| match estimate {
        Some(estimate) => format!("{name}: {estimate}\n"),
        None => format!("{name}: not seen in the trace, so the default stays\n"),
    };
    let lines = [
        Some(line("Gravity, u/s²", remade.gravity)),
        remade.fall_gravity.map(|estimate| line("Gravity in a fall", Some(estimate))),
        Some(line("Jump speed, u/s", remade.jump_speed)),
        Some(line("Run speed, u/s", remade.run_speed)),
    ];
    format!(
        "Its player moves as `{body}` did.{}\n\n{}\nJ shows the jump arc. With a goal (G), the solver looks for a way there.",
        if is_flipped { " In a level, y points up." } else { "" },
        lines.into_iter().flatten().collect::<String>(),
    )
}
