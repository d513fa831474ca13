use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use emath::{Rect as Area, pos2, vec2};
use image::{DynamicImage, ImageFormat};
use proptest::prelude::*;

use super::*;
use crate::dress::Cutout;
use crate::geometry::Rect;
use crate::host::{Host, Slices};
use crate::level::art::{Art, Sheet};
use crate::level::{Color, Flip};
use crate::testing::{bare_host, png, seeded};

const NAME: &str = r"art\a.png";
const PATIENCE: Duration = Duration::from_secs(3600);
const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// A level in a folder, with one sheet of two tiles.
struct Desk {
    host: Host,
    slices: Arc<Slices>,
    images: Images,
    art: Art,
}

impl Desk {
    fn with(file: &[u8]) -> Self {
        let ((host, slices), mut art) = (bare_host(), Art::default());
        art.own.sheets.push(Sheet::new("sheet", NAME, (8, 4), (4, 4)));
        let images = Images::new(host.files(), Some(Path::new("/game/level.ron")));
        let mut desk = Self { host, slices, images, art };
        desk.save(file);
        desk
    }

    fn follow(&mut self) {
        self.images.follow(&self.host, &self.art, PATIENCE);
    }

    /// And lets time pass.
    fn save(&mut self, file: &[u8]) {
        self.follow();
        self.host.storage.write(Path::new("/game/art/a.png"), file).unwrap();
        let watch = self.host.stopwatch();
        while watch.elapsed() < Duration::from_millis(400) {
            self.slices.work(&self.host.stopwatch(), Duration::from_millis(1));
        }
        self.follow();
    }

    fn corner(&self) -> Result<[u8; 4], ImageFlaw> {
        self.images.get(NAME, None).map(|bitmap| bitmap.color(0, 0).0)
    }

    fn tile(&self, index: u32) -> Color {
        let (bitmap, source) =
            self.images.part(&Cutout::of(&self.art.own.sheets[0], index, Rect::default()));
        bitmap.average(source)
    }
}

#[test]
fn an_image_reads_the_same_however_its_samples_are_stored() {
    let grey = image::load_from_memory(&png([8, 4], |_, _| [90, 90, 90, 255])).unwrap();
    let layouts: [(DynamicImage, _); 6] = [
        (grey.to_luma8().into(), ImageFormat::Png),
        (grey.to_luma_alpha8().into(), ImageFormat::Png),
        (grey.to_luma16().into(), ImageFormat::Png),
        (grey.to_rgb8().into(), ImageFormat::Png),
        (grey.to_rgba16().into(), ImageFormat::Png),
        (grey.to_rgb8().into(), ImageFormat::Jpeg),
    ];
    for (image, format) in layouts {
        let mut file = Cursor::new(Vec::new());
        image.write_to(&mut file, format).unwrap();
        let [red, green, blue, alpha] = Desk::with(file.get_ref()).corner().unwrap();
        assert!([red, green, blue].iter().all(|it| it.abs_diff(90) <= 1) && alpha == 255);
    }
}

#[test]
fn a_see_through_colour_is_taken_out_for_those_who_ask() {
    let mut desk = Desk::with(&png([8, 4], |x, _| if x == 0 { RED } else { BLUE }));
    desk.art.own.sheets[0].see_through = Some(Color(RED));
    desk.follow();
    let keyed = desk.images.get(NAME, Some(Color(RED))).unwrap();
    assert_eq!([keyed.color(0, 0).0, keyed.color(1, 0).0], [[0; 4], BLUE]);
    assert_eq!(desk.corner(), Ok(RED));
}

#[test]
fn each_flaw_has_its_cause() {
    let good = png([8, 4], |_, _| RED);
    assert_eq!(Images::default().get("b.png", None), Err(ImageFlaw::Missing));
    assert_eq!(Desk::with(b"GIF89a").corner(), Err(ImageFlaw::Foreign));
    assert_eq!(Desk::with(b"").corner(), Err(ImageFlaw::Foreign));
    assert!(matches!(Desk::with(&good[..50]).corner(), Err(ImageFlaw::Damaged(_))));
    let flaw = Desk::with(&png([16_385, 1], |_, _| RED)).corner().unwrap_err();
    assert_eq!(flaw.to_string(), "it is 16,385 × 1 pixels, and the limit is 16,384 a side");
    let files = Desk::with(&good).host.files();
    assert_eq!(read_image(&*files, Path::new("/game/art/a.png"), 31), Err(ImageFlaw::NoRoom));
}

#[test]
fn tiles_that_cannot_be_shown_can_still_be_told_apart() {
    let (broken, shrunk) = (Desk::with(b"?"), Desk::with(&png([4, 4], |_, _| RED)));
    assert_ne!(broken.tile(0), broken.tile(1));
    assert_eq!([shrunk.tile(0), shrunk.tile(1)], [Color(RED), broken.tile(1)]);
}

