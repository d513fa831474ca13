//! Pictures of a level and a run. `scene` draws them as it does for the window; here they become
//! SVG or PNG, with no display.

mod flatten;
mod font;
mod mark;
mod png;
mod svg;
mod tiles;

use std::borrow::Cow;
use std::sync::Arc;

use emath::{pos2, vec2};
use font::Font;
pub use tiles::tiles_picture;

use super::Format;
use crate::geometry::Rect;
use crate::level::Replay;

use crate::explain::{Wiring, patrols};
use crate::frames::{Focus, FrameSource};
use crate::host::finish;
use crate::images::Images;
use crate::limits::{self, Grouped};
use crate::replay::{Plan, Rerun, judge};
use crate::scene::{
    Area, ArtCache, ArtView, Collisions, Overlays, Picture, PlacedLabel, Point, Role, Shape, Stage,
    Theme, Viewport,
};
use crate::sim::World;

/// In pixels.
const MARGIN: f32 = 24.0;
const DEFAULT_SIDE: f32 = 1600.0;
const LONGEST_SIDE: u16 = 8192;

#[derive(Clone, Debug, Default)]
pub struct PictureOptions {
    /// The run whose trail is drawn.
    pub replay: Option<Replay>,
    /// The moment to show. By default it is the replay's end, or with no replay the level as drawn.
    pub tick: Option<u64>,
    /// With `None`, only the level and the trail are drawn.
    pub overlays: Option<Overlays>,
    /// What to show. By default, the level's bounds.
    pub area: Option<Rect>,
    /// In pixels. By default the longer side has 1,600.
    pub width: Option<u16>,
    pub theme: Theme,
    /// What shows of a level that has art.
    pub art_view: ArtView,
}

/// All that goes into a file: shapes, and lines of text on top of them.
struct Drawing {
    size: [u16; 2],
    theme: Theme,

    shapes: Vec<Shape>,
    texts: Vec<TextLine>,
}

struct TextLine {
    text: String,
    /// The left end of its baseline.
    start: Point,
    role: Role,
}

/// The bytes of an SVG or a PNG file.
pub fn picture(
    world: &World,
    images: Images,
    format: Format,
    options: &PictureOptions,
) -> Result<Vec<u8>, String> {
    let font = Font::bundled()?;
    let area = options.area.unwrap_or(world.settings().bounds);
    let size = size(area, options.width)?;
    let screen = Area::from_min_size(pos2(0.0, 0.0), vec2(size[0].into(), size[1].into()));
    let mut picture = Picture::new(Viewport::fitting(area, screen, MARGIN));
    draw(&mut picture, world, images, options)?;
    let labels = picture.place_labels(screen, |text| font.measure(text));
    let shapes = picture.shapes;
    let mut drawing = Drawing { size, theme: options.theme, shapes, texts: Vec::new() };
    labels.into_iter().for_each(|label| drawing.label(&label, &font));
    match format {
        Format::Svg => {
            svg::write(&drawing, &world.settings().name, &font).map(|it| mark::SVG.sign(it))
        }
        Format::Png => png::write(&drawing, &font).map(mark::sign_png),
        other => Err(format!("a picture is .svg or .png, not .{}", other.extension())),
    }
}

/// Whether Cholla drew the picture with these bytes, so that drawing it again loses nothing. Those
/// of version 0.1 bear no mark, and are known by their looks.
pub fn is_our_picture(bytes: &[u8], format: Format) -> bool {
    match format {
        Format::Svg => str::from_utf8(bytes)
            .is_ok_and(|text| mark::SVG.fits(text).unwrap_or_else(|| svg::looks_like_ours(text))),
        _ => mark::png_is_as_signed(bytes).unwrap_or_else(|| png::looks_like_ours(bytes)),
    }
}

fn size(area: Rect, width: Option<u16>) -> Result<[u16; 2], String> {
    let (margins, aspect) = (2.0 * MARGIN, area.h.to_f32() / area.w.to_f32());
    let widths = 4 * MARGIN as u16..=LONGEST_SIDE;
    if width.is_some_and(|width| !widths.contains(&width)) {
        return Err(format!(
            "a picture is from {} to {} pixels wide",
            widths.start(),
            Grouped(LONGEST_SIDE)
        ));
    }
    let width = width
        .map_or((DEFAULT_SIDE - margins) / aspect.max(1.0), |width| f32::from(width) - margins);
    Ok([width, width * aspect]
        .map(|side| ((side + margins).round() as u16).clamp(*widths.start(), LONGEST_SIDE)))
}

