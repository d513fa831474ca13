//! The objects in view, as the editor shows them at one tick.

use super::{Figure, Ink, Look, Picture, Role};
use crate::level::{Kind, Object, Status};
use crate::sim::{Placed, Run, World};

/// With more objects than this in view, each is a plain block.
const MOST_IN_DETAIL: usize = 1500;

/// With more than this of one kind, the blocks are drawn as a whole.
const MOST_ONE_BY_ONE: usize = 5000;

/// A level, and its run at the playhead if that is known yet.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub world: &'a World,
    pub run: Option<&'a Run>,
}

impl<'a> Stage<'a> {
    pub fn shows(&self, object: &Object) -> bool {
        let hidden = &self.world.settings().editor.hidden;
        hidden.is_empty() || !hidden.contains(&object.layer)
    }

    /// Whether a run may take the object away from where it is drawn.
    pub fn may_move(object: &Object) -> bool {
        object.kind.is_body()
            || (object.kind.is_scenery()
                && (object.path.is_some() || object.velocity != crate::Vec2::ZERO))
    }

    /// What has moved or was spawned, and touches `area` now.
    pub fn live(&self, area: crate::Rect) -> Vec<Placed<'a>> {
        let mut live = self.run.map(|run| run.moving_near(area)).unwrap_or_default();
        live.retain(|placed| self.shows(placed.object));
        live
    }
}

impl<'a> Figure<'a> {
    pub fn live(placed: &Placed<'a>, run: &Run) -> Self {
        let dead = placed.kind == Kind::Player && run.status() == Status::Dead;
        Self {
            kind: placed.kind,
            rect: placed.rect,
            object: placed.object,
            velocity: placed.velocity,
            dead,
            priority: if placed.kind == Kind::Crate { run.priority_of(placed.key) } else { 0 },
        }
    }
}

impl Picture {
    /// Draws the player again, over the trails that cross it.
    pub fn player_on_top(&mut self, stage: Stage<'_>) {
        let Some((run, player)) = stage.run.and_then(|run| Some((run, run.player()?))) else {
            return;
        };
        if stage.shows(player.object) {
            self.figure(Figure::live(&player, run), Look::Editor);
        }
    }

    /// Draws what is in view. An object that has left its start, or is switched off, leaves an
    /// outline there.
    pub fn stage(&mut self, stage: Stage<'_>) {
        let visible = self.view.visible();
        let mut layers: [Vec<Figure<'_>>; Kind::ALL.len()] = Default::default();
        let mut vacated = Vec::new();
        stage.world.index().near(visible, |key, _| {
            let object = stage.world.at(key);
            match stage.run {
                _ if !stage.shows(object) => {}
                Some(run) if Stage::may_move(object) || run.is_off(key) => vacated.push(object),
                _ => layers[Figure::depth(object.kind)].push(Figure::as_drawn(object)),
            }
        });
        if let Some(run) = stage.run {
            for placed in stage.live(visible) {
                layers[Figure::depth(placed.kind)].push(Figure::live(&placed, run));
            }
        }
        let count: usize = layers.iter().map(Vec::len).sum();
        let look = if count > MOST_IN_DETAIL { Look::Blocks } else { Look::Editor };

        for (depth, figures) in layers.iter().enumerate() {
            for object in vacated
                .iter()
                .filter(|object| Figure::depth(object.kind) == depth)
                .take(MOST_ONE_BY_ONE)
            {
                let (area, role) = (self.view.area_of(object.rect), Role::of_kind(object.kind));
                self.fill(area, role.faded(0.12));
                if look == Look::Editor {
                    self.dashed_outline(area, role.faded(0.9));
                }
            }
            match figures.first() {
                Some(first) if figures.len() > MOST_ONE_BY_ONE => {
                    self.blocks(
                        figures.iter().map(|figure| figure.rect),
                        Ink::of_block(first.kind),
                    );
                }
                _ => figures.iter().for_each(|figure| self.figure(*figure, look)),
            }
            if look == Look::Editor && depth == Figure::depth(Kind::Solid) {
                self.bury_seams(
                    figures.iter().filter(|it| it.velocity == crate::Vec2::ZERO).map(|it| it.rect),
                );
            }
        }
        if look == Look::Editor {
            let markers = layers[Figure::depth(Kind::Marker)].iter();
            for marker in markers.filter(|it| it.object.points == 0 && !it.object.tag.is_empty()) {
                let tag = marker.object.tag.chars().take(40).collect();
                self.label(self.view.area_of(marker.rect), 0, Role::Marker, [tag]);
            }
        }
    }
}
