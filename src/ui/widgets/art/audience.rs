//! Choosing who wears a skin or a sprite.

use egui::Ui;

use crate::editor::LookTarget;
use crate::level::Kind::{self, *};
use crate::ui::widgets;

pub const SKINNED: &[Kind] = &[Solid, Slope, Ladder, Rung, Cactus, Crate, Zone, Goal];
pub const SPRITED: &[Kind] =
    &[Player, Enemy, Crate, Goal, Checkpoint, Cactus, Marker, Solid, Rung, Ladder];

pub fn plural(kind: Kind) -> String {
    match kind {
        Player => "The player".into(),
        Cactus => "Cacti".into(),
        Enemy => "Enemies".into(),
        _ => format!("{kind}s"),
    }
}

/// Those kinds, perhaps the selection, and nobody, each with its label.
pub fn audiences(kinds: &[Kind], has_selection: bool) -> Vec<(LookTarget, String)> {
    let kinds = kinds.iter().map(|&kind| (LookTarget::Kind(kind), plural(kind)));
    let selection = has_selection.then(|| (LookTarget::Selection, "The selection".to_owned()));
    let nobody = (LookTarget::Nobody, "Objects that choose it".to_owned());
    selection.into_iter().chain(kinds).chain([nobody]).collect()
}

/// A row that offers those. Gives what was picked.
pub fn audience(
    ui: &mut Ui,
    now: LookTarget,
    kinds: &[Kind],
    has_selection: bool,
) -> Option<LookTarget> {
    let unusual = now.kind().filter(|kind| !kinds.contains(kind));
    let all = audiences(&[kinds, unusual.as_slice()].concat(), has_selection);
    let all: Vec<_> = all.iter().map(|(audience, label)| (*audience, label.as_str())).collect();
    let help = "Any object can choose another under Look";
    widgets::row(ui, "Worn by", help, |ui| widgets::choice(ui, "Worn by", Some(now), &all))
}
