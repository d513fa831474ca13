//! A sheet's image under its grid, with tiles to click.

use egui::{Align2, FontId, Pos2, Rect, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::{block_at, crisp, uncut};
use crate::editor::Editor;
use crate::level::art::{Arrangement, Sheet};
use crate::scene::Role;
use crate::window::theme::{Colored, SMALL};

/// A tile's longer side on the screen, in points. A sheet that would need less is scrolled.
const TILE_SIDES: (f32, f32) = (12.0, 64.0);
/// A sheet is scrolled up and down before its tiles get smaller than this.
const HANDY_SIDE: f32 = 22.0;
/// For the scroll bar.
const BAR: f32 = 10.0;

pub struct SheetView<'a> {
    sheet: &'a Sheet,
    height: f32,
    /// The block that a click places.
    layout: Arrangement,
    /// The top-left tiles of the blocks that are outlined, each with a badge.
    marks: Vec<(u32, String)>,
    sense: Sense,
}

/// Where the image is on the screen.
struct SheetPlace<'a> {
    sheet: &'a Sheet,
    corner: Pos2,
    zoom: f32,
}

impl SheetPlace<'_> {
    fn area_of(&self, tile: u32) -> Rect {
        let [x, y, w, h] = self.sheet.source(tile).to_f32();
        Rect::from_min_size(self.corner + vec2(x, y) * self.zoom, vec2(w, h) * self.zoom)
    }

    fn block(&self, tile: u32, layout: Arrangement) -> Rect {
        let (first, (columns, rows)) = (self.area_of(tile), layout.size());
        let gap = Vec2::splat(self.sheet.spacing as f32 * self.zoom);
        Rect::from_min_size(
            first.min,
            (first.size() + gap) * vec2(columns as f32, rows as f32) - gap,
        )
    }

    /// The column and the row of the nearest tile.
    fn cell_at(&self, point: Pos2) -> (u32, u32) {
        let first = self.area_of(0);
        let cell = (point - first.min)
            / (first.size() + Vec2::splat(self.sheet.spacing as f32 * self.zoom));
        ((cell.x as u32).min(self.sheet.columns() - 1), (cell.y as u32).min(self.sheet.rows() - 1))
    }

    fn tile(&self, (column, row): (u32, u32)) -> u32 {
        row.saturating_mul(self.sheet.columns()).saturating_add(column)
    }

    fn grid(&self, ui: &Ui, area: Rect) {
        let seen = area.intersect(ui.clip_rect());
        let (from, to) = (self.cell_at(seen.min), self.cell_at(seen.max));
        let all = self.area_of(self.tile(from)).union(self.area_of(self.tile(to)));
        let mut columns: Vec<_> = (from.0..=to.0)
            .map(|it| self.area_of(it))
            .flat_map(|it| [it.left(), it.right()])
            .collect();
        let mut rows: Vec<_> = (from.1..=to.1)
            .map(|it| self.area_of(self.tile((0, it))))
            .flat_map(|it| [it.top(), it.bottom()])
            .collect();
        for edges in [&mut columns, &mut rows] {
            edges.dedup_by(|a, b| (*a - *b).abs() < 0.1);
        }
        // One tone shows on the art, and the other where there is none.
        for ink in [Role::Panel.faded(0.6), Role::Grid.faded(0.3)] {
            let line = (1.0, ui.color(ink));
            columns.iter().for_each(|x| _ = ui.painter().vline(*x, all.y_range(), line));
            rows.iter().for_each(|y| _ = ui.painter().hline(all.x_range(), *y, line));
        }
    }
}

impl<'a> SheetView<'a> {
    /// It takes at most that height.
    pub fn new(sheet: &'a Sheet, height: f32) -> Self {
        Self {
            sheet,
            height,
            layout: Arrangement::Single,
            marks: Vec::new(),
            sense: Sense::hover(),
        }
    }

    /// Outlines those tiles, each with its badge, and lets one be clicked.
    pub fn picking(self, marks: Vec<(u32, String)>) -> Self {
        Self { marks, sense: Sense::CLICK, ..self }
    }

    /// Outlines a layout's block, and lets a click move it.
    pub fn placing(self, layout: Arrangement, at: u32) -> Self {
        Self { layout, ..self.picking(vec![(at, String::new())]) }
    }

    /// Gives the tile that was clicked.
    pub fn show(self, ui: &mut Ui, editor: &Editor) -> Option<u32> {
        let Sheet { size: (width, height), tile, .. } = *self.sheet;
        let (size, side) = (vec2(width as f32, height as f32), tile.0.max(tile.1) as f32);
        let fitting = vec2(ui.available_width() - BAR, self.height) / size;
        let fitting = fitting.x.min(fitting.y.max(HANDY_SIDE / side));
        let zoom = crisp(fitting.max(TILE_SIDES.0 / side).min((TILE_SIDES.1 / side).max(1.0)));
        let scroll = ScrollArea::both().id_salt(&self.sheet.name).max_height(self.height);
        scroll
            .min_scrolled_height(self.height)
            .show(ui, |ui| {
                let (area, response) = ui.allocate_exact_size(size * zoom, self.sense);
                let name = format!("Tiles of {}", self.sheet.name);
                response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, &name));
                ui.painter().rect_filled(area, 0.0, ui.color(Role::Sunken));
                super::tile(ui, editor, &uncut(self.sheet), 0, area);
                let place = SheetPlace { sheet: self.sheet, corner: area.min, zoom };
                place.grid(ui, area);
                for (tile, badge) in &self.marks {
                    mark(ui, place.block(*tile, self.layout).intersect(area), badge);
                }
                if let Some(&(first, _)) = self.marks.first()
                    && ui.data(|it| it.get_temp(response.id)) != Some(first)
                {
                    ui.data_mut(|it| it.insert_temp(response.id, first));
                    ui.scroll_to_rect(place.area_of(first).intersect(area), None);
                }
                let pointer = response.hover_pos().filter(|_| self.sense.senses_click())?;
                let tile = block_at(self.sheet, self.layout, place.tile(place.cell_at(pointer)));
                super::outline(ui, place.block(tile, self.layout), Role::Text);
                response.clicked().then_some(tile)
            })
            .inner
    }
}

fn mark(ui: &Ui, area: Rect, badge: &str) {
    let painter = ui.painter();
    super::outline(ui, area, Role::Selection);
    if !badge.is_empty() {
        let ink = ui.color(Role::OnAccent);
        let text = painter.layout_no_wrap(badge.to_owned(), FontId::proportional(SMALL - 2.0), ink);
        let ground = Align2::LEFT_TOP.anchor_size(area.min, text.size() + vec2(3.0, 0.0));
        painter.rect_filled(ground, 0.0, ui.color(Role::Selection));
        painter.galley(area.min + vec2(1.5, 0.0), text, ink);
    }
}
