use std::sync::Arc;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{self, BezPath, Circle, Shape as _, Stroke};
use vello_cpu::peniko::{Gradient, ImageQuality, ImageSampler};
use vello_cpu::{
    Image, ImageSource, Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit,
};

use super::{Drawing, Font};
use crate::images::Bitmap;
use crate::scene::{Area, Ink, Point, Role, Shape, Theme};

/// How far a curve may stray, in pixels.
const TOLERANCE: f64 = 0.05;
/// Strokes this wide around each letter, since the font is thin at a label's size.
const EMBOLDEN: f64 = 0.35;

pub fn write(drawing: &Drawing, font: &Font) -> Result<Vec<u8>, String> {
    let ([width, height], theme) = (drawing.size, drawing.theme);
    let mut canvas = RenderContext::new(width, height);
    let (mut pixels, mut held) = (Pixmap::new(width, height), 0);
    for shape in drawing.flat_shapes() {
        paint(&mut canvas, &shape, theme);
        if let Shape::Patches(bitmap, _) = &*shape {
            held += bitmap.pixels().len();
        }
        // The canvas keeps each bitmap until it is rendered.
        if held >= pixels.data().len() {
            render_over(&mut pixels, &mut canvas);
            held = 0;
        }
    }
    canvas.set_stroke(Stroke::new(EMBOLDEN));
    for line in &drawing.texts {
        let letters = font.outline(&line.text, line.start);
        canvas.set_paint(color(line.role.into(), theme));
        canvas.fill_path(&letters);
        canvas.stroke_path(&letters);
    }
    render_over(&mut pixels, &mut canvas);

    // The ground is opaque, so premultiplied colours are the plain ones.
    encode(pixels.data_as_u8_slice(), drawing.size.map(usize::from))
}

/// Leaves the canvas empty.
fn render_over(pixels: &mut Pixmap, canvas: &mut RenderContext) {
    let settings = RasterizerSettings { target_init: TargetInit::SrcOver, ..Default::default() };
    canvas.flush();
    canvas.render_with(pixels, &mut Resources::new(), settings);
    canvas.reset();
}

/// From red, green, blue and opacity, not premultiplied.
pub fn encode(pixels: &[u8], [width, height]: [usize; 2]) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes)
        .write_image(pixels, width as u32, height as u32, ExtendedColorType::Rgba8)
        .map_err(|error| format!("cannot encode the picture: {error}"))?;
    Ok(bytes)
}

/// Whether it has nothing but its pixels, and a margin in a colour of the palette.
pub fn looks_like_ours(bytes: &[u8]) -> bool {
    let is_bare =
        super::mark::chunk_names(bytes).all(|name| [b"IHDR", b"IDAT", b"IEND"].contains(&name));
    let decoded =
        is_bare.then(|| image::load_from_memory_with_format(bytes, image::ImageFormat::Png));
    let Some(Ok(image::DynamicImage::ImageRgba8(image))) = decoded else { return false };
    let (width, height) = image.dimensions();
    let rows = [0, height - 1].into_iter().flat_map(|y| (0..width).map(move |x| (x, y)));
    let columns = [0, width - 1].into_iter().flat_map(|x| (0..height).map(move |y| (x, y)));
    // Objects and trails may reach into the margin.
    [Theme::Dark, Theme::Light].into_iter().any(|theme| {
        let is_margin = |&(x, y): &_| image[(x, y)].0[..3] == Role::Outside.rgb(theme);
        rows.clone().chain(columns.clone()).filter(is_margin).count()
            > (width + height) as usize / 2
    })
}

fn paint(canvas: &mut RenderContext, shape: &Shape, theme: Theme) {
    match shape {
        Shape::Fill(area, ink) => {
            canvas.set_paint(color(*ink, theme));
            canvas.fill_rect(&rect(super::on_whole_pixels(*area)));
        }
        Shape::Gradient(area, inks) => {
            let line = Gradient::new_linear(point(area.left_top()), point(area.left_bottom()));
            canvas.set_paint(line.with_stops(inks.map(|ink| color(ink, theme))));
            canvas.fill_rect(&rect(*area));
        }
        Shape::Rounded { area, radius, ink } => {
            canvas.set_paint(color(*ink, theme));
            canvas.fill_path(&rect(*area).to_rounded_rect(f64::from(*radius)).to_path(TOLERANCE));
        }
        Shape::Circle { center, radius, ink } => {
            canvas.set_paint(color(*ink, theme));
            canvas.fill_path(&Circle::new(point(*center), (*radius).into()).to_path(TOLERANCE));
        }
        Shape::Polygon(points, ink) => {
            canvas.set_paint(color(*ink, theme));
            canvas.fill_path(&path(points));
        }
        Shape::Line { points, width, ink } => {
            canvas.set_paint(color(*ink, theme));
            canvas.set_stroke(Stroke::new((*width).into()).with_caps(kurbo::Cap::Butt));
            canvas.stroke_path(&path(points));
        }
        Shape::Patches(bitmap, patches) => {
            canvas.set_paint(image(bitmap));
            for area in patches.iter().map(|patch| patch.area) {
                canvas.set_paint_transform(kurbo::Affine::translate(point(area.min).to_vec2()));
                canvas.fill_rect(&rect(area));
            }
            canvas.reset_paint_transform();
        }
    }
}

fn image(bitmap: &Bitmap) -> Image {
    let [width, height] = bitmap.size();
    let mut pixmap = Pixmap::new(width as u16, height as u16);
    pixmap.data_as_u8_slice_mut().copy_from_slice(bitmap.pixels().as_flattened());
    let sampler = ImageSampler::new().with_quality(ImageQuality::Low);
    Image { image: ImageSource::Pixmap(Arc::new(pixmap)), sampler }
}

fn color(ink: Ink, theme: Theme) -> AlphaColor<Srgb> {
    let [red, green, blue] = ink.role.rgb(theme);
    AlphaColor::from_rgb8(red, green, blue).with_alpha(ink.opacity.clamp(0.0, 1.0))
}

fn point(at: Point) -> kurbo::Point {
    (at.x, at.y).into()
}

fn rect(area: Area) -> kurbo::Rect {
    kurbo::Rect::from_points(point(area.min), point(area.max))
}

fn path(points: &[Point]) -> BezPath {
    let steps = points.iter().enumerate().map(|(index, at)| match index {
        0 => kurbo::PathEl::MoveTo(point(*at)),
        _ => kurbo::PathEl::LineTo(point(*at)),
    });
    steps.collect()
}
