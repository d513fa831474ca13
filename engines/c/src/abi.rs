//! How a program tells that its header and the library belong together.

/// Goes up whenever a struct or a function changes so that programs must be built again.
pub const ABI: u32 = 1;

/// The library's own CHOLLA_ABI. If it is not the header's, call nothing else.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_abi() -> u32 {
    ABI
}
