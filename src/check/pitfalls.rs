//! Objects that are valid, but cannot do what they seem to.

use super::Warning;
use crate::geometry::{Fixed, Rect};
use crate::level::{Kind, Object};
use crate::sim::World;
use crate::sim::motion::Peak;
use crate::sim::rules::is_vital;

/// A level may have a great many vital crates, but hardly of so many sizes.
const MOST_SIZES: usize = 64;

/// Ice that lies level within other ground. Only one of the two is underfoot, and it may be the other.
pub fn inlaid_ice(world: &World) -> impl Iterator<Item = Warning> {
    let icy = world.entries().filter(|(key, it)| {
        it.terrain_or_default().grip != Fixed::ONE && world.fixture_kind(*key) == Some(Kind::Solid)
    });
    icy.filter_map(move |(key, ice)| {
        let mut beds = Vec::new();
        world.index().near(ice.rect, |other, rect| {
            let (bed, is_solid) = (world.at(other), world.fixture_kind(other) == Some(Kind::Solid));
            let differs = bed.terrain_or_default().grip != ice.terrain_or_default().grip;
            let is_level = rect.top() == ice.rect.top() && rect.overlaps(ice.rect);
            beds.extend((is_solid && differs && is_level).then_some(&bed.id));
        });
        let (id, bed) = (&ice.id, beds.into_iter().min()?);
        let message = format!("the `grip` of `{id}` may not count, since `{bed}` is underfoot there too; cut a gap for it");
        Some(Warning::about(world, key, message))
    })
}

/// Cacti that cannot cover enough of any body that they could kill.
pub fn harmless_cacti(world: &World) -> impl Iterator<Item = Warning> {
    let mut victims: Vec<_> = world.objects().filter(|it| is_vital(it)).collect();
    victims.sort_by_key(|it| (it.rect.w, it.rect.h));
    victims.dedup_by_key(|it| it.rect.size());
    if victims.len() > MOST_SIZES {
        victims.clear();
    }
    let cacti = world.entries().filter(|(_, it)| it.acting_kind() == Kind::Cactus);
    cacti.filter(|(_, it)| it.lethal_overlap > Fixed::ZERO).filter_map(move |(key, cactus)| {
        let (size, subject) = match cactus.kind {
            Kind::Spawner => (cactus.spawn_or_default().largest_size(), "what it makes"),
            _ => (cactus.rect.size(), "it"),
        };
        // Corner on corner, it covers all that it can.
        let peak = |victim: &Object| Peak::of(victim.rect, Rect::at(victim.rect.corner(), size));
        if victims.iter().any(|victim| peak(victim).exceeds(cactus.lethal_overlap)) {
            return None;
        }
        let percents = victims.iter().map(|victim| {
            let (shared, whole) = (peak(victim).area, victim.rect.exact_area());
            (Fixed::from((shared * 10_000 / whole) as f64 / 100.0), &victim.id)
        });
        let (most, victim) = percents.max()?;
        let (id, needed) = (&cactus.id, cactus.lethal_overlap);
        let message = format!(
            "`{id}` can never kill: {subject} covers at most {most}% of `{victim}`, and kills above {needed}%"
        );
        Some(Warning::about(world, key, message))
    })
}

/// Ids that a run also gives to something else, so that contacts and inputs can mean either.
pub fn ambiguous_ids(world: &World) -> impl Iterator<Item = Warning> {
    world.entries().filter_map(|(key, object)| {
        let other = match world.spawner_named_in(&object.id) {
            Some(spawner) => format!("an object that `{}` makes", world.at(spawner).id),
            None if object.id == crate::sim::state::BOUNDS => {
                "the walls at the level's sides".into()
            }
            None => return None,
        };
        Some(Warning::about(
            world,
            key,
            format!("`{}` is also the id of {other}; rename it", object.id),
        ))
    })
}
