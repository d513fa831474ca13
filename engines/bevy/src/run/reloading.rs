//! Taking a run into a level that has been loaded again.

use cholla::{Action, RunRecorder, Status, World};

use super::{Run, Snapshot};
use crate::{Level, Reload};

impl Run {
    pub(crate) fn move_to(&mut self, level: &Level) -> Reload {
        if let Some(replay) = self.stored() {
            *self = level.start_replay(&replay.name).unwrap_or_else(|_| level.start());
        } else if let Ok(run) = World::resume(level, self.save()) {
            let mut now = Snapshot { level: level.clone(), run, ..self.snapshot() };
            now.recorder.carry_over_to(&now.run);
            *self = Self::new(now);
            return Reload::CarriedOn;
        } else {
            self.restart_in(level);
        }
        Reload::Restarted
    }

    fn restart_in(&mut self, level: &Level) {
        let is_in_play = self.status() == Status::Running && self.tick() > 0;
        let player = self.player().filter(|_| is_in_play);
        let pose = player.map(|it| [Action::Place(it.rect.corner()), Action::Kick(it.velocity)]);
        let (seed, tilt) = (RunRecorder::seed_of(self), self.now.tilt.map(Action::Tilt));
        let has_own_seed = seed != self.level().settings().seed;
        *self = if has_own_seed { level.start_with_seed(seed) } else { level.start() };
        for action in pose.into_iter().flatten().chain(tilt) {
            // A player who is out of range is left at the start.
            _ = self.act(action);
        }
    }
}
