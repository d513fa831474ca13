//! Bringing the entities up to date with a run.

use bevy_ecs::prelude::*;
use cholla::{Action, Event, EventKind, Id};

use super::{Objects, Stagehand};
use crate::interpolation::Glide;
use crate::{Level, Run};

/// One run's entities, with all that it takes to change them.
pub struct Mirror<'a, 'w, 's> {
    pub root: Entity,
    pub objects: &'a mut Objects,
    pub stagehand: &'a mut Stagehand<'w, 's>,
}

impl Objects {
    /// Whether the run has been replaced, restored or stepped by the game.
    pub(crate) fn is_behind(&self, run: &Run) -> bool {
        self.mirrored.as_ref().is_none_or(|(_, history)| *history != run.history())
    }

    pub(crate) fn has_departed(&self) -> bool {
        !self.departed.is_empty()
    }
}

impl Mirror<'_, '_, '_> {
    pub fn catch_up(&mut self, run: &Run) {
        if self.objects.is_behind(run) {
            self.cut_to(run);
        }
    }

    /// Looks at every object, and lets nothing glide.
    fn cut_to(&mut self, run: &Run) {
        let level = run.level();
        let before = self.objects.mirrored.replace((level.clone(), run.history()));
        if before.as_ref().is_none_or(|(before, _)| !before.is(level)) {
            self.change_level(before.map(|(before, _)| before), level);
        }
        let moved = std::mem::take(&mut self.objects.moving);
        self.follow_moving(run, |_| true);
        moved.iter().for_each(|mover| self.check(run, &mover.id));
        level.objects().for_each(|object| self.check(run, &object.id));
        self.objects.view = Some(Glide::still(run.view()));
        self.objects.signals = run.signals().map(|(_, value)| value).collect();
        self.objects.have_signals_changed = true;
    }

    /// Follows one tick, given its actions if they are known, and its events.
    pub fn follow(&mut self, run: &Run, actions: Option<&[Action]>, events: &[Event]) {
        let goes_on =
            |it: &&[Action]| !it.contains(&Action::Respawn) && !self.objects.is_behind(run);
        let Some(actions) = actions.filter(goes_on) else { return self.cut_to(run) };
        let is_placed = actions.iter().any(|action| matches!(action, Action::Place(_)));
        let is_leap = |it: &&Event| matches!(it.kind, EventKind::Wrap | EventKind::Escape);
        let leaps = |id: &Id| events.iter().filter(is_leap).any(|event| event.body == *id);
        let placed = is_placed.then(|| run.player()).flatten().map(|player| player.id);
        self.follow_moving(run, |id| leaps(id) || placed.as_ref() == Some(id));

        // A view that follows the player sideways leaps with it, and one that only rises does not.
        let to = run.view();
        let from = self.objects.view.map_or(to, |view| view.to);
        let is_dragged = || run.player().is_some_and(|player| leaps(&player.id));
        let is_cut = is_placed || (from.x != to.x && !events.is_empty() && is_dragged());
        self.objects.view = Some(if is_cut { Glide::still(to) } else { Glide { from, to } });

        let switched = actions.iter().filter_map(|action| match action {
            Action::Off(id) | Action::On(id) => Some(id),
            _ => None,
        });
        // A crate can wake, and be lost or asleep again, within a tick. Only its event tells.
        let named = events.iter().flat_map(|event| event.object.iter().chain([&event.body]));
        switched.chain(named).for_each(|id| self.check(run, id));
        self.follow_conditions(run);
    }

    /// The entity for an id in an event. Only the level's bounds have none.
    pub fn entity_for(&mut self, run: &Run, id: &Id) -> Option<Entity> {
        if !self.objects.entries.contains_key(id) {
            let entry = self.stagehand.spawn(self.root, id, run.level().object(id)?, None);
            self.objects.entries.insert(id.clone(), entry);
            self.objects.departed.push(id.clone());
        }
        self.objects.get(id)
    }

    /// Despawns the spawned objects that have gone and not come back.
    pub fn clear_departed(&mut self) {
        let Objects { departed, entries, .. } = &mut *self.objects;
        for id in departed.drain(..) {
            if let Some(entry) = entries.get(&id).filter(|entry| !entry.is_on) {
                self.stagehand.despawn(entry);
                entries.remove(&id);
            }
        }
    }

    /// Over a reload, an object that is as it was keeps its entity, with all that the game added.
    fn change_level(&mut self, before: Option<Level>, level: &Level) {
        let before = before.filter(|before| before.path() == level.path());
        let is_kept = |id: &Id| before.as_ref().is_some_and(|it| it.object(id) == level.object(id));
        for (_, entry) in self.objects.entries.extract_if(|id, _| !is_kept(id)) {
            self.stagehand.despawn(&entry);
        }
        let gated = level.objects().filter(|object| !object.logic_or_default().when.is_empty());
        self.objects.gated = gated.map(|object| object.id.clone()).collect();
    }

    fn follow_conditions(&mut self, run: &Run) {
        if std::mem::take(&mut self.objects.have_signals_changed) {
            let gated = std::mem::take(&mut self.objects.gated);
            gated.iter().for_each(|id| self.check(run, id));
            self.objects.gated = gated;
        }
        let values = || run.signals().map(|(_, value)| value);
        if !values().eq(self.objects.signals.iter().copied()) {
            (self.objects.signals, self.objects.have_signals_changed) = (values().collect(), true);
        }
    }

    /// Asks the run about one object.
    pub(super) fn check(&mut self, run: &Run, id: &Id) {
        let entry = self.objects.entries.get(id);
        match run.get(id) {
            // One that has just begun a glide is left to it.
            Some(now) if entry.is_some_and(|it| it.is_on && it.rect == now.rect) => {}
            Some(now) => self.show(&now, false),
            None if entry.is_some() => self.hide(id),
            None => {
                if let Some(object) = run.level().object(id).filter(|object| object.id == *id) {
                    let entry = self.stagehand.spawn(self.root, id, object, None);
                    self.objects.entries.insert(id.clone(), entry);
                }
            }
        }
    }

    fn hide(&mut self, id: &Id) {
        let Some(entry) = self.objects.entries.get_mut(id) else { return };
        if entry.is_spawned && entry.is_on {
            self.objects.departed.push(id.clone());
        }
        self.stagehand.switch(entry, false);
    }
}
