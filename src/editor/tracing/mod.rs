//! Another game's trace, in the place of a level.
//!
//! The document then holds the shown take's objects, which nothing edits, and playback reads its
//! frames from that take. Both are brought up to date here, as the trace grows.

mod comparison;
mod digest;
mod feed;
mod framing;
mod steering;
mod upkeep;

use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use comparison::Comparison;
pub use digest::Digest;
use feed::TraceFeed;
pub use feed::{FeedStatus, TraceInput, TraceSource};
pub use upkeep::empty_stage;

use crate::editor::playback::PlaybackMut;
use crate::geometry::{Fixed, Vec2};
use crate::host::{Host, file_name};
use crate::id::Id;
use crate::trace::{ExactMove, TraceAxes, TraceFinding, TraceTake};

#[derive(Clone, Debug)]
pub enum TraceVerb {
    /// Goes to the newest tick, and stays with it while more come.
    CatchUp,
    /// Keeps the playhead where it is while more ticks come.
    Hold,
    /// By its number.
    ShowTake(usize),
    /// Goes to its tick, watches its body and brings it into view.
    GoToFinding(Box<TraceFinding>),
    GoToParting,
    /// Makes a body the one that is followed, plotted and explained.
    Watch(Id),
    /// Brings the still objects and the watched body's whole way into view.
    FitAll,
    /// Zooms to the selection where it is at this tick.
    FrameSelection,
    TogglePin,
    /// Reads a file again with that tolerance.
    Tolerate(Fixed),
    /// The pointer's press, which selects what it is on unless it goes on to drag the view.
    Grab(Vec2),
    Pull(Vec2),
}

/// What decides where the playhead is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PlayheadMode {
    /// It goes with the newest tick.
    Following,
    /// It was put at the first finding of a trace that seemed whole, and follows again if that grows.
    Guided,
    /// It goes back to where it was, as soon as a file that is read again has come that far.
    Returning { take: usize, tick: u64 },
    /// The user has put it there.
    Held,
}

pub struct Tracing {
    feed: Rc<TraceFeed>,
    digest: Digest,
    playhead_mode: PlayheadMode,
    /// The number of the one that is shown.
    take: usize,
    /// The take whose objects the document has, and how many of its cast.
    staged: Option<(usize, usize)>,
    has_been_framed: bool,
    /// A power of two near the size of the take's lead, since a game may count in pixels or metres.
    cell: Fixed,
    axes: TraceAxes,
    /// The body that was asked for, and the one that stands for it in this take.
    chosen_body: Option<Id>,
    watched: Option<Id>,
    /// The one that was last gone to.
    chosen_finding: Option<TraceFinding>,
    exact: Option<ExactMove>,
    /// The take, the tick and the body that the frame and the exact move are of.
    sought: Option<(usize, u64, Option<Id>)>,
    comparison: Option<Comparison>,
    /// How many lines there were at the last save.
    saved_lines: u64,
    /// The point that the pointer holds, and whether it has been pulled.
    grab: Option<(Vec2, bool)>,
}

/// A trace at work, with what it is handed for that.
pub(super) struct TracingMut<'a> {
    pub tracing: &'a mut Tracing,
    pub playback: PlaybackMut<'a>,
}

impl TraceSource {
    pub fn name(&self) -> String {
        match &self.input {
            TraceInput::File(path) => file_name(path),
            TraceInput::Pipe(_) => "Piped trace".into(),
        }
    }
}

impl Tracing {
    /// What was pinned in the trace `before` stays pinned.
    pub(super) fn open(host: &Host, source: TraceSource, before: Option<Self>) -> Self {
        let feed = Rc::new(TraceFeed::start(host, source));
        let digest = Digest::of(&feed.lock(), None);
        let mut comparison = before.and_then(|before| before.comparison);
        comparison.iter_mut().for_each(Comparison::start_over);
        Self {
            feed,
            // It has told of nothing yet.
            digest: Digest { revision: 0, flow: FeedStatus::Loading(0), ..digest },
            playhead_mode: PlayheadMode::Following,
            take: 0,
            staged: None,
            has_been_framed: false,
            cell: Fixed::whole(32),
            axes: TraceAxes::default(),
            chosen_body: None,
            watched: None,
            chosen_finding: None,
            exact: None,
            sought: None,
            comparison,
            saved_lines: 0,
            grab: None,
        }
    }

    pub fn source(&self) -> &TraceSource {
        &self.feed.source
    }

    pub fn digest(&self) -> &Digest {
        &self.digest
    }

