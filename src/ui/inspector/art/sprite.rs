//! A sprite's page: how it sits on its hit box, and its frames.

use egui::{Checkbox, Ui};

use super::fitting;
use super::page::{room_left, sheet_choice};
use crate::dress::Stance;
use crate::editor::{ArtDetail, ArtVerb, Command, Editor, KitEntry, KitName, LookTarget, Property};
use crate::geometry::{Axis, Vec2};
use crate::level::Kind;
use crate::level::art::{Sheet, Sprite};
use crate::scene::Role;
use crate::ui::icons::{self, Icon};
use crate::ui::widgets::{self, TextBox, art, pair};
use crate::window::theme::Colored;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SpritePose {
    #[default]
    Idle,
    Run,
    Jump,
    Climb,
    Active,
}

impl SpritePose {
    /// In the order of [`Sprite::frames`].
    const ALL: [(Self, &str); 5] = [
        (Self::Idle, "Idle"),
        (Self::Run, "Run"),
        (Self::Jump, "Jump"),
        (Self::Climb, "Climb"),
        (Self::Active, "Active"),
    ];

    fn frames_mut(self, sprite: &mut Sprite) -> &mut Vec<u32> {
        match self {
            Self::Idle => &mut sprite.idle,
            Self::Run => &mut sprite.run,
            Self::Jump => &mut sprite.jump,
            Self::Climb => &mut sprite.climb,
            Self::Active => &mut sprite.active,
        }
    }

    /// What its wearer does, so many seconds into showing it off.
    fn acted(self, seconds: f64) -> (Vec2, Stance) {
        let still = Stance::default();
        match self {
            Self::Idle => (Vec2::ZERO, still),
            Self::Run => (Vec2::new(1, 0), still),
            Self::Jump => {
                (Vec2::new(0, 0.5 - seconds.fract()), Stance { is_airborne: true, ..still })
            }
            Self::Climb => (Vec2::new(0, 1), Stance { is_climbing: true, ..still }),
            Self::Active => (Vec2::ZERO, Stance { is_active: true, ..still }),
        }
    }

    fn hint(self, has_frames: bool) -> &'static str {
        match self {
            _ if has_frames => "Click to add or remove. Shift repeats",
            Self::Idle | Self::Run | Self::Climb => "Click its frames in order",
            Self::Jump => "Click a frame for rising, then for falling",
            Self::Active => "For a switch that is on, or a checkpoint",
        }
    }
}

fn change(editor: &Editor, label: &'static str, sprite: &Sprite, change: impl FnOnce(&mut Sprite)) {
    let mut sprite = sprite.clone();
    change(&mut sprite);
    editor.ask(ArtVerb::Put(label, Box::new(KitEntry::Sprite(sprite))));
}

fn property(sprite: &Sprite, detail: ArtDetail) -> Property {
    Property::Art(KitName::Look(sprite.name.clone()), detail)
}

pub fn show(ui: &mut Ui, editor: &Editor, sprite: &Sprite, sheet: &Sheet, pose: &mut SpritePose) {
    wearers(ui, editor, sprite);
    sheet_choice(ui, editor, &KitEntry::Sprite(sprite.clone()));
    ui.horizontal_top(|ui| {
        fitting::show(ui, editor, sprite, sheet, |seconds| pose.acted(seconds));
        ui.vertical(|ui| placing(ui, editor, sprite));
    });
    ui.horizontal(|ui| widgets::tabs(ui, pose, &SpritePose::ALL));
    frames(ui, editor, sprite, sheet, *pose);
}

fn wearers(ui: &mut Ui, editor: &Editor, sprite: &Sprite) {
    let kind = if sprite.tag.is_empty() { sprite.kind } else { Some(Kind::Marker) };
    if let Some(audience) = art::audience(ui, kind.into(), art::SPRITED, false)
        .filter(|it| *it != LookTarget::from(kind))
    {
        change(editor, "Change who wears a sprite", sprite, |it| {
            (it.kind, it.tag) = (audience.kind(), String::new())
        });
    }
    if kind == Some(Kind::Marker) {
        widgets::row(ui, "With the tag", "Only markers with this tag wear it", |ui| {
            TextBox::new(property(sprite, ArtDetail::Tag), "Tag").hint("Any").show(ui, editor)
        });
    }
}

fn placing(ui: &mut Ui, editor: &Editor, sprite: &Sprite) {
    ui.label(ui.aside("Offset from the hit box"));
    ui.horizontal(|ui| {
        let [x, y] = Axis::BOTH.map(|axis| property(sprite, ArtDetail::Offset(axis)));
        pair(ui, editor, [(x, "Offset x", "x"), (y, "Offset y", "y")]);
    });
    let mut fit = sprite.fit;
    if ui.add(Checkbox::new(&mut fit, "Stretch to the box")).changed() {
        change(editor, "Fit a sprite", sprite, |it| it.fit = fit);
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut flip = sprite.flip;
        let flips = [
            (Axis::X, "Flip sideways", &mut flip.horizontal),
            (Axis::Y, "Flip upside down", &mut flip.vertical),
        ];
        for (axis, name, is_on) in flips {
            let icon = icons::of_command(Command::Mirror(axis));
            *is_on ^= widgets::icon_button(ui, icon, name, Role::Accent, Some(*is_on))
                .on_hover_text(name)
                .clicked();
        }
        if flip != sprite.flip {
            change(editor, "Flip a sprite", sprite, |it| it.flip = flip);
        }
        ui.add_space(4.0);
        TextBox::new(property(sprite, ArtDetail::Rate), "Frames a second")
            .unit("fps")
            .show(ui, editor);
    });
}

fn frames(ui: &mut Ui, editor: &Editor, sprite: &Sprite, sheet: &Sheet, pose: SpritePose) {
    let (_, frames) = sprite.frames()[pose as usize];
    ui.horizontal(|ui| {
        ui.label(ui.aside(pose.hint(!frames.is_empty())));
        if !frames.is_empty() && widgets::small_action(ui, Icon::Eraser, "Remove every frame") {
            change(editor, "Remove frames", sprite, |it| pose.frames_mut(it).clear());
        }
    });
    // A tile that repeats shows where it first comes.
    let badge = |(at, tile): (usize, &u32)| {
        let more = if frames[at + 1..].contains(tile) { "+" } else { "" };
        (!frames[..at].contains(tile)).then(|| (*tile, format!("{}{more}", at + 1)))
    };
    let marks = frames.iter().enumerate().filter_map(badge);
    if let Some(tile) =
        art::SheetView::new(sheet, room_left(ui)).picking(marks.collect()).show(ui, editor)
    {
        match frames
            .iter()
            .rposition(|it| *it == tile)
            .filter(|_| !ui.input(|it| it.modifiers.shift))
        {
            Some(at) => {
                change(editor, "Remove a frame", sprite, |it| _ = pose.frames_mut(it).remove(at))
            }
            None => change(editor, "Add a frame", sprite, |it| pose.frames_mut(it).push(tile)),
        }
    }
}
