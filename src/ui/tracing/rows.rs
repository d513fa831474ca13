//! A long list of rows of one height, which keeps the current one in view.

use egui::{Rect, ScrollArea, Ui, UiBuilder, vec2};

pub struct EvenRows<'a> {
    pub name: &'a str,
    pub count: usize,
    /// In points.
    pub height: f32,
    pub current: Option<usize>,
}

impl EvenRows<'_> {
    /// `revealed` is the row that was current the last time, so the user can scroll away from it.
    pub fn show(
        self,
        ui: &mut Ui,
        revealed: &mut Option<usize>,
        mut row: impl FnMut(&mut Ui, usize),
    ) {
        let is_new = std::mem::replace(revealed, self.current) != self.current;
        let list = ScrollArea::vertical().id_salt(self.name).auto_shrink(false).animated(false);
        list.show_viewport(ui, |ui, visible| {
            let (corner, size) = (ui.max_rect().min, vec2(ui.available_width(), self.height));
            let area = |index| Rect::from_min_size(corner + vec2(0.0, size.y * index as f32), size);
            ui.set_height(size.y * self.count as f32);
            if let Some(current) = self.current.filter(|_| is_new) {
                ui.scroll_to_rect(area(current), None);
            }
            let [first, last] = [visible.top(), visible.bottom()].map(|y| (y / size.y) as usize);
            for index in first..self.count.min(last + 1) {
                row(
                    &mut ui.new_child(UiBuilder::new().id_salt(index).max_rect(area(index))),
                    index,
                );
            }
        });
    }
}
