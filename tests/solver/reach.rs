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
