//! Opening and saving a trace, and making a level from it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{FilesMut, Home, Prompt, Target, UNTITLED};
use crate::editor::document::Content;
use crate::editor::purpose::Purpose;
use crate::editor::tracing::{TraceInput, TraceSource, Tracing, empty_stage};
use crate::geometry::Fixed;
use crate::host::{Job, file_name, pause_every};
use crate::sim::World;
use crate::store::{Consent, Output, Refusal, is_trace};
use crate::trace::{Estimate, RemadeLevel, TraceOptions, TraceTake, remake};

/// Work on a snapshot of a trace, so that neither the window nor the reading waits for it.
pub(super) struct TraceJob {
    /// Another may be open by the time that it is done.
    source: TraceSource,
    job: Job<TraceJobResult>,
}

enum TraceJobResult {
    Saved {
        path: PathBuf,
        written: Result<(), Refusal>,
        lines: u64,
        /// What the user was on the way to.
        next: Option<Target>,
    },
    /// With the account of what was measured.
    Level(Result<(Box<RemadeLevel>, String), String>),
}

impl FilesMut<'_> {
    /// A file that holds a trace, as the source to read it from.
    pub(super) fn trace_in(&self, path: &Path) -> Option<TraceSource> {
        let input = TraceInput::File(self.host.storage.absolute(path));
        is_trace(self.host, path).then(|| TraceSource { input, options: TraceOptions::default() })
    }

    pub(super) fn open_trace(&mut self, source: TraceSource) {
        let made_from = match &source.input {
            TraceInput::File(path) if !self.can_read(path) => return,
            TraceInput::File(path) => vec![path.clone()],
            TraceInput::Pipe(_) => Vec::new(),
        };
        made_from.iter().for_each(|path| self.preferences.remember(path));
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
        let Some(tracing) = self.tracing.as_ref() else { return };
        let ((takes, lines), source) = (tracing.snapshot(), tracing.source().clone());
        let inputs = self.files.inputs(&self.edit, Purpose::SaveTrace);
        let (host, path, next) = (self.host.clone(), path.to_owned(), self.files.after_save.take());
        self.edit.outbox.say(format!("Saving {}…", path.display()));
        let job = Job::spawn(self.host, |worker| async move {
            let output = Output::trace(&path, text_of(takes).await);
            let cleared = output.clear(&host, &inputs, consent);
            let written =
                cleared.and_then(|it| it.backing_up(consent == Consent::Given).write(&host));
            worker.report(TraceJobResult::Saved { path, written, lines, next });
        });
        self.files.trace_jobs.push(TraceJob { source, job });
    }

    pub(super) fn make_level_of_trace(&mut self) {
        let Some(tracing) = self.tracing.as_ref() else { return };
        let Some(body) = tracing.watched().cloned() else { return };
        let tolerance = tracing.finer_tolerance().unwrap_or(tracing.tolerance());
        let (take, grid) = (tracing.read(TraceTake::clone), tracing.cell());
        let job = Job::spawn(self.host, |worker| async move {
            let remade = remake(&take, &body, tolerance)
                .ok_or_else(|| format!("`{body}` never has a place in this take."));
            worker.report(TraceJobResult::Level(remade.and_then(|mut remade| {
                remade.level.settings.editor.grid = grid;
                World::new(remade.level.clone()).map_err(|error| error.to_string())?;
                let text = account(&remade, &body, take.header().axes.ceiling.is_some());
                Ok((Box::new(remade), text))
            })));
        });
        self.files.trace_jobs.push(TraceJob { source: tracing.source().clone(), job });
    }

    pub(super) fn collect_trace_jobs(&mut self, patience: Duration) {
        for running in std::mem::take(&mut self.files.trace_jobs) {
            let is_open = self.tracing.as_ref().is_some_and(|it| *it.source() == running.source);
            match running.job.next(patience) {
                None => self.files.trace_jobs.push(running),
                Some(TraceJobResult::Saved { path, written, lines, next }) => {
                    if let Some(tracing) =
                        self.tracing.as_mut().filter(|_| is_open && written.is_ok())
                    {
                        tracing.mark_saved(lines);
                        self.files.home.name = file_name(&path);
                    }
                    self.end_saving(&path, written, next.filter(|_| is_open));
                }
                Some(TraceJobResult::Level(_)) if !is_open => {}
                Some(TraceJobResult::Level(Ok((remade, text)))) => self.adopt_remade(*remade, text),
                Some(TraceJobResult::Level(Err(cause))) => self.fail("Cannot make a level", cause),
            }
        }
    }

    fn end_saving(&mut self, path: &Path, written: Result<(), Refusal>, next: Option<Target>) {
        let purpose = Purpose::SaveTrace;
        match written {
            Ok(()) => {
                self.preferences.remember(path);
                self.edit.outbox.say(format!("Saved {}", path.display()));
                next.into_iter().for_each(|target| self.replace_with(target));
            }
            Err(Refusal::WouldLose { path, holds }) => {
                self.files.after_save = next;
                self.files.prompt = Some(Prompt::Replace { purpose, path, holds });
            }
            Err(refusal) => self.fail(purpose.failure(), refusal),
        }
    }

    fn adopt_remade(&mut self, remade: RemadeLevel, text: String) {
        let made_from = self.files.home.made_from.clone();
        let name =
            made_from.first().map_or(UNTITLED.into(), |it| file_name(&it.with_extension("ron")));
        let home = Home { name, made_from, ..Home::default() };
        self.adopt(Content::fresh(self.host.files(), remade.level), home);
        self.edit.mark_unsaved();
        self.files.prompt = Some(Prompt::Account { title: "A level from the trace", text });
    }
}

async fn text_of(takes: Vec<TraceTake>) -> Vec<u8> {
    const LINES_BETWEEN_PAUSES: usize = 64;
    let mut bytes = Vec::new();
    for take in takes {
        for (count, line) in take.lines().enumerate() {
            bytes.extend_from_slice(line.as_bytes());
            bytes.push(b'\n');
            pause_every(LINES_BETWEEN_PAUSES, count).await;
        }
    }
    bytes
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
    let mut notes = String::new();
    if remade.jump_speed.is_some() {
        notes += "That jump speed gives the same height, so it may differ from the game's own by half a tick of gravity. ";
    }
    if remade.level.settings.movement.jump_cut == Fixed::ONE {
        notes += "No jump was cut short, so a tap jumps as high. ";
    }
    format!(
        "Its player moves as `{body}` did.{}\n\n{}\n{notes}J shows the jump arc. With a goal (G), the solver looks for a way there.",
        if is_flipped { " In a level, y points up." } else { "" },
        lines.into_iter().flatten().collect::<String>(),
    )
}
