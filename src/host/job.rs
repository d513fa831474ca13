//! Work that must not hold up a frame.
//!
//! Long work is written as an `async fn` that calls [`pause`] every so often. There it can be put
//! down and resumed, or dropped for good. A [`Job`] runs it on a thread, or in slices between
//! frames, and [`finish`] runs it here and now.

use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};
use std::thread;
use std::time::Duration;

use super::clock::{Clock, Stopwatch};
use super::{Host, Slices};

/// Tells the window that there is news. An idle window does not repaint otherwise.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Where jobs run.
#[derive(Clone)]
pub enum Jobs {
    Threads,
    Slices(Arc<Slices>),
}

/// Lets whoever runs this work stop or resume it. Call it about once a millisecond or more often.
#[inline]
pub fn pause() -> impl Future<Output = ()> {
    pause_if(true)
}

/// For a loop of cheap steps: pauses at one in so many, counted from 0.
#[inline]
pub fn pause_every(steps: usize, step: usize) -> impl Future<Output = ()> {
    pause_if((step + 1).is_multiple_of(steps))
}

/// Where no pause is due this costs only the test, which an `async fn` around a [`pause`] would not.
#[inline]
pub fn pause_if(mut is_due: bool) -> impl Future<Output = ()> {
    std::future::poll_fn(move |_| match std::mem::take(&mut is_due) {
        true => Poll::Pending,
        false => Poll::Ready(()),
    })
}

/// Goes on to the next pause, or to the end.
fn resume<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Poll<T> {
    work.poll(&mut Context::from_waker(std::task::Waker::noop()))
}

/// Does all of the work now.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = resume(work.as_mut()) {
            return result;
        }
    }
}

/// Does the work now, but drops it at the first pause at which `gives_up` says so.
pub fn finish_unless<T>(
    work: impl Future<Output = T>,
    mut gives_up: impl FnMut() -> bool,
) -> Option<T> {
    let mut work = pin!(work);
    loop {
        match resume(work.as_mut()) {
            Poll::Ready(result) => return Some(result),
            Poll::Pending if gives_up() => return None,
            Poll::Pending => {}
        }
    }
}

/// What a job's two ends tell each other.
#[derive(Default)]
struct Signals {
    cancelled: AtomicBool,
    /// By the host's clock, while the work sleeps.
    due: Mutex<Option<Duration>>,
}

impl Signals {
    fn due(&self) -> std::sync::MutexGuard<'_, Option<Duration>> {
        self.due.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A job's work, which any thread may take further.
pub(super) struct Task {
    work: Mutex<Option<Pin<Box<dyn Future<Output = ()> + Send>>>>,
    signals: Arc<Signals>,
    clock: Arc<dyn Clock>,
}

impl Task {
    /// Goes on to the next pause. Gives how long it can be left alone, or `None` once it is over.
    pub(super) fn advance(&self) -> Option<Duration> {
        let mut work = self.work.lock().ok()?;
        work.take_if(|work| {
            self.signals.cancelled.load(Ordering::Relaxed) || resume(work.as_mut()).is_ready()
        });
        let due = *self.signals.due();
        work.is_some()
            .then(|| due.map_or(Duration::ZERO, |due| due.saturating_sub(self.clock.now())))
    }
}

/// Work that reports values. Dropping it cancels the work.
pub struct Job<T> {
    reports: Receiver<T>,
    task: Arc<Task>,
    thread: Option<thread::Thread>,
    waker: Waker,
}

/// A job's own end.
pub struct Worker<T> {
    reports: Sender<T>,
    signals: Arc<Signals>,
    clock: Arc<dyn Clock>,
    waker: Waker,
}

impl<T> Worker<T> {
    pub fn report(&self, value: T) {
        if !self.signals.cancelled.load(Ordering::Relaxed) && self.reports.send(value).is_ok() {
            (self.waker)();
        }
    }

    pub async fn sleep(&self, time: Duration) {
        let due = self.clock.now() + time;
        *self.signals.due() = Some(due);
        while self.clock.now() < due {
            pause().await;
        }
        *self.signals.due() = None;
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn<F>(host: &Host, work: impl FnOnce(Worker<T>) -> F) -> Self
    where
        F: Future<Output = ()> + Send + 'static,
    {
        Self::with_head_start(host, Duration::ZERO, work)
    }

    /// Works here for that long first. Most work is done by then, and shows in this very frame.
    pub fn with_head_start<F>(
        host: &Host,
        time: Duration,
        work: impl FnOnce(Worker<T>) -> F,
    ) -> Self
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let ((sender, reports), signals) = (mpsc::channel(), Arc::<Signals>::default());
        let (clock, waker) = (Arc::clone(&host.clock), Arc::clone(&host.waker));
        let worker = Worker {
            reports: sender,
            signals: Arc::clone(&signals),
            clock: Arc::clone(&clock),
            waker,
        };
        let task =
            Arc::new(Task { work: Mutex::new(Some(Box::pin(work(worker)))), signals, clock });
        let (mut job, watch) = (
            Self { reports, task: Arc::clone(&task), thread: None, waker: Arc::clone(&host.waker) },
            host.stopwatch(),
        );
        while watch.elapsed() < time {
            if task.advance().is_none() {
                return job;
            }
        }
        match &host.jobs {
            Jobs::Threads => job.thread = Some(thread::spawn(move || run(&task)).thread().clone()),
            Jobs::Slices(slices) => {
                slices.add(task);
                (host.waker)();
            }
        }
        job
    }

    /// The next report, if it comes within that time. A short wait lets quick work show in the
    /// very frame that asked for it.
    pub fn next(&self, patience: Duration) -> Option<T> {
        // The frame that takes a report may have been drawn already, so another must follow.
        self.receive(patience).inspect(|_| (self.waker)())
    }

    fn receive(&self, patience: Duration) -> Option<T> {
        if self.thread.is_some() {
            return self.reports.recv_timeout(patience).ok();
        }
        // With no thread to wait for, the time goes into the work itself.
        let watch = Stopwatch::start(Arc::clone(&self.task.clock));
        loop {
            match self.reports.try_recv() {
                Err(TryRecvError::Empty) if watch.elapsed() < patience => self.task.advance(),
                other => return other.ok(),
            };
        }
    }

    /// Cancels the work, and gives it a moment to let go of what it holds.
    pub fn stop(self) {
        const PATIENCE: Duration = Duration::from_millis(3);
        self.cancel();
        while self.receive(PATIENCE).is_some() {}
    }
}

impl<T> Job<T> {
    fn cancel(&self) {
        self.task.signals.cancelled.store(true, Ordering::Relaxed);
        self.thread.iter().for_each(thread::Thread::unpark);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn run(task: &Task) {
    /// Work that has panicked is over too, which whoever waits for its reports must learn.
    struct Ending<'a>(&'a Task);

    impl Drop for Ending<'_> {
        fn drop(&mut self) {
            self.0.work.lock().unwrap_or_else(PoisonError::into_inner).take();
        }
    }

    let _ending = Ending(task);
    while let Some(rest) = task.advance() {
        if !rest.is_zero() {
            thread::park_timeout(rest);
        }
    }
}
