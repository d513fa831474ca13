use bevy_app::{App, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_asset::AssetApp;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};

use crate::failures::{self, LinkedFile, LinkedFileLoader};
use crate::loader::LevelLoader;
use crate::{Level, LevelFailed, LevelReloaded, RunEvent, interpolation, root, tick};

/// Loads levels and runs them. Add it after Bevy's `AssetPlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct ChollaPlugin;

/// The schedule that runs once for each tick, at the level's own rate. It is for a game's rules.
///
/// It has nothing to do with `FixedUpdate`, whose rate stays the game's. Where there are several
/// runs, [`Clock::is_ticking`](crate::Clock::is_ticking) says which of them this tick is for.
///
/// - Steer and act before [`ChollaSystems::Step`], and read [`RunEvent`]s after it. A reader that
///   comes before it loses events, as Bevy may drop them before the next tick.
/// - `Time` is the frame's here, so count `run.tick()`.
/// - A `Transform` is right only after [`ChollaSystems::Interpolate`], so read `ObjectRect`.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChollaTick;

/// The plugin's work. All but [`Self::Step`] are in `RunFixedMainLoop`, in this order, between the
/// fixed loop and `AfterFixedMainLoop`. So `Update` sees the frame's ticks done.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChollaSystems {
    /// Starts runs whose levels have loaded, and follows reloads.
    Load,
    /// Empty, for the systems that set [`Controls`](crate::Controls).
    Input,
    /// Runs [`ChollaTick`] as often as is due.
    Tick,
    /// In [`ChollaTick`]: steps each run, updates its entities and writes its events.
    Step,
    /// Writes each `Transform` and [`View`](crate::View).
    Interpolate,
}

impl Plugin for ChollaPlugin {
    fn build(&self, app: &mut App) {
        use ChollaSystems::{Input, Interpolate, Load, Step, Tick};

        // A tick takes less time than waking another thread does.
        app.edit_schedule(ChollaTick, |ticks| {
            ticks.set_executor(SingleThreadedExecutor::new()).add_systems(tick::step.in_set(Step));
        });
        let sets = (Load, Input, Tick, Interpolate)
            .chain()
            .after(RunFixedMainLoopSystems::FixedMainLoop)
            .before(RunFixedMainLoopSystems::AfterFixedMainLoop);
        let systems = (
            (failures::report, root::follow_levels).in_set(Load),
            (tick::begin_frame, tick::run_due_ticks, tick::catch_up).chain().in_set(Tick),
            (interpolation::glide, interpolation::follow_views).chain().in_set(Interpolate),
        );
        app.init_asset::<Level>()
            .init_asset::<LinkedFile>()
            .register_asset_loader(LevelLoader)
            .register_asset_loader(LinkedFileLoader)
            .add_message::<LevelFailed>()
            .add_message::<LevelReloaded>()
            .add_message::<RunEvent>()
            .configure_sets(RunFixedMainLoop, sets)
            .add_systems(RunFixedMainLoop, systems);
    }
}
