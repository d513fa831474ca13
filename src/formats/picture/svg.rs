use std::fmt::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::font::TEXT_SIZE;
use super::{Drawing, Font, TextLine, png};
use crate::formats::xml::InElement;
use crate::scene::{Area, Ink, Point, Shape, Theme};

/// The one that labels are measured in, and then some that are about as wide.
const FONTS: &str = "Ubuntu, Arial, Helvetica, sans-serif";

/// Older viewers know a link only by this namespace.
const XLINK: &str = "http://www.w3.org/1999/xlink";

pub fn write(drawing: &Drawing, title: &str, font: &Font) -> Result<String, String> {
    let mut svg = Svg { text: String::new(), theme: drawing.theme };
    svg.document(drawing, title, font).map_err(|_| "cannot encode the picture's art")?;
    Ok(svg.text)
}

/// A drawing program that has saved the file again has rewritten its first tag.
pub fn looks_like_ours(text: &str) -> bool {
    let ending = format!(r#" font-family="{FONTS}" font-size="{TEXT_SIZE}">"#);
    text.lines().nth(1).is_some_and(|tag| tag.starts_with("<svg ") && tag.ends_with(&ending))
}

struct Svg {
    text: String,
    theme: Theme,
}

/// To a hundredth of a pixel.
fn brief(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}

fn points(points: &[Point]) -> String {
    points.iter().map(|at| format!("{},{}", brief(at.x), brief(at.y))).collect::<Vec<_>>().join(" ")
}

fn rect(area: Area) -> String {
    let [x, y, width, height] = [area.left(), area.top(), area.width(), area.height()].map(brief);
    format!(r#"rect x="{x}" y="{y}" width="{}" height="{}""#, width.max(0.0), height.max(0.0))
}

impl Svg {
    fn document(&mut self, drawing: &Drawing, title: &str, font: &Font) -> fmt::Result {
        let [width, height] = drawing.size;
        writeln!(self.text, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        write!(
            self.text,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}""#
        )?;
        write!(self.text, r#" viewBox="0 0 {width} {height}" stroke-linejoin="round""#)?;
        writeln!(self.text, r#" font-family="{FONTS}" font-size="{TEXT_SIZE}">"#)?;
        if !title.is_empty() {
            writeln!(self.text, "<title>{}</title>", InElement(title))?;
        }
        drawing
            .flat_shapes()
            .enumerate()
            .try_for_each(|(index, shape)| self.shape(&shape, index))?;
        for TextLine { text, start, role } in &drawing.texts {
            // The viewer's font may be wider than the one that the label was measured in.
            let [x, y, length] = [start.x, start.y, font.measure(text).x].map(brief);
            write!(
                self.text,
                r#"<text x="{x}" y="{y}" textLength="{length}" lengthAdjust="spacingAndGlyphs""#
            )?;
            self.paint(["fill", "fill-opacity"], (*role).into())?;
            writeln!(self.text, ">{}</text>", InElement(text))?;
        }
        writeln!(self.text, "</svg>")
    }

    fn shape(&mut self, shape: &Shape, index: usize) -> fmt::Result {
        let (tag, ink) = match shape {
            Shape::Fill(area, ink) => (rect(super::on_whole_pixels(*area)), ink),
            Shape::Rounded { area, radius, ink } => {
                let radius = brief(radius.min(area.size().min_elem() / 2.0).max(0.0));
                (format!(r#"{} rx="{radius}""#, rect(*area)), ink)
            }
            Shape::Circle { center, radius, ink } => {
                let [x, y, radius] = [center.x, center.y, *radius].map(brief);
                (format!(r#"circle cx="{x}" cy="{y}" r="{radius}""#), ink)
            }
            Shape::Polygon(corners, ink) => {
                (format!(r#"polygon points="{}""#, points(corners)), ink)
            }
            Shape::Line { points: stops, width, ink } => {
                let (stops, width) = (points(stops), brief(*width));
                write!(
                    self.text,
                    r#"<polyline points="{stops}" fill="none" stroke-width="{width}""#
                )?;
                self.paint(["stroke", "stroke-opacity"], *ink)?;
                return writeln!(self.text, "/>");
            }
            Shape::Patches(bitmap, patches) => {
                let file = png::encode(&bitmap.plain_bytes(), bitmap.size()).or(Err(fmt::Error))?;
                let ([width, height], data) = (bitmap.size(), BASE64_STANDARD.encode(file));
                return patches.iter().map(|patch| patch.area.min).try_for_each(
                    |Point { x, y }| {
                        write!(
                            self.text,
                            r#"<image x="{x}" y="{y}" width="{width}" height="{height}""#
                        )?;
                        write!(
                            self.text,
                            r#" style="image-rendering:pixelated" xmlns:xlink="{XLINK}""#
                        )?;
                        writeln!(self.text, r#" xlink:href="data:image/png;base64,{data}"/>"#)
                    },
                );
            }
            Shape::Gradient(area, inks) => {
                write!(self.text, r#"<linearGradient id="g{index}" x2="0" y2="1">"#)?;
                for (offset, ink) in inks.iter().enumerate() {
                    write!(self.text, r#"<stop offset="{offset}""#)?;
                    self.paint(["stop-color", "stop-opacity"], *ink)?;
                    write!(self.text, "/>")?;
                }
                return writeln!(
                    self.text,
                    r#"</linearGradient><{} fill="url(#g{index})"/>"#,
                    rect(*area)
                );
            }
        };
        write!(self.text, "<{tag}")?;
        self.paint(["fill", "fill-opacity"], *ink)?;
        writeln!(self.text, "/>")
    }

    fn paint(&mut self, [color, opacity]: [&str; 2], ink: Ink) -> fmt::Result {
        let [red, green, blue] = ink.role.rgb(self.theme);
        write!(self.text, r##" {color}="#{red:02x}{green:02x}{blue:02x}""##)?;
        if ink.opacity < 1.0 {
            write!(self.text, r#" {opacity}="{}""#, brief(ink.opacity))?;
        }
        Ok(())
    }
}
