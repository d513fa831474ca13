//! What is written over a game: the score, the screens between tries, and little effects.

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, FontId, Painter, Pos2, Rect, Ui, WidgetInfo, vec2};

use super::Embedding;
use crate::game::{Playthrough, Screen, Standings};
use crate::limits::{Grouped, counted};
use crate::scene::{Ink, Role, Theme, Viewport};
use crate::sim::EventKind;
use crate::window::theme;

/// A game looks the same whatever the editor's theme is.
fn color(ink: impl Into<Ink>) -> Color32 {
    theme::color(ink, Theme::Dark)
}

fn shadowed(painter: &Painter, at: Pos2, anchor: Align2, text: &str, size: f32, ink: Ink) {
    painter.text(
        at + vec2(0.0, 1.5),
        anchor,
        text,
        FontId::proportional(size),
        color(Role::Letterbox.faded(0.6 * ink.opacity)),
    );
    painter.text(at, anchor, text, FontId::proportional(size), color(ink));
}

pub fn sparks(painter: &Painter, game: &Playthrough, view: Viewport) {
    for spark in &game.sparks {
        let (body, age) = (view.area_of(spark.at), (spark.age.as_secs_f32() / 0.6).min(1.0));
        let (origin, role, turn) = match spark.kind {
            EventKind::Jump | EventKind::Land | EventKind::Bounce => {
                (body.center_bottom(), Role::Cloud, 0.5)
            }
            EventKind::Death | EventKind::Squeeze => (body.center(), Role::Scarf, 1.0),
            EventKind::Win | EventKind::Collect => (body.center(), Role::Coin, 1.0),
            EventKind::Stomp => (body.center_bottom(), Role::Cloud, 1.0),
            EventKind::Crumble | EventKind::Break => (body.center(), Role::Plank, 1.0),
            EventKind::Checkpoint | EventKind::Respawn => (body.center(), Role::Good, 1.0),
            EventKind::WallJump => (body.center_bottom(), Role::Cloud, 1.0),
            EventKind::Dash => (body.center(), Role::Velocity, 1.0),
            _ => continue,
        };
        let (size, spread) = (body.size().min_elem(), 1.0 - (1.0 - age).powi(3));
        for step in 0..8_u8 {
            let direction =
                egui::Vec2::angled(-std::f32::consts::TAU * turn * (f32::from(step) + 0.5) / 8.0)
                    * vec2(1.0, turn * turn);
            painter.circle_filled(
                origin + direction * size * spread * 1.6 * turn.max(0.6),
                size * 0.11 * (1.0 - age),
                color(role.faded(0.8)),
            );
        }
        if spark.points != 0 {
            let at = body.center_top() - vec2(0.0, 10.0 + 30.0 * spread);
            shadowed(
                painter,
                at,
                Align2::CENTER_BOTTOM,
                &format!("{:+}", spark.points),
                18.0,
                Role::Coin.faded(1.0 - age * age),
            );
        }
    }
}

fn time_and_deaths(Standings { seconds, deaths, .. }: Standings) -> String {
    match deaths {
        0 => format!("{seconds:.1} seconds"),
        _ => format!("{seconds:.1} seconds, with {}", counted(deaths as usize, "death")),
    }
}

/// What this level came to, and then all the levels so far.
fn story_of_win(game: &Playthrough, result: &str) -> String {
    let (story, total) =
        (format!("In {}\n{result}", time_and_deaths(game.standings())), game.total());
    let points = match total.score {
        0 => String::new(),
        1 => "1 point in ".into(),
        score => format!("{} points in ", Grouped(score)),
    };
    match total.levels {
        1 => story,
        levels => {
            format!("{}\n\n{levels} levels: {points}{}", story.trim(), time_and_deaths(total))
        }
    }
}

