use crate::explain::Meeting;
use crate::sim::World;

/// Every overlapping pair in the level as it is drawn, by id. A pile has far more pairs than
/// objects, so they are found only as they are asked for.
pub fn overlaps_as_drawn(world: &World) -> impl Iterator<Item = Meeting> {
    let mut objects: Vec<_> = world.objects().collect();
    objects.sort_unstable_by_key(|object| &object.id);
    objects.into_iter().flat_map(|a| {
        let mut later = Vec::new();
        world.index().near(a.rect, |key, rect| {
            if rect.overlaps(a.rect) && world.at(key).id > a.id {
                later.push(world.at(key));
            }
        });
        later.sort_unstable_by_key(|b| &b.id);
        later.into_iter().filter_map(|b| {
            Meeting::of((a.id.clone(), a.silhouette()), (b.id.clone(), b.silhouette()))
        })
    })
}
