//! The reach map.

use cholla::Vec2;
use cholla::host::finish;
use cholla::solve::reach;

use crate::common::{CRISP, START, beaten, island, ticks, world};

#[test]
fn it_shades_where_the_player_can_go_and_names_what_it_cannot_get() {
    let coins =
        r#"Marker(id: "low", rect: (100, 150, 8, 8)), Marker(id: "high", rect: (100, 170, 8, 8))"#;
    let map = finish(reach(
        &world(&[CRISP], &[START, coins, &island(500, 32)]),
        None,
        &mut ticks(1_000_000),
    ));
    let shades = |x: i32, y: i32| map.area.iter().any(|rect| rect.contains_point(Vec2::new(x, y)));
    assert!(shades(4, 36) && shades(100, 156) && shades(340, 60));
    assert!(!shades(100, 20) && !shades(100, 180) && !shades(450, 60));
    assert_eq!(map.unreached, ["high", "flag"]);
    assert!(map.is_settled && map.area.len() < 60, "{map:?}");
}

#[test]
fn a_map_that_is_cut_short_still_holds_the_route() {
    let world = world(&[], &[START, &island(320, 32)]);
    let map = finish(reach(&world, Some(&beaten(&world)), &mut ticks(200)));
    assert!(!map.is_settled && map.unreached.is_empty() && !map.area.is_empty());
}

#[test]
fn no_search_gets_through_a_door_that_shuts_around_the_player_too_soon() {
    let timed = r#"(version: 2, bounds: (0, 0, 1000, 480), objects: [
        Player(rect: (32, 200, 24, 32)), Solid(rect: (0, 168, 1000, 32)),
        Marker(rect: (100, 200, 32, 8), signal: "red", acts: Hold, lasts: 2.05),
        Cactus(rect: (350, 200, 24, 24)), Solid(rect: (640, 200, 16, 280), when: "!red"),
        Goal(id: "flag", rect: (940, 200, 32, 64))])"#;
    let world = cholla::World::new(cholla::Level::from_ron(timed).unwrap()).unwrap();
    let map = finish(reach(&world, None, &mut ticks(300_000)));
    assert!(map.area.iter().any(|it| it.right() >= 640.into()), "it gets to the door");
    assert!(map.area.iter().all(|it| it.right() < 700.into()), "{:?}", map.area);
}
