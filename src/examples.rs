//! The levels that are built into the program.

use crate::level::text::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    pub title: &'static str,
    pub file_name: &'static str,
    pub text: &'static str,
}

macro_rules! examples {
    ($($title:literal $file_name:literal,)*) => {
        /// The first is what a newcomer sees.
        pub const EXAMPLES: &[Example] = &[
            $(Example { title: $title, file_name: $file_name, text: include_str!(concat!("../levels/", $file_name)) }),*
        ];
    };
}

examples! {
    "First steps" "first-steps.ron",
    "Overlap lab" "overlap-lab.ron",
    "Push duel" "push-duel.ron",
    "Cactus run" "cactus-run.ron",
    "Tilt jump" "tilt-jump.ron",
}

impl Example {
    /// The example that a name such as `cactus-run` or `cactus-run.ron` stands for.
    pub fn named(name: &str) -> Option<Self> {
        let stem = |name: &'static str| name.trim_end_matches(".ron");
        EXAMPLES.iter().copied().find(|it| stem(it.file_name) == name.trim_end_matches(".ron"))
    }

    pub fn source(self) -> Source {
        Source::from_text(self.text)
    }
}
