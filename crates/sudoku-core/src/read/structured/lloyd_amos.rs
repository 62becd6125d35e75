//! Lloyd and Amos's instances: the box order, a number that is ignored, then the cells.

use crate::read::cells::cell_list::{CellList, Token};
use crate::read::cells::notation::Notation;
use crate::read::cells::tokenizer::{get_offset, split_words, strip_comment};
use crate::read::error::{Problem, ReadError, truncate_text};
use crate::read::line_sink::LineSink;
use crate::read::record_queue::RecordQueue;
use crate::{Format, Shape};

pub(crate) struct LloydAmosParser {
    stated_shape: Option<Shape>,
    instance: Option<Instance>,
}

struct Instance {
    line_number: u64,
    box_order: String,
    is_past_header: bool,
    cells: CellList,
}

impl LloydAmosParser {
    pub(crate) fn new(stated_shape: Option<Shape>) -> Self {
        Self { stated_shape, instance: None }
    }
}

impl LineSink for LloydAmosParser {
    fn push_line(&mut self, line_number: u64, line: &str, queue: &mut RecordQueue) {
        let words = split_words(strip_comment(line));
        let word_count = words.clone().count();
        if word_count > 0 && self.instance.as_ref().is_some_and(|open| open.ends_before(word_count))
        {
            self.finish(queue);
        }
        for word in words {
            match &mut self.instance {
                None => {
                    let (box_order, cells) = (truncate_text(word), CellList::default());
                    self.instance =
                        Some(Instance { line_number, box_order, is_past_header: false, cells });
                }
                Some(open) if !open.is_past_header => open.is_past_header = true,
                Some(open) => {
                    open.cells.push(Token::new(line_number, get_offset(line, word) + 1, word))
                }
            }
        }
        if let Some(open) = &mut self.instance {
            open.cells.end_row(line_number);
        }
    }

    fn finish(&mut self, queue: &mut RecordQueue) {
        let Some(Instance { line_number, box_order, cells, .. }) = self.instance.take() else {
            return;
        };
        let parse = || {
            let error = |problem| ReadError::new(line_number, problem);
            let order =
                box_order.parse().map_err(|_| error(Problem::NoPuzzle(box_order.clone())))?;
            let shape = Shape::new(order, order).map_err(|cause| error(cause.into()))?;
            let stated_shape = self.stated_shape.filter(|stated| stated.side() == shape.side());
            let notation = Notation::decimal(stated_shape.unwrap_or(shape));
            cells.parse(line_number, notation, &format!("order {box_order}"))
        };
        queue.push(Format::Numbers, parse());
    }
}

impl Instance {
    /// Whether a line of `word_count` words starts the next instance: a short one after longer
    /// rows, or any that is not one more row after a complete grid.
    fn ends_before(&self, word_count: usize) -> bool {
        let side = self.box_order.parse::<usize>().map_or(0, |order| order.saturating_mul(order));
        let (cell_count, row_count) = (self.cells.cell_count(), self.cells.row_count());
        let has_rows = row_count > 0 && cell_count > 2 * row_count && row_count <= Shape::MAX_SIDE;
        let completes_grid = Some(cell_count + word_count) == side.checked_mul(side);
        cell_count > 0 && Some(cell_count) == side.checked_mul(side) && word_count != side
            || word_count <= 2 && has_rows && !completes_grid
    }
}
