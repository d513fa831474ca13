//! The macros that declare fields. Each takes plain Rust items in round brackets, which `rustfmt`
//! lays out as usual, and expects [`FieldType`](super::FieldType) to be in scope.

/// The [`FieldSlot`](super::FieldSlot) of a member of the struct that `$part` and `$part_mut` lead to.
macro_rules! slot {
    ($part:path, $part_mut:path, $member:ident, $($method:ident $arguments:tt)*) => {
        $crate::level::schema::FieldSlot {
            about: $crate::level::schema::About::new(stringify!($member))$(.$method $arguments)*,
            get: |it| $part(it).$member.to_owned().into_value(),
            set: |it, value| $part_mut(it).$member.assign(value),
            is_same: |a, b| $part(a).$member.is_same(&$part(b).$member),
        }
    };
}

/// An enum that a field can hold. Each variant has a `#[label]` for the inspector.
macro_rules! choices {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident {$(
            $(#[doc = $doc:literal])* #[label = $label:literal] $(#[$other:meta])* $variant:ident,
        )*}
    ) => {
        $(#[$attribute])*
        pub enum $name {
            $($(#[doc = $doc])* $(#[$other])* $variant,)*
        }

        impl $name {
            /// Each variant, with its label.
            pub(crate) const CHOICES: &[(Self, &str)] = &[$((Self::$variant, $label)),*];
        }

        impl FieldType for $name {
            fn into_value(self) -> $crate::level::schema::Value {
                $crate::level::schema::Value::Variant($crate::level::schema::Variant {
                    all: &[$((stringify!($variant), $label)),*],
                    index: self as usize,
                })
            }

            fn assign(&mut self, value: $crate::level::schema::Value) {
                let mut variants = Self::CHOICES.iter().map(|(variant, _)| *variant);
                *self = variants.find(|it| it.into_value() == value).unwrap_or(*self);
            }
        }
    };
}

/// What [`tunable`] and [`settings_group`] share: the defaults, and `SLOTS`.
macro_rules! defaults_and_slots {
    ($name:ident { $($member:ident = $default:expr, [$($about:tt)*])* }) => {
        impl Default for $name {
            fn default() -> Self {
                Self { $($member: $default,)* }
            }
        }

        impl $name {
            pub(crate) const SLOTS: &[$crate::level::schema::FieldSlot<Self>] = &[$(
                $crate::level::schema::declare::slot!(
                    std::convert::identity, std::convert::identity, $member, $($about)*
                ),
            )*];
        }
    };
}

/// A group of settings that a tuning file can hold, and its twin for files, in which every value
/// is optional.
macro_rules! tunable {
    (
        #[overrides($overrides:ident, in_files = $in_files:literal)]
        $(#[$attribute:meta])*
        pub struct $name:ident {$(
            $(#[doc = $doc:literal])*
            #[field(default = $default:expr)]
            $(#[about($($method:ident $arguments:tt),*)])*
            pub $member:ident: $type:ty,
        )*}
    ) => {
        $(#[$attribute])*
        pub struct $name {
            $($(#[doc = $doc])* pub $member: $type,)*
        }

        $crate::level::schema::declare::defaults_and_slots!($name {
            $($member = $default, [$($($method $arguments)*)*])*
        });

        #[derive(Clone, Copy, Default, PartialEq)]
        pub struct $overrides {
            $($member: Option<$type>,)*
        }

        /// Where a bare `None` leaves a value to the base, one that is unset is `Some(None)`.
        impl serde::Serialize for $overrides {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let count = 0 $(+ usize::from(self.$member.is_some()))*;
                let mut fields = serializer.serialize_struct($in_files, count)?;
                $(let about = $crate::level::schema::About::new("")$($(.$method $arguments)*)*;
                match (&self.$member, about.follows) {
                    (None, _) => fields.skip_field(stringify!($member))?,
                    (Some(value), None) => fields.serialize_field(stringify!($member), value)?,
                    (value, Some(_)) => fields.serialize_field(stringify!($member), value)?,
                })*
                fields.end()
            }
        }

        /// `None` switches off what can be switched off. Any other value it leaves to the base.
        impl<'de> serde::Deserialize<'de> for $overrides {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                #[derive(Default, serde::Deserialize)]
                #[serde(rename = $in_files, default, deny_unknown_fields)]
                struct $name {$(
                    #[serde(deserialize_with = "FieldType::read_mention")]
                    $member: Option<Option<$type>>,
                )*}

                let written = $name::deserialize(from)?;
                Ok(Self {$(
                    $member: written.$member.and_then(|value| {
                        let about = $crate::level::schema::About::new("")$($(.$method $arguments)*)*;
                        value.or(<$type>::OFF.filter(|_| about.follows.is_none()))
                    }),
                )*})
            }
        }

        impl $overrides {
            /// What must be written to turn `base` into `values`.
            pub fn between(base: $name, values: $name) -> Self {
                Self { $($member: (values.$member != base.$member).then_some(values.$member),)* }
            }

            #[cfg(feature = "formats")]
            pub fn or(self, other: Self) -> Self {
                Self { $($member: self.$member.or(other.$member),)* }
            }

            pub fn over(self, base: $name) -> $name {
                $name { $($member: self.$member.unwrap_or(base.$member),)* }
            }
        }
    };
}

/// A group of settings that only a level holds. What is at its default is not written.
macro_rules! settings_group {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {$(
            $(#[doc = $doc:literal])*
            #[field(default = $default:expr)]
            $(#[about($($method:ident $arguments:tt),*)])*
            pub $member:ident: $type:ty,
        )*}
    ) => {
        $(#[$attribute])*
        #[derive(serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[doc = $doc])* #[serde(deserialize_with = "FieldType::read")] pub $member: $type,)*
        }

        $crate::level::schema::declare::defaults_and_slots!($name {
            $($member = $default, [$($($method $arguments)*)*])*
        });

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let default = Self::default();
                let count = 0 $(+ usize::from(self.$member != default.$member))*;
                let mut fields = serializer.serialize_struct(stringify!($name), count)?;
                $(match self.$member == default.$member {
                    true => fields.skip_field(stringify!($member))?,
                    false => fields.serialize_field(stringify!($member), &self.$member)?,
                })*
                fields.end()
            }
        }
    };
}

pub(in crate::level) use {choices, defaults_and_slots, settings_group, slot, tunable};
