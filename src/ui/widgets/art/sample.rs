//! A patch of ground in a skin.

use egui::{Rect, Ui, Vec2, vec2};

use crate::editor::Editor;
use crate::level::art::{Joins, Sheet, Skin};

/// Rows from the top, with a `#` for each cell of ground.
type Pattern = &'static [&'static str];

pub const LUMP: Pattern = &["###", "###"];
pub const LANDSCAPE: Pattern = &[" ###    ### ", " ###        ", "######    # ", "############"];

/// Paints the pattern as large as the room allows.
pub fn sample(
    ui: &Ui,
    editor: &Editor,
    (skin, sheet): (&Skin, &Sheet),
    pattern: Pattern,
    room: Rect,
) {
    let size = vec2(pattern[0].len() as f32, pattern.len() as f32);
    let cell = (room.size() / size).min_elem().floor();
    let corner = (room.center() - size * cell / 2.0).round();
    let is_ground = |column: i8, row: i8| {
        let line = usize::try_from(row).ok().and_then(|row| pattern.get(row));
        line.zip(usize::try_from(column).ok())
            .is_some_and(|(line, at)| line.as_bytes().get(at) == Some(&b'#'))
    };
    let cells =
        (0..size.y as i8).flat_map(|row| (0..size.x as i8).map(move |column| (column, row)));
    for (column, row) in cells.filter(|&(column, row)| is_ground(column, row)) {
        let ways = (0..).zip(Joins::WAYS);
        let joins =
            ways.map(|(bit, (right, up))| u8::from(is_ground(column + right, row - up)) << bit);
        let area =
            Rect::from_min_size(corner + vec2(column.into(), row.into()) * cell, Vec2::splat(cell));
        super::tile(ui, editor, sheet, skin.tile(Joins(joins.sum()), sheet.columns()), area);
    }
}