pub fn paint(ui: &Ui, game: &Playthrough, view: Rect, embedding: &Embedding) {
    let (painter, settings, window) = (ui.painter(), game.run().world().settings(), ui.max_rect());
    let (score, best) = (Grouped(game.score()), Grouped(game.best()));
    let is_scored = game.score() != 0 || game.best() != 0;
    if is_scored && game.screen() == Screen::Playing {
        shadowed(
            painter,
            view.right_top() + vec2(-16.0, 10.0),
            Align2::RIGHT_TOP,
            &score.to_string(),
            30.0,
            Role::Cloud.into(),
        );
        shadowed(
            painter,
            view.right_top() + vec2(-16.0, 46.0),
            Align2::RIGHT_TOP,
            &format!("Best {best}"),
            14.0,
            Role::Cloud.faded(0.85),
        );
    }
    let result = match game.beat_best() {
        true => format!("{score} is your new best!"),
        false if is_scored => format!("Score {score}   ·   Best {best}"),
        false => String::new(),
    };
    let name = if settings.name.is_empty() { "Ready?" } else { &settings.name };
    let record = if game.best() > 0 { format!("\nYour best is {best}.") } else { String::new() };
    let (controls, again) = (|| embedding.controls(game.run().world()), "to try again");
    let lines = match game.screen() {
        Screen::Playing => None,
        Screen::Start => Some((
            name,
            Role::Sun,
            format!("{}\n{}{record}", settings.game.hint, controls()),
            "to start",
        )),
        Screen::Paused => {
            Some(("Paused", Role::Sun, format!("{result}\n{}", controls()), "to go on"))
        }
        Screen::GameOver => Some(("Game over", Role::Bad, result, again)),
        Screen::Won => {
            let (title, prompt) = match game.next_level() {
                Some(_) => ("Level complete", "for the next level"),
                None if game.total().levels > 1 => ("You win!", "to start over"),
                None => ("You win!", again),
            };
            Some((title, Role::Good, story_of_win(game, &result), prompt))
        }
    };
    if let Some((title, role, story, prompt)) = lines {
        let prompt = format!("{} {prompt}", embedding.confirming());
        let footer = embedding.footer(game.screen() == Screen::Start);
        let texts = [
            (title, 34.0, role),
            (story.trim(), 16.0, Role::Text),
            (&prompt, 15.0, Role::Accent),
            (&footer, 12.0, Role::Muted),
        ];
        let area = card(painter, window, &texts);
        ui.interact(area, ui.scope_id().with("card"), egui::Sense::hover())
            .widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, title));
    }
    if let Some(trouble) = &game.trouble {
        let text = painter.layout(
            trouble.clone(),
            FontId::proportional(13.0),
            color(Role::Bad),
            window.width() - 24.0,
        );
        let strip = window.with_max_y(window.top() + text.size().y + 16.0);
        painter.rect_filled(strip, 0.0, color(Role::Letterbox.faded(0.9)));
        painter.galley(strip.min + vec2(12.0, 8.0), text, color(Role::Bad));
    }
}

/// Centred lines on a dark plate. Gives the plate's area.
fn card(painter: &Painter, window: Rect, texts: &[(&str, f32, Role)]) -> Rect {
    const GAP: f32 = 12.0;
    let lay_out = |&(text, size, role): &(&str, f32, Role)| {
        let job = LayoutJob::simple(
            text.into(),
            FontId::proportional(size),
            color(role),
            (window.width() - 72.0).min(520.0),
        );
        painter.layout_job(LayoutJob { halign: Align::Center, ..job })
    };
    let lines: Vec<_> = texts.iter().filter(|(text, ..)| !text.is_empty()).map(lay_out).collect();
    let size = lines.iter().fold(vec2(0.0, -GAP), |size, line| {
        vec2(size.x.max(line.size().x), size.y + line.size().y + GAP)
    });
    let area = Rect::from_center_size(window.lerp_inside([0.5, 0.42]), size);
    painter.rect_filled(area.expand2(vec2(26.0, 20.0)), 16.0, color(Role::Letterbox.faded(0.82)));
    let mut at = area.center_top();
    for line in lines {
        let height = line.size().y;
        painter.galley(at, line, color(Role::Text));
        at.y += height + GAP;
    }
    area
}
