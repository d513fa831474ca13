//! Collisions alone, for a game that moves its own characters.

use cholla::{Placed, Rect, Run};

use crate::common::{FLOOR, HERO, Play, start, xy};

fn room() -> Run {
    let rest = r#"Solid(id: "wall", rect: (100, 0, 10, 99)), Marker(id: "coin", rect: (50, 0, 5, 5)),
        Rung(id: "rung", rect: (-99, 40, 50, 5)), Crate(id: "box", rect: (-200, 0, 20, 20)),
        Cactus(id: "bee", rect: (300, 50, 5, 5), velocity: (60, 0))"#;
    start(&[], &[FLOOR, HERO, rest])
}

fn ids(found: Vec<Placed<'_>>) -> Vec<String> {
    found.iter().map(|it| it.id.to_string()).collect()
}

#[test]
fn an_area_needs_an_overlap_and_a_point_only_an_edge() {
    let run = room();
    assert_eq!(ids(run.overlapping(Rect::new(10, 0, 90, 9))), ["coin", "hero"]);
    assert_eq!(ids(run.at_point(xy(100, 0))), ["floor", "wall"]);
    assert_eq!(ids(run.moving()), ["box", "hero", "bee"]);
}

#[test]
fn queries_see_the_current_tick() {
    let mut run = room();
    run.play("off(coin) 30-");
    assert_eq!(ids(run.overlapping(Rect::new(40, 0, 20, 9))), [""; 0]);
    assert_eq!([301, 331].map(|x| run.at_point(xy(x, 51)).len()), [0, 1]);
}

#[test]
fn a_sweep_slides_and_lists_what_it_met_in_order() {
    let slide = room().sweep(Rect::new(-10, 10, 10, 10), xy(200, -100));
    assert_eq!(slide.rect, Rect::new(90, 0, 10, 10));
    let hits: Vec<_> = slide.hits.iter().map(|hit| (&*hit.id, hit.normal, hit.push)).collect();
    assert_eq!(hits, [("floor", xy(0, 1), xy(0, 90)), ("wall", xy(-1, 0), xy(-100, 0))]);
    assert!((slide.hits[0].fraction - 0.1).abs() + (slide.hits[1].fraction - 0.5).abs() < 1e-9);
    assert_eq!(slide.crossed, ["coin"]);
}

#[test]
fn a_sweep_is_stopped_by_rung_tops_crates_and_walls() {
    for (from, by, end, obstacle) in [
        (xy(-80, 90), xy(0, -999), xy(-80, 45), "rung"),
        (xy(-80, 5), xy(-999, 0), xy(-180, 5), "box"),
        (xy(-80, 200), xy(1e9, 0), xy(990, 200), "bounds"),
    ] {
        let slide = room().sweep(Rect::new(from.x, from.y, 10, 10), by);
        assert_eq!((slide.rect.corner(), &*slide.hits[0].id), (end, obstacle));
    }
    assert_eq!(room().sweep(Rect::new(-80, 5, 10, 10), xy(0, 99)).crossed, ["rung"]);
}
