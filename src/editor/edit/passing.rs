//! The changes that cannot make a level invalid, which pass straight through. The other parts get
//! no hold of the document or of playback but by these.

use super::Edit;
use crate::editor::document::{Content, Restyling, Retuning, Selection, TakeId};
use crate::editor::playback::Showing;
use crate::id::Id;
use crate::input::Script;
use crate::level::{Kind, Object, Replay, Settings};
use crate::scene::Piece;

impl Edit<'_> {
    pub fn showing(&self) -> Showing<'_> {
        self.playback.of(self.document)
    }

    /// Unlike [`Self::select`], this takes the keys as they are.
    pub fn set_selection(&mut self, selection: Selection) {
        self.document.select(selection);
    }

    pub fn choose_art_layer(&mut self, layer: Option<String>) {
        self.document.choose_art_layer(layer);
    }

    pub fn fresh_id(&mut self, kind: Kind) -> Id {
        self.document.fresh_id(kind.name(), |_| false)
    }

    pub fn fresh_id_for(&mut self, object: &Object) -> Id {
        self.fresh_id_besides(object, |_| false)
    }

    /// A door's id starts with `door`, so that sentences about it make sense.
    pub fn fresh_id_besides(&mut self, object: &Object, is_kept: impl Fn(&str) -> bool) -> Id {
        let may_be_piece = match object.kind {
            Kind::Spawner => false,
            kind => kind == Kind::Zone || object.logic.is_some() || object.terrain.is_some(),
        };
        let piece = may_be_piece.then(|| Piece::of(object)).flatten();
        self.document.fresh_id(piece.map_or(object.kind.name(), Piece::name), is_kept)
    }

    pub fn mark_saved(&mut self) {
        self.document.mark_saved();
    }

    pub fn mark_unsaved(&mut self) {
        self.document.mark_unsaved();
    }

    pub fn reopen(&mut self, content: Content) {
        self.document.reopen(content);
    }

    pub fn retune(&mut self, settings: Settings) {
        self.document.retune(settings);
    }

    pub fn keep_unsaved(&mut self, settings: Settings) {
        self.document.keep_unsaved(settings);
    }

    pub fn take_retunings(&mut self) -> Vec<Retuning> {
        self.document.take_retunings()
    }

    pub fn take_restylings(&mut self) -> Vec<Restyling> {
        self.document.take_restylings()
    }

    pub fn add_take(&mut self, take: Option<Replay>) {
        self.document.add_take(take);
    }

    pub fn rename_take(&mut self, id: TakeId, name: &str) {
        self.document.preview_take(id, |take| name.clone_into(&mut take.name));
    }

    pub fn preview_script(&mut self, script: Script) {
        self.playback.preview_script(self.document, script);
    }

    pub fn set_run_length(&mut self, ticks: Option<u64>) {
        self.playback.set_length(ticks);
    }
}
