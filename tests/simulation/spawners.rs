//! Spawners, and the camera that they work from.

use cholla::{EventKind, Fixed, Rect, Run, Status, World};

use crate::common::{FLOOR, HERO, INSTANT, Play, WEIGHTLESS, level, named, snapshot, start, xy};

const RISING: &str = "camera: (mode: Rise, view: (-100, -100, 200, 200))";

fn spawned(run: &Run) -> Vec<Rect> {
    run.moving().iter().filter(|it| it.id.contains('#')).map(|it| it.rect).collect()
}

#[test]
fn a_timed_spawner_keeps_its_delay_pace_and_limit() {
    let well =
        r#"Spawner(id: "well", rect: (0, 0, 9, 9), size: (9, 9), every: 0.5, delay: 1, limit: 2)"#;
    let mut run = start(&[], &[well]);
    for (script, count) in [("89-", 0), ("1-", 1), ("off(well) 60-", 1), ("on(well) 200-", 2)] {
        run.play(script);
        assert_eq!(spawned(&run), vec![Rect::new(0, 0, 9, 9); count], "{script}");
    }
}

#[test]
fn the_seed_decides_chance_size_and_place() {
    let well = "Spawner(rect: (0, 0, 99, 99), size: (5, 5), max_size: (5, 9), every: 0.01,
        chance: 25, limit: 999)";
    let world = World::new(level(&["seed: 3"], &[well])).unwrap();
    let runs = [world.start(), world.start_with_seed(3), world.start_with_seed(4)];
    let [own, same, other] = runs.map(|mut run| {
        run.play("400-");
        spawned(&run)
    });
    assert!(own == same && own != other);
    assert!((70..130).contains(&own.len()), "{}", own.len());
    assert!(own.iter().all(|rect| Rect::new(0, 0, 99, 99).contains(*rect) && rect.w == 5.into()));
    let heights = own.iter().map(|rect| rect.h);
    assert_eq!((heights.clone().min(), heights.max()), (Some(5.into()), Some(9.into())));
}

#[test]
fn spawned_objects_move_act_and_go_once_out_of_view() {
    let gun = r#"Spawner(id: "gun", rect: (90, 0, 9, 9), size: (9, 9), velocity: (-600, 0))"#;
    let mut run = start(&["camera: (view: (0, 0, 99, 99))"], &[FLOOR, HERO, gun]);
    assert_eq!(named(&run.play("69-"), EventKind::Death), ["hero:gun#1"]);
    assert_eq!(run.at("gun#1"), xy(0, 0));
    run.play("1-");
    assert_eq!(spawned(&run), []);
}

#[test]
fn a_spawned_solid_shoves_a_resting_crate() {
    let gun =
        "Spawner(rect: (-20, 0, 9, 9), spawns: Solid, size: (9, 9), velocity: (60, 0), limit: 1)";
    let mut run = start(&[], &[FLOOR, gun, r#"Crate(id: "box", rect: (0, 0, 9, 9))"#]);
    run.play("90-");
    assert_eq!(run.at("box"), xy(19, 0));
}

#[test]
fn rows_keep_ahead_of_a_rising_view_and_go_below_it() {
    let rows = "Spawner(rect: (-100, 0, 200, 9), spawns: Rung, size: (30, 5), gap: (20, 40))";
    start(&[WEIGHTLESS, RISING], &[HERO, rows]).watch("kick(0,900) 200-", |run| {
        let (rows, view) = (spawned(run), run.view());
        assert!(rows[0].top() > view.y && rows[rows.len() - 1].y > view.top() + 150.into());
        let gaps = Fixed::from(20)..=40.into();
        assert!(rows.windows(2).all(|pair| gaps.contains(&(pair[1].y - pair[0].y))));
    });
}

#[test]
fn a_fixed_camera_shows_the_bounds_and_no_camera_moves_a_body() {
    let [fixed, following] = ["Fixed", "Follow"].map(|mode| {
        let mut run = start(&[&format!("camera: (mode: {mode})")], &[FLOOR, HERO]);
        run.play("20RJ");
        run
    });
    assert_eq!(fixed.view(), Rect::new(-1000, -1000, 2000, 2000));
    assert_eq!(snapshot(&fixed), snapshot(&following));
}

#[test]
fn a_following_camera_centres_the_player_within_the_bounds() {
    let mut run =
        start(&["camera: (mode: Follow, view: (0, 0, 200, 100))", INSTANT], &[FLOOR, HERO]);
    assert_eq!(run.view().corner(), xy(-90, -40));
    run.play("10R");
    assert_eq!(run.view().corner(), xy(-50, -40));
    run.play("place(970,0) 1-");
    assert_eq!(run.view().corner(), xy(800, -40));
}

#[test]
fn lag_closes_a_share_of_the_gap_each_tick() {
    let camera = "camera: (mode: Follow, view: (0, 0, 200, 100), lag: 0.05)";
    let mut run = start(&[camera, INSTANT], &[FLOOR, HERO]);
    run.play("1R 1-");
    assert_eq!(run.view().x, (-88.25).into());
}

#[test]
fn a_rising_camera_never_comes_down_and_falling_out_of_it_kills() {
    let mut run = start(&[RISING], &[FLOOR, HERO]);
    assert_eq!(named(&run.play("kick(0,900) 70-"), EventKind::Fall), ["hero"]);
    assert_eq!((run.status(), run.view().corner()), (Status::Dead, xy(-100, 135)));
}
