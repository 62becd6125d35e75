/// An iterator over numbered lines that also exposes the unread text.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub(super) rest: &'a str,
    line_number: u64,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line_number: 1 }
    }

    pub(super) fn peek_line(&self) -> Option<(u64, &'a str)> {
        self.clone().next()
    }

    pub(super) fn skip_bytes(&mut self, byte_count: usize) {
        let (skipped, rest) = self.rest.split_at(byte_count);
        self.line_number += skipped.matches('\n').count() as u64;
        self.rest = rest;
    }

    pub(super) fn get_line_number(&self) -> u64 {
        self.line_number
    }
}

impl<'a> Iterator for Cursor<'a> {
    type Item = (u64, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let line;
        (line, self.rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.line_number += 1;
        // Concatenated files have a byte order mark at the start of each part.
        Some((self.line_number - 1, line.trim_start_matches('\u{feff}')))
    }
}
