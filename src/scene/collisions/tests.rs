use emath::vec2;

use super::*;
use crate::scene::{Area, Overlays, Picture, Point, Shape, Viewport};

#[test]
fn over_art_still_boxes_are_measured_only_once_selected() {
    let text = r#"(version: 2, bounds: (0, 0, 99, 99), layers: [(name: "sky")],
        objects: [Solid(rect: (0, 0, 50, 50)), Solid(rect: (40, 0, 50, 50))])"#;
    let world = crate::World::new(crate::Level::from_ron(text).unwrap()).unwrap();
    let (all, screen) =
        (Rect::new(0, 0, 99, 99), Area::from_min_size(Default::default(), vec2(400.0, 400.0)));
    let has_labels = |is_selected: bool| {
        let found = Collisions::find(Stage { world: &world, frame: None }, all, |_| is_selected);
        let mut picture = Picture::new(Viewport::fitting(all, screen, 0.0));
        picture.collisions(&found, Overlays::default(), |_| is_selected);
        !picture.labels.is_empty()
    };
    assert_eq!([false, true].map(has_labels), [false, true]);
}

#[test]
fn only_what_is_in_a_slopes_triangle_overlaps_it_and_is_hatched_so() {
    let world = crate::testing::world(
        r#"Slope(rect: (0, 0, 40, 20)), Crate(rect: (20, 10, 10, 10)), Marker(rect: (0, 12, 8, 8)),
           Zone(rect: (0, 0, 40, 40))"#,
    );
    let all = Rect::new(0, 0, 40, 40);
    let found = Collisions::find(Stage { world: &world, frame: None }, all, |_| false);
    assert_eq!(found.overlaps.iter().map(|it| it.headline).collect::<Vec<_>>(), [25.0]);
    let screen = Area::from_min_size(Point::ZERO, vec2(400.0, 400.0));
    let mut picture = Picture::new(Viewport::fitting(all, screen, 0.0));
    picture.collisions(&found, Overlays::default(), |_| false);
    assert!(matches!(&picture.shapes[0], Shape::Polygon(corners, _) if corners.len() == 3));
}

#[test]
fn the_selected_object_is_pushed_and_the_arrow_starts_on_it() {
    let (large, small) = (Rect::new(0, 0, 160, 160), Rect::new(32, 72, 16, 16));
    let world = crate::testing::world(
        r#"Marker(id: "large", rect: (0, 0, 160, 160)), Solid(id: "small", rect: (32, 72, 16, 16))"#,
    );
    let view = Viewport::fitting(large, Area::from_min_size(Point::ZERO, vec2(400.0, 400.0)), 0.0);
    for (selected, pushed, push) in
        [("small", "small", -48), ("large", "large", 48), ("", "small", -48)]
    {
        let is_selected = |id: &Id| *id == selected;
        let found = Collisions::find(Stage { world: &world, frame: None }, large, is_selected);
        let mut picture = Picture::new(view);
        picture.collisions(&found, Overlays::default(), is_selected);

        let label = format!("push {pushed} by ({push}, 0)");
        assert!(picture.labels.iter().any(|it| it.texts[0] == label), "{:?}", picture.labels);
        let dot = picture.shapes.iter().find_map(|shape| match shape {
            Shape::Circle { center, .. } => Some(*center),
            _ => None,
        });
        let is_on = |rect| view.area_of(rect).contains(dot.unwrap());
        assert!(is_on(large) && is_on(small) == (pushed == "small"), "{selected}");
    }
}
