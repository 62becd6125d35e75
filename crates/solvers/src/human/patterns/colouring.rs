//! Simple colouring: the places of a digit that are joined by two-place units take two colours,
//! and exactly one colour is true.

use sudoku_core::Cell;

use super::wings::find_conjugate_pair;
use crate::human::search::{SearchContext, SearchResult};
use crate::human::step::{Pattern, Reason};
use crate::human::{Candidate, Position, Technique};

pub(in crate::human) fn find(position: &Position, search: &mut SearchContext) -> SearchResult {
    let geometry = position.geometry;
    let mut coloured = vec![false; geometry.cell_count()];
    let mut cluster: Vec<(Cell, usize)> = Vec::new();
    for digit in position.shape().digits() {
        search.spend()?;
        coloured.fill(false);
        let rows = geometry.units().take(geometry.side);
        let places: Vec<Cell> = rows.flat_map(|row| position.places(row, digit)).collect();
        for &seed in &places {
            let mut is_new = |cell| !std::mem::replace(&mut coloured[geometry.index(cell)], true);
            cluster.clear();
            cluster.extend(is_new(seed).then_some((seed, 0)));
            let mut next = 0;
            while let Some(&(cell, colour)) = cluster.get(next) {
                let pairs =
                    geometry.units_of(cell).map(|unit| find_conjugate_pair(position, unit, digit));
                let partners = pairs.into_iter().flatten().flatten();
                cluster.extend(partners.filter(|&c| is_new(c)).map(|c| (c, 1 - colour)));
                next += 1;
            }
            // One pair alone is a case of locked candidates.
            if cluster.len() < 3 {
                continue;
            }

            let of = |colour| cluster.iter().filter(move |c| c.1 == colour).map(|c| c.0);
            let sees = |cell, colour| of(colour).find(|&other| geometry.sees(cell, other));
            let collect_candidates = |colour| position.collect_candidates(of(colour), digit.into());
            for colour in [0, 1] {
                if let Some(clash) = of(colour).find_map(|a| Some([a, sees(a, colour)?])) {
                    let pattern = Pattern::new(Reason::Colouring { clash: Some(clash) });
                    let pattern = pattern
                        .groups([collect_candidates(colour), collect_candidates(1 - colour)]);
                    search.report(
                        pattern.into_eliminations(Technique::Colouring, collect_candidates(colour)),
                    )?;
                }
            }
            let trapped = places.iter().filter(|&&cell| {
                sees(cell, 0).and(sees(cell, 1)).is_some() && cluster.iter().all(|c| c.0 != cell)
            });
            let trapped: Vec<_> = trapped.map(|&cell| Candidate::new(cell, digit)).collect();
            if !trapped.is_empty() {
                let pattern = Pattern::new(Reason::Colouring { clash: None });
                let pattern = pattern.groups([collect_candidates(0), collect_candidates(1)]);
                search.report(pattern.into_eliminations(Technique::Colouring, trapped))?;
            }
        }
    }
    Ok(())
}
