//! Adds, removes and replaces items of a text in the text's own style, and keeps every comment.

use crate::level::text::layout::{INDENT, laid_out};
use crate::level::text::syntax::{Group, GroupItem, Span, comments, line_end};

/// New items, each with the index of the item that it goes before.
pub type Additions = Vec<(usize, String)>;

pub struct Splicer<'a> {
    text: &'a str,
    line_end: &'static str,
    /// They never overlap. Those that start at one place apply in this order.
    edits: Vec<(Span, String)>,
}

impl<'a> Splicer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, line_end: line_end(text), edits: Vec::new() }
    }

    pub fn finish(mut self) -> String {
        self.edits.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut out, mut done) = (String::with_capacity(self.text.len()), 0);
        for (span, new) in &self.edits {
            out.push_str(&self.text[done..span.start.max(done)]);
            out.push_str(new);
            done = span.end.max(done);
        }
        out + &self.text[done..]
    }

    /// Comments inside `span` move to its front.
    pub fn replace(&mut self, span: Span, new: &str) {
        let mut text = String::new();
        for comment in comments(self.text, span.clone()).map(|comment| &self.text[comment]) {
            text.push_str(comment);
            if comment.starts_with("//") {
                text.extend([self.line_end, self.indent_of_line(span.start)]);
            } else {
                text.push(' ');
            }
        }
        self.edits.push((span, text + new));
    }

    fn insert(&mut self, at: usize, new: String) {
        self.edits.push((at..at, new));
    }

    /// The spaces before `at`, if nothing else stands before it on its line.
    fn own_indent(&self, at: usize) -> Option<&'a str> {
        let before = self.text[..at].trim_end_matches([' ', '\t']);
        before.ends_with(['\n', '\r']).then(|| &self.text[before.len()..at])
    }

    fn indent_of_line(&self, at: usize) -> &'a str {
        let line = &self.text[self.text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// Just past the line end at `at`, if only spaces come before it.
    fn past_line_end(&self, at: usize) -> Option<usize> {
        let rest = self.text[at..].trim_start_matches([' ', '\t']);
        let next_line = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix(['\n', '\r']))?;
        Some(self.text.len() - next_line.len())
    }

    /// The start of the first line that begins in `gap`, outside its comments.
    fn next_line_in(&self, gap: Span) -> Option<usize> {
        let comment_ends = comments(self.text, gap.clone()).map(|comment| comment.end);
        std::iter::once(gap.start).chain(comment_ends).find_map(|at| self.past_line_end(at))
    }

    /// A fresh field or item in the standard layout, to stand `depth` brackets deep.
    pub fn spread(&self, item: &str, depth: usize) -> String {
        laid_out(item, depth).replace('\n', self.line_end)
    }

    /// `name: [a, b]` spread one item a line, to be added to `group`.
    pub fn list_field(&self, group: &Group, field: &str) -> String {
        let indent = group.items.last().and_then(|item| self.own_indent(item.start()));
        let list = field.find('[').and_then(|open| Group::within(field, open..field.len()));
        let (Some(indent), Some(list)) = (indent, list) else { return field.to_owned() };
        let items = list.items.iter().map(|item| &field[item.value.clone()]);
        format!("{}{}]", &field[..list.inside.start], self.lines(items, indent))
    }

    /// What goes between the brackets of a list that opens on a line with this indent.
    fn lines<'b>(&self, items: impl Iterator<Item = &'b str>, indent: &str) -> String {
        let step = if indent.contains('\t') { "\t" } else { INDENT };
        let lines = items.flat_map(|item| [self.line_end, indent, step, item, ","]);
        lines.chain([self.line_end, indent]).collect()
    }

    /// Like [`Self::edit_items`], but an empty list opens out to one item a line.
    pub fn edit_list(&mut self, list: &Group, removed: Vec<usize>, added: Additions) {
        if !list.items.is_empty() || added.is_empty() {
            return self.edit_items(list, removed, added);
        }
        let items = added.iter().map(|(_, item)| item.as_str());
        let lines = self.lines(items, self.indent_of_line(list.inside.start));
        let comments_end = list.inside.start + self.text[list.inside.clone()].trim_end().len();
        self.edits.push((comments_end..list.inside.end, lines));
    }

    /// Removes the items at those indices, and adds new ones.
    pub fn edit_items(&mut self, group: &Group, mut removed: Vec<usize>, added: Additions) {
        removed.sort_unstable();
        let items = &group.items;
        let is_kept = |index: &usize| removed.binary_search(index).is_err();
        let last_kept = (0..items.len()).rfind(is_kept);
        let (inner, appended): (Additions, Additions) = added
            .into_iter()
            .partition(|(before, _)| last_kept.is_some_and(|last| *before <= last));
        for (before, new) in inner {
            self.add_before(group, before, &new);
        }
        let ends_with_comma = items.last().is_some_and(|item| item.comma.is_some());
        for &index in &removed {
            self.remove(&items[index], last_kept.is_none_or(|last| last < index));
        }
        let last_kept = last_kept.map(|index| &items[index]);
        if !appended.is_empty() {
            let new: Vec<_> = appended.iter().map(|(_, item)| item.as_str()).collect();
            self.append(group, last_kept, &new, ends_with_comma);
        } else if let (Some(comma), false) =
            (last_kept.and_then(|item| item.comma), ends_with_comma)
        {
            self.edits.push((comma..comma + 1, String::new()));
        }
    }

    fn add_before(&mut self, group: &Group, index: usize, new: &str) {
        let start = group.items[index].start();
        let previous_end =
            index.checked_sub(1).map_or(group.inside.start, |i| group.items[i].end());
        // The comments above an item belong to it, so the new line goes above them.
        match self.own_indent(start).zip(self.next_line_in(previous_end..start)) {
            Some((indent, line)) => self.insert(line, format!("{indent}{new},{}", self.line_end)),
            None => self.insert(start, format!("{new}, ")),
        }
    }

    fn append(
        &mut self,
        group: &Group,
        last_kept: Option<&GroupItem>,
        new: &[&str],
        comma_last: bool,
    ) {
        if let Some(item) = last_kept.filter(|item| item.comma.is_none()) {
            self.insert(item.value.end, ",".into());
        }
        let Some(last) = group.items.last() else {
            return self.insert(group.inside.start, new.join(", "));
        };
        match self.next_line_in(last.end()..group.inside.end) {
            Some(line) => {
                let indent = self.indent_of_line(last.start());
                let lines = new.iter().flat_map(|item| [indent, item, ",", self.line_end]);
                self.insert(line, lines.collect());
            }
            None => {
                let lead = if last_kept.is_some() { " " } else { "" };
                let tail = if comma_last { "," } else { "" };
                self.insert(last.end(), format!("{lead}{}{tail}", new.join(", ")));
            }
        }
    }

    /// Takes the whole line if the item has one to itself, and else the space on one side.
    fn remove(&mut self, item: &GroupItem, nothing_follows: bool) {
        let (start, end) = (item.start(), item.end());
        let has_comments = comments(self.text, start..end).next().is_some();
        let spaces = [' ', '\t'];
        let span = match (self.own_indent(start), self.past_line_end(end)) {
            _ if has_comments => start..end,
            (Some(indent), Some(next_line)) => start - indent.len()..next_line,
            (None, at_line_end) if nothing_follows || at_line_end.is_some() => {
                self.text[..start].trim_end_matches(spaces).len()..end
            }
            _ => start..self.text.len() - self.text[end..].trim_start_matches(spaces).len(),
        };
        self.replace(span, "");
    }
}
