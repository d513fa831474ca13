//! The tile tools, and the sheet from which stamps are taken.

use std::sync::Arc;

use egui::{
    Align, Event, Layout, PointerButton, Pos2, Rect, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo,
    vec2,
};

use crate::dress::Cutout;
use crate::editor::{Command, Editor, TileBlock, TileCell, TileTool, TileVerb, Tool, Turning};
use crate::geometry::Axis;
use crate::images::Patch;
use crate::level::art::Sheet;
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::widgets;
use crate::window::painter::paint_patches;
use crate::window::textures::Textures;
use crate::window::theme::Colored;

/// Points a pixel. From 1 up they are whole, which keeps the pixels even.
const ZOOMS: [f32; 11] = [0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0];
/// In points. A smaller tile is hard to hit, and too many would be in view.
const SMALLEST_TILE: f32 = 8.0;
/// In points. A sheet that is too wide for tiles of this size scrolls, until it is zoomed out.
const USUAL_TILE: f32 = 14.0;
/// Ctrl and the wheel take a step each time that they have zoomed by this factor.
const ZOOM_NOTCH: f32 = 1.2;

#[derive(Default)]
pub struct TilePalette {
    /// The sheet that the user has zoomed, and the place in [`ZOOMS`].
    zoomed: Option<(String, usize)>,
    /// The logarithm of the zoom that is short of a step.
    wheel: f32,
    /// Where the drag under way began.
    pressed: Option<TileCell>,
    /// The block that it last scrolled to.
    revealed: Option<TileBlock>,
}

/// A sheet's tiles as they lie in the palette, edge to edge.
struct TileTable<'a> {
    sheet: &'a Sheet,
    corner: Pos2,
    tile: egui::Vec2,
}

impl TileTable<'_> {
    /// The nearest, for a point outside.
    fn cell_at(&self, point: Pos2) -> TileCell {
        let place = (point - self.corner) / self.tile;
        let within = |at: f32, count: u32| (at as i64).clamp(0, i64::from(count) - 1);
        TileCell {
            column: within(place.x, self.sheet.columns()),
            row: within(place.y, self.sheet.rows()),
        }
    }

    fn area_of(&self, block: TileBlock) -> Rect {
        let at = |it: TileCell| self.corner + self.tile * vec2(it.column as f32, it.row as f32);
        Rect { min: at(block.first), max: at(block.last + TileCell::ONE) }
    }

    fn index_of(&self, TileCell { column, row }: TileCell) -> u32 {
        (row as u32).saturating_mul(self.sheet.columns()).saturating_add(column as u32)
    }

    fn paint(&self, ui: &Ui, editor: &Editor) {
        let shown =
            TileBlock::spanning(self.cell_at(ui.clip_rect().min), self.cell_at(ui.clip_rect().max));
        ui.painter().rect_filled(self.area_of(shown), 0.0, ui.color(Role::Sunken));
        let tiles = shown.cells().map(|cell| {
            let cutout = Cutout::of(self.sheet, self.index_of(cell), Default::default());
            let (bitmap, source) = editor.images().part(&cutout);
            (bitmap, Patch::plain(source, self.area_of(TileBlock::spanning(cell, cell))))
        });
        let (tiles, textures): (Vec<_>, _) = (tiles.collect(), Textures::of(ui.ctx()));
        for batch in tiles.chunk_by(|a, b| Arc::ptr_eq(&a.0, &b.0)) {
            let patches: Vec<_> = batch.iter().map(|(_, patch)| *patch).collect();
            paint_patches(ui.painter(), &textures, &batch[0].0, &patches);
        }
    }
}

fn tools(ui: &mut Ui, editor: &Editor) {
    let tools = [TileTool::Brush, TileTool::Rectangle, TileTool::Bucket, TileTool::Eraser];
    let turns =
        [Turning::Flip(Axis::X), Turning::Flip(Axis::Y), Turning::Rotate { clockwise: true }];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for tool in tools {
            widgets::command_icon(ui, editor, Command::Use(Tool::Tiles(tool)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for turning in turns.into_iter().rev() {
                widgets::command_icon(ui, editor, Command::TurnStamp(turning));
            }
        });
    });
}

fn choose_sheet(ui: &mut Ui, editor: &Editor, now: &str) {
    let sheets = editor.settings().art.kits().flat_map(|kit| &kit.sheets);
    let mut names: Vec<_> = sheets.map(|sheet| (&*sheet.name, &*sheet.name)).collect();
    names.sort_unstable();
    names.dedup();
    if let Some(name) = widgets::choice(ui, "Sheet", Some(now), &names) {
        editor.ask(TileVerb::Take(name.to_owned(), TileBlock::default()));
    }
}

/// The least zoom at which a sheet's tiles are that many points across.
fn zoom_for(sheet: &Sheet, points: f32) -> usize {
    let side = (sheet.tile.0 as f32 * sheet.tile.1 as f32).sqrt();
    ZOOMS.partition_point(|zoom| zoom * side < points).min(ZOOMS.len() - 1)
}

