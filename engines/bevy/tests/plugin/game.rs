//! An app to play in.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_cholla::prelude::*;

/// Of the levels that [`level`] writes.
pub const TICK: Duration = Duration::from_millis(20);
/// Enough for a load that sets off another.
const FRAMES_TO_LOAD: usize = 12;

/// A level at 50 ticks a second, with `hero` on `floor`, and these settings and objects besides.
pub fn level(settings: &str, objects: &str) -> String {
    let physics = if settings.contains("physics") { "" } else { "physics: (tick_rate: 50)," };
    format!(
        r#"(version: 2, bounds: (0, 0, 400, 200), {physics} {settings} objects: [
    Player(id: "hero", rect: (20, 10, 10, 10)),
    Solid(id: "floor", rect: (0, 0, 400, 10)),
    {objects}
])"#
    )
}

pub fn checkout(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file)
}

pub fn shipped(file: &str) -> Level {
    Level::new(cholla::Level::load(checkout(file)).unwrap()).unwrap()
}

struct Watcher;

impl AssetWatcher for Watcher {}

#[derive(Resource)]
struct Heard<M>(Vec<M>);

fn listen<M: Message + Clone>(app: &mut App) {
    let hear = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
        heard.0.extend(messages.read().cloned());
    };
    app.insert_resource(Heard::<M>(Vec::new())).add_systems(Update, hear);
}

pub struct Game {
    pub app: App,
    pub root: Entity,
    files: Dir,
    notify: Box<dyn Fn(AssetSourceEvent)>,
}

impl Game {
    /// One whose root has no level yet.
    pub fn empty() -> Self {
        let (mut app, files) = (App::new(), Dir::default());
        let (reader, (send, senders)) =
            (MemoryAssetReader { root: files.clone() }, mpsc::channel());
        let source =
            AssetSourceBuilder::new(move || Box::new(reader.clone())).with_watcher(move |it| {
                send.send(it).unwrap();
                Some(Box::new(Watcher))
            });
        let assets = AssetPlugin { watch_for_changes_override: Some(true), ..default() };
        app.register_asset_source(AssetSourceId::Default, source);
        app.add_plugins((MinimalPlugins, TransformPlugin, assets, ChollaPlugin));
        listen::<RunEvent>(&mut app);
        listen::<LevelFailed>(&mut app);
        listen::<LevelReloaded>(&mut app);
        let (root, sender) = (app.world_mut().spawn_empty().id(), senders.recv().unwrap());
        let notify = Box::new(move |event| sender.try_send(event).unwrap());
        let mut game = Self { app, root, files, notify };
        game.frame(Duration::ZERO);
        game
    }

    /// One that plays the first of these files.
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let mut game = Self::empty();
        files.iter().for_each(|(name, text)| game.save(name, text));
        game.open(files[0].0);
        game
    }

    pub fn new(settings: &str, objects: &str) -> Self {
        let game = Self::with_files(&[("level.ron", &level(settings, objects))]);
        assert_eq!(
            game.app.world().resource::<Heard<LevelFailed>>().0.first().map(|it| &it.error),
            None
        );
        game
    }

    pub fn playing(run: Run) -> Self {
        let mut game = Self::empty();
        game.insert(run);
        game.frame(Duration::ZERO);
        game
    }

    pub fn open(&mut self, file: &str) {
        let handle = self.app.world().resource::<AssetServer>().load(file.to_owned());
        self.insert(LevelRoot(handle));
        self.settle();
    }

    pub fn save(&mut self, file: &str, contents: impl AsRef<[u8]>) {
        let is_new = self.files.get_asset(Path::new(file)).is_none();
        self.files.insert_asset(Path::new(file), contents.as_ref().to_vec());
        let event =
            if is_new { AssetSourceEvent::AddedAsset } else { AssetSourceEvent::ModifiedAsset };
        (self.notify)(event(file.into()));
        self.settle();
    }

    /// Lets loads finish while no time passes.
    pub fn settle(&mut self) {
        (0..FRAMES_TO_LOAD).for_each(|_| self.frame(Duration::ZERO));
    }

    pub fn frame(&mut self, time: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(time)).update();
    }

    /// That many ticks, each in its own frame.
    pub fn play(&mut self, held: Buttons, ticks: u32) {
        self.get_mut::<Controls>().hold(held);
        (0..ticks).for_each(|_| self.frame(TICK));
    }

    pub fn act(&mut self, action: Action) {
        self.get_mut::<Run>().act(action).unwrap();
    }

    pub fn insert(&mut self, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(self.root).insert(bundle);
    }

    pub fn get<C: Component>(&self) -> &C {
        self.app.world().get(self.root).unwrap()
    }

    pub fn get_mut<C: Component<Mutability = Mutable>>(&mut self) -> Mut<'_, C> {
        self.app.world_mut().get_mut(self.root).unwrap()
    }

    pub fn run(&self) -> &Run {
        self.get()
    }

    pub fn entity(&self, id: &str) -> Entity {
        self.get::<Objects>().get(id).unwrap()
    }

    pub fn of<C: Component>(&self, id: &str) -> Option<&C> {
        self.app.world().get(self.entity(id))
    }

    pub fn is_off(&self, id: &str) -> bool {
        self.of::<Off>(id).is_some()
    }

    /// Where the object's transform has its centre.
    pub fn shown(&self, id: &str) -> Vec2 {
        self.of::<Transform>(id).unwrap().translation.truncate()
    }

    /// Where the run has it.
    pub fn exact(&self, id: &str) -> Vec2 {
        self.run().get(id).unwrap().rect.center().to_f32().into()
    }

    /// The messages since the last call.
    pub fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Heard<M>>().0)
    }

    pub fn ticks_of(&mut self, kind: EventKind) -> Vec<u64> {
        self.heard::<RunEvent>().iter().filter(|it| it.kind == kind).map(|it| it.tick).collect()
    }
}
