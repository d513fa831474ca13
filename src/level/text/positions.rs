use super::Source;
use super::syntax::{Group, with_plain_line_ends};
use crate::level::validate::PlaceStep;

impl Source {
    /// Where each item of a top-level list starts, as a line and a column.
    pub fn item_positions(&self, list: &'static str) -> Vec<(usize, usize)> {
        let text = &self.text;
        let start = Group::root(text).and_then(|root| root.locate(text, &[PlaceStep::Field(list)]));
        let list = start.and_then(|start| Group::within(text, start..text.len()));
        let (mut line, mut column, mut done) = (1, 1, 0);
        let positions = list.into_iter().flat_map(|list| list.items).map(|item| {
            for c in with_plain_line_ends(&text[done..item.start()]).chars() {
                (line, column) = if c == '\n' { (line + 1, 1) } else { (line, column + 1) };
            }
            done = item.start();
            (line, column)
        });
        positions.collect()
    }
}
