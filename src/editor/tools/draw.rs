//! Drawing an object by dragging, or placing one with a click.

use super::snap::Snapper;
use super::{CanvasView, Modifiers, ToolsMut};
use crate::editor::edit::Objection;
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::level::{Kind, Object, Rises};
use crate::scene::Piece;
use crate::sim::Key;

/// What stands on the ground drops onto it from a click this many cells above.
const LONGEST_DROP: i64 = 3;

pub struct Draw {
    anchor: Vec2,
    key: Key,
    object: Object,
}

/// The size that a click gives to an object.
pub fn size_on_grid(kind: Kind, cell: Fixed) -> Vec2 {
    let quarters = match kind {
        Kind::Player => [6, 8],
        Kind::Solid => [24, 8],
        Kind::Ladder => [8, 32],
        Kind::Rung => [24, 3],
        Kind::Cactus => [8, 12],
        Kind::Crate => [8, 8],
        Kind::Goal => [8, 16],
        Kind::Marker => [4, 4],
        Kind::Spawner => [16, 8],
        Kind::Slope => [16, 8],
        Kind::Zone => [24, 16],
        Kind::Enemy => [8, 6],
        Kind::Checkpoint => [8, 12],
    };
    size_of_quarters(quarters, cell)
}

fn size_of_quarters(quarters: [i64; 2], cell: Fixed) -> Vec2 {
    let [x, y] = quarters.map(|quarters| {
        cell.scaled(quarters, 4).clamp(Fixed::from_millionths(1), crate::limits::COORDINATE)
    });
    Vec2 { x, y }
}

impl CanvasView<'_> {
    pub(super) fn usual_size(&self, kind: Kind) -> Vec2 {
        let player = self.world().player().filter(|_| kind == Kind::Player);
        player.map_or(size_on_grid(kind, self.settings().editor.grid), |key| {
            self.world().at(key).rect.size()
        })
    }

    /// The top of the ground that is nearest to `at`, for something that stands.
    fn ground_near(&self, at: Vec2, width: Fixed) -> Option<Fixed> {
        let cell = self.settings().editor.grid;
        let drop = cell * LONGEST_DROP;
        let shaft = Rect { x: at.x - width / 4, y: at.y - drop, w: width / 2, h: drop + cell };
        let mut tops = Vec::new();
        self.world().index().near(shaft, |key, other| {
            let kind = self.world().at(key).kind;
            let bears = kind.holds_enemies() && kind != Kind::Slope && other.overlaps(shaft);
            tops.extend((bears && other.top() <= shaft.top()).then_some(other.top()));
        });
        tops.into_iter().max()
    }

    /// The height at which `rect` rests on a slope that it is in, or at most `drop` above.
    fn slope_under(&self, rect: Rect, drop: Fixed) -> Option<Fixed> {
        let (shaft, mut height) = (rect.swept(Vec2::new(0, -drop)), None);
        self.world().index().near(shaft, |key, _| {
            let wedge = self.world().at(key).silhouette().wedge().filter(|it| it.overlaps(shaft));
            height = height.max(wedge.map(|it| it.height_at(it.run_of(rect))));
        });
        height.filter(|height| *height <= rect.top())
    }

    /// Where a click at `at` would put an object.
    pub fn click_rect(&self, object: &Object, at: Vec2, modifiers: Modifiers) -> Rect {
        let (piece, cell) = (Piece::of(object), self.settings().editor.grid);
        let size =
            piece.map_or(self.usual_size(object.kind), |it| size_of_quarters(it.quarters(), cell));
        let stands = piece.map_or(
            matches!(object.kind, Kind::Enemy | Kind::Checkpoint | Kind::Slope),
            Piece::stands,
        );
        let mut rect = Rect::at(at - size.map(|side| side / 2), size);
        // Something dropped on the ground stands on it, instead of sinking in.
        let mut ground = self.ground_near(at, size.x).filter(|_| stands);
        self.world().index().near(rect, |key, other| {
            if self.world().at(key).kind == Kind::Solid
                && other.overlaps(rect)
                && other.top() <= at.y + size.y / 4
            {
                ground = ground.max(Some(other.top()));
            }
        });
        rect = rect.moved(self.snap(rect, &Axis::BOTH, &mut self.snapper(modifiers)));
        if !matches!(object.kind, Kind::Solid | Kind::Slope | Kind::Zone) {
            ground = ground.max(self.slope_under(rect, cell * LONGEST_DROP * i64::from(stands)));
        }
        Rect { y: ground.filter(|_| !modifiers.ctrl).unwrap_or(rect.y), ..rect }
    }
}

