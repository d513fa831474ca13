//! What `cholla check` would say about the level as it stands, kept up to date in the background.

use std::time::Duration;

use super::Editor;
use crate::background::Job;
use crate::check::{Fix, Warning, warnings};
use crate::geometry::Rect;
use crate::level::Object;
use crate::replay::{Verdict, judge};

const MOST_CHECKED_LIVE: usize = 2000;

enum Finding {
    Warnings(Vec<Warning>),
    Verdict(Verdict),
}

/// The wait after an edit.
#[derive(Default)]
pub struct Lull {
    revision: u64,
    timer: Option<Job<()>>,
}

#[derive(Default)]
pub struct Problems {
    /// The revision that all below is about.
    revision: Option<u64>,
    job: Option<Job<Finding>>,
    warnings: Option<Vec<Warning>>,
    /// For the first so many replays.
    verdicts: Vec<Verdict>,
}

impl Editor {
    /// `None` while they are being looked for.
    pub fn warnings(&self) -> Option<&[Warning]> {
        self.problems.warnings.as_deref()
    }

    /// How a stored replay goes, or `None` while it is being run.
    pub fn verdict(&self, replay: usize) -> Option<&Verdict> {
        self.problems.verdicts.get(replay)
    }

    pub fn problem_count(&self) -> usize {
        let replays = self.problems.verdicts.iter().filter(|it| !it.passes() || it.is_doomed());
        self.warnings().map_or(0, <[_]>::len)
            + replays.count()
            + usize::from(self.settings().tuning_flaw().is_some())
    }

    /// A large level is checked and solved only once the edits pause. A job shares the level, so
    /// the next edit would have to copy it.
    pub(super) fn is_too_busy_to_check(&self) -> bool {
        self.world().len() > MOST_CHECKED_LIVE
            && (self.document.in_gesture() || self.lull.timer.is_some())
    }

    pub(super) fn wait_for_lull(&mut self, patience: Duration) {
        const LULL: Duration = Duration::from_millis(300);
        if self.lull.revision != self.document.revision() && self.world().len() > MOST_CHECKED_LIVE
        {
            self.lull.revision = self.document.revision();
            self.lull.timer = Some(Job::spawn(&self.host.waker, |worker| {
                std::thread::sleep(LULL);
                worker.report(());
            }));
        }
        self.lull.timer.take_if(|timer| timer.next(patience).is_some());
    }

    pub(super) fn refresh_problems(&mut self, mut patience: Duration) {
        let (revision, content) = (Some(self.document.revision()), self.document.content());
        if self.problems.revision != revision {
            self.problems = Problems::default();
            if self.is_too_busy_to_check() {
                return;
            }
            let (world, replays) = (content.world.clone(), content.replays.clone());
            self.problems.revision = revision;
            self.problems.job = Some(Job::spawn(&self.host.waker, move |worker| {
                worker.report(Finding::Warnings(warnings(&world)));
                let verdicts = replays
                    .iter()
                    .map_while(|replay| judge(&world, replay, || worker.is_cancelled()));
                verdicts.for_each(|verdict| worker.report(Finding::Verdict(verdict)));
            }));
            // A small level's results then show in this very frame, without a flicker.
            patience = patience.max(Duration::from_millis(1));
        }
        let Problems { job: Some(job), warnings, verdicts, .. } = &mut self.problems else {
            return;
        };
        while let Some(finding) = job.next(patience) {
            match finding {
                Finding::Warnings(found) => *warnings = Some(found),
                Finding::Verdict(verdict) => verdicts.push(verdict),
            }
        }
    }

    /// Selects what a warning is about, and brings it into view.
    pub fn go_to_warning(&mut self, warning: &Warning) {
        self.select(warning.objects.iter().copied().take(1));
        self.seek(0);
        self.reveal(warning.area);
    }

    /// Goes to the tick and the object that ended a stored replay.
    pub fn go_to_verdict(&mut self, replay: usize) {
        let Some(verdict) = self.verdict(replay).cloned() else { return };
        self.show_take(super::TakeId::Stored(replay));
        let end = verdict.outcome.or(verdict.late_death);
        let tick = end.as_ref().map_or(verdict.tick, |end| end.tick);
        self.go_to(tick, end.map(|end| end.object.unwrap_or(end.body)).as_deref());
    }

    pub fn apply_fix(&mut self, fix: &Fix) {
        self.step(fix.label(), |editor| {
            let reshaped = |key, rect: Rect| {
                editor.world().get(key).map(|it| (key, Some(Object { rect, ..Object::clone(it) })))
            };
            let changes: Vec<_> = match fix {
                Fix::Resize(key, rect) => reshaped(*key, *rect).into_iter().collect(),
                Fix::Delete(keys) => keys.iter().map(|key| (*key, None)).collect(),
                Fix::MoveOut(key) => editor
                    .world()
                    .freed(*key)
                    .and_then(|rect| reshaped(*key, rect))
                    .into_iter()
                    .collect(),
            };
            editor.put(changes)?;
            editor.selection =
                editor.selection.iter().filter(|&key| editor.world().get(key).is_some()).collect();
            Ok(())
        });
    }
}
