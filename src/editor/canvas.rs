//! All that the canvas shows, as a picture.

use super::{Editor, Tool};
use crate::explain::patrols;
use crate::frames::Timeline;

use crate::level::CameraMode;
use crate::scene::{ArtView, Picture, Role, Stage};

impl Editor {
    /// What goes under the reference image.
    pub fn background(&self) -> Picture {
        let mut picture = Picture::new(self.viewport());
        // A trace does not say where its world ends.
        let bounds = self.tracing().map(|_| self.viewport().visible());
        picture.field(bounds.unwrap_or(self.settings().bounds));
        picture
    }

    pub fn picture(&self) -> Picture {
        if let Some(tracing) = self.tracing() {
            return self.trace_picture(tracing);
        }
        let (frame, showing, canvas) = (self.frame(), self.playback(), self.canvas());
        let stage = Stage { world: self.world(), frame: Option::as_ref(&frame) };
        let (mut picture, show) = (Picture::new(self.viewport()), self.preferences.overlays);
        // Art may fill the view, so what is otherwise under the objects goes over it.
        let art_view = self.preferences.art_view;
        let is_dressed = art_view != ArtView::Boxes && !self.settings().art.is_empty();
        // Over the art alone, the grid would look like seams.
        let is_grid_on_top = is_dressed && art_view == ArtView::Both;
        if show.grid && !is_grid_on_top {
            picture.grid(self.settings().editor.grid);
        }
        if is_dressed {
            picture.pixels_per_point = self.view.pixels_per_point();
            picture.dressed_stage(stage, &self.art_cache, art_view);
            picture.fence(self.settings().bounds);
        }
        let first_overlay = picture.shapes.len();
        if show.grid && is_grid_on_top {
            picture.grid(self.settings().editor.grid);
        }
        if let Some(reach) = self.solving().reach().filter(|_| self.preferences.reach_map) {
            picture.reach(reach, self.world());
        }
        picture.traps(self.solving().traps());
        picture.routes(stage);
        if !is_dressed {
            picture.stage(stage);
        }
        if show.logic || self.tools.tool() == Tool::Wire {
            self.draw_logic(&mut picture, stage);
        }
        if let Some(timeline) = showing.timeline() {
            if show.ghosts {
                picture.ghosts(timeline, showing.playhead());
            }
            if show.trail {
                picture.foretell(stage, timeline);
                picture.trails(stage, timeline, showing.playhead());
            }
        }
        if !is_dressed {
            picture.player_on_top(stage);
        }
        let is_on_hot_spot = self.draw_heat_map(&mut picture);
        self.draw_debugging(&mut picture, stage);
        self.draw_driven_way(&mut picture);
        let camera = self.settings().camera;
        if show.camera && (camera.view.is_some() || camera.mode != CameraMode::Fixed) {
            picture.camera(stage.frame.map_or(self.settings().first_view(), |frame| frame.view));
        }
        match showing.phase() {
            Some((_, phase)) => picture.phase(phase),
            None => {
                picture.collisions(&self.collisions(), show, |id| self.document.is_selected(id))
            }
        }
        self.tools.draw_plans(&mut picture, canvas);
        if let Some(id) = self.view.pointed_at() {
            let now = stage.frame.and_then(|frame| frame.found);
            if let Some(rect) = now.or_else(|| Some(self.world().object(id)?.rect)) {
                picture.spotlight(rect, id);
            }
        }
        if !showing.is_driving() {
            // Its handles would hide the slivers that a stage of a tick is about.
            if showing.phase().is_none() {
                self.tools.draw_selection(&mut picture, canvas, stage);
            }
            if !is_on_hot_spot {
                self.tools.draw_tool(&mut picture, canvas, self.images());
            }
        }
        if is_dressed {
            picture.set_off_from_art(first_overlay);
        }
        picture
    }

    fn draw_logic(&self, picture: &mut Picture, stage: Stage<'_>) {
        let (selection, view) = (self.selection(), self.viewport());
        let enemies = stage.patrollers(view.visible(), |key| selection.contains(key));
        let key = (self.document.revisions().runs, enemies.clone());
        for patrol in self.patrols.get(key, || patrols(self.world(), &enemies)).iter() {
            picture.patrol(patrol, selection.contains(patrol.enemy));
        }
        picture.sights(stage, selection.single());
        let (wiring, shows_all) = (self.document.wiring(), self.tools.tool() == Tool::Wire);
        let wires = stage.wires(&wiring, view, |key| shows_all || selection.contains(key));
        picture.wires(stage, &wires, selection.single());
    }

    fn draw_debugging(&self, picture: &mut Picture, stage: Stage<'_>) {
        let (showing, playhead) = (self.playback(), self.playback().playhead());
        if let Some(pinned) = showing.pinned() {
            picture.pinned_run(pinned, playhead, showing.timeline().and_then(|it| it.parting));
        }
        if let Some(route) = self.solving().route().filter(|_| self.preferences.jump_windows) {
            picture.jump_windows(stage, route, self.solving().jumps(), playhead);
        }
        if let Some((_, run)) = self.query().answer().and_then(|it| it.run.as_ref()) {
            picture.solver_route(run, 2.0, Role::Selection.into());
        }
        if let Some(Timeline { near_misses, .. }) =
            showing.timeline().filter(|_| self.preferences.near_misses)
        {
            picture.near_misses(near_misses, playhead);
        }
    }

    fn draw_driven_way(&self, picture: &mut Picture) {
        let half_way_round = self.settings().bounds.w / 2;
        for stretch in
            self.playback().driven_way().chunk_by(|a, b| (a.x - b.x).abs() < half_way_round)
        {
            let mut points: Vec<_> =
                stretch.iter().map(|at| picture.view.screen_from_world(*at)).collect();
            points.dedup_by(|a, b| a.distance(*b) < 2.0);
            picture.line(points, 2.0, Role::Past.faded(0.6));
        }
    }
}
