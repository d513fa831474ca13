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
        self.document.fresh_id(kind)
    }

    /// A door's id starts with `door`, so that sentences about it make sense.
    pub fn fresh_id_for(&mut self, object: &Object) -> Id {
        let id = self.fresh_id(object.kind);
        let is_piece =
            object.logic.is_some() || object.terrain.is_some() || object.kind == Kind::Zone;
        let piece = Piece::of(object).filter(|_| is_piece && object.kind != Kind::Spawner);
        let named = piece
            .zip(id.split_once('-'))
            .map(|(it, (_, suffix))| format!("{}-{suffix}", it.name()));
        named.filter(|named| self.world().key_of(named).is_none()).map_or(id, Id::from)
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
