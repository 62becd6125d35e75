use std::fmt::Display;
use std::io::{self, StdoutLock, Write};

use experiment_kit::csv::Writer;
use sudoku_core::Grid;

/// A CSV [`Writer`] that also writes grids.
#[derive(Debug)]
pub struct Csv<W: Write = StdoutLock<'static>>(Writer<W>);

impl Csv {
    /// A table on standard output.
    pub fn stdout(header: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::new(io::stdout().lock(), header)
    }
}

/// Forwards methods that add a field, so that a chain of calls can continue with [`Csv::grid`].
macro_rules! forward_field_methods {
    ($($method:ident($($argument:ident: $type:ty)?);)*) => {$(
        #[doc = concat!("As [`Writer::", stringify!($method), "`].")]
        #[inline]
        pub fn $method(&mut self $(, $argument: $type)?) -> &mut Self {
            self.0.$method($($argument)?);
            self
        }
    )*};
}

impl<W: Write> Csv<W> {
    /// As [`Writer::new`].
    pub fn new(output: W, header: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self(Writer::new(output, header))
    }

    forward_field_methods! {
        number(number: impl itoa::Integer);
        text(text: &str);
        field(value: impl Display);
        optional(value: Option<impl Display>);
        empty();
    }

    /// Adds a grid as [`Grid::write_field`] formats it, or an empty field for `None`.
    #[inline]
    pub fn grid<'a>(&mut self, grid: impl Into<Option<&'a Grid>>) -> &mut Self {
        self.0.unquoted(|buffer| grid.into().into_iter().for_each(|grid| grid.write_field(buffer)));
        self
    }

    /// As [`Writer::end_row`].
    ///
    /// # Errors
    /// If the output fails.
    #[inline]
    pub fn end_row(&mut self) -> io::Result<()> {
        self.0.end_row()
    }

    /// As [`Writer::flush`].
    ///
    /// # Errors
    /// If the output fails.
    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }

    /// As [`Writer::finish`].
    ///
    /// # Errors
    /// If the output fails.
    pub fn finish(self) -> io::Result<()> {
        self.0.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grid_is_one_unquoted_field() {
        let (mut output, grid) = (Vec::new(), "..3..2.44...21..".parse::<Grid>().unwrap());
        let mut csv = Csv::new(&mut output, ["index", "grid", "name"]);
        csv.number(7).grid(&grid).text("=1,2").end_row().unwrap();
        csv.field(-0.5).grid(None).optional(None::<f64>).end_row().unwrap();
        csv.finish().unwrap();
        let expected = "index,grid,name\n7,..3..2.44...21..,\"'=1,2\"\n-0.5,,\n";
        assert_eq!(String::from_utf8(output).unwrap(), expected);
    }
}
