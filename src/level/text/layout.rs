//! The standard layout: one field a line at the top, one item a line in the lists there, one row of
//! tiles a line, and all else inline.
//! It works on the text, so comments and fields that spell out a default stay.

use super::syntax::{Group, GroupItem, Span, comments, line_end, with_plain_line_ends};
use crate::geometry::Fixed;

pub(super) const INDENT: &str = "    ";

/// Lays out a text that parses. `root_name` goes before its first bracket.
pub fn standard_layout(text: &str, root_name: &str) -> String {
    let plain = with_plain_line_ends(text);
    let Some(root) = Group::root(&plain) else { return text.to_owned() };
    let mut layout = LayoutWriter { text: &plain, out: String::with_capacity(text.len()) };
    let span = root.span();
    let preamble = plain[..span.start].trim();
    if !preamble.is_empty() {
        layout.out.extend(preamble.lines().flat_map(|line| [line.trim_end(), "\n"]));
        let blank_line_follows =
            layout.has_blank_line(plain[..span.start].trim_end().len()..span.start);
        layout.out.push_str(if blank_line_follows { "\n" } else { "" });
    }
    layout.out.push_str(root_name);
    layout.expanded(&root, Context { depth: 0, is_inline: false, verbatim: false });
    layout.gap(span.end.min(plain.len())..plain.len(), 0, false);
    layout.out.push('\n');
    match line_end(text) {
        "\n" => layout.out,
        other => layout.out.replace('\n', other),
    }
}

/// One item of a list, as it is laid out `depth` brackets deep. Its first line has no indent.
#[cfg(feature = "formats")]
pub(super) fn laid_out(item: &str, depth: usize) -> String {
    let text = format!("({item})");
    let mut layout = LayoutWriter { text: &text, out: String::with_capacity(text.len()) };
    for item in Group::root(&text).iter().flat_map(|root| &root.items) {
        layout.item(item, Context { depth, is_inline: false, verbatim: true });
    }
    layout.out
}

#[derive(Clone, Copy)]
struct Context {
    depth: usize,
    /// Whether the group around the value is on one line.
    is_inline: bool,
    /// Whether numbers stay as typed. A game may tell `1.0` from `1` in its props, and a seed has
    /// more digits than a `Fixed`.
    verbatim: bool,
}

struct LayoutWriter<'a> {
    text: &'a str,
    out: String,
}

impl LayoutWriter<'_> {
    fn new_line(&mut self, depth: usize) {
        self.out.push('\n');
        self.out.extend(std::iter::repeat_n(INDENT, depth));
    }

    fn has_blank_line(&self, space: Span) -> bool {
        self.text[space].split(',').any(|space| space.matches('\n').count() > 1)
    }

    fn comment(&mut self, span: Span) {
        self.out.push_str(self.text[span].trim_end());
    }

    /// Writes the comments between two items. Those on the first one's line stay beside it, unless
    /// the second follows on that same line.
    fn gap(&mut self, gap: Span, depth: usize, item_follows: bool) {
        let mut beside = !item_follows || self.text[gap.clone()].contains('\n');
        let mut done = gap.start;
        for comment in comments(self.text, gap.clone()) {
            beside &= !self.text[done..comment.start].contains('\n');
            if beside {
                self.out.push(' ');
            } else {
                self.keep_blank_line(done..comment.start);
                self.new_line(depth);
            }
            done = comment.end;
            self.comment(comment);
        }
        if item_follows {
            self.keep_blank_line(done..gap.end);
        }
    }

    fn keep_blank_line(&mut self, space: Span) {
        if self.has_blank_line(space) && !self.out.ends_with(['(', '[', '{']) {
            self.out.push('\n');
        }
    }

    /// The brackets and what is in them, one item a line.
    fn expanded(&mut self, group: &Group, context: Context) {
        let inner = Context { depth: context.depth + 1, ..context };
        self.bracket(group.inside.start - 1);
        // A comment between a name and its bracket moves inside.
        let mut done = group.name.as_ref().map_or(group.inside.start, |name| name.end);
        for item in &group.items {
            self.gap(done..item.start(), inner.depth, true);
            self.new_line(inner.depth);
            for comment in comments(self.text, item.start()..item.value.start) {
                self.comment(comment);
                self.new_line(inner.depth);
            }
            self.item(item, inner);
            self.out.push(',');
            done = item.value.end;
        }
        self.gap(done..group.inside.end, inner.depth, false);
        self.new_line(context.depth);
        self.bracket(group.inside.end);
    }

    fn bracket(&mut self, at: usize) {
        self.out.push_str(self.text.get(at..=at).unwrap_or_default());
    }

    fn item(&mut self, item: &GroupItem, context: Context) {
        let key = item.key.clone().map(|key| &self.text[key]);
        self.out.extend(key.into_iter().flat_map(|key| [key, ": "]));
        let field = item.name(self.text);
        let is_exact = matches!(field.as_deref(), Some("props" | "seed"));
        let context = Context { verbatim: context.verbatim || is_exact, ..context };
        let Some(group) = Group::within(self.text, item.value.clone()) else {
            return self.word(&self.text[item.value.clone()], context);
        };
        // A level's lists of objects and replays, and the maps of a rules file.
        let is_top_list = context.depth == 1
            && !context.is_inline
            && !is_exact
            && self.text[..group.inside.start].ends_with(['[', '{']);
        let is_list = is_top_list || field.as_deref() == Some("rows");
        let has_comments = comments(self.text, item.value.clone()).next().is_some();
        let name = group.name.clone().map_or("", |name| &self.text[name]);
        if let ("Some", [value], false) = (name, &group.items[..], has_comments)
            && &self.text[value.value.clone()] != "None"
        {
            return self.item(value, context);
        }
        self.out.push_str(name);
        if has_comments || (is_list && !group.items.is_empty()) {
            return self.expanded(&group, context);
        }
        self.bracket(group.inside.start - 1);
        for (index, item) in group.items.iter().enumerate() {
            self.out.push_str(if index == 0 { "" } else { ", " });
            self.item(item, Context { is_inline: true, ..context });
        }
        self.bracket(group.inside.end);
    }

    fn word(&mut self, word: &str, context: Context) {
        let is_decimal = !context.verbatim && word.contains(['.', 'e', 'E']);
        match is_decimal.then(|| word.parse::<Fixed>()) {
            Some(Ok(number)) => self.out.push_str(&number.to_string()),
            _ => self.out.push_str(word),
        }
    }
}
