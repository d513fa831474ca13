//! Sizes, speeds and tick rates at their limits. A debug build panics on any overflow.

use cholla::{Fixed, Kind};
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::{Play, seeded, start, xy};
use crate::invariants::assert_bodies_stay_apart;
use crate::random::{Case, Scale};

pub fn extreme_case() -> impl Strategy<Value = Case> {
    let of = |values: &'static [f64]| select(values).prop_map(Fixed::from).boxed();
    let scale = Scale {
        place: of(&[-1e7, -1.0, 0.0, 0.000_001, 10.0, 5e6, 1e7]),
        size: of(&[0.000_001, 0.000_003, 10.0, 1e7]),
        speed: of(&[0.000_001, 1.0, 999_999.999_999, 1e6]),
    };
    let amounts = prop::array::uniform16(of(&[0.0, 0.000_001, 1.0, 1e6]));
    (scale.case(), scale.rect(), scale.velocity(), amounts, select(&[10, 1000])).prop_map(
        |(mut case, bounds, pull, amounts, tick_rate)| {
            let settings = &mut case.level.settings;
            let (physics, movement) = (&mut settings.physics, &mut settings.movement);
            (settings.bounds, physics.tick_rate) = (bounds, tick_rate);
            (physics.gravity, physics.tilt.x) = (pull.y, pull.x);
            [
                physics.max_fall,
                physics.tilt_gain.x,
                physics.tilt_gain.y,
                movement.run_speed,
                movement.run_accel,
                movement.jump_speed,
                movement.fall_gravity,
                movement.coyote_time,
                movement.jump_buffer,
                movement.corner_correction,
                movement.climb_speed,
                settings.camera.lag,
                settings.game.score_per_second,
                settings.game.score_per_height,
                _,
                _,
            ] = amounts;
            let object = &mut case.level.objects[0];
            if let Some(path) = &mut object.path {
                (path.wait, path.phase) = (amounts[14], -amounts[15]);
            } else if object.kind == Kind::Crate {
                object.gravity_scale = amounts[14];
            }
            if let Some(logic) = &mut object.logic {
                logic.crumbles = logic.crumbles.and(Some(amounts[14]));
                logic.returns = logic.returns.and(Some(amounts[15]));
            }
            case.steps.iter_mut().for_each(|step| step.2 = step.2.div_ceil(3));
            case
        },
    )
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_rules_hold_at_the_limits(case in extreme_case()) {
        assert_bodies_stay_apart(&case);
    }
}

#[test]
fn speeds_and_positions_saturate() {
    let mut run = start(
        &[
            "physics: (gravity: -1000000, tilt: (1000000, 0), sides: Open, tick_rate: 10)",
            "game: (score_per_height: 1000000)",
        ],
        &[
            r#"Player(id: "hero", rect: (10000000, 10000000, 1, 1))"#,
            r#"Solid(id: "comet", rect: (0, 0, 1, 1), velocity: (-1000000, 0))"#,
        ],
    );
    run.play("10100-");
    assert_eq!((run.at("hero"), run.velocity("hero")), (xy(1e9, 1e9), xy(1e6, 1e6)));
    assert_eq!(run.at("comet"), xy(-1e9, 0));
    assert!(run.score() > 0);
}
