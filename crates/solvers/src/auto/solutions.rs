use std::iter::FusedIterator;

use experiment_kit::Meter;
use fearless_simd::Level;
use sudoku_core::Grid;

use crate::auto::schedule::Schedule;
use crate::complete::cdcl;
use crate::kernels::simd_9x9;
use crate::{GaveUp, Problem, variant};

/// The iterator that [`solutions`](crate::solutions()) returns. If the budget ends before the
/// solutions do, the last item is an error.
#[derive(Debug)]
#[must_use]
pub struct Solutions {
    search: Search,
    meter: Meter,
}

#[derive(Debug)]
enum Search {
    Simd9x9(Box<simd_9x9::Enumerator<cdcl::Enumerator>>),
    Scheduled(Box<Schedule>),
    Variant(Box<variant::Enumerator>),
    Refused(GaveUp),
    Finished,
}

impl Solutions {
    pub(crate) fn new(problem: Problem<'_>, meter: Meter) -> Self {
        let search = match simd_9x9::Enumerator::from_problem(Level::new(), &problem) {
            Some(search) => Search::Simd9x9(search.into()),
            None => match problem.as_variant() {
                Some(puzzle) => {
                    variant::Enumerator::new(puzzle).map(|search| Search::Variant(search.into()))
                }
                None => problem
                    .to_classic()
                    .map(|problem| Search::Scheduled(Schedule::new(problem).into())),
            }
            .unwrap_or_else(Search::Refused),
        };
        Self { search, meter }
    }
}

impl Iterator for Solutions {
    type Item = Result<Grid, GaveUp>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = match &mut self.search {
            Search::Simd9x9(search) => search.next_solution(&mut self.meter).map_err(GaveUp::from),
            Search::Scheduled(search) => {
                search.next_solution(&mut self.meter).map_err(GaveUp::from)
            }
            Search::Variant(search) => search.next_solution(&mut self.meter),
            Search::Refused(reason) => Err(reason.clone()),
            Search::Finished => return None,
        };
        if !matches!(found, Ok(Some(_))) {
            self.search = Search::Finished;
        }
        found.transpose()
    }
}

impl FusedIterator for Solutions {}
