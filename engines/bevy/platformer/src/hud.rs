//! The score and the news. Gizmos write them, which spares the build Bevy's text and UI.

use bevy::prelude::*;
use bevy_cholla::prelude::*;

use crate::rules::Progress;
use crate::screen::Screen;

const HELP: &str = "Arrows move    Space jumps    R retries    G shows the boxes";
const SECONDS_OF_HELP: u64 = 6;
const LETTERS_A_LINE: usize = 84;
/// Shares of the screen's height.
const TEXT: f32 = 0.024;
const MARGIN: f32 = 0.03;

pub fn plugin(app: &mut App) {
    app.init_resource::<Trouble>().add_systems(Update, (note_trouble, write).chain());
}

/// Why the level's files cannot be used as they are.
#[derive(Resource, Default)]
struct Trouble(Option<String>);

fn note_trouble(
    mut failures: MessageReader<LevelFailed>,
    mut loads: MessageReader<AssetEvent<Level>>,
    mut trouble: ResMut<Trouble>,
) {
    // A level with broken art loads, and its failure follows.
    if loads
        .read()
        .filter(|it| matches!(it, AssetEvent::Modified { .. } | AssetEvent::Added { .. }))
        .count()
        > 0
    {
        trouble.0 = None;
    }
    if let Some(failure) = failures.read().last() {
        let letters: Vec<_> = failure.error.to_string().chars().collect();
        let lines: Vec<_> = letters.chunks(LETTERS_A_LINE).map(String::from_iter).collect();
        trouble.0 = Some(lines.join("\n"));
    }
}

fn write(
    mut gizmos: Gizmos,
    run: Option<Single<&Run>>,
    (screen, progress, trouble): (Screen, Res<Progress>, Res<Trouble>),
) {
    let area = screen.area();
    let inner = area.inflate(-MARGIN * area.height());
    // `at` goes from -0.5 to 0.5 across the screen, and is the text's anchor too.
    let mut put = |at: Vec2, scale: f32, text: &str, color: Color| {
        let size = scale * TEXT * area.height();
        gizmos.text_2d(inner.center() + at * inner.size(), text, size, at, color);
    };
    if let Some(trouble) = &trouble.0 {
        put(Vec2::new(-0.5, 0.38), 0.8, trouble, Color::srgb(1.0, 0.9, 0.3));
    }
    let Some(run) = run else { return };
    let settings = run.level().settings();
    let score = format!("Score {}    Deaths {}", run.score(), progress.deaths);
    put(Vec2::new(-0.5, 0.5), 1.0, &settings.name, Color::WHITE);
    put(Vec2::new(0.5, 0.5), 1.0, &score, Color::WHITE);
    let (headline, advice) = match run.status() {
        Status::Won if progress.next.is_some() => ("You made it!", "Enter goes on"),
        Status::Won => ("You made it!", "R plays again"),
        Status::Dead => ("Ouch!", ""),
        _ if run.tick() < SECONDS_OF_HELP * u64::from(settings.physics.tick_rate) => ("", HELP),
        _ => return,
    };
    put(Vec2::new(0.0, 0.28), 2.5, headline, Color::WHITE);
    put(Vec2::new(0.0, 0.18), 1.0, advice, Color::WHITE);
}
