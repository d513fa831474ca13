//! Logic that is valid, but cannot do what it seems to.

use super::Warning;
use crate::explain::{Influence, Net, Patrol, Wiring, patrols};
use crate::geometry::{Rect, Vec2};
use crate::level::condition::{Demand, is_signal_name};
use crate::level::{Acts, Kind, Object};
use crate::limits::counted;
use crate::sim::motion::Peak;
use crate::sim::rules::{gives_way, has_clock, respawn_corner, walks};
use crate::sim::situation::Thing;
use crate::sim::state::ThingHandle;
use crate::sim::{Key, Run, World};

/// A name is compared with so many others at most.
const MOST_COMPARED: usize = 200;
/// So many enemies at most are walked through the level.
const MOST_WALKED: usize = 200;

/// The end of a message that offers the nearest of the known names, or nothing.
pub fn did_you_mean<'a>(unknown: &str, known: impl Iterator<Item = &'a str>) -> String {
    let distance = |name: &str| strsim::osa_distance(&unknown.to_lowercase(), &name.to_lowercase());
    let nearest =
        known.map(|name| (distance(name), name)).min().filter(|(distance, _)| *distance <= 2);
    nearest.map(|(_, name)| format!("; did you mean `{name}`?")).unwrap_or_default()
}

/// Signals that never give what a condition asks for, or that none could ask for.
pub fn broken_wires<'a>(
    world: &'a World,
    wiring: &'a Wiring,
) -> impl Iterator<Item = Warning> + 'a {
    wiring.nets().flat_map(move |(name, net)| {
        let found = [
            unsignalled(world, wiring, name, net),
            too_few(world, name, net),
            unspellable(world, name, net),
        ];
        found.into_iter().flatten()
    })
}

fn unsignalled(world: &World, wiring: &Wiring, name: &str, net: &Net) -> Option<Warning> {
    let key = net.listeners.first().filter(|_| net.switches.is_empty())?.key;
    let given = wiring.nets().take(MOST_COMPARED).filter(|(_, net)| !net.switches.is_empty());
    let (id, hint) = (&world.at(key).id, did_you_mean(name, given.map(|(name, _)| name)));
    Some(Warning::about(
        world,
        key,
        format!("`{id}` depends on `{name}`, which nothing signals{hint}"),
    ))
}

fn too_few(world: &World, name: &str, net: &Net) -> Option<Warning> {
    let is_endless = net.switches.iter().any(|key| world.at(*key).kind == Kind::Spawner);
    let count = Some(net.switches.len()).filter(|count| *count > 0 && !is_endless)?;
    let (key, least) = net.listeners.iter().find_map(|it| match it.demand {
        Demand::AtLeast(least) if least as usize > count => Some((it.key, least)),
        _ => None,
    })?;
    let (id, switches) = (&world.at(key).id, counted(count, "object"));
    Some(Warning::about(
        world,
        key,
        format!("`{id}` needs `{name}` to reach {least}, but it comes from only {switches}"),
    ))
}

fn unspellable(world: &World, name: &str, net: &Net) -> Option<Warning> {
    let key = *net.switches.first().filter(|_| !is_signal_name(name))?;
    let message = format!(
        "no condition can name the signal `{name}` of `{}`: leave out spaces and ! & | > < = ( )",
        world.at(key).id
    );
    Some(Warning::about(world, key, message))
}

/// Fields that do nothing without another.
pub fn idle_fields(world: &World) -> impl Iterator<Item = Warning> {
    world.logical().flat_map(move |key| {
        let object = world.at(key);
        idle_fields_of(object).map(move |(field, why)| {
            Warning::about(world, key, format!("`{field}` does nothing on `{}`: {why}", object.id))
        })
    })
}

fn idle_fields_of(object: &Object) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let (logic, kind) = (object.logic_or_default(), object.acting_kind());
    let all = [
        (
            !has_clock(object) && Influence::Motion.condition(object).is_some(),
            "moves_when",
            "it has no path and no velocity",
        ),
        (
            logic.returns.is_some() && !gives_way(object),
            "returns",
            "it neither crumbles nor breaks",
        ),
        (logic.breaks && kind == Kind::Rung, "breaks", "a head passes through a rung"),
        (logic.acts != Acts::Pickup && logic.signal.is_empty(), "acts", "it has no signal"),
        (
            !logic.lasts.is_zero() && logic.acts != Acts::Hold,
            "lasts",
            "only a plate, with `acts: Hold`, lasts",
        ),
    ];
    all.into_iter().filter(|(is_idle, ..)| *is_idle).map(|(_, field, why)| (field, why))
}

