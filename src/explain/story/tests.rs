use super::*;
use crate::testing::world;

const FLOOR: &str = r#"Solid(id: "floor", rect: (-500, -32, 1000, 32)),"#;
const HERO: &str = r#"Player(id: "hero", rect: (0, 0, 20, 20)),"#;

/// The story of `body` for every tick of the script.
fn stories(objects: &str, inputs: &str, body: &str) -> Vec<TickStory> {
    let (world, script) = (world(objects), inputs.parse::<Script>().unwrap());
    let (mut run, key) = (world.start(), world.key_of(body).unwrap());
    let story = |_| {
        let story = TickStory::of_next(&run, &script, key).unwrap();
        run.step_script(&script);
        if let Some(last) = story.phases.last() {
            assert_eq!(last.rect, run.get(body).unwrap().rect, "observing changed the tick");
        }
        story
    };
    (0..script.ticks()).map(story).collect()
}

#[track_caller]
fn assert_says(objects: &str, inputs: &str, body: &str, sentence: &str) {
    let all: Vec<_> =
        stories(objects, inputs, body).into_iter().flat_map(|it| it.reasons).collect();
    assert!(all.iter().any(|reason| reason.text.starts_with(sentence)), "{all:#?}");
}

#[test]
fn a_landing_goes_through_every_stage() {
    let falling = r#"Player(id: "hero", rect: (0, 5, 20, 20), velocity: (240, -585))"#;
    let story = stories(&format!("{FLOOR}{falling}"), "1R", "hero").remove(0);
    let kinds: Vec<_> = story.phases.into_iter().map(|phase| phase.kind).collect();
    let (before, after) = (Vec2::new(240, -585), Vec2::new(240, -615));
    let expected = [
        PhaseKind::Forces {
            gravity: Vec2::new(0, -1800),
            tilt: Vec2::ZERO,
            own: Vec2::ZERO,
            before,
            after,
        },
        PhaseKind::Wanted { by: Vec2::new(4, -10) },
        PhaseKind::Impact {
            other: "floor".into(),
            other_rect: Rect::new(-500, -32, 1000, 32),
            fraction: 0.5,
            normal: Vec2::new(0, 1),
            push: Vec2::new(0, 5),
        },
        PhaseKind::Slide { by: Vec2::new(2, 0) },
        PhaseKind::Result {
            by: Vec2::new(4, -5),
            velocity: Vec2::new(240, 0),
            ground: Some("floor".into()),
        },
    ];
    assert_eq!(kinds, expected);
}

