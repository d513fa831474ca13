//! Paints a [`Picture`] with egui. The editor and the game window share it.

use std::sync::Arc;

use egui::epaint::Vertex;
use egui::{FontId, Mesh, Painter, Shape as Paint, Stroke, StrokeKind};

use super::textures::{Textures, color_of};
use super::theme::{SMALL, color};
use crate::dress::Cutout;
use crate::images::{Bitmap, Images, Patch};
use crate::scene::{Area, Ink, Picture, Role, Shape, Theme};

/// Runs of plain rectangles go into one mesh, which is some 25 times as fast as a shape for each.
pub fn paint(painter: &Painter, picture: &Picture, theme: Theme) {
    let (of, pixels) = (|ink: &Ink| color(*ink, theme), painter.pixels_per_point());
    let (mut batch, textures) = (Mesh::default(), Textures::of(painter.ctx()));
    textures.sweep();
    if picture.is_unfinished {
        painter.ctx().request_repaint();
    }
    for shape in &picture.shapes {
        let smooth = match shape {
            Shape::Fill(area, ink) => {
                batch.add_colored_rect(at_least_a_pixel(*area, pixels), of(ink));
                continue;
            }
            Shape::Gradient(area, [top, bottom]) => {
                batch.add_colored_rect(*area, of(top));
                let corners = batch.vertices.iter_mut().rev().take(4);
                corners
                    .filter(|corner| corner.pos.y == area.bottom())
                    .for_each(|corner| corner.color = of(bottom));
                continue;
            }
            Shape::Patches(bitmap, patches) => {
                flush(painter, &mut batch);
                paint_patches(painter, &textures, bitmap, patches);
                continue;
            }
            Shape::Rounded { area, radius, ink } => Paint::rect_filled(*area, *radius, of(ink)),
            Shape::Circle { center, radius, ink } => {
                Paint::circle_filled(*center, *radius, of(ink))
            }
            // Smoothing would draw a needle's tip out into a long line.
            Shape::Polygon(points, ink) if Area::from_points(points).size().min_elem() < 1.0 => {
                let first = batch.vertices.len() as u32;
                points.iter().for_each(|point| batch.colored_vertex(*point, of(ink)));
                for last in first + 2..batch.vertices.len() as u32 {
                    batch.add_triangle(first, last - 1, last);
                }
                continue;
            }
            Shape::Polygon(points, ink) => {
                Paint::convex_polygon(points.clone(), of(ink), Stroke::NONE)
            }
            Shape::Line { points, width, ink } => {
                Paint::line(points.clone(), Stroke::new(*width, of(ink)))
            }
        };
        flush(painter, &mut batch);
        painter.add(smooth);
    }
    flush(painter, &mut batch);
}

/// Fills `area` with a cutout, wherever in the level that is.
pub fn paint_cutout(painter: &Painter, images: &Images, cutout: &Cutout<'_>, area: Area) {
    let ((bitmap, source), Cutout { flip, tint, .. }) = (images.part(cutout), *cutout);
    let patch = Patch { source, area, flip, tint };
    paint_patches(painter, &Textures::of(painter.ctx()), &bitmap, &[patch]);
}

pub fn paint_patches(
    painter: &Painter,
    textures: &Textures,
    bitmap: &Arc<Bitmap>,
    patches: &[Patch],
) {
    let (pixels, fewest) = (painter.pixels_per_point(), textures.fewest_halvings(bitmap));
    let (mut mesh, mut in_use, mut size) = (Mesh::default(), None, egui::Vec2::ZERO);
    mesh.reserve_vertices(4 * patches.len());
    mesh.reserve_triangles(2 * patches.len());
    for patch in patches {
        let (place, halvings) = (patch.snapped(pixels), patch.halvings(pixels).max(fewest));
        if !place.is_positive() {
            continue;
        }
        if in_use.replace(halvings) != Some(halvings) {
            flush(painter, &mut mesh);
            let halved = bitmap.halved(halvings);
            (mesh.texture_id, size) = (textures.id(painter.ctx(), halved), halved.area().size());
        }
        let (patch, first) = (patch.sampled(halvings, place.size()), mesh.vertices.len() as u32);
        let color = color_of(patch.factors());
        mesh.vertices.extend([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|corner| {
            let uv = (patch.source_at(corner).to_vec2() / size).to_pos2();
            Vertex { pos: place.lerp_inside(corner) / pixels, uv, color }
        }));
        mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
    }
    flush(painter, &mut mesh);
}

/// A mesh has no soft edges, so what is thinner would flicker in and out of sight.
fn at_least_a_pixel(area: Area, pixels_per_point: f32) -> Area {
    Area::from_min_size(area.min, area.size().max(egui::Vec2::splat(pixels_per_point.recip())))
}

fn flush(painter: &Painter, batch: &mut Mesh) {
    if !batch.is_empty() {
        painter.add(std::mem::take(batch));
    }
}

pub fn paint_labels(painter: &Painter, picture: &Picture, room: Area, theme: Theme) {
    let lay_out = |text: &str, role: Role| {
        painter.layout_no_wrap(text.to_owned(), FontId::proportional(SMALL), color(role, theme))
    };
    for label in picture.place_labels(room, |text| lay_out(text, Role::Text).size()) {
        let edge = Stroke::new(1.0, color(label.role.faded(0.45), theme));
        let near = label.subject.clamp(label.area.center());
        painter.line_segment([label.area.clamp(near), near], edge);
        painter.rect(
            label.area,
            4.0,
            color(Role::Sunken.faded(0.9), theme),
            edge,
            StrokeKind::Inside,
        );
        let text = lay_out(&label.text, label.role);
        painter.galley(label.area.center() - text.size() / 2.0, text, color(label.role, theme));
    }
}
