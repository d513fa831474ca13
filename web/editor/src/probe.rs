//! What the canvas shows, as data: for tests, and for anyone who looks into a fault.

use std::cell::RefCell;

use cholla::Vec2;
use cholla::solve::Verdict;
use eframe::egui::PlatformOutput;
use eframe::egui::accesskit::Node;
use serde_json::{Value, json};

use crate::site::Site;

#[derive(Default)]
pub struct Probe {
    /// Those of the last frame. They are collected only after the first look.
    widgets: RefCell<Vec<Node>>,
}

fn describe(widget: &Node) -> Option<Value> {
    let (text, area) = (widget.label().or(widget.value())?, widget.bounds()?);
    let role = format!("{:?}", widget.role());
    Some(json!({ "text": text, "role": role, "area": [area.x0, area.y0, area.x1, area.y1] }))
}

impl Probe {
    pub fn see(&self, output: &mut PlatformOutput) {
        if let Some(update) = output.accesskit_update.take() {
            self.widgets.replace(update.nodes.into_iter().map(|(_, node)| node).collect());
        }
    }

    pub fn look(&self, site: &Site) -> Value {
        let (editor, widgets) = (site.editor(), self.widgets.borrow());
        if widgets.is_empty() {
            site.ctx.enable_accesskit();
            site.ctx.request_repaint();
        }
        let origin = editor.viewport().screen_from_world(Vec2::ZERO);
        json!({
            "frames": site.ctx.cumulative_frame_nr(),
            "size": <[f32; 2]>::from(site.ctx.content_rect().size()),
            "name": editor.files().file_name(),
            "isModified": editor.is_modified(),
            "isTrace": editor.tracing().is_some(),
            "isInGame": site.workbench.is_in_game(),
            "objects": editor.world().objects().count(),
            "replays": editor.document().content().replays.len(),
            "takes": editor.document().content().takes.len(),
            "gravity": editor.settings().physics.gravity.to_f64(),
            "playhead": editor.playback().playhead(),
            "notice": editor.notice().map(|notice| &notice.text),
            "verdict": editor.solving().verdict().map(|verdict| match verdict {
                Verdict::Beatable(_) => "beatable",
                Verdict::Unbeatable(_) => "unbeatable",
                Verdict::Unknown(_) => "unknown",
            }),
            "origin": [origin.x, origin.y],
            "scale": editor.viewport().scale(),
            "widgets": widgets.iter().filter_map(describe).collect::<Vec<_>>(),
        })
    }
}