/// Levers and plates with points, which are collected as a coin is.
pub fn collected_switches(world: &World) -> impl Iterator<Item = Warning> {
    world.logical().filter_map(move |key| {
        let object = world.at(key);
        let logic = object.logic_or_default();
        let switch = match logic.acts {
            Acts::Toggle => "lever",
            Acts::Hold => "plate",
            Acts::Pickup => return None,
        };
        (object.points != 0 && !logic.signal.is_empty()).then(|| {
            let id = &object.id;
            let message = format!(
                "the {switch} `{id}` has `points`, so it is collected at the first touch; set them to 0"
            );
            Warning::about(world, key, message)
        })
    })
}

/// Enemies that start in a solid, and checkpoints that bring the player back into harm.
pub fn bad_places(start: &Run) -> impl Iterator<Item = Warning> {
    let world = start.world();
    world.logical().filter_map(move |key| match world.at(key).kind {
        Kind::Enemy => buried_enemy(start, key),
        Kind::Checkpoint => unsafe_checkpoint(world, key),
        _ => None,
    })
}

/// Checkpoints that can save the run just as an enemy arrives, so that every respawn is a death.
pub fn patrolled_checkpoints(world: &World) -> Vec<Warning> {
    let of_kind = |kind| world.logical().filter(move |key| world.at(*key).kind == kind);
    let Some(player) = world.player().filter(|_| of_kind(Kind::Checkpoint).next().is_some()) else {
        return Vec::new();
    };
    let home = world.at(player).rect;
    let mut enemies: Vec<_> = of_kind(Kind::Enemy).filter(|key| walks(world.at(*key))).collect();
    enemies.sort_unstable();
    enemies.truncate(MOST_WALKED);
    let patrols = patrols(world, &enemies);
    let crossed = |key| {
        let area = Rect::at(respawn_corner(home, world.at(key).rect), home.size());
        let crosses = |it: &&Patrol| {
            let height = world.at(it.enemy).rect.h;
            it.stretches.iter().any(|way| way.rect.swept(Vec2::new(0, height)).overlaps(area))
        };
        let enemy = patrols.iter().find(crosses)?.enemy;
        let [checkpoint, walker] = [key, enemy].map(|it| &world.at(it).id);
        let message =
            format!("`{walker}` walks over `{checkpoint}`, and may kill at every respawn");
        Some(Warning { message, objects: vec![key, enemy], area, fix: None })
    };
    of_kind(Kind::Checkpoint).filter_map(crossed).collect()
}

/// One that flies may well come out of a pipe.
fn buried_enemy(start: &Run, key: Key) -> Option<Warning> {
    let (world, situation) = (start.world(), start.situation());
    let enemy = situation.thing(ThingHandle::placed(key)).filter(|_| walks(world.at(key)))?;
    let is_around =
        |it: &Thing| matches!(it.kind, Kind::Solid | Kind::Slope) && it.overlaps(enemy.rect);
    let solid = situation.find(enemy.rect, is_around)?.handle.key;
    let message = format!("`{}` starts inside `{}`", world.at(key).id, world.at(solid).id);
    Some(Warning { objects: vec![key, solid], ..Warning::about(world, key, message) })
}

/// What moves or has a condition may be gone by the time of a respawn.
fn unsafe_checkpoint(world: &World, key: Key) -> Option<Warning> {
    let player = world.at(world.player()?);
    let area = Rect::at(respawn_corner(player.rect, world.at(key).rect), player.rect.size());
    let mut found = Vec::new();
    world.index().near(area, |other, rect| {
        let object = world.at(other);
        let harms = match world.fixture_kind(other) {
            Some(Kind::Solid | Kind::Slope) => object.silhouette().overlaps_rect(area),
            Some(Kind::Cactus) => {
                rect.overlaps(area) && Peak::of(area, rect).exceeds(object.lethal_overlap)
            }
            _ => false,
        };
        found.extend(
            (harms && object.logic_or_default().when.is_empty()).then_some((&object.id, other)),
        );
    });
    let (id, other) = found.into_iter().min()?;
    let message = format!("`{}` respawns `{}` inside `{id}`", world.at(key).id, player.id);
    Some(Warning { message, objects: vec![key, other], area, fix: None })
}

