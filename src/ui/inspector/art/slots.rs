//! The places of a skin that can be given a tile of their own, as a diagram.

use egui::{Align2, FontId, Rect, Sense, Shape, Ui, Vec2, WidgetInfo, vec2};

use crate::editor::Editor;
use crate::level::art::{Arrangement, Joins, Sheet, Skin};
use crate::scene::Role;
use crate::ui::widgets::art;
use crate::window::theme::{Colored, SMALL};

/// In points.
const CELL: f32 = 25.0;
const CAPTION: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum SkinSlot {
    /// By the sum of the neighbours that it joins.
    Cell(u8),
    /// By its place in [`Skin::slopes`].
    Slope(usize),
    UnderSlope,
}

use SkinSlot::{Cell, Slope, UnderSlope};

/// The rows of [`Arrangement::Sixteen`].
const EDGES: [[&str; 4]; 4] = [
    ["top left corner", "top edge", "top right corner", "top of a pillar"],
    ["left edge", "middle", "right edge", "middle of a pillar"],
    ["bottom left corner", "bottom edge", "bottom right corner", "foot of a pillar"],
    ["left end of a ledge", "middle of a ledge", "right end of a ledge", "lone block"],
];

/// Each with its column and its row in the diagram. The inner corners lie around a hole.
const OTHERS: [(f32, f32, SkinSlot, &str); 8] = [
    (4.7, 0.0, Cell(247), "inner corner at the bottom right"),
    (5.7, 0.0, Cell(223), "inner corner at the bottom left"),
    (4.7, 1.0, Cell(253), "inner corner at the top right"),
    (5.7, 1.0, Cell(127), "inner corner at the top left"),
    (8.0, 1.0, Slope(1), "foot of a gentle slope"),
    (9.0, 1.0, Slope(2), "head of a gentle slope"),
    (10.0, 0.0, Slope(0), "steep slope"),
    (10.0, 1.0, UnderSlope, "ground under a slope"),
];

fn all() -> impl Iterator<Item = (f32, f32, SkinSlot, &'static str)> {
    let edges = Arrangement::Sixteen.cells().map(|(column, row, Joins(joins))| {
        (column as f32, row as f32, Cell(joins), EDGES[row as usize][column as usize])
    });
    edges.chain(OTHERS)
}

impl SkinSlot {
    pub fn name(self) -> &'static str {
        all().find(|(_, _, slot, _)| *slot == self).map_or("", |(.., name)| name)
    }

    pub fn tile(self, skin: &Skin, sheet: &Sheet) -> Option<u32> {
        match self {
            Cell(joins) => Some(skin.tile(Joins(joins), sheet.columns())),
            Slope(at) => skin.slopes.get(at).copied(),
            UnderSlope => skin.under_slope,
        }
    }

    pub fn is_set(self, skin: &Skin) -> bool {
        match self {
            Cell(joins) => skin.tiles.contains_key(&Joins(joins)),
            Slope(at) => at < skin.slopes.len(),
            UnderSlope => skin.under_slope.is_some(),
        }
    }

    /// A gentle slope's two tiles come together, and most often lie side by side.
    pub fn set(self, skin: &mut Skin, tile: u32) {
        match self {
            Cell(joins) => _ = skin.tiles.insert(Joins(joins), tile),
            Slope(at) if self.is_set(skin) => skin.slopes[at] = tile,
            Slope(0) => skin.slopes = vec![tile],
            Slope(at) => {
                let foot = tile.saturating_sub(at as u32 - 1);
                skin.slopes = vec![skin.slopes.first().copied().unwrap_or(tile), foot, foot + 1];
            }
            UnderSlope => skin.under_slope = Some(tile),
        }
    }

    pub fn clear(self, skin: &mut Skin) {
        match self {
            Cell(joins) => _ = skin.tiles.remove(&Joins(joins)),
            Slope(at) => skin.slopes.truncate(at.min(1)),
            UnderSlope => skin.under_slope = None,
        }
    }
}

/// What a slope's slot shows while it has no tile.
fn silhouette(ui: &Ui, slot: SkinSlot, area: Rect) {
    let (left, right) = match slot {
        Slope(0) => (0.0, 1.0),
        Slope(1) => (0.0, 0.5),
        Slope(_) => (0.5, 1.0),
        Cell(_) | UnderSlope => (1.0, 1.0),
    };
    let corners = [(0.0, 1.0 - left), (1.0, 1.0 - right), (1.0, 1.0), (0.0, 1.0)];
    let mut points: Vec<_> = corners.map(|(x, y)| area.lerp_inside([x, y])).into();
    points.pop_if(|_| left == 0.0);
    ui.painter().add(Shape::convex_polygon(points, ui.color(Role::Hovered), egui::Stroke::NONE));
}

/// A click chooses a slot, or lets it go again.
pub fn diagram(
    ui: &mut Ui,
    editor: &Editor,
    skin: &Skin,
    sheet: &Sheet,
    chosen: &mut Option<SkinSlot>,
) {
    let (whole, _) =
        ui.allocate_exact_size(vec2(11.0 * CELL, CAPTION + 4.0 * CELL), Sense::hover());
    for (column, caption) in [(0.0, "Edges"), (4.7, "Inner corners"), (8.0, "Slopes")] {
        let (at, font) = (whole.min + vec2(column * CELL, 0.0), FontId::proportional(SMALL));
        ui.painter().text(at, Align2::LEFT_TOP, caption, font, ui.color(Role::Muted));
    }
    for (column, row, slot, name) in all() {
        let corner = whole.min + vec2(column * CELL, CAPTION + row * CELL);
        let (area, is_chosen) =
            (Rect::from_min_size(corner.round(), Vec2::splat(CELL - 1.0)), *chosen == Some(slot));
        let (response, name) =
            (ui.interact(area, ui.scope_id().with(slot), Sense::click()), format!("The {name}"));
        response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_chosen, &name));
        ui.painter().rect_filled(area, 0.0, ui.color(Role::Sunken));
        match slot.tile(skin, sheet) {
            Some(tile) => art::tile(ui, editor, sheet, tile, area),
            None => silhouette(ui, slot, area),
        }
        if slot.is_set(skin) {
            ui.painter().circle(
                area.right_bottom() - Vec2::splat(4.0),
                2.5,
                ui.color(Role::Accent),
                (1.0, ui.color(Role::Panel)),
            );
        }
        if is_chosen || response.hovered() || response.has_focus() {
            art::outline(ui, area, if is_chosen { Role::Selection } else { Role::Text });
        }
        if response.on_hover_text(name).clicked() {
            *chosen = (!is_chosen).then_some(slot);
        }
    }
}