    pub fn take(&self) -> usize {
        self.take
    }

    /// The shown take's.
    pub fn axes(&self) -> TraceAxes {
        self.axes
    }

    pub fn tolerance(&self) -> Fixed {
        self.source().options.tolerance
    }

    pub fn cell(&self) -> Fixed {
        self.cell
    }

    /// One that suits the size of the bodies, if the tolerance is so large that it hides their bugs.
    pub fn finer_tolerance(&self) -> Option<Fixed> {
        (self.tolerance() * 4 >= self.cell).then(|| self.cell / 50)
    }

    pub fn file(&self) -> Option<&Path> {
        match &self.source().input {
            TraceInput::File(path) => Some(path),
            TraceInput::Pipe(_) => None,
        }
    }

    pub fn is_piped(&self) -> bool {
        self.file().is_none()
    }

    /// Whether it has ticks, and any line that no file holds.
    pub fn is_unsaved(&self) -> bool {
        self.is_piped() && self.digest.ticks > 0 && self.digest.lines > self.saved_lines
    }

    /// Whether the playhead goes with a game that is running.
    pub fn is_following(&self) -> bool {
        self.playhead_mode == PlayheadMode::Following && self.digest.flow == FeedStatus::Live
    }

    pub fn watched(&self) -> Option<&Id> {
        self.watched.as_ref()
    }

    /// How many of the document's objects stand for bodies. They are its last.
    pub fn cast_size(&self) -> usize {
        self.staged.map_or(0, |(_, cast)| cast)
    }

    /// The watched body's move in the tick at the playhead, made again by an exact sweep.
    pub fn exact_move(&self) -> Option<&ExactMove> {
        self.exact.as_ref()
    }

    pub fn comparison(&self) -> Option<&Comparison> {
        self.comparison.as_ref()
    }

    /// Those of the shown take.
    pub fn findings(&self) -> &[TraceFinding] {
        self.digest.findings_of(self.take)
    }

    /// Of those that last over a tick: the one that was gone to, or else one of the watched body's.
    pub fn finding_at(&self, tick: u64) -> Option<&TraceFinding> {
        let begun = &self.findings()[..self.findings().partition_point(|it| it.tick <= tick)];
        let lasting = begun.iter().filter(|finding| finding.last_tick() >= tick);
        lasting.max_by_key(|it| (self.is_chosen(it), Some(&it.body) == self.watched()))
    }

    /// The one after or before the playhead, in any take. After the last comes the first.
    pub fn finding_beyond(&self, tick: u64, forwards: bool) -> Option<&TraceFinding> {
        let all = &self.digest.findings;
        let current = self.finding_at(tick).and_then(|it| all.element_offset(it));
        let later = all.partition_point(|it| (it.take, it.tick) <= (self.take, tick));
        match forwards {
            true => all.get(current.map_or(later, |current| current + 1)).or(all.first()),
            false => all[..current.unwrap_or(later)].last().or(all.last()),
        }
    }

    /// An episode that goes on is the same one, though its length and its evidence change.
    fn is_chosen(&self, finding: &TraceFinding) -> bool {
        self.chosen_finding.as_ref().is_some_and(|it| {
            (it.take, it.tick, &it.body, &it.object, it.kind())
                == (finding.take, finding.tick, &finding.body, &finding.object, finding.kind())
        })
    }

    /// Looks at the shown take, or before the first tick at what is logged. The reading waits
    /// meanwhile, so `look` is quick, and does not call this again.
    pub fn read<R>(&self, look: impl FnOnce(&TraceTake) -> R) -> R {
        let state = self.feed.lock();
        look(state.trace().take(self.take).unwrap_or(state.trace().newest()))
    }

    /// All that is kept, for a file, and the count of lines to give to [`Self::mark_saved`].
    pub(super) fn snapshot(&self) -> (Vec<TraceTake>, u64) {
        let state = self.feed.lock();
        (state.trace().all_takes().cloned().collect(), state.trace().line_count())
    }

    pub(super) fn mark_saved(&mut self, lines: u64) {
        self.saved_lines = lines;
    }

    /// Pins the last take of a file, which is read as this trace is.
    pub(super) fn compare_with(&mut self, host: &Host, file: PathBuf) {
        let source = TraceSource { input: TraceInput::File(file), ..self.source().clone() };
        let name = source.name();
        self.comparison =
            Some(Comparison::new(Rc::new(TraceFeed::start(host, source)), None, name));
    }
}
