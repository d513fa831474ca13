//! The settings of the chosen layer.

use egui::{ScrollArea, Ui};

use crate::editor::{
    Command, EditVerb, Editor, FieldVerb, LayerColor, LayerDepth, LayerNumber, LayerVerb, Property,
};
use crate::geometry::Axis;
use crate::level::art::ArtLayer;
use crate::ui::widgets::{self, TextBox};

pub fn show(ui: &mut Ui, editor: &Editor) {
    let name = editor.document().chosen_layer();
    let (placed, plain) = (editor.settings().art.layer(name), ArtLayer::new(name));
    let form = LayerForm { editor, layer: placed.unwrap_or(&plain) };
    widgets::heading(ui, "Settings", |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let shift = |forwards| Command::ShiftLayer { forwards };
        for command in [Command::RemoveLayer, shift(false), shift(true)] {
            widgets::command_icon(ui, editor, command);
        }
    });
    ScrollArea::vertical().id_salt("layer fields").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
        form.depth(ui, LayerDepth::of(placed));
        form.look(ui);
        form.contents(ui);
    });
}

struct LayerForm<'a> {
    editor: &'a Editor,
    layer: &'a ArtLayer,
}

impl LayerForm<'_> {
    fn depth(&self, ui: &mut Ui, now: LayerDepth) {
        let mut all = vec![
            (LayerDepth::InFront, "In front of the player"),
            (LayerDepth::WithPlayer, "With the player"),
            (LayerDepth::Behind, "Behind the player"),
        ];
        all.retain(|(depth, _)| *depth != LayerDepth::WithPlayer || !self.layer.has_art());
        let picked = widgets::choice(ui, "Depth", Some(now), &all).filter(|it| *it != now);
        let (layer, beside) = (self.layer.name.clone(), String::new());
        self.editor.ask(EditVerb::Layer(match picked {
            None => return,
            Some(LayerDepth::WithPlayer) => LayerVerb::Unstack(layer),
            Some(it) => LayerVerb::Restack { layer, beside, in_front: it == LayerDepth::InFront },
        }));
    }

    fn look(&self, ui: &mut Ui) {
        let name = || self.layer.name.clone();
        widgets::row(ui, "Opacity", "", |ui| {
            let property = Property::LayerNumber(name(), LayerNumber::Opacity);
            TextBox::new(property, "Layer opacity").unit("%").show(ui, self.editor);
        });
        self.color(ui, "Tint", "A colour that it is multiplied by", LayerColor::Tint);
        if self.layer.has_art() {
            let help =
                "How fast it passes, across and up. 1 keeps up with the level, 0 stays in view";
            self.pair(ui, "Parallax", help, LayerNumber::Parallax);
        }
        self.switch(ui, "Invisible in games", |layer| Some(&mut layer.invisible));
    }

    fn color(&self, ui: &mut Ui, label: &str, help: &str, which: LayerColor) {
        let (editor, name) = (self.editor, || self.layer.name.clone());
        let now = *which.of(&mut self.layer.clone());
        widgets::row(ui, label, help, |ui| {
            let picked = widgets::art::color_button(ui, &format!("{label} colour"), now, |ui| {
                if editor.fields().holds_a_slider() && !ui.input(|it| it.pointer.any_down()) {
                    editor.ask(FieldVerb::LetGo("Colour a layer"));
                }
            });
            picked.into_iter().for_each(|it| editor.ask(FieldVerb::SlideLayer(name(), which, it)));
            TextBox::new(Property::LayerColor(name(), which), label).hint("None").show(ui, editor);
        });
    }

    fn contents(&self, ui: &mut Ui) {
        if self.layer.picture.is_some() || self.layer.fill.is_some() {
            let help = "A colour that fills the level's bounds, behind the picture";
            self.color(ui, "Fill", help, LayerColor::Fill);
        }
        if self.layer.holds_tiles() {
            self.pair(ui, "Cell size", "In units", LayerNumber::Cell);
            self.pair(ui, "Offset", "The top-left corner of its first cell", LayerNumber::Origin);
        }
        if self.layer.picture.is_some() {
            self.pair(ui, "Corner", "The picture's bottom-left one", LayerNumber::PictureCorner);
            self.pair(ui, "Size", "The picture's, in units", LayerNumber::PictureSize);
            self.switch(ui, "Repeat sideways", |it| Some(&mut it.picture.as_mut()?.repeats.0));
            self.switch(ui, "Repeat up and down", |it| Some(&mut it.picture.as_mut()?.repeats.1));
        }
    }

    fn pair(&self, ui: &mut Ui, label: &str, help: &str, number: fn(Axis) -> LayerNumber) {
        let names = ["x", "y"].map(|letter| format!("{label} {letter}"));
        let halves = Axis::BOTH.map(|axis| {
            let property = Property::LayerNumber(self.layer.name.clone(), number(axis));
            (property, names[axis as usize].as_str(), "")
        });
        widgets::row(ui, label, help, |ui| widgets::pair(ui, self.editor, halves));
    }

    fn switch(&self, ui: &mut Ui, label: &str, flag: fn(&mut ArtLayer) -> Option<&mut bool>) {
        let mut is_on = flag(&mut self.layer.clone()).is_some_and(|it| *it);
        if ui.checkbox(&mut is_on, label).changed() {
            let set =
                move |layer: &mut ArtLayer| flag(layer).into_iter().for_each(|it| *it = is_on);
            let verb = LayerVerb::Change(self.layer.name.clone(), Box::new(set));
            self.editor.ask(EditVerb::Layer(verb));
        }
    }
}
