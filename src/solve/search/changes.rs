//! What signals and things that give way add to the look of a state.

use super::switch_plan::telling_values;
use crate::geometry::Rect;
use crate::sim::logic_state::LogicState;
use crate::sim::state::ThingHandle;
use crate::sim::{Run, World};
use crate::solve::hashed::{mix, mix_all};
use crate::solve::scale::Scale;

/// Times that are left count in steps of this many seconds.
const MOMENT: f64 = 0.25;

/// Hashes, each for a finer look than the one before.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    /// The values of the signals, as far as conditions tell them apart, and how much is broken near
    /// the player. When this changes, a place is worth a new visit.
    pub era: u64,
    /// Just what is broken there.
    pub broken: u64,
    /// How long the plates and what crumbles nearby will last.
    pub clocks: u64,
    /// Just which switches are active.
    pub switches: u64,
}

pub struct ChangeWatch {
    telling_values: Vec<u32>,
    /// In ticks.
    moment: u64,
}

impl ChangeWatch {
    pub fn new(world: &World, scale: Scale) -> Self {
        Self { telling_values: telling_values(world), moment: scale.ticks_in(MOMENT).into() }
    }

    pub fn look(&self, run: &Run, logic: &LogicState, around: Rect) -> Changes {
        let (world, now) = (run.world(), run.state().run_time());
        // By place, so that the order of the objects does not matter.
        let name = |thing: ThingHandle| {
            let Rect { x, y, .. } = world.at(thing.key).rect;
            mix_all(thing.serial.into(), [x.millionths(), y.millionths()])
        };
        let is_near = |thing: ThingHandle| world.at(thing.key).rect.touches(around);
        let breaks = |thing: ThingHandle| world.at(thing.key).logic_or_default().breaks;
        let broken = run.state().off.iter().copied().filter(|it| is_near(*it) && breaks(*it));
        let timers = logic.timers.iter().map(|it| (it.thing, it.due)).filter(|it| is_near(it.0));
        let clocks = logic.plates.iter().copied().chain(timers).map(|(thing, due)| {
            mix(name(thing), (due.saturating_sub(now) / self.moment).cast_signed())
        });
        let values = logic.values.iter().zip(&self.telling_values);
        let count = broken.clone().count() as u64;
        Changes {
            era: values.fold(mix(0, count.cast_signed()), |hash, (value, most)| {
                mix(hash, (*value.min(most)).into())
            }),
            broken: broken.map(name).fold(0, u64::wrapping_add),
            clocks: clocks.fold(0, u64::wrapping_add),
            switches: logic.active.iter().copied().map(name).fold(0, u64::wrapping_add),
        }
    }
}

/// How many things have crumbled for good or are about to, and whether any is about to.
pub fn ruins(run: &Run, logic: &LogicState) -> i64 {
    let is_ruined = |thing: &ThingHandle| {
        let logic = run.world().at(thing.key).logic_or_default();
        logic.crumbles.is_some() && logic.returns.is_none()
    };
    let crumbling = logic.timers.iter().map(|it| it.thing).filter(is_ruined).count();
    let gone = run.state().off.iter().copied().filter(is_ruined).count();
    (2 * (gone + crumbling) + usize::from(crumbling > 0)) as i64
}
