//! What is worked out from the document in the background. Each result is keyed by all that it
//! depends on, and is dropped when that changes.

mod approach;
mod art;
mod heat;
mod links;
mod outline;
mod problems;
mod query;
mod solver_work;
mod solving;

use std::time::Duration;

pub use heat::{HeatMap, HotSpot, Killer, TryDeath};
pub use outline::{LayerDepth, LayerRow, Outline};
pub use problems::Problems;
pub use query::{ObjectQuery, QueryAnswer, QueryKind};
pub use solver_work::Grade;
pub use solving::Solving;

use crate::editor::document::{ChangeScope, Document};
use crate::editor::preferences::Preferences;
use crate::host::{Host, Job};
use crate::id::Id;
use crate::images::Images;

/// A larger level is checked and solved only once the edits pause. A job shares the level, so the
/// next edit would have to copy it.
const MOST_CHECKED_LIVE: usize = 2000;
const LULL: Duration = Duration::from_millis(300);

#[derive(Clone, Debug)]
pub enum AnalysisVerb {
    /// Lists only the objects that match.
    Search(String),
    /// Gives the solver more time, until the next edit.
    SearchLonger,
    /// Opens a question about an object, or closes it.
    Ask(Option<(QueryKind, Id)>),
    /// Gives that question more time.
    AskLonger,
}

#[derive(Default)]
pub struct Analyses {
    outline: Outline,
    problems: Problems,
    heat_map: Option<HeatMap>,
    solving: Solving,
    query: ObjectQuery,
    /// The revision of the last edit, and the wait after it.
    lull: (u64, Option<Job<()>>),
}

impl Analyses {
    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    pub fn problems(&self) -> &Problems {
        &self.problems
    }

    pub fn heat_map(&self) -> Option<&HeatMap> {
        self.heat_map.as_ref()
    }

    pub fn solving(&self) -> &Solving {
        &self.solving
    }

    pub fn query(&self) -> &ObjectQuery {
        &self.query
    }

    pub fn apply(&mut self, verb: AnalysisVerb, document: &Document) {
        match verb {
            AnalysisVerb::Search(words) => self.outline.search_for(words),
            AnalysisVerb::SearchLonger => self.solving.search_longer(document),
            AnalysisVerb::Ask(question) => self.query.ask(question),
            AnalysisVerb::AskLonger => self.query.search_longer(),
        }
    }

    /// `patience` is how long to wait for each report of a job.
    pub fn refresh(
        &mut self,
        host: &Host,
        document: &Document,
        images: &Images,
        preferences: &Preferences,
        patience: Duration,
    ) {
        let (revision, is_large) =
            (document.revisions().runs, document.world().len() > MOST_CHECKED_LIVE);
        // A level that has just been opened is not being edited.
        let is_edit = self.lull.0 != 0 && self.lull.0 != revision;
        self.lull.0 = revision;
        if is_edit && is_large {
            self.lull.1 = Some(Job::spawn(host, |worker| async move {
                worker.sleep(LULL).await;
                worker.report(());
            }));
        }
        self.lull.1.take_if(|timer| timer.next(patience).is_some());
        let must_wait =
            is_large && (self.lull.1.is_some() || document.gesture_scope() > ChangeScope::Looks);
        self.problems.refresh(host, document, images, must_wait, patience);
        if !document.has_tries() {
            self.heat_map = None;
        } else if self.heat_map.as_ref().is_none_or(|map| !map.is_current(document))
            && let Some(judgements) = self.problems.all_judgements(document)
        {
            self.heat_map = HeatMap::of(document, judgements);
        }
        self.query.refresh(host, document, must_wait, patience);
        self.solving.refresh(host, document, preferences, must_wait, patience);
    }
}
