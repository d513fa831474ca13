//! The native methods of the Java class `cholla.Native`.
//!
//! Only numbers and byte arrays cross. Text is UTF-8, and records lie as they do in memory, in
//! arrays that Java uses again. All that follows a pointer is in [`java`].

/// Exports native methods under their JNI names. Each body is guarded, and its error is thrown.
macro_rules! natives {
    ($(
        fn $name:ident($env:ident $(, $argument:ident: $type:ty)* $(,)?) $(-> $answer:ty)? $body:block
    )*) => {$(
        // SAFETY: the name is that of a method of `cholla.Native`, which nothing else exports.
        #[unsafe(export_name = concat!("Java_cholla_Native_", stringify!($name)))]
        #[allow(non_snake_case, reason = "it is Java's name")]
        extern "system" fn $name(
            $env: $crate::java::Env,
            class: $crate::java::Class,
            $($argument: $type),*
        ) $(-> $answer)? {
            $env.call(class, || $body)
        }
    )*};
}

mod answers;
mod handles;
mod java;
mod level;
mod run;
