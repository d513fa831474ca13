//! The states that moves were played from, and how to get back to any tick of a move.

use super::frontier::Prospect;
use crate::input::Buttons;
use crate::sim::identity::Pose;
use crate::sim::{Run, State};
use crate::solve::meter::{Meter, Stop};
use crate::solve::terms::Visited;

/// In bytes. Once saved states take more, most are dropped, and played again if they are needed.
const STATE_MEMORY: usize = 128 << 20;
const MOST_NODES: usize = 1 << 20;

struct Saved {
    state: State,
    pose: Pose,
}

impl Saved {
    fn bytes(&self) -> usize {
        self.state.bytes() + size_of::<Pose>()
    }
}

struct Node {
    origin: Prospect,
    saved: Option<Box<Saved>>,
}

pub struct Tree {
    start: Saved,
    nodes: Vec<Node>,
    saved_bytes: usize,
}

impl Tree {
    /// `None` without a player.
    pub fn new(start: &Run) -> Option<Self> {
        let start = Saved { state: start.state().clone(), pose: start.pose()? };
        Some(Self { start, nodes: Vec::new(), saved_bytes: 0 })
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() >= MOST_NODES
    }

    /// Makes a node of the state that the run is in, having played `origin`.
    pub fn keep(&mut self, origin: Prospect, run: &Run, pose: Pose) -> u32 {
        if self.saved_bytes > STATE_MEMORY {
            self.thin_out(STATE_MEMORY / 2);
        }
        let saved = Saved { state: run.state().clone(), pose };
        self.saved_bytes += saved.bytes();
        self.nodes.push(Node { origin, saved: Some(Box::new(saved)) });
        self.nodes.len() as u32 - 1
    }

    /// Drops every other saved state until they fit, so that the oldest are the sparsest.
    fn thin_out(&mut self, bytes: usize) {
        while self.saved_bytes > bytes {
            let saved = self.nodes.iter_mut().map(|node| &mut node.saved).filter(|it| it.is_some());
            self.saved_bytes -=
                saved.step_by(2).filter_map(Option::take).map(|it| it.bytes()).sum::<usize>();
        }
    }

    /// Puts the run in a prospect's state, by playing from the nearest saved one.
    pub async fn restore(
        &self,
        prospect: Prospect,
        run: &mut Run,
        meter: &mut Meter,
    ) -> Result<Pose, Stop> {
        let (legs, base) = self.legs(prospect, |_| true);
        play(&legs, base, run, meter, None).await
    }

    /// The buttons of each tick from the start to a prospect.
    pub async fn buttons_to(
        &self,
        prospect: Prospect,
        run: &mut Run,
        meter: &mut Meter,
    ) -> Result<Vec<Buttons>, Stop> {
        let ((legs, base), mut buttons) = (self.legs(prospect, |_| false), Vec::new());
        play(&legs, base, run, meter, Some(&mut buttons)).await?;
        Ok(buttons)
    }

    /// A run on the way to a prospect, at that tick or before, and the buttons from there.
    pub async fn way_since(
        &self,
        tick: u64,
        prospect: Prospect,
        run: &mut Run,
        meter: &mut Meter,
    ) -> Result<((Run, Visited), Vec<Buttons>), Stop> {
        let ((legs, base), mut buttons) = (self.legs(prospect, |it| it.tick <= tick), Vec::new());
        let visited =
            legs.last().map_or(prospect, |leg| self.nodes[leg.node as usize].origin).visited;
        play(&legs, base, run, meter, Some(&mut buttons)).await?;
        Ok(((Run::resume(run.world().clone(), base.state.clone()), visited), buttons))
    }

    /// The moves that lead to a prospect, last first, from the latest saved state that will do.
    fn legs(
        &self,
        prospect: Prospect,
        will_do: impl Fn(&State) -> bool,
    ) -> (Vec<Prospect>, &Saved) {
        let (mut legs, mut leg) = (Vec::new(), prospect);
        while leg.ticks > 0 {
            legs.push(leg);
            let node = &self.nodes[leg.node as usize];
            if let Some(saved) = node.saved.as_deref().filter(|it| will_do(&it.state)) {
                return (legs, saved);
            }
            leg = node.origin;
        }
        (legs, &self.start)
    }
}

async fn play(
    legs: &[Prospect],
    base: &Saved,
    run: &mut Run,
    meter: &mut Meter,
    mut record: Option<&mut Vec<Buttons>>,
) -> Result<Pose, Stop> {
    run.rewind_to(&base.state);
    let mut pose = base.pose;
    for leg in legs.iter().rev() {
        for age in 0..leg.ticks {
            let held = leg.action.buttons(age, &pose);
            record.iter_mut().for_each(|buttons| buttons.push(held));
            meter.step(run, held).await?;
            pose = run.pose().unwrap_or(pose);
        }
    }
    Ok(pose)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::finish;
    use crate::solve::meter::Budget;
    use crate::testing::{bare_host, world};

    #[test]
    fn a_state_that_was_dropped_is_played_again() {
        let mut run = world("Player(rect: (0, 0, 8, 8))").start();
        let (mut tree, meter) = (
            Tree::new(&run).unwrap(),
            &mut Meter::new(Budget::ticks(999), bare_host().0.stopwatch()),
        );
        let mut last = Prospect::START;
        for _ in 0..9 {
            let pose = finish(tree.restore(last, &mut run, meter)).unwrap();
            last = Prospect { node: tree.keep(last, &run, pose), ticks: 3, ..last };
        }
        finish(tree.restore(last, &mut run, meter)).unwrap();
        let expected = run.hash();
        for bytes in [tree.saved_bytes / 3, 0] {
            tree.thin_out(bytes);
            finish(tree.restore(last, &mut run, meter)).unwrap();
            assert_eq!((run.tick(), run.hash()), (27, expected));
        }
    }
}