impl TilePalette {
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor) {
        tools(ui, editor);
        let art = &editor.settings().art;
        let first = || art.kits().flat_map(|kit| &kit.sheets).next();
        let Some(sheet) = art.sheet(editor.tools().tile_state().sheet()).or_else(first) else {
            return widgets::empty(ui, "Drop a tile sheet on the window to paint with it.");
        };
        let (zoom, mut steps) = (self.zoom(sheet, ui.available_width()), self.wheel_steps(ui));
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                steps += isize::from(widgets::small_action(ui, Icon::ZoomIn, "Larger tiles"));
                steps -= isize::from(widgets::small_action(ui, Icon::ZoomOut, "Smaller tiles"));
                choose_sheet(ui, editor, &sheet.name);
            });
        });
        if steps != 0 {
            self.zoomed = Some((sheet.name.clone(), zoom.saturating_add_signed(steps)));
        }
        let tile = vec2(sheet.tile.0 as f32, sheet.tile.1 as f32) * ZOOMS[zoom];
        let area = ScrollArea::both().id_salt(("tiles", &sheet.name)).auto_shrink(false);
        area.show(ui, |ui| self.tiles(ui, editor, sheet, tile));
    }

    /// Unless the user has chosen one, the greatest at which the sheet fits `width`.
    fn zoom(&self, sheet: &Sheet, width: f32) -> usize {
        match &self.zoomed {
            Some((name, zoom)) if *name == sheet.name => {
                (*zoom).clamp(zoom_for(sheet, SMALLEST_TILE), ZOOMS.len() - 1)
            }
            _ => {
                let pixels = sheet.columns() as f32 * sheet.tile.0 as f32;
                let fitting =
                    ZOOMS.partition_point(|zoom| zoom * pixels <= width).saturating_sub(1);
                fitting.max(zoom_for(sheet, USUAL_TILE))
            }
        }
    }

    fn wheel_steps(&mut self, ui: &Ui) -> isize {
        if ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
            self.wheel += ui.input(|input| input.zoom_delta()).log(ZOOM_NOTCH);
        }
        let steps = self.wheel.trunc();
        self.wheel -= steps;
        steps as isize
    }

    /// Gives the block that a drag spans. It goes through the events in order, so that a slow frame
    /// loses no part of a quick one.
    fn follow_drag(
        &mut self,
        ui: &Ui,
        editor: &Editor,
        table: &TileTable<'_>,
        area: Rect,
    ) -> Option<TileBlock> {
        // The scroll bars lie over the edges.
        let bars = vec2(1.0, 1.0) * ui.spacing().scroll.bar_width;
        let clear = area.intersect(Rect { max: ui.clip_rect().max - bars, ..ui.clip_rect() });
        let is_over = |at| clear.contains(at) && ui.ctx().layer_id_at(at) == Some(ui.layer_id());
        let mut finished = None;
        for event in ui.input(|input| input.events.clone()) {
            let Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } = event
            else {
                continue;
            };
            let cell = table.cell_at(pos);
            if pressed {
                self.pressed = is_over(pos).then_some(cell);
            } else if let Some(block) = self.pressed.take().map(|it| TileBlock::spanning(it, cell))
            {
                editor.ask(TileVerb::Take(table.sheet.name.clone(), block));
                finished = Some(block);
            }
        }
        let held = ui.input(|it| it.pointer.latest_pos().filter(|_| it.pointer.primary_down()));
        let spanned =
            self.pressed.zip(held).map(|(it, at)| TileBlock::spanning(it, table.cell_at(at)));
        spanned.or(finished)
    }

    fn tiles(&mut self, ui: &mut Ui, editor: &Editor, sheet: &Sheet, tile: egui::Vec2) {
        let size = tile * vec2(sheet.columns() as f32, sheet.rows() as f32);
        let (area, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Tile palette"));
        let table = TileTable { sheet, corner: area.min, tile };
        table.paint(ui, editor);

        let (tile_state, dragged) =
            (editor.tools().tile_state(), self.follow_drag(ui, editor, &table, area));
        let taken = dragged.or(tile_state.source().filter(|_| tile_state.sheet() == sheet.name));
        if dragged.is_some() {
            self.revealed = dragged;
        } else if let Some(cell) = response.hover_pos().map(|at| table.cell_at(at)) {
            let under = table.area_of(TileBlock::spanning(cell, cell));
            ui.painter().rect_stroke(under, 0.0, (1.0, ui.color(Role::Text)), StrokeKind::Inside);
        }
        if let Some(area) = taken.map(|block| table.area_of(block)) {
            let stroke = (2.0, ui.color(Role::Selection));
            ui.painter().rect(
                area,
                0.0,
                ui.color(Role::Selection.faded(0.2)),
                stroke,
                StrokeKind::Inside,
            );
            if std::mem::replace(&mut self.revealed, taken) != taken {
                ui.scroll_to_rect(area, None);
            }
        }
    }
}
