//! Settings from the caller, and from `# boxes` directives in the file.

use crate::{Alphabet, Format, Shape};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Options {
    pub(super) format: Option<Format>,
    pub(super) alphabet: Option<Alphabet>,
    pub(super) shape: Option<Shape>,
    pub(super) keeps_columns: bool,
}

impl Options {
    /// Parses `# boxes 4x4`, `# alphabet 0-F`, or both in one comment with nothing else.
    pub(super) fn parse_directive(text: &str) -> Option<Self> {
        let mut words = text.trim_start().strip_prefix('#')?.split_whitespace();
        let mut directive = None::<Self>;
        while let Some(key) = words.next() {
            let (options, value) = (directive.get_or_insert_default(), words.next()?);
            match key {
                "boxes" => options.shape = Some(value.parse().ok()?),
                "alphabet" => options.alphabet = Some(value.parse().ok()?),
                _ => return None,
            }
        }
        directive
    }

    /// These options, with the unset ones taken from `directive`.
    pub(super) fn merge(self, directive: Self) -> Self {
        let alphabet = self.alphabet.or(directive.alphabet);
        Self { alphabet, shape: self.shape.or(directive.shape), ..self }
    }

    pub(super) fn side(self) -> Option<usize> {
        self.shape.map(Shape::side)
    }
}
