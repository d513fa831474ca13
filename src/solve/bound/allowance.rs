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
}

impl Allowance<'_> {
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
