//! Plays a level's stored replay in an app with no renderer, and prints the final hash.

use std::path::Path;
use std::process::ExitCode;

use bevy::asset::{AssetMetaCheck, AssetPath};
use bevy::prelude::*;
use bevy_cholla::prelude::*;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [file, name] = &arguments[..] else {
        eprintln!("usage: replay LEVEL NAME");
        return ExitCode::from(2);
    };
    match replay(Path::new(file), &name.to_string_lossy()) {
        Ok(summary) => {
            println!("{summary}");
            ExitCode::SUCCESS
        }
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn replay(file: &Path, name: &str) -> Result<String, String> {
    let at_file = |cause: &dyn std::fmt::Display| format!("{}: {cause}", file.display());
    let real = file.canonicalize().map_err(|error| at_file(&error))?;
    let (folder, own_name) = (real.parent().and_then(Path::to_str), real.file_name());
    let (folder, own_name) =
        folder.zip(own_name).ok_or_else(|| at_file(&"this is no level file"))?;
    let assets =
        AssetPlugin { file_path: folder.into(), meta_check: AssetMetaCheck::Never, ..default() };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, assets, ChollaPlugin));

    let path = AssetPath::from_path_buf(own_name.into());
    let handle = app.world().resource::<AssetServer>().load(path);
    let root = app.world_mut().spawn((LevelRoot(handle), Clock::paused())).id();
    let level = loop {
        app.update();
        if let Some(run) = app.world().get::<Run>(root) {
            break run.level().clone();
        }
        if let Some(mut failure) =
            app.world_mut().resource_mut::<Messages<LevelFailed>>().drain().next()
        {
            let at_fault = failure.error.file.path();
            let shown =
                if at_fault == own_name { file.into() } else { file.with_file_name(at_fault) };
            failure.error.file = AssetPath::from_path_buf(shown);
            return Err(failure.error.to_string());
        }
    };

    let (run, mut clock) = (level.start_replay(name).map_err(|it| at_file(&it))?, Clock::paused());
    clock.advance(600);
    app.world_mut().entity_mut(root).insert(run);
    loop {
        app.world_mut().entity_mut(root).insert(clock.clone());
        app.update();
        if let Some(run) = app.world().get::<Run>(root).filter(|run| run.has_played()) {
            return Ok(format!(
                "{:?} at tick {}, hash {:016x}",
                run.status(),
                run.tick(),
                run.hash()
            ));
        }
    }
}
