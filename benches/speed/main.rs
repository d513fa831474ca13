//! The figures in `docs/performance.md`. Run with `cargo bench`, or `cargo bench -- NAME`.

mod art;
mod editor;
mod formats;
mod pile;
mod platformers;
mod simulation;
mod solver;
mod traces;

fn main() {
    divan::main();
}