#[test]
fn a_death_and_a_graze_give_their_numbers() {
    let level =
        format!(r#"{FLOOR}{HERO} Cactus(id: "thorn", rect: (30, 0, 40, 4), lethal_overlap: 10)"#);
    assert_says(&level, "30R", "hero", "Grazed `thorn`: it covered");
    assert_says(
        &level,
        "30R",
        "hero",
        "Died: `thorn` covered 14.0% of `hero`; it kills above 10%.",
    );
}

#[test]
fn a_late_jump_is_explained_by_coyote_time() {
    let level = r#"Solid(id: "ledge", rect: (-100, -8, 101, 8)), Player(id: "hero", rect: (0, 0, 20, 20), velocity: (240, 0))"#;
    assert_says(
        level,
        "9R 1RJ",
        "hero",
        "Jump ignored: pressed 9 ticks after leaving `ledge`; coyote time allows 6.",
    );
    assert_says(
        level,
        "6R 1RJ",
        "hero",
        "Jumped in coyote time: pressed 6 ticks after leaving `ledge`",
    );
}

#[test]
fn passing_a_rung_has_a_reason() {
    let level = format!(r#"{FLOOR}{HERO} Rung(id: "rung", rect: (0, 40, 40, 8))"#);
    assert_says(&level, "40J", "hero", "Passed through `rung`: moving upwards.");
    assert_says(&level, "60J 5- 20DJ", "hero", "Passed through `rung`: Down with Jump");
}

#[test]
fn a_stuck_row_names_what_blocks_it_for_either_body() {
    let row =
        r#"Crate(id: "box", rect: (20, 0, 20, 20)), Crate(id: "next", rect: (40, 0, 20, 20)),"#;
    let level = format!(r#"{FLOOR}{HERO}{row} Solid(id: "wall", rect: (60, 0, 20, 99))"#);
    for body in ["hero", "box"] {
        assert_says(&level, "3R", body, "`box` did not move: `wall` blocks it.");
    }
    let heavy = format!(r#"{FLOOR}{HERO} Crate(id: "box", rect: (20, 0, 20, 20), priority: 2)"#);
    assert_says(&heavy, "3R", "hero", "`hero` cannot push `box`: its priority is 0, against 2.");
}

#[test]
fn a_squeeze_names_the_crusher_and_then_what_held_the_body() {
    let press = r#"Solid(id: "press", rect: (0, 45, 20, 9), velocity: (0, -60))"#;
    let level = format!(r#"{FLOOR}{HERO} Crate(id: "box", rect: (0, 20, 20, 20)), {press}"#);
    assert_says(&level, "9-", "hero", "Died: `hero` was squeezed by `press` against `floor`.");
    assert_says(&level, "9-", "hero", "Squeezed by `press` against `floor`");
}

#[test]
fn across_the_seam_each_thing_is_met_once_and_where_the_body_is() {
    let level = r#"(version: 1, bounds: (0, -99, 200, 999), physics: (sides: Wrap), objects: [
        Solid(id: "floor", rect: (0, -9, 200, 9)), Solid(id: "wall", rect: (5, 0, 1, 99)),
        Cactus(id: "thorn", rect: (0, 0, 200, 2), lethal_overlap: 50), Player(id: "hero", rect: (185, 0, 20, 20))])"#;
    let world = crate::World::new(crate::Level::from_ron(level).unwrap()).unwrap();
    let story = TickStory::of_next(&world.start(), &"1R".parse().unwrap(), world.player().unwrap())
        .unwrap();
    let mut met = Vec::new();
    for phase in story.phases {
        match phase.kind {
            PhaseKind::Impact { other, other_rect, .. } if other == "wall" => {
                met.push(format!("wall at {}", other_rect.x));
            }
            PhaseKind::Impact { other, .. } => met.push(other.to_string()),
            PhaseKind::Covered { other, percent, .. } => met.push(format!("{other} {percent}%")),
            _ => {}
        }
    }
    met.sort();
    assert_eq!(met, ["floor", "thorn 10%", "wall at 205"]);
    let [thorn] = &crate::explain::meetings(&world.start())[..] else { panic!("not one overlap") };
    assert_eq!((thorn.overlap.percent_a, thorn.overlap.percent_b), (10.0, 10.0));
}

#[test]
fn a_condition_says_why_it_keeps_something_there_or_out_or_still() {
    let coins = r#"Marker(rect: (30, 0, 8, 8), signal: "coin"), Marker(rect: (50, 0, 8, 8), signal: "coin"),"#;
    let says = |kind: &str, fields: &str, sentence: &str| {
        let thing = format!(r#"{kind}(id: "it", rect: (100, 0, 10, 90), {fields})"#);
        assert_says(&format!("{FLOOR}{HERO}{coins}{thing}"), "40R", "hero", sentence);
    };
    says(
        "Solid",
        r#"path: [(100, 90)], moves_when: "coin >= 3""#,
        "`it` is shut: `coin` is 2 of 3.",
    );
    says("Goal", r#"when: "coin >= 3 & !red""#, "`it` is shut: `coin` is 2 of 3.");
    says("Solid", r#"when: "!coin | !red""#, "`it` is shut: `red` is off.");
    says("Solid", r#"when: "!coin""#, "`it` is open: `coin` is on.");
    says("Ladder", r#"when: "red | blue""#, "`it` is not there: `red` is off and `blue` is off.");
    says("Solid", "", "`coin` came on");
    says("Solid", "", "`coin` went from 1 to 2.");
}

#[test]
fn timers_and_enemies_are_told_of() {
    let says = |more: &str, inputs: &str, sentence: &str| {
        assert_says(&format!("{FLOOR}{HERO}{more}"), inputs, "hero", sentence);
    };
    let slime = |fields: &str| format!(r#"Enemy(id: "slime", rect: (200, 0, 20, 3), {fields})"#);
    says(&slime("sight: 50"), "1-", "`slime` waits until `hero` is within 50; it is 180 away.");
    says(&slime("sight: 50"), "40R", "`slime` saw `hero`, and sets off.");
    says(
        &slime(""),
        "60R",
        "Not a stomp: `hero` met `slime` from the side, 3 units below its top.",
    );
    says(&slime("walk: 900, turns_at_edges: false"), "200-", "`slime` fell below the level");
    let press = r#"Solid(id: "press", rect: (150, 20, 100, 10), velocity: (0, -60))"#;
    says(&format!("{}, {press}", slime("walk: 0")), "30-", "`slime` was squeezed by `press`");
    let sand = r#"Solid(id: "sand", rect: (0, -8, 20, 8), crumbles: 0.5)"#;
    assert_says(&format!("{HERO}{sand}"), "20-", "hero", "`sand` crumbles in 10 ticks.");
}

/// Every sentence about the player, in a level with that movement.
fn told(movement: &str, objects: &str, inputs: &str) -> String {
    let text = crate::testing::level_text(&format!("{FLOOR}{HERO}{objects}"));
    let text = text.replace("objects:", &format!("movement: ({movement}), objects:"));
    let world = World::new(crate::Level::from_ron(text).unwrap()).unwrap();
    let (mut run, script) = (world.start(), inputs.parse::<Script>().unwrap());
    let reasons = (0..script.ticks()).flat_map(|_| {
        let story = TickStory::of_next(&run, &script, world.player().unwrap()).unwrap();
        run.step_script(&script);
        story.reasons
    });
    reasons.map(|it| it.text + "\n").collect()
}

#[test]
fn each_way_of_moving_is_explained() {
    let shaft = r#"Solid(id: "shaft", rect: (20, 0, 9, 500))"#;
    let belt = r#"Solid(id: "b", rect: (20, 0, 400, 8), belt: 120)"#;
    for (movement, objects, inputs, sentence) in [
        (
            "wall_jump: (200, 500)",
            shaft,
            "3J 7L 1J",
            "Wall jump ignored: left `shaft` 7 ticks ago; coyote time allows 6.",
        ),
        ("dash_speed: 600", "", "5J 1X 1- 1X", "Dash ignored: none left until landing."),
        (
            "",
            r#"Slope(id: "cliff", rect: (30, 0, 50, 70))"#,
            "20R",
            "`cliff` is no ground: its gradient is 1.4, and the limit 1.",
        ),
        (
            "",
            r#"Slope(id: "hill", rect: (30, 0, 200, 100))"#,
            "20R",
            "Followed `hill` up by 2; its gradient is 0.5.",
        ),
        ("step_height: 8", belt, "9R", "Stepped up 8 onto `b`; the step height allows 8."),
        ("step_height: 8", belt, "20R", "Carried by the belt `b`: (2, 0) in this tick."),
        ("step_height: 8, keeps_momentum: true", belt, "20R 5J", "Momentum: it keeps 120 units/s"),
        (
            "step_height: 8",
            r#"Solid(id: "ice", rect: (20, 0, 400, 8), grip: 0.1)"#,
            "20R 2-",
            "On `ice`, speeding up and braking are 0.1 times",
        ),
        (
            "",
            r#"Zone(id: "z", rect: (0, 0, 99, 99), wind: (60, 0))"#,
            "1-",
            "In `z`: the wind carries it at (60, 0) units/s.",
        ),
        (
            "edge_correction: 4",
            "Solid(rect: (18, 30, 40, 20), velocity: (0, -60))",
            "20-",
            "Slipped past an edge by 2; edge slip allows 4.",
        ),
    ] {
        let told = told(movement, objects, inputs);
        assert!(told.contains(sentence) && !told.contains("Jump ignored"), "{sentence}\n{told}");
    }
}

#[test]
fn a_slope_is_met_once_in_a_tick_with_its_true_normal() {
    let level = format!("{FLOOR}{HERO} Slope(rect: (30, 0, 400, 300))");
    let phases = stories(&level, "30R", "hero").pop().unwrap().phases.into_iter();
    let normals = phases.filter_map(|it| match it.kind {
        PhaseKind::Impact { normal, .. } => Some(normal),
        _ => None,
    });
    assert_eq!(normals.collect::<Vec<_>>(), [Vec2::new(-0.6, 0.8)]);
}