impl ToolsMut<'_> {
    /// Drawing a player where there is one already moves that one.
    pub(super) fn start_drawing(
        &mut self,
        mut object: Object,
        at: Vec2,
        modifiers: Modifiers,
    ) -> Draw {
        self.edit.select([]);
        let anchor = self.canvas().snap_point(at, &mut self.canvas().snapper(modifiers));
        if let Some(key) = self.edit.world().player().filter(|_| object.kind == Kind::Player) {
            return Draw { anchor, key, object: self.edit.world().at(key).clone() };
        }
        object.id = self.edit.fresh_id_for(&object);
        self.edit.active_layer().clone_into(&mut object.layer);
        Draw { anchor, key: self.edit.world().next_key(), object }
    }

    pub(super) fn drag_to_draw(
        &mut self,
        draw: &Draw,
        at: Vec2,
        snapper: &mut Snapper,
    ) -> Result<(), Objection> {
        let (mut corner, usual) =
            (self.canvas().snap_point(at, snapper), self.canvas().usual_size(draw.object.kind));
        let dragged = corner - draw.anchor;
        // A drag along a line still draws something, as thick as that kind usually is.
        for axis in Axis::BOTH
            .into_iter()
            .filter(|&axis| corner.on(axis) == draw.anchor.on(axis))
            .collect::<Vec<_>>()
        {
            let thickness = if draw.object.kind == Kind::Solid {
                self.edit.settings().editor.grid
            } else {
                usual.on(axis)
            };
            let hangs = axis == Axis::Y && matches!(draw.object.kind, Kind::Rung | Kind::Solid);
            *corner.on_mut(axis) += if hangs { -thickness } else { thickness };
        }
        let object = Object { rect: Rect::spanning(draw.anchor, corner), ..draw.object.clone() };
        self.put_drawn(draw.key, aimed(object, dragged))
    }

    pub(super) fn place_default(
        &mut self,
        draw: Draw,
        at: Vec2,
        modifiers: Modifiers,
    ) -> Result<(), Objection> {
        let rect = self.canvas().click_rect(&draw.object, at, modifiers);
        self.put_drawn(draw.key, Object { rect, ..draw.object })
    }

    fn put_drawn(&mut self, key: Key, object: Object) -> Result<(), Objection> {
        if self.edit.world().get(key) != Some(&object) {
            self.edit.put([(key, Some(object))])?;
        }
        self.edit.select([key]);
        Ok(())
    }
}

/// A slope's surface follows the drag, and a belt or a wind goes its way.
fn aimed(object: Object, drag: Vec2) -> Object {
    let sign = |length: Fixed| if length < Fixed::ZERO { -1 } else { 1 };
    let mut terrain = object.terrain_or_default().clone();
    if object.kind == Kind::Slope && sign(drag.x) != sign(drag.y) {
        terrain.rises = Rises::Left;
    }
    terrain.belt = terrain.belt * sign(drag.x);
    let longer = if drag.y.abs() > drag.x.abs() { Axis::Y } else { Axis::X };
    terrain.wind = Vec2::along(longer, terrain.wind.x * sign(drag.on(longer)));
    // An updraft lifts only if it outruns the fall, and a downdraft may be mirrored into one.
    if !terrain.wind.y.is_zero() {
        terrain.max_fall = Some(terrain.wind.y.abs());
        terrain.wind.y = (terrain.wind.y * 3).within(crate::limits::SPEED);
    }
    Object { terrain: terrain.unless_default(), ..object }
}
