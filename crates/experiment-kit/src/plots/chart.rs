use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::{
    Canvas, DrawResult, PlotError, TEXT_SIZE, TITLE_HEIGHT, max_text_width, render_page, text_style,
};

const WIDTH: i32 = 640;
const HEIGHT: i32 = 420;
const LEGEND_ROW: i32 = 20;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, without the faint yellow.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

/// Lines, steps and scattered points on shared axes. Series with a name appear in the legend.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Chart {
    title: String,
    x_label: String,
    y_label: String,
    log_x: bool,
    log_y: bool,
    series: Vec<Series>,
}

#[derive(Clone, Debug)]
struct Series {
    name: String,
    kind: SeriesKind,
    points: Vec<Point>,
}

type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
enum SeriesKind {
    Line,
    Steps,
    Dots,
}

impl Chart {
    /// An empty chart with linear axes.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Names the horizontal axis.
    pub fn x_label(self, label: impl Into<String>) -> Self {
        Self { x_label: label.into(), ..self }
    }

    /// Names the vertical axis.
    pub fn y_label(self, label: impl Into<String>) -> Self {
        Self { y_label: label.into(), ..self }
    }

    /// Makes the horizontal axis logarithmic.
    pub fn log_x(self) -> Self {
        Self { log_x: true, ..self }
    }

    /// Makes the vertical axis logarithmic.
    pub fn log_y(self) -> Self {
        Self { log_y: true, ..self }
    }

    /// Adds points joined by straight lines, in the order given.
    pub fn line(self, name: impl Into<String>, points: impl IntoIterator<Item = Point>) -> Self {
        self.add_series(name.into(), SeriesKind::Line, points)
    }

    /// Adds a staircase: each height holds until the next point.
    pub fn steps(self, name: impl Into<String>, points: impl IntoIterator<Item = Point>) -> Self {
        self.add_series(name.into(), SeriesKind::Steps, points)
    }

    /// Adds separate points.
    pub fn scatter(self, name: impl Into<String>, points: impl IntoIterator<Item = Point>) -> Self {
        self.add_series(name.into(), SeriesKind::Dots, points)
    }

    fn add_series(
        mut self,
        name: String,
        kind: SeriesKind,
        points: impl IntoIterator<Item = Point>,
    ) -> Self {
        self.series.push(Series { name, kind, points: points.into_iter().collect() });
        self
    }

    /// Draws the chart.
    ///
    /// # Errors
    /// If no series has a point, or one is not finite, or not positive on a log axis.
    pub fn to_svg(&self) -> Result<String, PlotError> {
        self.check()?;
        let names = || self.series.iter().map(|series| &series.name).filter(|n| !n.is_empty());
        let legend_width = if names().next().is_some() { max_text_width(names()) + 40 } else { 0 };
        let height = HEIGHT.max(TITLE_HEIGHT + LEGEND_ROW * (names().count() as i32 + 1));
        render_page(&self.title, (WIDTH + legend_width, height), |canvas| {
            self.draw_series(&canvas.split_horizontally(WIDTH).0)?;
            self.draw_legend(canvas)
        })
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.series.iter().flat_map(|series| series.points.iter().copied())
    }

    fn check(&self) -> Result<(), PlotError> {
        for series in &self.series {
            for (index, &(x, y)) in series.points.iter().enumerate() {
                for (value, log) in [(x, self.log_x), (y, self.log_y)] {
                    if !value.is_finite() || (log && value <= 0.0) {
                        let series = series.name.clone();
                        return Err(PlotError::BadPoint { series, index, value });
                    }
                }
            }
        }
        self.points().next().map(drop).ok_or(PlotError::Empty)
    }

    fn draw_series(&self, canvas: &Canvas) -> DrawResult {
        let x = Axis::fit_to(self.points().map(|point| point.0), self.log_x);
        let y = Axis::fit_to(self.points().map(|point| point.1), self.log_y);
        let mut chart = ChartBuilder::on(canvas)
            .margin(10)
            .margin_top(TITLE_HEIGHT)
            .margin_right(20)
            .x_label_area_size(45)
            .y_label_area_size(max_text_width(y.ticks().iter().map(Axis::format)) + 35)
            .build_cartesian_2d(x, y)?;
        chart
            .configure_mesh()
            .bold_line_style(RGBColor(225, 225, 225))
            .label_style(("sans-serif", TEXT_SIZE))
            .x_desc(&self.x_label)
            .y_desc(&self.y_label)
            .draw()?;
        for (index, series) in self.series.iter().enumerate() {
            let (colour, points) = (colour(index), &series.points);
            if series.kind == SeriesKind::Dots || points.len() == 1 {
                let style = colour.mix(0.6).filled();
                chart.draw_series(points.iter().map(|&point| Circle::new(point, 3, style)))?;
                continue;
            }
            let mut path: Vec<Point> = Vec::new();
            for &point in points {
                if let (SeriesKind::Steps, Some(&(_, height))) = (series.kind, path.last()) {
                    path.push((point.0, height));
                }
                path.push(point);
            }
            chart.draw_series([PathElement::new(path, colour.stroke_width(2))])?;
        }
        Ok(())
    }

    /// The legend stands beside the plot, where it cannot hide data.
    fn draw_legend(&self, canvas: &Canvas) -> DrawResult {
        let named = self.series.iter().enumerate().filter(|(_, series)| !series.name.is_empty());
        for (row, (index, series)) in (0..).zip(named) {
            let y = TITLE_HEIGHT + LEGEND_ROW * row + LEGEND_ROW / 2;
            if series.kind == SeriesKind::Dots {
                canvas.draw(&Circle::new((WIDTH + 9, y), 4, colour(index).filled()))?;
            } else {
                let style = colour(index).stroke_width(3);
                canvas.draw(&PathElement::new([(WIDTH, y), (WIDTH + 18, y)], style))?;
            }
            canvas.draw_text(&series.name, &text_style(HPos::Left), (WIDTH + 25, y))?;
        }
        Ok(())
    }
}

fn colour(index: usize) -> RGBAColor {
    match COLOURS.get(index) {
        Some(colour) => colour.to_rgba(),
        // Steps of the golden ratio keep any number of hues apart.
        None => HSLColor((index as f64 * 0.618).fract(), 0.7, 0.35).to_rgba(),
    }
}
