//! The canyon, played in Bevy. Give it the path of another level to play that.

mod art;
mod hud;
mod rules;
mod scenery;
mod screen;

use std::path::{Path, PathBuf};

use bevy::asset::{AssetPath, UnapprovedPathMode};
use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_cholla::prelude::*;

const FIRST_LEVEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../levels/canyon-1.ron");

const KEYS: [(Buttons, [KeyCode; 2]); 7] = [
    (Buttons::LEFT, [KeyCode::ArrowLeft, KeyCode::KeyA]),
    (Buttons::RIGHT, [KeyCode::ArrowRight, KeyCode::KeyD]),
    (Buttons::UP, [KeyCode::ArrowUp, KeyCode::KeyW]),
    (Buttons::DOWN, [KeyCode::ArrowDown, KeyCode::KeyS]),
    (Buttons::JUMP, [KeyCode::Space, KeyCode::KeyZ]),
    (Buttons::DASH, [KeyCode::ShiftLeft, KeyCode::KeyX]),
    (Buttons::SWAP, [KeyCode::Tab, KeyCode::KeyC]),
];

fn main() -> AppExit {
    let file = std::env::args_os().nth(1).map_or(FIRST_LEVEL.into(), PathBuf::from);
    let Some((folder, level)) = folder_and_name(&file) else {
        eprintln!("{}: there is no such level", file.display());
        return AppExit::error();
    };
    // A level may keep its images beside its folder.
    let unapproved_path_mode = UnapprovedPathMode::Allow;
    let window =
        Window { title: "Cholla in Bevy".into(), resolution: (1152, 720).into(), ..default() };
    let bevy = DefaultPlugins
        .set(AssetPlugin { file_path: folder, unapproved_path_mode, ..default() })
        .set(ImagePlugin::default_nearest())
        .set(WindowPlugin { primary_window: Some(window), ..default() });
    let start = move |mut commands: Commands, assets: Res<AssetServer>| {
        let root = commands.spawn(LevelRoot(assets.load(level.clone()))).id();
        commands.spawn((Camera2d, Msaa::Off, FollowsView(root)));
    };
    App::new()
        .add_plugins((bevy, ChollaPlugin, ChollaGizmosPlugin))
        .add_plugins((art::plugin, hud::plugin, rules::plugin, scenery::plugin))
        .add_systems(Startup, (start, switch_boxes))
        .add_systems(RunFixedMainLoop, steer.in_set(ChollaSystems::Input))
        .add_systems(Update, fit_camera)
        .add_systems(
            Update,
            switch_boxes.run_if(|keys: Res<ButtonInput<KeyCode>>| keys.just_pressed(KeyCode::KeyG)),
        )
        .run()
}

fn folder_and_name(file: &Path) -> Option<(String, AssetPath<'static>)> {
    let file = file.canonicalize().ok()?;
    Some((file.parent()?.to_str()?.into(), AssetPath::from_path_buf(file.file_name()?.into())))
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut controls: Single<&mut Controls>) {
    let mut held = Buttons::NONE;
    for (button, codes) in KEYS {
        held |= button.when(keys.any_pressed(codes));
        controls.press(button.when(keys.any_just_pressed(codes)));
    }
    controls.hold(held);
}

fn fit_camera(view: Single<&View>, mut projection: Single<&mut Projection>) {
    let [min_width, min_height] = view.0.size().to_array();
    if let Projection::Orthographic(projection) = &mut **projection {
        projection.scaling_mode = ScalingMode::AutoMin { min_width, min_height };
    }
}

fn switch_boxes(mut store: ResMut<GizmoConfigStore>) {
    store.config_mut::<ChollaGizmos>().0.enabled ^= true;
}
