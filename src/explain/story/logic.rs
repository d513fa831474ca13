//! What signals, timers and enemies had to do with a tick.

use super::Narrator;
use crate::explain::Influence;
use crate::explain::posture::is_waiting;
use crate::explain::standing::{about_condition, about_sight, about_timer};
use crate::geometry::Fixed;
use crate::level::Kind;
use crate::sim::state::ThingHandle;
use crate::sim::{EventKind, Run};

/// Of each sort of news, a tick tells this much.
const MOST_TOLD: usize = 4;

impl Narrator<'_> {
    /// `before` is the run a tick earlier.
    pub(super) fn about_logic(&self, before: &Run, body: usize) -> Vec<String> {
        if self.state.logic.is_none() {
            return Vec::new();
        }
        let met = self.met_by(body).into_iter().flat_map(|thing| self.about_met(thing));
        let mut told: Vec<_> = self.about_signals(before).take(MOST_TOLD).collect();
        told.extend(met.take(MOST_TOLD));
        told.extend(self.about_mishaps().take(MOST_TOLD));
        told.extend(self.about_lookouts(before));
        told
    }

    fn about_signals(&self, before: &Run) -> impl Iterator<Item = String> {
        let values = self.run.signals().zip(before.signals());
        values.filter(|(now, then)| now != then).map(|((name, now), (_, then))| match (then, now) {
            (0, 1) => format!("`{name}` came on, and acts from the next tick."),
            (1, 0) => format!("`{name}` went off, and acts from the next tick."),
            _ => format!("`{name}` went from {then} to {now}."),
        })
    }

    /// What the body pressed on, and what it would have met had that been in the run.
    fn met_by(&self, body: usize) -> Vec<ThingHandle> {
        let (situation, me) = (self.run.situation(), self.run.situation().body(body));
        let pressings = self.run.report().pressings.iter().filter(|it| it.a.handle == me.handle);
        let mut met: Vec<_> = pressings.map(|it| it.b.handle).collect();
        let mut add_if_absent = |key| {
            let thing = ThingHandle::placed(key);
            let is_here = || situation.place_of(thing).is_some_and(|it| it.touches(me.rect));
            met.extend((situation.thing(thing).is_none() && is_here()).then_some(thing));
        };
        self.world.index().near(me.rect, |key, _| add_if_absent(key));
        self.world.ever_near(me.rect, add_if_absent);
        met.retain(|thing| self.world.get(thing.key).is_some_and(|it| it.logic.is_some()));
        met.sort_unstable_by_key(|thing| self.world.rank(*thing));
        met.dedup();
        met
    }

    fn about_met(&self, thing: ThingHandle) -> impl Iterator<Item = String> + use<> {
        let [presence, motion] =
            Influence::BOTH.map(|influence| about_condition(self.run, thing, influence));
        [presence, motion, about_timer(self.run, thing)].into_iter().flatten()
    }

    fn about_mishaps(&self) -> impl Iterator<Item = String> {
        self.run.report().mishaps.iter().map(|mishap| {
            let enemy = self.named(mishap.enemy);
            match (mishap.kind, mishap.object) {
                (EventKind::Squeeze, Some(by)) => {
                    format!("{enemy} was squeezed by {}, and is gone.", self.named(by))
                }
                _ => format!("{enemy} fell below the level, and is gone."),
            }
        })
    }

    /// Those in the camera's view that have just set off, and the nearest that is about to.
    fn about_lookouts(&self, before: &Run) -> Vec<String> {
        let Some(player) = self.run.player() else { return Vec::new() };
        let mut enemies = Vec::new();
        self.run.situation().near(self.run.view(), |it| {
            enemies.extend((it.kind == Kind::Enemy && is_waiting(before, it.handle)).then_some(it));
        });
        let distance = |x: Fixed| (x - player.rect.x).abs();
        enemies.sort_by_key(|it| (distance(it.rect.x), self.world.rank(it.handle)));
        let (waiting, woken): (Vec<_>, Vec<_>) =
            enemies.iter().map(|it| it.handle).partition(|it| is_waiting(self.run, *it));
        let is_close = |it: &&ThingHandle| {
            let sight = self.world.at(it.key).logic_or_default().sight.unwrap_or_default();
            let place = self.run.situation().place_of(**it);
            place.is_some_and(|place| distance(place.x) <= sight + self.run.view().w / 4)
        };
        let woken = woken.into_iter().take(MOST_TOLD);
        let woken =
            woken.map(|it| format!("{} saw `{}`, and sets off.", self.named(it), player.id));
        woken
            .chain(waiting.iter().find(is_close).and_then(|it| about_sight(self.run, *it)))
            .collect()
    }
}
