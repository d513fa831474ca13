//! Carrying a try on in a level that has changed under it.

use std::collections::BTreeSet;

use super::{Playthrough, Screen};
use crate::id::Id;
use crate::input::{Action, Buttons};
use crate::level::{Acts, Kind, Object, Status};
use crate::sim::rules::respawn_corner;
use crate::sim::{Run, World};

/// The keys and levers that are active. A plate lets go by itself, and a stomp cannot be staged.
fn thrown_switches(run: &Run) -> BTreeSet<Id> {
    let active = run.state().logic.iter().flat_map(|logic| &logic.active);
    let objects = active.map(|switch| run.world().at(switch.key));
    let stays =
        objects.filter(|it| it.kind == Kind::Marker && it.logic_or_default().acts != Acts::Hold);
    stays.map(|it| it.id.clone()).collect()
}

fn checkpoint(run: &Run) -> Option<Id> {
    Some(run.world().id_of(run.state().logic.as_ref()?.saved.as_ref()?.checkpoint))
}

/// What leaves just those coins in `new` that `old` has left, so that none counts twice.
fn corrections_of_coins(old: &Run, new: &Run) -> Vec<Action> {
    let is_coin = |it: &&Object| it.kind == Kind::Marker && it.points != 0 && it.logic.is_none();
    let coins =
        new.world().objects().filter(is_coin).filter(|it| old.world().object(&it.id).is_some());
    let correction = |id: &Id| match [old, new].map(|run| run.get(id.as_str()).is_some()) {
        [false, true] => Some(Action::Off(id.clone())),
        [true, false] => Some(Action::On(id.clone())),
        _ => None,
    };
    coins.filter_map(|coin| correction(&coin.id)).collect()
}

impl Playthrough {
    /// Goes on in a changed level. The try is run again in it, so that lifts, crates and coins are
    /// as they would be, and the player is then put back where it was.
    pub fn replace_world(&mut self, world: &World) {
        let pose = |run: &Run| run.player().map(|player| (player.rect.corner(), player.velocity));
        let (score, held) = (self.score(), self.script.buttons_at(self.script.ticks()));
        let old = std::mem::replace(&mut self.run, world.start_with_seed(self.seed));
        self.played_level.take();
        if !self.is_in_a_try() {
            self.reset();
            self.screen = Screen::Start;
            return;
        }
        (0..self.script.ticks()).for_each(|_| self.run.step_script(&self.script));
        for switch in thrown_switches(&old).symmetric_difference(&thrown_switches(&self.run)) {
            self.visit(switch, held);
        }
        if let Some(missed) =
            checkpoint(&old).filter(|it| Some(it) != checkpoint(&self.run).as_ref())
        {
            self.visit(&missed, held);
        }
        let coins = corrections_of_coins(&old, &self.run);
        let has_strayed = pose(&self.run) != pose(&old) || self.run.status() != Status::Running;
        if let Some((corner, velocity)) = pose(&old)
            && (has_strayed || !coins.is_empty())
        {
            coins.into_iter().for_each(|action| self.script.act(action));
            self.script.act(Action::Place(corner));
            self.script.act(Action::Kick(velocity));
            self.hold(held);
        }
        self.carried_score = score - self.run.score();
        self.previous = self.run.clone();
    }

    /// Has the player enter that object for a tick. It is done by inputs, so a recording has it too.
    fn visit(&mut self, id: &Id, held: Buttons) {
        if let Some((player, target)) = self.run.player().zip(self.run.get(id.as_str())) {
            self.script.act(Action::Place(respawn_corner(player.rect, target.rect)));
            self.hold(held);
        }
    }
}
