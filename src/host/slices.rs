//! Jobs without threads: they take turns in the time that is left between frames.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::clock::Stopwatch;
use super::job::Task;

#[derive(Default)]
pub struct Slices(Mutex<VecDeque<Arc<Task>>>);

impl Slices {
    fn queue(&self) -> MutexGuard<'_, VecDeque<Arc<Task>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add(&self, task: Arc<Task>) {
        self.queue().push_back(task);
    }

    /// Works until `watch` shows that time. Gives how soon to call again, if there is any job left.
    pub fn work(&self, watch: &Stopwatch, time: Duration) -> Option<Duration> {
        let (mut asleep, mut soonest) = (0, Duration::MAX);
        while asleep < self.queue().len() {
            if watch.elapsed() >= time {
                return Some(Duration::ZERO);
            }
            let task = self.queue().pop_front()?;
            let Some(rest) = task.advance() else { continue };
            (asleep, soonest) =
                if rest.is_zero() { (0, Duration::MAX) } else { (asleep + 1, soonest.min(rest)) };
            self.add(task);
        }
        (asleep > 0).then_some(soonest)
    }
}
