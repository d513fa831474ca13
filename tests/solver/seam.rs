//! Verdicts on levels whose sides wrap. The overhang of a body meets what is at the other side.

use cholla::World;

use crate::common::{FLOOR, beaten, flag, reason, world};

fn wrapping(objects: &[&str]) -> World {
    world(&["physics: (sides: Wrap)"], objects)
}

/// It stops the player 4 units past the right side, long before its centre is there.
const WALL: &str = r#"Solid(id: "wall", rect: (4, 32, 8, 700))"#;
const DIVIDER: &str = "Solid(rect: (600, 32, 8, 700))";
const HERO: &str = r#"Player(id: "hero", rect: (1100, 32, 24, 32))"#;

#[test]
fn a_goal_that_only_the_overhang_reaches_is_won() {
    beaten(&wrapping(&[FLOOR, HERO, WALL, DIVIDER, "Goal(rect: (0, 32, 2, 2))"]));
}

#[test]
fn footing_that_only_the_overhang_reaches_is_used() {
    for footing in ["Ladder(rect: (0, 32, 3, 200))", "Rung(rect: (0, 110, 3, 8))"] {
        beaten(&wrapping(&[FLOOR, HERO, WALL, DIVIDER, footing, &flag(1160, 230)]));
    }
}

#[test]
fn a_thin_wall_just_across_the_seam_is_proved_to_block() {
    assert!(reason(&wrapping(&[FLOOR, HERO, WALL, DIVIDER, &flag(100, 32)])).contains("700"));
}
