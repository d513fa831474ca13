//! How much work charting may take.

use crate::solve::meter::{Meter, Stop};

/// Why charting ended early.
pub enum Halt {
    Stopped(Stop),
    TooLarge,
}

/// What is left of the work, in small steps.
pub struct Allowance<'a> {
    pub meter: &'a mut Meter,
    pub left: usize,
    left_at_poll: usize,
}

impl<'a> Allowance<'a> {
    pub fn new(meter: &'a mut Meter, steps: usize) -> Self {
        Self { meter, left: steps, left_at_poll: steps }
    }

    /// Between batches that may be of any size. The work pauses here if they have been large.
    pub async fn rest(&mut self) -> Result<(), Halt> {
        const STEPS_BETWEEN_POLLS: usize = 4096;
        if self.left_at_poll.abs_diff(self.left) >= STEPS_BETWEEN_POLLS {
            self.left_at_poll = self.left;
            self.meter.poll().await.map_err(Halt::Stopped)?;
        }
        Ok(())
    }
    /// Counts a batch of steps. The work may pause here.
    pub async fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.meter.pulse().await.map_err(Halt::Stopped)?;
        self.charge(steps)
    }

    /// Counts steps within a batch.
    pub fn charge(&mut self, steps: usize) -> Result<(), Halt> {
        self.left = self.left.checked_sub(steps).ok_or(Halt::TooLarge)?;
        Ok(())
    }
}
