//! What the selected objects have in common, worked out once for each change.

use std::collections::BTreeMap;

use crate::geometry::{Axis, Fixed, Rect};
use crate::level::field::{Field, Value};
use crate::level::schema::FieldType;
use crate::level::{Kind, Object, Prop};

/// In each `Option`, `None` stands for mixed values.
#[derive(Default)]
pub struct Summary {
    pub bounds: Option<Rect>,
    pub kind: Option<Kind>,
    /// By axis.
    pub corner: [Option<Fixed>; 2],
    pub size: [Option<Fixed>; 2],
    /// The fields that all of them have, each with its distinct values: at most a few.
    fields: Vec<(Field, Vec<Value>)>,
    pub props: BTreeMap<String, Option<Prop>>,
}

impl Summary {
    pub(super) fn of<'a>(objects: impl Iterator<Item = &'a Object> + Clone) -> Self {
        let mut summary = objects.clone().next().map(Self::of_one).unwrap_or_default();
        for (previous, object) in objects.clone().zip(objects.skip(1)) {
            summary.include(object, previous);
        }
        summary
    }

    fn of_one(first: &Object) -> Self {
        let fields = Field::ALL.iter().filter(|field| field.applies_to(first));
        Self {
            bounds: Some(first.rect),
            kind: Some(first.kind),
            corner: [first.rect.x, first.rect.y].map(Some),
            size: [first.rect.w, first.rect.h].map(Some),
            fields: fields.map(|&field| (field, vec![field.get(first)])).collect(),
            props: first
                .props
                .iter()
                .map(|(name, value)| (name.clone(), Some(value.clone())))
                .collect(),
        }
    }

    fn include(&mut self, object: &Object, previous: &Object) {
        self.bounds = self.bounds.map(|bounds| bounds.union(object.rect));
        let Rect { x, y, w, h } = object.rect;
        for (common, part) in self.corner.iter_mut().chain(&mut self.size).zip([x, y, w, h]) {
            common.take_if(|common| *common != part);
        }
        // Neighbours in a large selection seldom differ in more than their place.
        let has_same_data = object.shares_layer_with(previous)
            && object.group.is_same(&previous.group)
            && object.props == previous.props;
        if object.kind == previous.kind && has_same_data && object.has_fields_of(previous) {
            return;
        }
        self.kind.take_if(|kind| *kind != object.kind);
        self.fields.retain(|(field, _)| field.applies_to(object));
        for (field, values) in &mut self.fields {
            // Keeps a value only if it makes the field, or one axis of it, mixed.
            let value = field.get(object);
            let is_news = |axis| {
                let first = values[0].number(axis);
                values.iter().all(|it| it.number(axis) == first) && value.number(axis) != first
            };
            if (values.len() == 1 && values[0] != value) || Axis::BOTH.into_iter().any(is_news) {
                values.push(value);
            }
        }
        for (name, common) in &mut self.props {
            common.take_if(|common| object.props.get(name) != Some(common));
        }
        for name in object.props.keys() {
            if !self.props.contains_key(name) {
                self.props.insert(name.clone(), None);
            }
        }
    }

    /// In the order in which files have them.
    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.fields.iter().map(|(field, _)| *field)
    }

    pub fn values(&self, field: Field) -> &[Value] {
        self.fields.iter().find(|(it, _)| *it == field).map_or(&[], |(_, values)| values)
    }

    pub fn value(&self, field: Field) -> Option<&Value> {
        if let [value] = self.values(field) { Some(value) } else { None }
    }
}
