//! Mistakes in a valid level and in a folder of them, for `cholla check` and the editor's lists.

mod art;
mod assessment;
mod crowding;
mod gaps;
mod links;
mod order;
#[cfg(feature = "app")]
mod overlaps;
mod pitfalls;
mod signals;
mod stored;

pub use art::{ImageSizes, art_warnings, image_sizes};
pub use assessment::{Assessment, aim_of};
pub use links::{dead_links, link_flaw};
pub use order::{Placing, levels_in, ron_files};
#[cfg(feature = "app")]
pub use overlaps::overlaps_as_drawn;
#[cfg(feature = "app")]
pub use signals::did_you_mean;
pub use stored::stored_hints;

use crate::explain::Wiring;
use crate::geometry::Rect;
use crate::host::pause;
use crate::level::Object;
use crate::sim::{Key, World};

/// Of each sort of warning but the first, a level reports this many and counts the rest.
const MOST_OF_A_KIND: usize = 25;

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub message: String,
    /// The object at fault first, then those that it concerns.
    pub objects: Vec<Key>,
    /// Where to look.
    pub area: Rect,
    pub fix: Option<Fix>,
}

impl Warning {
    /// One that concerns a single object, and has no fix.
    fn about(world: &World, key: Key, message: String) -> Self {
        Self { message, objects: vec![key], area: world.at(key).rect, fix: None }
    }
}

/// The obvious remedy for a warning.
#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    /// Put a body where the first tick would.
    MoveOut(Key),
    Resize(Key, Rect),
    Delete(Vec<Key>),
}

impl Fix {
    pub const fn label(&self) -> &'static str {
        match self {
            Self::MoveOut(_) => "Move it out",
            Self::Resize(..) => "Close the gap",
            Self::Delete(_) => "Delete the copies",
        }
    }
}

pub async fn warnings(world: &World) -> Vec<Warning> {
    let start = world.logical().next().map(|_| world.start());
    let mut all =
        of_each(world, usize::MAX, |key, body| crowding::buried(world, start.as_ref(), key, body))
            .await
            .0;
    all.extend(capped(crowding::twins(world), "more objects have a duplicate"));
    let (gaps, more) =
        of_each(world, MOST_OF_A_KIND + 1, |key, _| gaps::hairlines(world, key)).await;
    all.extend(capped_with(gaps.into_iter(), more, "more hairline gaps"));
    all.extend(capped(pitfalls::harmless_cacti(world), "more cacti can never kill"));
    all.extend(capped(pitfalls::inlaid_ice(world), "more patches of ice lie within other ground"));
    all.extend(capped(pitfalls::ambiguous_ids(world), "more ids are ambiguous"));
    all.extend(capped(signals::broken_wires(world, &Wiring::of(world)), "more signals are amiss"));
    all.extend(capped(signals::idle_fields(world), "more fields do nothing"));
    all.extend(capped(signals::collected_switches(world), "more switches have points"));
    all.extend(capped(start.iter().flat_map(signals::bad_places), "more objects are badly placed"));
    let crossed = signals::patrolled_checkpoints(world);
    all.extend(capped(crossed.into_iter(), "more checkpoints are on a patrol"));
    all
}

/// The first `most` warnings of a check that searches around each object, and how many more it has.
async fn of_each<W: IntoIterator<Item = Warning>>(
    world: &World,
    most: usize,
    mut check: impl FnMut(Key, &Object) -> W,
) -> (Vec<Warning>, usize) {
    const OBJECTS_BETWEEN_PAUSES: Key = 1024;
    let (mut found, mut more) = (Vec::new(), 0);
    for (key, object) in world.entries() {
        found.extend(check(key, object));
        more += found.drain(most.min(found.len())..).count();
        if key % OBJECTS_BETWEEN_PAUSES == 0 {
            pause().await;
        }
    }
    (found, more)
}

fn capped(warnings: impl Iterator<Item = Warning>, rest: &str) -> Vec<Warning> {
    capped_with(warnings, 0, rest)
}

