//! The macros that make [`Object`](super::Object), its parts and [`Field`](super::Field) from
//! one declaration. See [`schema`](crate::level::schema).

/// Takes `Object`, `Path`, `Spawn`, `Logic`, `Terrain` and `Appearance`, in that order. A `#[field]`
/// starts with its variant of `Field`. A member of `Object` that has no `#[field]` must be one that `new` names.
macro_rules! object_model {
    (
        $(#[$attribute:meta])*
        pub struct $object:ident {$(
            $(#[doc = $doc:literal])*
            $(
                #[field($field:ident, default = $default:expr)]
                $(#[about($($method:ident $arguments:tt),*)])*
            )?
            pub $member:ident: $type:ty,
        )*}

        $(
            $(#[$part_attribute:meta])*
            pub struct $part:ident {$(
                $(#[doc = $part_doc:literal])*
                #[field($part_field:ident, default = $part_default:expr)]
                $(#[about($($part_method:ident $part_arguments:tt),*)])*
                pub $part_member:ident: $part_type:ty,
            )*}
        )*
    ) => {
        $(#[$attribute])*
        pub struct $object {
            $($(#[doc = $doc])* pub $member: $type,)*
        }

        impl $object {
            /// An object with every other field at its default.
            pub fn new(kind: Kind, id: impl Into<Id>, rect: Rect) -> Self {
                let (id, layer, props) = (id.into(), String::new(), Props::new());
                let (group, path, spawn) = (String::new(), None, None);
                let (logic, terrain, appearance) = (None, None, None);
                Self {
                    id, kind, rect, layer, group, props, path, spawn, logic, terrain, appearance,
                    $($($member: $default,)?)*
                }
            }

            /// Whether the two differ in nothing but their id, kind, place, layer, group and props.
            pub(crate) fn has_fields_of(&self, other: &Self) -> bool {
                self.path == other.path && self.spawn == other.spawn && self.logic == other.logic
                    && self.terrain == other.terrain && self.appearance == other.appearance $($(
                    && declare::only_with!($field, self.$member.is_same(&other.$member))
                )?)*
            }
        }

        $(
            $(#[$part_attribute])*
            pub struct $part {
                $($(#[doc = $part_doc])* pub $part_member: $part_type,)*
            }

            impl $part {
                pub(crate) const DEFAULT: Self = Self { $($part_member: $part_default,)* };
            }

            impl Default for $part {
                fn default() -> Self {
                    Self::DEFAULT
                }
            }
        )*

        declare::in_file_order! {
            [$($($field: $type = slot!(
                identity, identity, $member, $($($method $arguments)*)*
            );)?)*]
            $([$($part_field: $part_type = slot!(
                $part::of, $part::of_mut, $part_member, $($($part_method $part_arguments)*)*
            );)*])*
        }
    };
}

/// Gives each part the `of` and `of_mut` that its fields are reached by.
macro_rules! ways_to_parts {
    ($($part:ident: $member:ident, $or_default:ident;)*) => {$(
        impl $part {
            fn of(object: &Object) -> &Self {
                object.$or_default()
            }

            fn of_mut(object: &mut Object) -> &mut Self {
                object.$member.get_or_insert_default()
            }
        }
    )*};
}

/// Gives its second argument. A repetition must mention what it repeats over.
macro_rules! only_with {
    ($repeated:ident, $value:expr) => {
        $value
    };
}

/// Files have a spawner's fields first, and end with those that never affect a run.
macro_rules! in_file_order {
    (
        [$($own:tt)*] [$($path:tt)*] [$($spawn:tt)*] [$($logic:tt)*] [$($terrain:tt)*]
        [$($appearance:tt)*]
    ) => {
        declare::field_table! {
            $($spawn)* $($terrain)* $($own)* $($path)* $($logic)* $($appearance)*
            Layer: String = slot!(
                identity, identity, layer,
                label("Layer") help("Type a new name to make a layer") placeholder("Default")
            );
            Group: String = slot!(
                identity, identity, group,
                since(2) label("Group") help("Objects of one group are selected and moved as one")
            );
            Props: Props = slot!(identity, identity, props, label("Props"));
        }
    };
}

macro_rules! field_table {
    ($($field:ident: $type:ty = $slot:expr;)*) => {
        /// A field of an object, beyond its id, its kind and its rectangle.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Field {
            $($field),*
        }

        impl Field {
            /// In the order in which they are written.
            pub const ALL: &[Self] = &[$(Self::$field),*];

            pub(super) fn slot(self) -> &'static FieldSlot<Object> {
                static SLOTS: [FieldSlot<Object>; Field::ALL.len()] = [$($slot),*];
                &SLOTS[self as usize]
            }
        }

        /// A field reads a value of its own type.
        impl<'de> serde::de::DeserializeSeed<'de> for Field {
            type Value = Value;

            fn deserialize<D: serde::Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
                match self {
                    $(Self::$field => <$type>::read(from).map(FieldType::into_value),)*
                }
            }
        }
    };
}

pub(super) use {field_table, in_file_order, object_model, only_with, ways_to_parts};
