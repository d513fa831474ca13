//! The image behind the level.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use egui::{Color32, ColorImage, Context, Painter, Rect, TextureHandle, TextureOptions, pos2};
use image::buffer::ConvertBuffer;
use image::{DynamicImage, ImageReader};

use crate::editor::{Editor, Verb};
use crate::host::Host;
use crate::limits::FILE_MIB;

#[derive(Default)]
pub struct Reference {
    /// The file that was last tried, and its texture if it could be read.
    loaded: Option<(PathBuf, Option<TextureHandle>)>,
}

fn load(ctx: &Context, host: &Host, path: &Path) -> image::ImageResult<TextureHandle> {
    let bytes = host
        .storage
        .read(path, FILE_MIB << 20)?
        .ok_or(io::Error::from(io::ErrorKind::FileTooLarge))?;
    // `image` is built without optimisation, so pixels go through its generic functions, which are
    // compiled here.
    let mut image = match ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.decode()? {
        DynamicImage::ImageRgb8(image) => image.convert(),
        DynamicImage::ImageLuma8(image) => image.convert(),
        DynamicImage::ImageLumaA8(image) => image.convert(),
        DynamicImage::ImageRgb16(image) => image.convert(),
        DynamicImage::ImageRgba16(image) => image.convert(),
        other => other.into_rgba8(),
    };
    let largest = ctx.input(|input| input.max_texture_side).min(4096) as u64;
    let longest = u64::from(image.width().max(image.height()));
    if longest > largest {
        let [width, height] = [image.width(), image.height()]
            .map(|side| (u64::from(side) * largest / longest).max(1) as u32);
        image = image::imageops::thumbnail(&image, width, height);
    }
    let pixels = ColorImage::from_rgba_unmultiplied(
        [image.width() as usize, image.height() as usize],
        &image,
    );
    // Pixel art stays crisp when the canvas is zoomed in.
    Ok(ctx.load_texture(
        "reference",
        pixels,
        TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR },
    ))
}

impl Reference {
    pub fn paint(&mut self, painter: &Painter, editor: &Editor) {
        let image = editor.settings().editor.image.as_ref();
        let path = image.map(|image| editor.document().content().resolve(&image.file));
        self.loaded.take_if(|(loaded, _)| Some(&*loaded) != path.as_ref());
        let Some(path) = path else { return };
        let (_, texture) = self.loaded.get_or_insert_with(|| {
            let texture = load(painter.ctx(), editor.host(), &path).inspect_err(|error| {
                editor
                    .ask(Verb::Warn(format!("{}: cannot show the image: {error}", path.display())));
                painter.ctx().request_repaint();
            });
            (path, texture.ok())
        });
        if let Some((texture, image)) = texture.as_ref().zip(image) {
            let (whole, tint) = (
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE.gamma_multiply(image.opacity.to_f32() / 100.0),
            );
            painter.image(texture.id(), editor.viewport().area_of(image.rect), whole, tint);
        }
    }
}
