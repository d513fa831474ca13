//! The edits that a view can ask for, and what each comes to.

use super::signals::drop_idle_fields;
use super::{ArtVerb, Edge, Edit, LayerVerb, Rewiring};
use crate::check::Fix;
use crate::editor::document::{Destination, Way};
use crate::editor::properties::{Knob, Owner};
use crate::geometry::{Axis, Vec2};
use crate::id::Id;
use crate::level::field::{Field, Value};
use crate::level::{CameraMode, Kind, SettingField, Settings, Tuning};
use crate::sim::Key;

/// Those that name no objects act on the selection.
pub enum EditVerb {
    Select(Vec<Key>),
    /// A spawned object stands for its spawner.
    SelectIds(Vec<Id>),
    SelectAll,
    SelectSameKind,
    InvertSelection,
    SelectLayer(String),

    Travel(Way),
    Delete,
    Nudge(Vec2),
    Duplicate,
    /// Adds that many copies, each a step further on.
    Repeat(u32, Vec2),
    Align(Axis, Edge),
    Distribute(Axis),
    Mirror(Axis),
    Group,
    Ungroup,
    ChangeKind(Kind),
    SetField(Field, Value),
    Rewire(Rewiring),
    AddPathPoint,
    RemovePathPoint(usize),
    ApplyFix(Fix),
    AddProp(Owner),
    RemoveProp(Owner, String),

    AddLayer,
    DrawOn(String),
    ToggleHidden(String),
    ToggleLocked(String),
    /// Its objects go to the default layer.
    DissolveLayer(String),
    MoveToLayer(String),
    Layer(LayerVerb),

    Art(Box<ArtVerb>),
    /// With the label of its undo step.
    ChangeSettings(&'static str, Box<dyn FnOnce(&mut Settings)>),
    FitBounds,
    SetCameraMode(CameraMode),
    /// Puts a knob back to its saved value.
    Restore(&'static Knob),
    AimTuning(Destination),
    /// Gives the tuning file these values. The level's stay as they are where it overrides them.
    Retune(Box<Tuning>),
    /// Takes these values from the tuning file again.
    DropOverrides(Vec<SettingField>),
    /// Moves these values into the tuning file.
    PublishOverrides(Vec<SettingField>),
}

impl EditVerb {
    pub fn settings(label: &'static str, change: impl FnOnce(&mut Settings) + 'static) -> Self {
        Self::ChangeSettings(label, Box::new(change))
    }
}

impl Edit<'_> {
    pub fn apply(&mut self, verb: EditVerb) {
        use EditVerb::*;
        match verb {
            Select(keys) => self.select(keys),
            SelectIds(ids) => {
                let world = self.world();
                let keys = ids.iter().filter_map(|id| world.key_of(&world.object(id)?.id));
                self.select(keys.collect::<Vec<_>>());
            }
            SelectAll => self.select_where(|_, _| true),
            SelectSameKind => {
                let kinds: std::collections::BTreeSet<_> =
                    self.selected().map(|it| it.kind).collect();
                self.select_where(|_, object| kinds.contains(&object.kind));
            }
            InvertSelection => {
                let before = self.selection().clone();
                self.select_where(|key, _| !before.contains(key));
            }
            SelectLayer(layer) => self.select_where(|_, object| object.layer == layer),

            Travel(way) => self.travel(way),
            Delete => self.delete(),
            Nudge(by) => self.change_objects("Nudge", |object| object.shift(by)),
            Duplicate => self.duplicate(),
            Repeat(copies, step) => self.repeat(copies, step),
            Align(axis, edge) => self.align(axis, edge),
            Distribute(axis) => self.distribute(axis),
            Mirror(axis) => self.mirror(axis),
            Group => self.group(),
            Ungroup => self.ungroup(),
            ChangeKind(kind) => self.change_objects("Change kind", |object| {
                object.kind = kind;
                drop_idle_fields(object);
            }),
            SetField(field, value) => self.change_objects("Change a field", |object| {
                field.set(object, value.clone());
                drop_idle_fields(object);
            }),
            Rewire(rewiring) => self.rewire(rewiring),
            AddPathPoint => self.add_path_point(),
            RemovePathPoint(index) => self.remove_path_point(index),
            ApplyFix(fix) => self.apply_fix(&fix),
            AddProp(owner) => self.add_prop(owner),
            RemoveProp(owner, name) => self.step("Remove a prop", |edit| {
                edit.preview_props(owner, |props| drop(props.remove(&name)))
            }),

            AddLayer => self.add_layer(),
            DrawOn(layer) => self.document.draw_on(layer),
            ToggleHidden(layer) => self.toggle_hidden(&layer),
            ToggleLocked(layer) => self.toggle_locked(&layer),
            DissolveLayer(layer) => self.dissolve_layer(&layer),
            Layer(verb) => self.apply_to_layer(verb),
            MoveToLayer(layer) => {
                self.change_objects("Move to a layer", |it| it.layer.clone_from(&layer))
            }

            Art(verb) => self.apply_to_art(*verb),
            ChangeSettings(label, change) => self.change_settings(label, change),
            FitBounds => self.fit_bounds(),
            SetCameraMode(mode) => self.set_camera_mode(mode),
            Restore(knob) => {
                let mut settings = self.settings().clone();
                (knob.restore)(&mut settings, self.saved_settings());
                self.step("Put a value back", |edit| edit.put_settings(settings));
            }
            AimTuning(target) => self.document.aim_tuning(target),
            Retune(values) => self.give_tuning(*values),
            DropOverrides(overrides) => self.drop_overrides(&overrides),
            PublishOverrides(overrides) => self.publish_overrides(&overrides),
        }
    }
}