fn draw(
    picture: &mut Picture,
    world: &World,
    images: Images,
    options: &PictureOptions,
) -> Result<(), String> {
    let shows = |pick: fn(Overlays) -> bool| options.overlays.is_some_and(pick);
    let source = record(world, options)?;
    let is_dressed = options.art_view != ArtView::Boxes && !world.settings().art.is_empty();
    let focus = Focus { area: picture.view.visible(), has_art: is_dressed, ..Focus::default() };
    let frame = source.as_ref().and_then(|source| source.frame(&focus));
    let stage = Stage { world, frame: frame.as_ref() };

    picture.field(world.settings().bounds);
    if is_dressed {
        picture.dressed_stage(stage, &ArtCache::patient(images), options.art_view);
    }
    let first_overlay = picture.shapes.len();
    if shows(|it| it.grid) {
        picture.grid(world.settings().editor.grid);
    }
    picture.routes(stage);
    if !is_dressed {
        picture.stage(stage);
    }
    if shows(|it| it.logic) {
        let enemies = stage.patrollers(picture.view.visible(), |_| false);
        patrols(world, &enemies).iter().for_each(|patrol| picture.patrol(patrol, false));
        picture.sights(stage, None);
        picture.wires(stage, &stage.wires(&Wiring::of(world), picture.view, |_| false), None);
    }
    if let Some((timeline, frame)) = source.as_ref().and_then(Rerun::timeline).zip(stage.frame) {
        if shows(|it| it.ghosts) {
            picture.ghosts(timeline, frame.tick);
        }
        if options.overlays.is_none_or(|it| it.trail) {
            picture.foretell(stage, timeline);
            picture.trails(stage, timeline, frame.tick);
        }
    }
    if shows(|it| it.camera) && world.settings().camera.view.is_some() {
        picture.camera(stage.frame.map_or(world.settings().first_view(), |frame| frame.view));
    }
    if let Some(overlays) = options.overlays {
        let found = Collisions::find(stage, picture.view.visible(), |_| false);
        picture.collisions(&found, overlays, |_| false);
    }
    if is_dressed {
        picture.set_off_from_art(first_overlay);
    }
    Ok(())
}

/// The run as far as its end or the wanted tick, whichever is later.
fn record(world: &World, options: &PictureOptions) -> Result<Option<Rerun>, String> {
    if options.replay.is_none() && options.tick.is_none() {
        return Ok(None);
    }
    if options.tick.is_some_and(|tick| tick > limits::TICKS) {
        return Err(format!("a run has at most {} ticks", Grouped(limits::TICKS)));
    }
    let replay = options.replay.clone().unwrap_or_default();
    let end = finish(judge(world, &replay)).tick;
    let plan = Plan {
        world: world.clone(),
        seed: replay.seed.unwrap_or(world.settings().seed),
        script: Arc::new(replay.inputs),
        ticks: end.max(options.tick.unwrap_or(0)),
        breakpoints: Arc::default(),
    };
    Ok(Some(Rerun::at_once(plan, options.tick.unwrap_or(end))))
}

impl Drawing {
    /// Each of their patches is a whole bitmap, at its own size.
    fn flat_shapes(&self) -> impl Iterator<Item = Cow<'_, Shape>> {
        let size = self.size.map(f32::from).into();
        flatten::flatten(&self.shapes, Area::from_min_size(Point::ZERO, size))
    }

    fn label(&mut self, PlacedLabel { area, subject, text, role }: &PlacedLabel, font: &Font) {
        let far_end = subject.clamp(area.center());
        self.shapes.extend([
            Shape::Line {
                points: vec![area.clamp(far_end), far_end],
                width: 1.0,
                ink: role.faded(0.6),
            },
            Shape::Rounded { area: *area, radius: 3.0, ink: Role::Panel.faded(0.9) },
        ]);
        let corner = area.center() - font.measure(text) / 2.0;
        self.texts.extend(text.lines().zip(0_u16..).map(|(line, index)| TextLine {
            text: line.to_owned(),
            start: corner + vec2(0.0, font.ascent + f32::from(index) * font.line_height),
            role: *role,
        }));
    }
}

/// Flush blocks would show a seam where both are blended into one pixel.
fn on_whole_pixels(area: Area) -> Area {
    let min = area.min.round();
    Area { min, max: area.max.round().max(min + vec2(1.0, 1.0)) }
}
