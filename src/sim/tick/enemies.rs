//! Enemies: setting off, walking and being stomped.

use super::{Tick, forces};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::index::Index;
use crate::level::Kind;
use crate::sim::event::{EventKind, Mishap};
use crate::sim::logic_state::{Beat, Walker};
use crate::sim::motion::{Island, IslandMember, Planner};
use crate::sim::rules::walks;
use crate::sim::situation::{Situation, Thing};
use crate::sim::state::ThingHandle;
use crate::sim::switchboard::span_around;

/// After this many things have come or gone at once, ending every beat is less work than looking.
const FEW_CHANGES: u32 = 16;

impl Tick<'_> {
    /// At tick 0: those that do not wait, and those that see the player where it starts.
    pub(in crate::sim) fn set_enemies_off(&mut self) {
        if self.state.logic.is_none() {
            return;
        }
        let walkers = self.world.switchboard().walkers.iter().map(|&key| ThingHandle::placed(key));
        self.set_off(walkers.collect());
        if let Some(player) = self.state.player {
            self.look_out(self.state.bodies[player].rect);
        }
    }

    /// After the moves, for all the places that the player has been in.
    pub(super) fn look_out_along_way(&mut self, planner: &Planner) {
        let way = self
            .state
            .player
            .and_then(|player| planner.way_of(player, self.state.bodies[player].rect));
        way.into_iter().for_each(|way| self.look_out(way));
    }

    /// Sets off the waiting enemies that see a player who has been all over `way`.
    pub(super) fn look_out(&mut self, way: Rect) {
        let is_there = self.state.player.is_some_and(|player| self.state.in_play(player));
        let Some(logic) = self.state.logic.as_ref().filter(|_| is_there) else { return };
        let (board, seam) = (self.world.switchboard(), self.world.seam());
        let (span, mut seeing) = (span_around(way, Fixed::ZERO), Vec::new());
        let waits = |it| logic.walker_index(it).is_none() && logic.sighting(it).is_none();
        let mut look_at = |span: Rect| {
            board.lookouts.near(span, |key, _| {
                let enemy = ThingHandle::placed(key);
                seeing.extend((waits(enemy) && !self.state.is_off(enemy)).then_some(enemy));
            });
            for (Thing { handle, rect, .. }, _) in self.situation().spawned() {
                let sight = self.world.at(handle.key).logic_or_default().sight;
                let sees = sight.is_some_and(|sight| span_around(rect, sight).touches(span));
                seeing.extend((sees && waits(handle)).then_some(handle));
            }
        };
        look_at(span);
        if let Some(seam) = seam {
            [-1, 1]
                .into_iter()
                .for_each(|lap| look_at(span.moved(Vec2::new(seam.width() * lap, 0))));
        }
        if !seeing.is_empty() {
            self.set_off(seeing);
        }
    }

    pub(super) fn set_off(&mut self, mut enemies: Vec<ThingHandle>) {
        enemies.sort_unstable();
        enemies.dedup();
        let (situation, mut walkers, mut fliers) = (self.situation(), Vec::new(), Vec::new());
        for &handle in &enemies {
            let object = self.world.at(handle.key);
            if !walks(object) {
                fliers.push((handle, situation.clock(handle).0));
            } else if let Some(rect) = situation.place_of(handle) {
                let velocity = Vec2::new(object.logic_or_default().walk, 0);
                let relay = self.world.switchboard().control(handle.key).motion;
                let off = self.state.is_off(handle);
                walkers.push(Walker {
                    handle,
                    rect,
                    velocity,
                    ground: None,
                    relay,
                    off,
                    beat: None,
                });
            }
        }
        self.among_scenery(|scenery, all, _| {
            walkers.iter_mut().for_each(|it| it.ground = scenery.ground_of(it.thing()));
            all.append(&mut walkers);
            all.sort_by_key(|walker| walker.handle);
        });
        if let Some(logic) = &mut self.state.logic {
            logic.sighted.append(&mut fliers);
            logic.sighted.sort();
        }
        self.free_walkers(|walker| enemies.binary_search(&walker.handle).is_ok());
    }

    /// Moves the enemies on foot through the whole tick, before any body moves.
    pub(super) fn walk_enemies(&mut self, planner: &mut Planner) {
        planner.parade.clear();
        let Some(logic) = &mut self.state.logic else { return };
        let mut unsure = Vec::new();
        for (index, walker) in logic.walkers.iter_mut().enumerate().filter(|(_, it)| !it.off) {
            if !planner.parade.stroll(walker, walker.is_held_up(&logic.relays)) {
                unsure.push(index);
            }
        }
        self.ground_changes = 0;
        if unsure.is_empty() {
            return;
        }
        let physics = &self.world.settings().physics;
        self.among_scenery(|scenery, walkers, mishaps| {
            for index in unsure {
                let (velocity, walker) = (walkers[index].velocity, &mut walkers[index]);
                let intent_at = |rect| forces::walker_intent(rect, velocity, physics);
                planner.parade.walk(scenery, walker, intent_at, mishaps);
            }
        });
    }

    /// Gets those walkers out of the solids that they are in. Tick 0 leaves them as they are drawn.
    pub(super) fn free_walkers(&mut self, may_be_buried: impl Fn(&Walker) -> bool) {
        if self.state.tick > 0 {
            self.among_scenery(|scenery, walkers, mishaps| {
                let suspects = walkers.iter_mut().filter(|it| !it.off && may_be_buried(it));
                mishaps.extend(suspects.filter_map(|walker| walker.escape(scenery)));
            });
        }
    }

    /// Shows walkers nothing of what they pass through in great numbers: each other, the bodies, and
    /// what is spawned but is no ground.
    fn among_scenery(
        &mut self,
        work: impl FnOnce(Situation<'_>, &mut Vec<Walker>, &mut Vec<Mishap>),
    ) {
        let Some(logic) = &mut self.state.logic else { return };
        let (mut walkers, nobody) = (std::mem::take(&mut logic.walkers), Index::default());
        let masons = self
            .state
            .spawners
            .iter()
            .filter(|it| self.world.at(it.key).acting_kind().holds_enemies());
        let masons = masons.cloned().collect();
        let spawners = std::mem::replace(&mut self.state.spawners, masons);
        let scenery = Situation { world: self.world, state: self.state, body_index: &nobody };
        work(scenery, &mut walkers, &mut self.report.mishaps);
        self.state.spawners = spawners;
        if let Some(logic) = &mut self.state.logic {
            logic.walkers = walkers;
        }
    }

    /// Removes those that are lost, once the bodies have had their chance to meet them.
    pub(super) fn settle_walkers(&mut self, planner: &Planner) {
        for index in 0..self.report.mishaps.len() {
            let Mishap { kind, enemy, .. } = self.report.mishaps[index];
            if kind != EventKind::Escape {
                self.switch(enemy, true);
            }
        }
        if planner.parade.may_be_buried {
            self.free_walkers(|walker| walker.beat.is_none());
        }
    }

    /// Has the walkers around something that has come or gone look at their ground again. One that
    /// has come back itself looks too.
    pub(super) fn end_beats_at(&mut self, thing: Thing) {
        let Some(logic) = &mut self.state.logic else { return };
        if let Some(walker) = logic.walker_index(thing.handle) {
            logic.walkers[walker].beat = None;
        } else if thing.kind.holds_enemies() && self.ground_changes <= FEW_CHANGES {
            self.ground_changes += 1;
            for Walker { beat, rect, .. } in &mut logic.walkers {
                let lane = |it: &Beat| Rect { x: it.left, w: it.right - it.left, ..*rect };
                beat.take_if(|it| {
                    self.ground_changes > FEW_CHANGES || lane(it).touches(thing.rect)
                });
            }
        }
    }

    /// Switches off each enemy that the player has come down on, and throws the player up.
    pub(super) fn stomp(&mut self, island: &Island, player: &IslandMember) {
        // An enemy that passes flush under the edge of the player's ground is not come down on.
        if player.intent.rides && player.ground.is_some() && player.thing.rect.y == player.start.y {
            return;
        }
        for enemy in &island.obstacles[player.obstacles.clone()] {
            let Thing { handle, kind, .. } = enemy.thing;
            let is_in_time = |time| player.fate.is_none_or(|fate| time <= fate.time);
            if kind == Kind::Enemy
                && enemy.impact.is_some_and(|impact| is_in_time(impact.time))
                && self.situation().thing(handle).is_some()
            {
                let object = self.world.at(handle.key);
                let rise = self.state.bodies[player.body].velocity.y;
                self.launch(player.body, object.logic_or_default().stomp.max(rise));
                self.report.note(EventKind::Stomp, player.body, Some(handle));
                self.state.tally.points += i64::from(object.points);
                self.set_active(handle, true);
                self.switch(handle, true);
            }
        }
    }
}
