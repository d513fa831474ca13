//! What the game adds to the level's own rules: respawning, retrying and going on.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_cholla::prelude::*;

const SECONDS_TO_RESPAWN: u32 = 1;

pub fn plugin(app: &mut App) {
    app.init_resource::<Progress>()
        .add_systems(ChollaTick, judge.after(ChollaSystems::Step))
        .add_systems(Update, retry.run_if(input_just_pressed(KeyCode::KeyR)))
        .add_systems(Update, go_on.run_if(input_just_pressed(KeyCode::Enter)));
}

#[derive(Resource, Default)]
pub struct Progress {
    pub deaths: u32,
    /// The level that the goal leads to, once that is reached.
    pub next: Option<Handle<Level>>,
    respawn_tick: u64,
}

fn judge(
    mut events: MessageReader<RunEvent>,
    mut run: Single<&mut Run>,
    mut progress: ResMut<Progress>,
    assets: Res<AssetServer>,
) -> Result {
    let level = run.level();
    for event in events.read() {
        if event.kind == EventKind::Death {
            let wait = SECONDS_TO_RESPAWN * level.settings().physics.tick_rate;
            progress.deaths += 1;
            progress.respawn_tick = event.tick + u64::from(wait);
        } else if event.kind == EventKind::Win {
            let goal = event.object_id.as_ref().and_then(|id| level.object(id));
            let next = goal.map(|it| &it.logic_or_default().next).filter(|it| !it.is_empty());
            progress.next = next.map(|file| assets.load(level.linked_path(file)));
        }
    }
    if run.status() == Status::Dead && run.tick() >= progress.respawn_tick {
        run.act(Action::Respawn)?;
    }
    Ok(())
}

fn retry(mut run: Single<&mut Run>) {
    **run = run.level().start();
}

fn go_on(
    root: Single<(&Run, &mut LevelRoot)>,
    mut progress: ResMut<Progress>,
    levels: Res<Assets<Level>>,
) {
    let (run, mut root) = root.into_inner();
    let is_ready =
        |next: &mut Handle<Level>| run.status() == Status::Won && levels.contains(&*next);
    if let Some(next) = progress.next.take_if(is_ready) {
        root.0 = next;
    }
}