#[test]
fn a_saved_image_is_read_again_and_half_of_one_changes_nothing() {
    let (mut desk, blue) = (Desk::with(b""), png([8, 4], |_, _| BLUE));
    assert!(desk.corner().is_err());
    desk.save(&png([8, 4], |_, _| RED));
    assert_eq!(desk.corner(), Ok(RED));
    desk.save(&blue[..50]);
    assert_eq!(desk.corner(), Ok(RED));
    assert!(matches!(desk.images.size(NAME), Err(ImageFlaw::Damaged(_))));
    desk.save(&blue);
    assert_eq!(desk.corner(), Ok(BLUE));
}

#[test]
fn an_image_that_nobody_uses_is_let_go() {
    let mut desk = Desk::with(&png([8, 4], |_, _| RED));
    let bitmap = Arc::downgrade(&desk.images.get(NAME, None).unwrap());
    (0..2).for_each(|_| desk.follow());
    assert!(bitmap.upgrade().is_some());
    desk.art = Art::default();
    desk.follow();
    assert!(bitmap.upgrade().is_none());
}

#[test]
fn drawing_reads_no_image_and_shows_nothing_until_the_job_has() {
    let mut desk = Desk::with(&png([8, 4], |_, _| RED));
    desk.host.storage.write(Path::new("/game/b.png"), &png([8, 4], |_, _| BLUE)).unwrap();
    desk.art.own.sheets[0].image = "b.png".into();
    let before = desk.images.revision();
    assert_eq!((desk.tile(0), desk.images.size("b.png")), (Color([0; 4]), Err(ImageFlaw::Pending)));
    desk.follow();
    assert_eq!((desk.tile(0), desk.images.size("b.png")), (Color(BLUE), Ok((8, 4))));
    assert_ne!(desk.images.revision(), before);
}

#[test]
fn saving_one_image_reads_no_other_again() {
    let mut desk = Desk::with(&png([8, 4], |_, _| RED));
    desk.host.storage.write(Path::new("/game/b.png"), &png([8, 4], |_, _| BLUE)).unwrap();
    desk.art.own.sheets.push(Sheet::new("other", "b.png", (8, 4), (4, 4)));
    desk.follow();
    let other = desk.images.get("b.png", None).unwrap();
    desk.save(&png([8, 4], |_, _| BLUE));
    assert_eq!(desk.corner(), Ok(BLUE));
    assert!(Arc::ptr_eq(&other, &desk.images.get("b.png", None).unwrap()));
}

fn flips() -> impl Strategy<Value = Flip> {
    any::<[bool; 3]>().prop_map(|[horizontal, vertical, diagonal]| Flip {
        horizontal,
        vertical,
        diagonal,
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_bitmap_is_drawn_as_its_flip_says(flip in flips(), zoom in 1_usize..4) {
        let image = Bitmap::from_fn([7, 7], |x, y| Color([x as u8, y as u8, 0, 255]));
        let source = Area::from_min_size(pos2(1.0, 2.0), vec2(4.0, 4.0));
        let mut canvas = Bitmap::clear([4 * zoom; 2]);
        let patch = Patch { flip, ..Patch::plain(source, canvas.area()) };
        canvas.draw(&image, &patch, Shrinking::Average);
        for (x, y) in [(0, 0), (3, 0), (1, 2)] {
            let from = patch.source_at([x, y].map(|at| (at as f32 + 0.5) / 4.0));
            prop_assert_eq!(canvas.color(x * zoom, y * zoom), image.color(from.x as usize, from.y as usize));
        }
    }

    /// It works out what a GPU would read for the outermost pixels.
    #[test]
    fn no_sample_reaches_beyond_its_tile(
        corner in [0_u16..200, 0_u16..200],
        side in 4_u16..70,
        zoom in prop_oneof![0.25_f32..3.0, 3.0_f32..400.0],
        stretch in prop_oneof![Just(1.0), 1.0_f32..2.0],
        at in 0.0_f32..900.0,
        density in prop::sample::select(vec![1.0, 1.25, 1.5, 2.0]),
        flip in flips(),
    ) {
        let side = f32::from(side);
        let source = Area::from_min_size(corner.map(f32::from).into(), vec2(side, side));
        let area = Area::from_min_size(pos2(at, at / 3.0), vec2(stretch, 1.0) * side * zoom);
        let patch = Patch { flip, ..Patch::plain(source, area) };
        let (pixels, halvings) = (patch.snapped(density).size(), patch.halvings(density));
        let sampled = patch.sampled(halvings, pixels);
        let is_blended = (sampled.source.size() - patch.turned(pixels)).max_elem() > 0.0;
        let inset = vec2(0.5, 0.5) / pixels;
        for shares in [inset, vec2(1.0, 1.0) - inset] {
            let reach = if is_blended { 0.999 } else { 0.01 };
            let read = Area::from_center_size(sampled.source_at(shares.into()), vec2(reach, reach));
            let read = read * (1 << halvings) as f32;
            prop_assert!(source.contains_rect(read), "{read:?} of {source:?}");
        }
    }
}
