//! Bitmaps on the GPU. Each is sent once, and stays for as long as the bitmap does.

use std::sync::{Arc, Weak};

use egui::mutex::Mutex;
use egui::{
    Color32, ColorImage, Context, Id, TextureFilter, TextureHandle, TextureId, TextureOptions,
};
use foldhash::HashMap;

use crate::images::{Bitmap, Pixel};

/// Pixel art stays crisp when it is enlarged. [`Patch::sampled`] counts on both filters.
///
/// [`Patch::sampled`]: crate::images::Patch::sampled
const FILTERS: TextureOptions =
    TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };

/// By the bitmap's address, which the weak reference keeps from being used again.
type Uploads = HashMap<usize, (Weak<Bitmap>, TextureHandle)>;

/// Those of one window.
#[derive(Clone)]
pub struct Textures {
    uploads: Arc<Mutex<Uploads>>,
    /// In pixels.
    longest_side: usize,
}

pub fn color_of([red, green, blue, alpha]: Pixel) -> Color32 {
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

impl Textures {
    pub fn of(ctx: &Context) -> Self {
        let uploads = ctx.data_mut(|data| Arc::clone(data.get_temp_mut_or_default(Id::NULL)));
        Self { uploads, longest_side: ctx.input(|input| input.max_texture_side) }
    }

    /// How often a bitmap must be halved to fit the GPU.
    pub fn fewest_halvings(&self, bitmap: &Bitmap) -> u32 {
        let [width, height] = bitmap.size();
        width.max(height).div_ceil(self.longest_side).next_power_of_two().ilog2()
    }

    pub fn id(&self, ctx: &Context, bitmap: &Arc<Bitmap>) -> TextureId {
        let bitmap = bitmap.halved(self.fewest_halvings(bitmap));
        let upload = || {
            let pixels = bitmap.pixels().iter().copied().map(color_of).collect();
            let image = ColorImage::new(bitmap.size(), pixels);
            (Arc::downgrade(bitmap), ctx.load_texture("art", image, FILTERS))
        };
        self.uploads.lock().entry(Arc::as_ptr(bitmap).addr()).or_insert_with(upload).1.id()
    }

    /// Frees those whose bitmaps are gone.
    pub fn sweep(&self) {
        self.uploads.lock().retain(|_, (bitmap, _)| bitmap.strong_count() > 0);
    }
}
