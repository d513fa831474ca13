//! Builds scenes, plays scripts on them and reads the results.

use cholla::{Event, EventKind, Fixed, Id, Level, Rect, Run, Script, Vec2, World};
use proptest::test_runner::{Config, RngSeed};

/// Ground with its top at y = 0.
pub const FLOOR: &str = r#"Solid(id: "floor", rect: (-1000, -20, 2000, 20))"#;
/// A player that stands on [`FLOOR`].
pub const HERO: &str = r#"Player(id: "hero", rect: (0, 0, 20, 20))"#;
pub const WEIGHTLESS: &str = "physics: (gravity: 0)";
/// Runs at 4 units a tick from the first tick on.
pub const INSTANT: &str = "movement: (run_accel: 0)";

/// The same cases on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for others.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A level with these top-level fields and objects. Its bounds are roomy unless it names its own.
pub fn level(fields: &[&str], objects: &[&str]) -> Level {
    let has_bounds = fields.iter().any(|field| field.starts_with("bounds"));
    let bounds = if has_bounds { "" } else { "bounds: (-1000, -1000, 2000, 2000)," };
    let fields: String = fields.iter().flat_map(|field| [field, ","]).collect();
    let text = format!("(version: 1, {bounds} {fields} objects: [{}])", objects.join(",\n"));
    Level::from_ron(text).unwrap()
}

pub fn start(fields: &[&str], objects: &[&str]) -> Run {
    World::new(level(fields, objects)).unwrap().start()
}

pub fn xy(x: impl Into<Fixed>, y: impl Into<Fixed>) -> Vec2 {
    Vec2::new(x, y)
}

/// The events of that kind, each as `body` or `body:object`.
pub fn named(events: &[Event], kind: EventKind) -> Vec<String> {
    let name = |event: &Event| match &event.object {
        Some(object) => format!("{}:{object}", event.body),
        None => event.body.to_string(),
    };
    events.iter().filter(|event| event.kind == kind).map(name).collect()
}

/// The id, rectangle, velocity and footing of all that can move.
pub fn snapshot(run: &Run) -> Vec<(Id, Rect, Vec2, bool)> {
    run.moving().into_iter().map(|it| (it.id, it.rect, it.velocity, it.grounded)).collect()
}

pub trait Play {
    /// Plays a script from the current tick on, and looks at the run after each tick.
    fn watch(&mut self, script: &str, look: impl FnMut(&Run));
    fn rect(&self, id: &str) -> Rect;
    fn velocity(&self, id: &str) -> Vec2;
    fn grounded(&self, id: &str) -> bool;

    /// Plays a script from the current tick on, and returns all that happened.
    fn play(&mut self, script: &str) -> Vec<Event> {
        let mut events = Vec::new();
        self.watch(script, |run| events.extend(run.events()));
        events
    }

    /// Plays a script, and returns the greatest height that the hero had after a tick.
    fn peak(&mut self, script: &str) -> Fixed {
        let mut heights = Vec::new();
        self.watch(script, |run| heights.push(run.at("hero").y));
        heights.into_iter().max().unwrap()
    }

    fn at(&self, id: &str) -> Vec2 {
        self.rect(id).corner()
    }
}

impl Play for Run {
    fn watch(&mut self, script: &str, mut look: impl FnMut(&Run)) {
        let script: Script = script.parse().unwrap();
        for tick in 1..=script.ticks() {
            for action in script.actions_at(tick) {
                self.act(action.clone()).unwrap();
            }
            self.step(script.buttons_at(tick));
            look(self);
        }
    }

    fn rect(&self, id: &str) -> Rect {
        self.get(id).unwrap().rect
    }

    fn velocity(&self, id: &str) -> Vec2 {
        self.get(id).unwrap().velocity
    }

    fn grounded(&self, id: &str) -> bool {
        self.get(id).unwrap().grounded
    }
}
