use super::*;
use crate::geometry::Fixed;
use crate::level::Level;
use crate::sim::World;

const FILE: &str = r#"Tries(
    version: 1,
    levels: [
        (file: "a.ron", name: "The \"first\"", fingerprint: "00000000000000aa"),
        (file: "b.ron", name: "", fingerprint: "00000000000000bb"),
    ],
    tries: [
        (level: 0, seed: 18446744073709551615, outcome: Won, inputs: "30R tilt(1.5,0) 2RJ"),
        (level: 1, seed: 2, outcome: Dead, inputs: "9L respawn() 4-"),
        (level: 0, seed: 3, outcome: Running, inputs: "1-"),
    ],
)
"#;

fn read(text: &str) -> Result<Tries, LevelError> {
    Tries::read(&Source::from_text(text))
}

#[test]
fn a_file_is_written_as_it_was_read() {
    assert_eq!(read(FILE).unwrap().to_ron(), FILE);
    assert_eq!(read(&Tries::default().to_ron()), Ok(Tries::default()));
}

#[test]
fn a_fault_is_told_with_its_place() {
    for (old, new, expected) in [
        ("9L", "9Q", "line 9, column 52: bad input `9Q`"),
        ("level: 1", "level: 2", "line 9, column 17: there is no level 2; the file has 2 levels"),
        ("Dead", "Lost", "line 9, column 38: unknown name `Lost`"),
        ("seed: 3, ", "", "the field `seed` is missing"),
        ("version: 1,", "version: 2, novel: 1,", "line 2, column 14: this file is version 2"),
        ("    ],\n)\n", "", "the file is cut short"),
    ] {
        let message = read(&FILE.replace(old, new)).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_fingerprint_follows_what_a_run_depends_on_and_nothing_else() {
    let level = Level::load("levels/canyon-1.ron").unwrap();
    let after = |change: &dyn Fn(&mut Level)| {
        let mut level = level.clone();
        change(&mut level);
        PlayedLevel::of(&World::new(level).unwrap(), String::new()).fingerprint
    };
    let first = after(&|_| {});
    assert_eq!(after(&|it| it.objects.reverse()), first);
    assert_eq!(after(&|it| it.settings.name.push('!')), first);
    assert_eq!(after(&|it| it.objects[0].layer.push('!')), first);
    assert_eq!(
        after(&|it| *it = crate::formats::LevelLink::new(it.clone(), 0).into_level()),
        first
    );
    assert_ne!(after(&|it| it.objects[0].rect.x += Fixed::ONE), first);
    assert_ne!(after(&|it| it.settings.physics.gravity += Fixed::ONE), first);
    assert_ne!(after(&|it| it.settings.game.tilts ^= true), first);
}
