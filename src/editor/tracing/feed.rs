//! Reading a trace in the background, whether or not the window is drawn.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::host::{Arrival, Clock, Host, Job, Pipe, Tail, Worker, pause};
use crate::trace::{Trace, TraceOptions, TraceReader};

const PIPE_PERIOD: Duration = Duration::from_millis(8);
const FILE_PERIOD: Duration = Duration::from_millis(40);
/// A file that has not been written to for this long is taken to be finished.
const LULL: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq)]
pub struct TraceSource {
    pub input: TraceInput,
    pub options: TraceOptions,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TraceInput {
    File(PathBuf),
    Pipe(Pipe),
}

impl TraceInput {
    /// Whether it is a finished file with no tick. Only a short one is read to find that out.
    pub fn has_no_tick(&self, host: &Host) -> bool {
        const SHORT_BYTES: usize = 1 << 20;
        let Self::File(path) = self else { return false };
        let stamp = Tail::new(host.storage.clone(), path.clone()).stamp();
        let is_finished =
            stamp.is_some_and(|it| host.clock.date().saturating_sub(it.modified) >= LULL);
        is_finished
            && host.storage.is_file(path)
            && host.storage.read_part(path, 0, SHORT_BYTES).is_ok_and(|bytes| {
                bytes.len() < SHORT_BYTES
                    && TraceReader::read(&bytes, TraceOptions::default()).tick_count() == 0
            })
    }
}

/// How the reading stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FeedStatus {
    /// What the file held when it was opened has been read to that many percent.
    Loading(u8),
    /// The pipe is open, or the file is growing.
    Live,
    /// The file has been read, and is watched.
    Still,
    /// The pipe is closed.
    Ended,
    Failed(String),
    /// The file must be read again from its start.
    Outdated,
}

/// All that has been read so far.
pub struct FeedState {
    reader: TraceReader,
    pub flow: FeedStatus,
    /// Changes with anything above.
    pub revision: u64,
    /// Whether the window has been woken, and has not come yet.
    is_announced: bool,
}

impl FeedState {
    pub fn trace(&self) -> &Trace {
        self.reader.trace()
    }
}

/// A lock that is fair to two. Whoever waits holds the door, so the reading cannot take turn after turn.
struct FairLock {
    door: Mutex<()>,
    state: Mutex<FeedState>,
}

impl FairLock {
    fn lock(&self) -> MutexGuard<'_, FeedState> {
        let _door = self.door.lock().unwrap_or_else(PoisonError::into_inner);
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct TraceFeed {
    pub source: TraceSource,
    shared: Arc<FairLock>,
    job: Job<()>,
}

impl TraceFeed {
    pub fn start(host: &Host, source: TraceSource) -> Self {
        let flow = if matches!(source.input, TraceInput::Pipe(_)) {
            FeedStatus::Live
        } else {
            FeedStatus::Loading(0)
        };
        let reader = TraceReader::new(source.options.clone());
        let state = Mutex::new(FeedState { reader, flow, revision: 1, is_announced: false });
        let shared = Arc::new(FairLock { door: Mutex::default(), state });
        let (input, own_host, own) = (source.input.clone(), host.clone(), Arc::clone(&shared));
        let job = Job::spawn(host, |worker| async move {
            let feeder = FeedReader { shared: own, worker };
            let flow = match input {
                TraceInput::Pipe(pipe) => feeder.follow_pipe(pipe).await,
                TraceInput::File(path) => {
                    feeder.follow_file(Tail::new(own_host.storage, path), &*own_host.clock).await
                }
            };
            feeder.enter(flow, TraceReader::finish);
        });
        Self { source, shared, job }
    }

    /// The reading waits meanwhile. It cannot be locked twice.
    pub fn lock(&self) -> MutexGuard<'_, FeedState> {
        self.shared.lock()
    }

    /// Has the next news wake the window. `patience` is how long to wait for each part of a file.
    pub fn listen(&self, patience: Duration) -> FeedStatus {
        loop {
            while self.job.next(Duration::ZERO).is_some() {}
            let flow = {
                let mut state = self.lock();
                state.is_announced = false;
                state.flow.clone()
            };
            let waits = matches!(flow, FeedStatus::Loading(_)) && !patience.is_zero();
            if !waits || self.job.next(patience).is_none() {
                return flow;
            }
        }
    }
}

struct FeedReader {
    shared: Arc<FairLock>,
    worker: Worker<()>,
}

impl FeedReader {
    fn enter(&self, flow: FeedStatus, change: impl FnOnce(&mut TraceReader)) {
        let mut state = self.shared.lock();
        change(&mut state.reader);
        // Painting would take the time from a long file, so that wakes the window once a percent.
        let is_news = flow == FeedStatus::Live || flow != state.flow;
        (state.flow, state.revision) = (flow, state.revision + 1);
        if is_news && !std::mem::replace(&mut state.is_announced, true) {
            self.worker.report(());
        }
    }

    async fn follow_pipe(&self, pipe: Pipe) -> FeedStatus {
        loop {
            match pipe.take() {
                Arrival::Bytes(bytes) => self.enter(FeedStatus::Live, |reader| reader.feed(&bytes)),
                Arrival::Nothing | Arrival::Rewritten => self.worker.sleep(PIPE_PERIOD).await,
                Arrival::End(end) => return ending(end),
            }
            pause().await;
        }
    }

    async fn follow_file(&self, mut tail: Tail, clock: &dyn Clock) -> FeedStatus {
        let size = tail.stamp().map_or(0, |stamp| stamp.bytes);
        let age = tail.stamp().map_or(LULL, |stamp| clock.date().saturating_sub(stamp.modified));
        // When it is finished, unless it grows before.
        let mut due = clock.now() + LULL.saturating_sub(age);
        let (mut flow, mut last_byte, mut is_cut) = (FeedStatus::Loading(0), b'\n', false);
        loop {
            match tail.take() {
                // Its last line was not its last after all.
                Arrival::Bytes(_) if is_cut => return FeedStatus::Outdated,
                Arrival::Bytes(bytes) => {
                    flow = match tail.taken() {
                        taken if taken <= size => FeedStatus::Loading((taken * 100 / size) as u8),
                        _ => FeedStatus::Live,
                    };
                    due = if flow == FeedStatus::Live { clock.now() + LULL } else { due };
                    self.enter(flow.clone(), |reader| reader.feed(&bytes));
                    last_byte = bytes.into_iter().rfind(|byte| *byte != 0).unwrap_or(last_byte);
                    pause().await;
                }
                Arrival::Nothing => {
                    let looks_whole = size > 0 && matches!(last_byte, b'\n' | b'\r' | b'}');
                    let is_loaded = matches!(flow, FeedStatus::Loading(_));
                    if flow != FeedStatus::Still
                        && (clock.now() >= due || (is_loaded && looks_whole))
                    {
                        (flow, is_cut) = (FeedStatus::Still, !matches!(last_byte, b'\n' | b'\r'));
                        self.enter(FeedStatus::Still, |reader| {
                            if is_cut {
                                reader.finish();
                            }
                        });
                    } else if is_loaded {
                        flow = FeedStatus::Live;
                        self.enter(FeedStatus::Live, |_| {});
                    }
                    self.worker.sleep(FILE_PERIOD).await;
                }
                Arrival::Rewritten => return FeedStatus::Outdated,
                Arrival::End(end) => return ending(end),
            }
        }
    }
}

fn ending(end: std::io::Result<()>) -> FeedStatus {
    end.map_or_else(|error| FeedStatus::Failed(error.to_string()), |()| FeedStatus::Ended)
}
