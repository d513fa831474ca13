//! Fingers, an accelerometer and a gamepad.

use super::super::scheme::{TiltRole, useful_buttons};
use super::*;
use crate::examples::Example;
use crate::input::ScreenRotation::{self, *};

const TAP: Fingers = Fingers { buttons: Buttons::NONE, drag: Some([0.0; 2]), has_tapped: false };

/// The reading of a phone at rest, with its screen upwards.
fn face_up([x, y]: [f32; 2]) -> [f32; 3] {
    [x, y, (9.81_f32.powi(2) - x * x - y * y).sqrt()]
}

fn shipped(name: &str) -> World {
    World::new(Example::named(name).unwrap().source().read().unwrap()).unwrap()
}

struct Tester {
    game: Playthrough,
    handheld: Handheld,
}

impl Tester {
    fn of(name: &str) -> Self {
        let game = Playthrough::new(&Host::desktop(), &shipped(name), Scores::default(), None);
        Self { game, handheld: Handheld::default() }
    }

    fn waits(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            let controls = self.handheld.join(&self.game, Controls::default());
            self.game.advance(FRAME, &controls);
        }
        self
    }

    fn touches(&mut self, fingers: Fingers) -> &mut Self {
        self.handheld.touch(&mut self.game, fingers);
        self
    }

    fn taps(&mut self) -> &mut Self {
        self.touches(TAP).touches(Fingers::default()).waits(2)
    }

    fn holds(&mut self, reading: [f32; 2], rotation: ScreenRotation) -> &mut Self {
        self.senses(face_up(reading), rotation)
    }

    fn senses(&mut self, reading: [f32; 3], rotation: ScreenRotation) -> &mut Self {
        for _ in 0..20 {
            self.handheld.sense(&self.game, reading, rotation, FRAME);
            self.waits(1);
        }
        self
    }

    fn pads(&mut self, sticks: [[f32; 2]; 2], buttons: &[usize]) -> &mut Self {
        let pressed = buttons.iter().map(|button| 1 << button).sum();
        self.handheld.use_gamepad(&mut self.game, Gamepad { sticks, pressed });
        self.waits(1)
    }

    fn presses(&mut self, button: usize) -> Screen {
        self.pads([[0.0; 2]; 2], &[button]).pads([[0.0; 2]; 2], &[]).game.screen()
    }

    #[track_caller]
    fn tilts(&self, x: f32, y: f32) {
        let tilt = match self.game.script.actions().last() {
            Some((_, Action::Tilt(tilt))) => tilt.to_f32(),
            _ => [0.0; 2],
        };
        assert!((tilt[0] - x).abs() < 0.15 && (tilt[1] - y).abs() < 0.15, "{tilt:?}");
    }

    fn held(&self) -> String {
        self.game.script.buttons_at(self.game.script.ticks()).to_string()
    }
}

#[test]
fn each_game_has_only_the_buttons_that_it_uses() {
    for (name, role, with_tilt, without) in [
        ("tilt-jump", TiltRole::Steers, "-", "LR"),
        ("push-duel", TiltRole::Steers, "S", "LRS"),
        ("cactus-run", TiltRole::Extra, "J", "J"),
        ("first-steps", TiltRole::Extra, "LRUDJ", "LRUDJ"),
    ] {
        let world = shipped(name);
        let buttons = [true, false].map(|has_tilt| useful_buttons(&world, has_tilt).to_string());
        assert_eq!((TiltRole::of(&world), buttons), (role, [with_tilt, without].map(String::from)));
    }
    let dunes = shipped("dune-run");
    assert_eq!(TiltRole::of(&dunes), TiltRole::Unused);
    assert!(useful_buttons(&dunes, true).contains(Buttons::DASH));
    let plank = world(&format!("{ROAD} Rung(rect: (0, 40, 40, 4))"));
    assert_eq!(useful_buttons(&plank, true).to_string(), "LRDJ");
}

#[test]
fn dipping_the_right_edge_steers_right_however_the_phone_is_turned_and_held() {
    for (rotation, neutral, dipped) in [
        (Deg0, [0.5, 6.0], [-2.5, 6.0]),
        (Deg90, [6.0, 0.5], [6.0, 3.5]),
        (Deg180, [0.5, -6.0], [3.5, -6.0]),
        (Deg270, [-6.0, 0.5], [-6.0, -2.5]),
    ] {
        let mut tester = Tester::of("tilt-jump");
        tester.holds([0.0; 2], rotation).holds(neutral, rotation).taps();
        tester.holds(neutral, rotation).tilts(0.0, 0.0);
        tester.holds(dipped, rotation).tilts(3.0, 0.0);
    }
}

#[test]
fn a_new_try_a_pause_and_a_turn_of_the_screen_each_centre_the_tilt_again() {
    let mut tester = Tester::of("first-steps");
    tester.holds([0.0, 6.0], Deg0).taps().holds([1.0, 5.0], Deg0).tilts(-1.0, 1.1);
    tester.game.retry();
    tester.holds([1.0, 5.0], Deg0).tilts(0.0, 0.0);
    tester.game.pause();
    tester.holds([2.0, 5.0], Deg0).taps().holds([2.0, 5.0], Deg0).tilts(0.0, 0.0);
    tester.holds([7.0, 0.0], Deg90).tilts(0.0, 0.0);
    tester.holds([f32::NAN, 0.0], Deg90).holds([7.0, 1.0], Deg90).tilts(1.0, 0.0);
}

