//! A panic in wasm cannot be caught: it traps. This keeps its message for JavaScript's error.

// SAFETY: for each `no_mangle` here, no other symbol in the wasm module begins with `trap_`.

use std::sync::OnceLock;

static MESSAGE: OnceLock<String> = OnceLock::new();

#[unsafe(no_mangle)]
extern "C" fn trap_prepare() {
    std::panic::set_hook(Box::new(|panic| {
        MESSAGE.get_or_init(|| panic.to_string());
    }));
}

#[unsafe(no_mangle)]
extern "C" fn trap_address() -> usize {
    MESSAGE.get().map_or(0, |message| message.as_ptr().expose_provenance())
}

#[unsafe(no_mangle)]
extern "C" fn trap_bytes() -> usize {
    MESSAGE.get().map_or(0, String::len)
}
