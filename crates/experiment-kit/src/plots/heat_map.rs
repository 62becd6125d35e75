use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::format_number;
use super::{Canvas, DrawResult, PlotError, TITLE_HEIGHT, max_text_width, render_page, text_style};

const CELL_HEIGHT: i32 = 36;
const LINE_HEIGHT: i32 = 26;

/// A table whose cells show their values, darker for larger. NaN leaves a cell blank.
#[derive(Clone, Debug)]
#[must_use]
pub struct HeatMap {
    title: String,
    values: Vec<Vec<f64>>,
    rows: AxisLabels,
    columns: AxisLabels,
}

#[derive(Clone, Debug)]
struct AxisLabels {
    label: String,
    names: Vec<String>,
}

impl AxisLabels {
    fn new(label: impl Into<String>, names: impl IntoIterator<Item: ToString>) -> Self {
        Self { label: label.into(), names: names.into_iter().map(|n| n.to_string()).collect() }
    }
}

impl HeatMap {
    /// A map of `values`, given row by row from the top. Rows and columns are numbered from 0
    /// until they are named.
    pub fn new(
        title: impl Into<String>,
        values: impl IntoIterator<Item: IntoIterator<Item = f64>>,
    ) -> Self {
        let values: Vec<Vec<f64>> = values.into_iter().map(Vec::from_iter).collect();
        let rows = AxisLabels::new("", 0..values.len());
        let columns = AxisLabels::new("", 0..values.first().map_or(0, Vec::len));
        Self { title: title.into(), values, rows, columns }
    }

    /// Says what the rows are, and names each.
    pub fn rows(self, label: impl Into<String>, names: impl IntoIterator<Item: ToString>) -> Self {
        Self { rows: AxisLabels::new(label, names), ..self }
    }

    /// Says what the columns are, and names each.
    pub fn columns(
        self,
        label: impl Into<String>,
        names: impl IntoIterator<Item: ToString>,
    ) -> Self {
        Self { columns: AxisLabels::new(label, names), ..self }
    }

    /// Draws the map.
    ///
    /// # Errors
    /// If `values` is empty or ragged, or the `names` of the rows or columns have another length.
    pub fn to_svg(&self) -> Result<String, PlotError> {
        self.check()?;
        let left = max_text_width(&self.rows.names) + LINE_HEIGHT + 20;
        let texts = self.values.iter().flatten().map(|&value| cell_text(value));
        let cell_width =
            (max_text_width(texts).max(max_text_width(&self.columns.names)) + 12).max(CELL_HEIGHT);
        let right = left + cell_width * self.columns.names.len() as i32;
        let bottom = TITLE_HEIGHT + CELL_HEIGHT * self.values.len() as i32;
        render_page(&self.title, (right + 20, bottom + 2 * LINE_HEIGHT + 6), |canvas| {
            self.draw_cells(canvas, left, cell_width)?;
            let centred = text_style(HPos::Center);
            for (row, name) in (0..).zip(&self.rows.names) {
                let y = TITLE_HEIGHT + CELL_HEIGHT * row + CELL_HEIGHT / 2;
                canvas.draw_text(name, &text_style(HPos::Right), (left - 8, y))?;
            }
            for (column, name) in (0..).zip(&self.columns.names) {
                let x = left + cell_width * column + cell_width / 2;
                canvas.draw_text(name, &centred, (x, bottom + LINE_HEIGHT / 2))?;
            }
            let under = ((left + right) / 2, bottom + LINE_HEIGHT * 3 / 2);
            canvas.draw_text(&self.columns.label, &centred, under)?;
            let upright = centred.transform(FontTransform::Rotate270);
            canvas.draw_text(
                &self.rows.label,
                &upright,
                (LINE_HEIGHT / 2, (TITLE_HEIGHT + bottom) / 2),
            )
        })
    }

    fn check(&self) -> Result<(), PlotError> {
        if self.values.iter().all(Vec::is_empty) {
            return Err(PlotError::Empty);
        }
        let check_length = |what: String, expected, found| {
            if expected == found {
                Ok(())
            } else {
                Err(PlotError::Length { what, expected, found })
            }
        };
        check_length("row names".into(), self.values.len(), self.rows.names.len())?;
        check_length("column names".into(), self.values[0].len(), self.columns.names.len())?;
        self.values.iter().enumerate().try_for_each(|(index, row)| {
            check_length(format!("values in row {index}"), self.values[0].len(), row.len())
        })
    }

    fn draw_cells(&self, canvas: &Canvas, left: i32, width: i32) -> DrawResult {
        let finite = || self.values.iter().flatten().copied().filter(|value| value.is_finite());
        let (low, high) = (finite().fold(0.0, f64::min), finite().fold(f64::MIN, f64::max));
        for (row, values) in (0..).zip(&self.values) {
            for (column, &value) in (0..).zip(values).filter(|(_, value)| !value.is_nan()) {
                let intensity =
                    if high > low { ((value - low) / (high - low)).min(1.0) } else { 0.0 };
                let blend =
                    |pale: f64, dark: f64| (pale + (dark - pale) * intensity.max(0.0)) as u8;
                let fill = RGBColor(blend(240.0, 8.0), blend(246.0, 69.0), blend(252.0, 148.0));
                let (x, y) = (left + width * column, TITLE_HEIGHT + CELL_HEIGHT * row);
                let corners = [(x, y), (x + width - 1, y + CELL_HEIGHT - 1)];
                canvas.draw(&Rectangle::new(corners, fill.filled()))?;
                let label_style =
                    text_style(HPos::Center).color(if intensity > 0.6 { &WHITE } else { &BLACK });
                canvas.draw_text(
                    &cell_text(value),
                    &label_style,
                    (x + width / 2, y + CELL_HEIGHT / 2),
                )?;
            }
        }
        Ok(())
    }
}

/// Counts are exact; other values have three digits.
fn cell_text(value: f64) -> String {
    format_number(value, if value.fract() == 0.0 { 15 } else { 3 })
}
