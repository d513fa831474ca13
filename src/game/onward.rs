//! What follows a death or a win: a respawn, or the next level.

use std::path::Path;

use super::campaign::LevelReader;
use super::{Campaign, Playthrough, Screen, Standings};
use crate::formats;
use crate::host::{Waker, file_name};
use crate::input::Action;
use crate::level::{Kind, Status};
use crate::reading::SharedFiles;
use crate::sim::World;

/// How long a dead player is left to be seen, in tenths of a second.
const RESPAWN_DELAY: u64 = 6;

impl Playthrough {
    /// Says which file the level is, so that a goal can lead on from it.
    pub fn found_at(self, files: SharedFiles, file: &Path) -> Self {
        self.led_on_by(|source| Ok(formats::read_in_full(source)?.level), files, file)
    }

    /// The same where every level is RON. A page's runtime is then built without the importers.
    pub fn found_among_ron(self, files: SharedFiles, file: &Path) -> Self {
        self.led_on_by(|source| source.read(), files, file)
    }

    fn led_on_by(self, read: LevelReader, files: SharedFiles, file: &Path) -> Self {
        Self { campaign: Some(Campaign::new(files, read, file, self.run.world())), ..self }
    }

    /// Has a window woken when an image is saved.
    pub fn waking(mut self, waker: Waker) -> Self {
        self.host.waker = waker;
        self
    }

    /// The file of the level that is being played.
    pub fn file(&self) -> Option<&Path> {
        self.campaign.as_ref().map(Campaign::file)
    }

    /// The level that the goal which was reached leads to, as the goal names it.
    pub fn next_level(&self) -> Option<&str> {
        let goal = self.run.outcome().filter(|_| self.run.status() == Status::Won)?.object?;
        let next = &self.run.world().object(&goal)?.logic_or_default().next;
        (self.campaign.is_some() && !next.is_empty()).then_some(next)
    }

    /// Of this try alone.
    pub fn standings(&self) -> Standings {
        let seconds =
            self.run.tick() as f64 / f64::from(self.run.world().settings().physics.tick_rate);
        let respawns = self.script.actions().filter(|(_, it)| **it == Action::Respawn).count();
        Standings { levels: 1, score: self.score(), seconds, deaths: respawns as u32 }
    }

    /// With the levels that led here.
    pub fn total(&self) -> Standings {
        self.campaign.as_ref().map(|it| it.behind).unwrap_or_default() + self.standings()
    }

    pub(super) fn is_in_first_level(&self) -> bool {
        self.campaign.as_ref().is_none_or(Campaign::is_in_first_level)
    }

    /// Whether a death is no end in this level.
    pub(super) fn respawns(&self) -> bool {
        let world = self.run.world();
        world.player().is_some() && world.objects().any(|it| it.acting_kind() == Kind::Checkpoint)
    }

    /// Has the next tick bring a dead player back, once its death has been seen.
    pub(super) fn respawn_when_due(&mut self) {
        let delay = u64::from(self.run.world().settings().physics.tick_rate) * RESPAWN_DELAY / 10;
        if self.run.outcome().is_some_and(|death| self.run.tick() >= death.tick + delay) {
            self.script.act(Action::Respawn);
            // A try that began at the pointer goes back there, and not to the level's start.
            let has_saved = self.run.state().logic.as_ref().is_some_and(|it| it.saved.is_some());
            if let Some(corner) = self.starting_corner().filter(|_| !has_saved) {
                self.script.act(Action::Place(corner));
            }
        }
    }

    /// After a win: the next level, or after the last one the first again.
    pub(super) fn go_on(&mut self) {
        let (next, won) = (self.next_level().map(str::to_owned), self.standings());
        let Some(campaign) = &mut self.campaign else { return self.retry() };
        match next {
            Some(name) => match campaign.go_on(&name, won) {
                Ok(world) => self.enter(&world),
                Err(error) => {
                    self.trouble = Some(format!("The next level cannot be played. {error}"))
                }
            },
            None if campaign.is_in_first_level() => self.retry(),
            None => {
                let world = campaign.start_over();
                self.enter(&world);
            }
        }
    }

    fn enter(&mut self, world: &World) {
        if let Some(campaign) = &self.campaign {
            let file = campaign.file();
            self.scores =
                self.scores.of_another(&self.host, &file_name(file), &world.settings().name);
            if let Some(recording) = &mut self.recording {
                recording.follow_to(&self.host, file, campaign.is_in_first_level());
            }
        }
        (self.run, self.screen, self.trouble) = (world.start(), Screen::Start, None);
        self.played_level.take();
        self.reset();
    }
}
