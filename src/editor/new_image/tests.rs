use image::{Rgba, RgbaImage};

use super::*;
use crate::level::art::{Color, Joins};

/// Speckled earth with grass on its open tops and, if `is_outlined`, a line on its other open sides.
pub fn painted(
    layout: Arrangement,
    side: u32,
    (margin, spacing): (u32, u32),
    is_outlined: bool,
) -> RgbaImage {
    let ((columns, rows), pitch) = (layout.size(), side + spacing);
    let length = |tiles: u32| tiles * pitch - spacing + 2 * margin;
    let mut image = RgbaImage::new(length(columns), length(rows));
    for (column, row, Joins(joins)) in layout.cells() {
        for (x, y) in (0..side * side).map(|at| (at % side, at / side)) {
            let rims = [(4, side - 1 - x), (16, side - 1 - y), (64, x)];
            let is_rim = rims.iter().any(|(bit, depth)| joins & bit == 0 && *depth < side / 8);
            let color = match (x * 7 + y * 13 + x * y) % 5 {
                _ if joins & 1 == 0 && y < side / 4 => [60, 170, 70, 255],
                _ if is_outlined && is_rim => [30, 20, 20, 255],
                speck => [130 + speck as u8 * 4, 90, 60, 255],
            };
            image.put_pixel(margin + column * pitch + x, margin + row * pitch + y, Rgba(color));
        }
    }
    image
}

/// Frames with a figure in each, which stands on the bottom.
pub fn figures(count: u32, (width, height): (u32, u32)) -> RgbaImage {
    RgbaImage::from_fn(count * width, height, |x, y| {
        let (head, body) = (width / 3..width - width / 3, 3..width - 2);
        let span = if y < height / 2 { head } else { body };
        let is_figure = span.contains(&(x % width)) && y > 1 + x / width % 2;
        Rgba([200, 80, 90, if is_figure { 255 } else { 0 }])
    })
}

fn guess(image: &RgbaImage) -> NewImage {
    let whole = Sheet::new("a", "a.png", image.dimensions(), image.dimensions());
    let size = [image.width(), image.height()].map(|side| side as usize);
    let bitmap = Bitmap::from_fn(size, |x, y| Color(image.get_pixel(x as u32, y as u32).0));
    NewImage::guess("a.png".into(), whole, false, &bitmap)
}

#[test]
fn each_usual_layout_is_told_by_its_pixels() {
    for layout in Arrangement::ALL.into_iter().skip(1) {
        for (side, gutters) in [(8, (0, 0)), (16, (0, 0)), (16, (1, 2)), (18, (0, 1)), (24, (0, 0))]
        {
            for is_outlined in [true, false] {
                let NewImage { used_as, sheet, layout: found, at, .. } =
                    guess(&painted(layout, side, gutters, is_outlined));
                let case = format!("{layout:?} {side} {gutters:?} {is_outlined}");
                assert_eq!((used_as, sheet.tile, at), (ImageUse::Skin, (side, side), 0), "{case}");
                assert_eq!((sheet.margin.0, sheet.spacing), gutters, "{case}");
                // Grass alone is the same in both layouts of sixteen.
                assert!(
                    found == layout || !is_outlined && layout == Arrangement::SixteenLeft,
                    "{case}: {found:?}"
                );
            }
        }
    }
}

#[test]
fn a_block_is_found_within_a_larger_sheet() {
    let mut image = RgbaImage::new(160, 96);
    image::imageops::overlay(&mut image, &painted(Arrangement::Nine, 16, (0, 0), true), 32, 16);
    let found = guess(&image);
    assert_eq!((found.sheet.tile, found.layout, found.at), ((16, 16), Arrangement::Nine, 12));
}

#[test]
fn repeated_rims_are_margin_and_spacing() {
    let plain = painted(Arrangement::Sixteen, 16, (0, 0), true);
    let inside = |at: u32| at / 18 * 16 + (at % 18).clamp(1, 16) - 1;
    let found = guess(&RgbaImage::from_fn(72, 72, |x, y| *plain.get_pixel(inside(x), inside(y))));
    assert_eq!((found.sheet.tile, found.sheet.margin, found.sheet.spacing), ((16, 16), (1, 1), 2));
    assert_eq!(found.layout, Arrangement::Sixteen);
}

#[test]
fn tiles_of_flat_colours_are_told_by_their_seams() {
    let flat = |columns: u32, rows: u32| {
        guess(&RgbaImage::from_fn(columns * 16, rows * 16, |x, y| {
            Rgba([(x / 16 * 97) as u8, (y / 16 * 71) as u8, 90, 255])
        }))
    };
    assert_eq!((flat(3, 3).layout, flat(3, 3).sheet.tile), (Arrangement::Nine, (16, 16)));
    assert_eq!((flat(8, 6).used_as, flat(8, 6).sheet.tile), (ImageUse::Tiles, (16, 16)));
}

#[test]
fn figures_are_sprites_and_a_wide_view_is_a_picture() {
    for (count, size) in [(1, (16, 16)), (1, (48, 48)), (4, (16, 16)), (6, (24, 32))] {
        let found = guess(&figures(count, size));
        assert_eq!((found.used_as, found.sheet.tile), (ImageUse::Sprite, size));
    }
    let sky = RgbaImage::from_fn(320, 180, |x, y| Rgba([(x / 2) as u8, y as u8, 200, 255]));
    assert_eq!(guess(&sky).used_as, ImageUse::Picture);
    assert_eq!(guess(&RgbaImage::new(1, 1)).sheet.tile, (1, 1));
}

#[test]
fn the_room_between_flowers_is_no_gutter() {
    let flowers = RgbaImage::from_fn(64, 32, |x, y| {
        let (tile, x, y) = (x / 16 + 4 * (y / 16), x % 16, y % 16);
        let is_bloom = x.abs_diff(8).pow(2) + y.abs_diff(7).pow(2) < 10 + 2 * tile;
        Rgba([40, 140, 50, if is_bloom || (x == 8 && y > 7) { 255 } else { 0 }])
    });
    let Sheet { tile, margin, spacing, .. } = guess(&flowers).sheet;
    assert_eq!((tile, margin, spacing), ((16, 16), (0, 0), 0));
}