#[cfg(test)]
mod tests {
    use crate::check::warnings;
    use crate::host::finish;
    use crate::testing::world;

    /// `*` stands for an id and a place of its own.
    fn messages(objects: &str) -> Vec<String> {
        let mut parts = objects.split('*');
        let mut text = parts.next().unwrap().to_owned();
        for (index, part) in parts.enumerate() {
            text += &format!(r#"id: "o{index}", rect: ({}, 500, 10, 10){part}"#, index * 50);
        }
        finish(warnings(&world(&text))).into_iter().map(|it| it.message).collect()
    }

    #[test]
    fn each_trap_has_its_warning() {
        let hero = r#"Player(id: "hero", rect: (0, 0, 20, 20))"#;
        for (objects, expected) in [
            (
                r#"Solid(*, when: "!rde"), Marker(*, signal: "red")"#,
                "`o0` depends on `rde`, which nothing signals; did you mean `red`?",
            ),
            (
                r#"Goal(*, when: "c >= 2"), Marker(*, signal: "c")"#,
                "`o0` needs `c` to reach 2, but it comes from only 1 object",
            ),
            (r#"Marker(*, signal: "red key")"#, "no condition can name the signal `red key`"),
            (
                r#"Solid(*, moves_when: "a"), Marker(*, signal: "a")"#,
                "`moves_when` does nothing on `o0`",
            ),
            (
                "Solid(*, grip: 0.1), Solid(rect: (-9, 490, 99, 20))",
                "the `grip` of `o0` may not count",
            ),
            ("Solid(*, returns: 1)", "`returns` does nothing"),
            ("Rung(*, breaks: true)", "`breaks` does nothing"),
            ("Marker(*, acts: Toggle)", "`acts` does nothing"),
            (r#"Marker(*, signal: "a", lasts: 1)"#, "`lasts` does nothing"),
            (r#"Marker(*, signal: "a", acts: Toggle, points: 1)"#, "the lever `o0` has `points`"),
            (r#"Marker(*, signal: "a", acts: Hold, points: -1)"#, "the plate `o0` has `points`"),
            ("Marker(*, acts: Hold, points: 1)", "`acts` does nothing"),
            (r#"Enemy(*), Solid(id: "s", rect: (5, 500, 99, 9))"#, "`o0` starts inside `s`"),
            (
                r#"Checkpoint(*), Solid(id: "s", rect: (12, 515, 9, 9))"#,
                "`o0` respawns `hero` inside `s`",
            ),
            (
                "Checkpoint(*), Enemy(*), Solid(rect: (-50, 490, 200, 10))",
                "`o1` walks over `o0`, and may kill at every respawn",
            ),
            (r#"Enemy(*), Slope(id: "s", rect: (-80, 490, 99, 40))"#, "`o0` starts inside `s`"),
            (
                r#"Checkpoint(*), Slope(id: "s", rect: (-80, 490, 99, 40))"#,
                "`o0` respawns `hero` inside `s`",
            ),
            (
                r#"Checkpoint(*), Cactus(id: "s", rect: (12, 500, 9, 9))"#,
                "`o0` respawns `hero` inside `s`",
            ),
        ] {
            let found = messages(&format!("{objects}, {hero}"));
            assert!(
                matches!(&found[..], [one] if one.starts_with(expected)),
                "{objects}: {found:?}"
            );
        }
    }

    #[test]
    fn sound_logic_and_what_is_out_of_the_run_have_none() {
        let sound = r#"Marker(*, signal: "a", acts: Hold, lasts: 1), Enemy(*, moves_when: "a"),
            Solid(*, breaks: true, returns: 1), Spawner(*, spawns: Marker, signal: "c"), Goal(*, when: "c >= 9"),
            Player(rect: (0, 0, 20, 20)), Enemy(rect: (30, 0, 9, 9)), Checkpoint(rect: (40, 0, 9, 9)),
            Solid(rect: (0, 0, 64, 32), when: "a"), Solid(rect: (64.25, 0, 32, 32)),
            Marker(*, signal: "c", points: 1), Crate(rect: (70, 0, 9, 9), when: "a")"#;
        assert_eq!(messages(sound), [""; 0]);
    }
}
