//! Charts as SVG text. Drawing needs no fonts, and titles and names are always written as text.
//!
//! ```
//! use experiment_kit::plots::{Chart, HeatMap};
//!
//! let cactus = Chart::new("Solved within a time")
//!     .x_label("seconds")
//!     .log_x()
//!     .steps("a < b", [(0.01, 1.0), (0.5, 2.0), (30.0, 3.0)])
//!     .to_svg()?;
//! assert!(cactus.contains("a &lt; b"));
//!
//! let confusion = HeatMap::new("Confusion", [[40.0, 2.0], [5.0, 53.0]])
//!     .rows("true", ["easy", "hard"])
//!     .columns("predicted", ["easy", "hard"])
//!     .to_svg()?;
//! assert!(confusion.contains("53"));
//! # Ok::<(), experiment_kit::plots::PlotError>(())
//! ```

mod axis;
mod chart;
mod heat_map;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub use chart::Chart;
pub use heat_map::HeatMap;

/// Why a plot could not be drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PlotError {
    /// There is no point or cell to draw.
    #[error("there is nothing to plot")]
    Empty,
    /// A coordinate cannot be mapped to its axis.
    #[error(
        "point {index} of series {series:?} holds {value}; \
         values must be finite, and positive on a log axis"
    )]
    BadPoint {
        /// The series' name.
        series: String,
        /// The point's position in it.
        index: usize,
        /// The coordinate.
        value: f64,
    },
    /// Two lengths that must agree do not.
    #[error("expected {expected} {what}, found {found}")]
    Length {
        /// What was counted.
        what: String,
        /// The number needed.
        expected: usize,
        /// The number given.
        found: usize,
    },
    /// The drawing library failed.
    #[error("drawing failed: {0}")]
    Drawing(String),
}

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type DrawResult = Result<(), DrawingAreaErrorKind<std::io::Error>>;

const TITLE_HEIGHT: i32 = 40;
const TITLE_SIZE: u32 = 20;
const TEXT_SIZE: u32 = 16;

/// Draws a white page with a title, then lets `draw` fill it.
fn render_page(
    title: &str,
    (width, height): (i32, i32),
    draw: impl FnOnce(&Canvas) -> DrawResult,
) -> Result<String, PlotError> {
    let width = width.max(text_width(title) * TITLE_SIZE as i32 / TEXT_SIZE as i32 + 20);
    let mut svg = String::new();
    let render = |canvas: Canvas| {
        canvas.fill(&WHITE)?;
        let style = TextStyle::from(("sans-serif", TITLE_SIZE)).pos(anchor(HPos::Center));
        canvas.draw_text(title, &style, (width / 2, TITLE_HEIGHT / 2))?;
        draw(&canvas)?;
        canvas.present()
    };
    render(SVGBackend::with_string(&mut svg, (width as u32, height as u32)).into_drawing_area())
        .map_err(|error| PlotError::Drawing(error.to_string()))?;
    // plotters escapes markup, but passes on characters that XML forbids even when escaped.
    let forbidden = |c| matches!(c, '\0'..='\u{9}' | '\u{b}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}');
    Ok(svg.replace(forbidden, " "))
}

fn anchor(horizontal: HPos) -> Pos {
    Pos::new(horizontal, VPos::Center)
}

fn text_style(horizontal: HPos) -> TextStyle<'static> {
    TextStyle::from(("sans-serif", TEXT_SIZE)).pos(anchor(horizontal))
}

/// An upper estimate in pixels, since the viewer chooses the font.
fn text_width(text: &str) -> i32 {
    text.chars().take(200).map(|c| if c.is_ascii() { 8 } else { 13 }).sum()
}

fn max_text_width<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> i32 {
    texts.into_iter().map(|text| text_width(text.as_ref())).max().unwrap_or(0)
}

#[cfg(test)]
mod tests;
