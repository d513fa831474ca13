use std::io::{self, Cursor};
use std::path::Path;

use image::{ImageDecoder, ImageError, ImageReader};

use super::bitmap::{Bitmap, premultiplied};
use crate::level::Color;
use crate::limits::{FILE_MIB, Grouped, IMAGE_PIXELS, IMAGE_SIDE};
use crate::reading::{EntrySort, ReadFiles};

/// Why an image cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageFlaw {
    #[error("it is being read")]
    Pending,
    #[error("there is no such file")]
    Missing,
    #[error("cannot read the file: {0}")]
    Unreadable(String),
    #[error("it is no PNG or JPEG image")]
    Foreign,
    #[error("the image is damaged: {0}")]
    Damaged(String),
    #[error("it is {} × {} pixels, and the limit is {} a side", Grouped(.0), Grouped(.1), Grouped(IMAGE_SIDE))]
    Oversized(u32, u32),
    #[error("a level's images hold at most {} pixels in all", Grouped(IMAGE_PIXELS))]
    NoRoom,
}

impl From<ImageError> for ImageFlaw {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Unsupported(_) => Self::Foreign,
            ImageError::Limits(_) => Self::NoRoom,
            other => Self::Damaged(other.to_string()),
        }
    }
}

/// Decodes a file, unless its header says that it has more pixels than there is `room` for.
pub fn read_image(files: &dyn ReadFiles, path: &Path, room: usize) -> Result<Bitmap, ImageFlaw> {
    let unreadable = |cause: io::Error| ImageFlaw::Unreadable(cause.to_string());
    // A pipe may never end.
    if files.sort_of(path) != Some(EntrySort::File) {
        return Err(ImageFlaw::Missing);
    }
    let bytes = files.read(path, FILE_MIB << 20).map_err(unreadable)?;
    let bytes = bytes.ok_or_else(|| unreadable(io::ErrorKind::FileTooLarge.into()))?;
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(unreadable)?;
    let decoder = reader.into_decoder()?;
    match decoder.dimensions() {
        (0, _) | (_, 0) => Err(ImageFlaw::Damaged("it has no pixels".into())),
        (width, height) if width.max(height) > IMAGE_SIDE => {
            Err(ImageFlaw::Oversized(width, height))
        }
        (width, height) if width as usize * height as usize > room => Err(ImageFlaw::NoRoom),
        _ => decode(decoder),
    }
}

/// `image` is built without optimisation, so its samples become pixels here.
fn decode(decoder: impl ImageDecoder) -> Result<Bitmap, ImageFlaw> {
    let (width, layout) = (decoder.dimensions().0 as usize, decoder.color_type());
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples)?;
    if layout.bytes_per_pixel() == 2 * layout.channel_count() {
        let wide = samples.as_chunks().0.iter().map(|bytes| u16::from_ne_bytes(*bytes));
        samples = wide.map(|sample| (sample >> 8) as u8).collect();
    }
    let pixels = samples.chunks_exact(layout.channel_count().into()).map(|pixel| match *pixel {
        [red, green, blue, alpha] => premultiplied(Color([red, green, blue, alpha])),
        [red, green, blue] => [red, green, blue, u8::MAX],
        [grey, alpha] => premultiplied(Color([grey, grey, grey, alpha])),
        _ => [pixel[0], pixel[0], pixel[0], u8::MAX],
    });
    Ok(Bitmap::of(width, pixels.collect()))
}