/// `more` counts those that are not even in the list.
fn capped_with(
    mut warnings: impl Iterator<Item = Warning>,
    more: usize,
    rest: &str,
) -> Vec<Warning> {
    let mut shown: Vec<_> = warnings.by_ref().take(MOST_OF_A_KIND).collect();
    if let Some(next) = warnings.next() {
        let message = format!("{} {rest}, starting here", warnings.count() + 1 + more);
        shown.push(Warning { message, fix: None, ..next });
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::finish;
    use crate::testing::world;

    fn messages(objects: &str) -> Vec<String> {
        finish(warnings(&world(objects))).into_iter().map(|warning| warning.message).collect()
    }

    #[test]
    fn flush_tiles_and_a_standing_player_are_no_problem() {
        let tiles = r#"Solid(rect: (0, 0, 16, 16)), Solid(rect: (16, 0, 16, 16)), Player(rect: (8, 16, 16, 16))"#;
        assert_eq!(messages(tiles), [""; 0]);
    }

    #[test]
    fn a_buried_body_is_reported_once_with_a_few_obstacles() {
        let pile: String =
            (1..=9).map(|n| format!(r#"Solid(id: "s{n}", rect: (0, 0, 3{n}, 32)),"#)).collect();
        let found = messages(&format!(r#"{pile} Player(id: "hero", rect: (4, 4, 8, 8))"#));
        assert_eq!(found, ["`hero` starts inside `s1`, `s2`, `s3` and more"]);
    }

    #[test]
    fn a_body_that_hangs_over_the_seam_is_inside_what_lies_across_it() {
        let hero = r#"Player(id: "hero", rect: (2990, 0, 16, 16))"#;
        let mut world = world(&format!(r#"Solid(id: "wall", rect: (-1000, 0, 8, 8)), {hero}"#));
        let mut settings = world.settings().clone();
        settings.physics.sides = crate::Sides::Wrap;
        world.set_settings(settings);
        let found = finish(warnings(&world));
        assert!(found.iter().any(|it| it.message == "`hero` starts inside `wall`"), "{found:?}");
    }

    #[test]
    fn only_true_duplicates_are_twins() {
        let found = messages(
            r#"Marker(id: "a", rect: (0, 0, 8, 8), tag: "coin"), Marker(id: "b", rect: (0, 0, 8, 8), tag: "coin"),
               Marker(id: "c", rect: (0, 0, 8, 8), tag: "music")"#,
        );
        assert_eq!(found, ["`a` has a duplicate lying on it: `b`"]);
    }

    #[test]
    fn a_cactus_too_small_for_its_threshold_is_harmless() {
        let hero = "Player(id: \"hero\", rect: (0, 0, 24, 32)),";
        let strip = |percent| {
            format!("{hero} Cactus(id: \"c\", rect: (99, 0, 200, 4), lethal_overlap: {percent})")
        };
        let expected =
            "`c` can never kill: it covers at most 12.5% of `hero`, and kills above 12.5%";
        assert_eq!(messages(&strip("12.5")), [expected]);
        assert_eq!(messages(&strip("12.499999")), [""; 0]);
        assert_eq!(
            messages(&format!("{}, Crate(rect: (50, 0, 8, 8), vital: true)", strip("15"))),
            [""; 0]
        );

        let maker = |most| {
            format!(
                "{hero} Spawner(rect: (99, 0, 99, 99), size: (2, 2), max_size: ({most}, 32), lethal_overlap: 50)"
            )
        };
        assert_eq!([12, 13].map(|most| messages(&maker(most)).len()), [1, 0]);
    }

    #[test]
    fn an_id_that_also_names_something_else_is_ambiguous() {
        let found = messages(
            r##"Spawner(id: "s", rect: (0, 0, 8, 8)), Marker(id: "s#1", rect: (9, 0, 8, 8)),
               Marker(id: "t#1", rect: (20, 0, 8, 8)), Solid(id: "bounds", rect: (40, 0, 8, 8))"##,
        );
        assert!(
            matches!(&found[..], [a, b] if a.contains("`s#1`") && b.contains("`bounds`")),
            "{found:?}"
        );
    }

    #[test]
    fn a_hairline_gap_comes_with_its_fix_unless_it_is_filled() {
        let apart =
            r#"Solid(id: "a", rect: (0, 0, 32, 32)), Solid(id: "b", rect: (32.25, 0, 32, 32)),"#;
        let found = finish(warnings(&world(apart)));
        assert_eq!(found[0].message, "a gap of 0.25 lies between `a` and `b`");
        assert_eq!(found[0].fix, Some(Fix::Resize(0, Rect::new(0, 0, 32.25, 32))));
        assert_eq!(messages(&format!("{apart} Solid(rect: (16, 0, 32, 32))")), [""; 0]);
    }
}