#[test]
fn tipping_away_and_back_are_worth_the_same_from_flat_to_overhead() {
    for (rotation, top) in [(Deg0, [0.0, 1.0]), (Deg90, [1.0, 0.0]), (Deg270, [-1.0, 0.0])] {
        let raised_by = |degrees: f32| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            [top[0] * sin, top[1] * sin, cos].map(|it| it * 9.81)
        };
        for level in [0.0, 60.0, 90.0, 170.0] {
            let mut tester = Tester::of("first-steps");
            tester.senses(raised_by(level), rotation).taps();
            tester.senses(raised_by(level - 30.0), rotation).tilts(0.0, 4.9);
            tester.senses(raised_by(level + 30.0), rotation).tilts(0.0, -4.9);
        }
    }
}

#[test]
fn dipping_an_edge_of_a_steep_phone_tilts_only_sideways() {
    let mut tester = Tester::of("first-steps");
    tester.senses([0.0, 8.5, 4.9], Deg0).taps().senses([-4.9, 7.36, 4.24], Deg0).tilts(4.9, 0.0);
}

#[test]
fn a_trembling_hand_records_next_to_nothing() {
    for (lean, most) in [(0.0, 0), (2.05, 2)] {
        let mut tester = Tester::of("first-steps");
        tester.holds([0.0, 6.0], Deg0).taps().holds([lean, 6.0], Deg0);
        let before = tester.game.script.actions().count();
        for frame in 0..60_u8 {
            let tremor = (f32::from(frame) * 1.1).sin() * 0.12;
            let reading = face_up([lean + tremor, 6.0 - tremor]);
            tester.handheld.sense(&tester.game, reading, Deg0, FRAME);
            tester.waits(1);
        }
        assert!(tester.game.script.actions().count() - before <= most, "{}", tester.game.script);
    }
}

#[test]
fn tilt_that_does_nothing_is_not_recorded() {
    for (name, x, y) in [("dune-run", 0.0, 0.0), ("tilt-jump", 1.0, 0.0), ("cactus-run", 0.0, 1.0)]
    {
        let mut tester = Tester::of(name);
        tester.holds([0.0; 2], Deg0).taps().holds([-1.0, -1.0], Deg0).tilts(x, y);
        assert_eq!(tester.game.script.actions().count() == 0, name == "dune-run");
    }
}

#[test]
fn without_an_accelerometer_a_drag_tilts() {
    let mut tester = Tester::of("tilt-jump");
    let dragged = Fingers { drag: Some([-0.5, 0.0]), ..TAP };
    tester.holds([0.0; 2], Deg0).taps().touches(dragged).waits(2).tilts(0.0, 0.0);
    tester.handheld.lose_accelerometer();
    tester.waits(2).tilts(-2.0, 0.0);
}

#[test]
fn a_drag_that_tilts_is_no_click_and_a_tap_beside_it_is_one() {
    let mut tester = Tester::of("push-duel");
    let dragged = Fingers { drag: Some([0.5, 0.0]), ..TAP };
    tester.taps().touches(TAP).waits(2).touches(dragged).waits(2).tilts(2.0, 0.0);
    assert!(!tester.game.script.to_string().contains('S'));
    tester.touches(Fingers { has_tapped: true, ..dragged }).waits(4).tilts(2.0, 0.0);
    assert_eq!(tester.game.script.to_string().matches('S').count(), 1);
    assert_eq!(tester.held(), "-");
}

#[test]
fn a_tap_between_two_frames_jumps_unless_it_starts_the_game_or_has_missed_a_button() {
    for (name, jumps) in [("cactus-run", true), ("first-steps", false)] {
        let mut tester = Tester::of(name);
        assert!(!recording::has_input(&tester.taps().game.script));
        assert_eq!(recording::has_input(&tester.taps().game.script), jumps);
    }
}

#[test]
fn a_direction_starts_a_game_and_does_not_skip_its_score() {
    let mut tester = Tester::of("cactus-run");
    assert_eq!(tester.presses(15), Screen::Playing);
    while tester.waits(1).game.screen() == Screen::Playing {}
    assert_eq!(tester.waits(30).presses(15), Screen::GameOver);
    assert_eq!(tester.presses(0), Screen::Playing);
    assert_eq!([Gamepad::START; 2].map(|it| tester.presses(it)), [Screen::Paused, Screen::Playing]);
    tester.waits(20).presses(Gamepad::BACK);
    assert!(tester.game.run().tick() <= 2);
}

#[test]
fn the_left_stick_steers_by_tilt_or_else_runs() {
    let mut tester = Tester::of("tilt-jump");
    tester.presses(Gamepad::START);
    tester.pads([[0.1, 0.0], [0.0; 2]], &[]).tilts(0.0, 0.0);
    tester.pads([[-1.0, 0.3], [0.0; 2]], &[]).tilts(-4.0, 0.0);
    assert_eq!(tester.held(), "-");

    let mut tester = Tester::of("first-steps");
    tester.presses(Gamepad::START);
    tester.pads([[1.0, 0.3], [0.0, 1.0]], &[0]).tilts(0.0, 4.0);
    assert_eq!(tester.held(), "RJ");
}
