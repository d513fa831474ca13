use super::*;
use crate::scene::{ArtView, Role, Shape};
use crate::testing::png;

const ART: &str = r#"version: 2,
    sheets: [(name: "s", image: "a.png", size: (32, 32), tile: (32, 32))],
    skins: [(name: "rock", kind: Solid, sheet: "s")],
    layers: [(name: "far", parallax: (0.25, 1), anchor: (400, 300))],"#;

impl User {
    /// Whether the canvas has art, outlines over it, and built-in rock.
    fn sees(&self) -> [bool; 3] {
        let shapes = self.picture().shapes;
        let fills =
            |role| shapes.iter().any(|it| matches!(it, Shape::Fill(_, ink) if ink.role == role));
        let has_art = shapes.iter().any(|it| matches!(it, Shape::Patches(..)));
        [has_art, fills(Role::GroundBox), fills(Role::Rock)]
    }
}

#[test]
fn one_command_goes_round_art_boxes_and_both() {
    let mut user = User::with(START.replace("version: 1,", ART));
    assert_eq!(user.sees(), [true, true, false]);
    assert_eq!(user.does(Command::NextArtView).sees(), [true, false, false]);
    assert_eq!(user.does(Command::NextArtView).sees(), [false, false, true]);
    assert_eq!(user.does(Command::NextArtView).preferences().art_view, ArtView::Both);
    assert!(!User::new().can(Command::NextArtView));
}

#[test]
fn images_are_looked_for_beside_the_level_that_is_open() {
    let mut user = User::new();
    assert!(user.images().get("a.png", None).is_err());
    let (file, image) = (user.beside("other/level.ron"), user.beside("other/a.png"));
    fs::create_dir(user.beside("other")).unwrap();
    fs::write(&file, START.replace("version: 1,", ART)).unwrap();
    fs::write(image, png([32, 32], |_, _| [255; 4])).unwrap();
    user.opens(&file);
    user.settle();
    assert_eq!(user.images().get("a.png", None).map(|it| it.size()), Ok([32, 32]));
}

#[test]
fn frames_have_stances_only_with_art_which_may_come_after_the_run() {
    let mut user = User::with(
        START.replace("(32, 32, 24, 32)", "(32, 99, 24, 32)").replace("version: 1", "version: 2"),
    );
    let is_airborne = |user: &User| {
        Option::as_ref(&user.frame()).unwrap().player.as_ref().unwrap().stance.is_airborne
    };
    user.apply(PlaybackVerb::Seek(1));
    user.settle();
    assert!(!is_airborne(&user));
    user.apply(EditVerb::settings("Add a layer", |it| {
        it.art_mut().layers.push(crate::level::art::ArtLayer::new("far"));
    }));
    user.settle();
    assert!(is_airborne(&user));
}
