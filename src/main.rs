//! The `cholla` program.

fn main() -> std::process::ExitCode {
    cholla::cli::main()
}
