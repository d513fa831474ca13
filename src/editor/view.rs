//! Which part of the level the canvas shows.

use super::document::Document;
use crate::geometry::{Rect, Vec2};
use crate::id::Id;
use crate::scene::{Area, Offset, Point, Viewport};

/// Around what is fitted, in points.
const MARGIN: f32 = 28.0;
/// A press that moves less than this many points is a click.
pub const CLICK_SLOP: f32 = 4.0;

#[derive(Clone, Debug, PartialEq)]
pub enum ViewVerb {
    /// Says where the canvas is.
    Resize(Area),
    /// Says how many of the screen's pixels a point has.
    Density(f32),
    Pan(Offset),
    Zoom {
        at: Point,
        factor: f64,
    },
    FitLevel,
    /// Fills the canvas with an area, and with some of what is around a small one.
    Frame(Rect),
    Reveal(Rect),
    RevealSelection,
    /// The pointer is on that id, in a sentence or a list.
    PointAt(Option<Id>),
}

/// What a view was made to fit.
#[derive(Clone, Copy)]
enum Fitted {
    Level,
    Area(Rect),
}

pub struct View {
    viewport: Viewport,
    /// Until the view is moved, it fits that again when the canvas is resized.
    fitted: Option<Fitted>,
    pointed_at: Option<Id>,
    pixels_per_point: f32,
}

impl View {
    pub fn new(document: &Document) -> Self {
        let screen = Area::from_min_size(Point::ZERO, Offset::new(800.0, 600.0));
        let viewport = Viewport::fitting(document.settings().bounds, screen, 0.0);
        Self { viewport, fitted: Some(Fitted::Level), pointed_at: None, pixels_per_point: 1.0 }
    }

    pub fn pixels_per_point(&self) -> f32 {
        self.pixels_per_point
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn pointed_at(&self) -> Option<&Id> {
        self.pointed_at.as_ref()
    }

    /// The area that a canvas there has. The panels may have left it no room at all.
    pub fn usable(canvas: Area) -> Area {
        Area::from_min_size(canvas.min, canvas.size().max(Offset::splat(64.0)))
    }

    pub(super) fn apply(&mut self, verb: ViewVerb, document: &Document) {
        match verb {
            ViewVerb::Resize(canvas) => {
                self.viewport.screen = Self::usable(canvas);
                match self.fitted {
                    Some(Fitted::Level) => self.fit_level(document),
                    Some(Fitted::Area(area)) => self.fit(area),
                    None => {}
                }
            }
            ViewVerb::Density(pixels_per_point) => self.pixels_per_point = pixels_per_point,
            ViewVerb::Pan(by) => self.pan(by),
            ViewVerb::Zoom { at, factor } => {
                self.viewport.zoom_at(at, factor);
                self.fitted = None;
            }
            ViewVerb::FitLevel => self.fit_level(document),
            ViewVerb::Frame(area) => self.frame(area, document),
            ViewVerb::Reveal(area) => self.reveal(area, document),
            ViewVerb::RevealSelection => {
                if let Some(bounds) = document.summary().bounds {
                    self.reveal(bounds, document);
                }
            }
            ViewVerb::PointAt(id) => self.pointed_at = id,
        }
    }

    fn pan(&mut self, by: Offset) {
        self.viewport.pan(by);
        self.fitted = None;
    }

    /// Shows the bounds, and what lies just outside them.
    fn fit_level(&mut self, document: &Document) {
        let bounds = document.settings().bounds;
        let margin = bounds.grown(bounds.size().map(|side| side / 4));
        let near = document.world().index().extent().and_then(|extent| extent.intersection(margin));
        self.fill_with(near.map_or(bounds, |near| bounds.union(near)));
        self.fitted = Some(Fitted::Level);
    }

    pub(super) fn fit(&mut self, area: Rect) {
        self.fill_with(area);
        self.fitted = Some(Fitted::Area(area));
    }

    pub(super) fn fill_with(&mut self, area: Rect) {
        (self.viewport, self.fitted) =
            (Viewport::fitting(area, self.viewport.screen, MARGIN), None);
    }

    fn frame(&mut self, area: Rect, document: &Document) {
        let around = document.settings().editor.grid * 4;
        self.fill_with(area.grown(Vec2::new(around, around)));
    }

    /// Brings an area into view by the least pan. It zooms only if the area is too small to see.
    pub(super) fn reveal(&mut self, area: Rect, document: &Document) {
        let (shown, screen) = (self.viewport.area_of(area), self.viewport.screen);
        if shown.size().max_elem() < 3.0 {
            self.frame(area, document);
        } else if !screen.shrink(8.0).intersects(shown) {
            self.pan_into_view(shown.clamp(screen.center()));
        }
    }

    /// Pans until that point is in the middle half of the canvas.
    pub(super) fn pan_into_view(&mut self, at: Point) {
        let screen = self.viewport.screen;
        let inside = screen.shrink2(screen.size() * 0.25).clamp(at);
        if inside != at {
            self.pan(inside - at);
        }
    }
}
