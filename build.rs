//! Gives the program the stack on Windows that it has on Linux and macOS. A map whose groups nest
//! as deep as they may overflows the 1 MiB that is usual there.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|linker| linker == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
    }
}
