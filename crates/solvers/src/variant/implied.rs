//! Constraints that follow from the houses: sums of innies and outies, and the law of leftovers.

use super::balance::Balance;
use super::board::Board;
use super::cell_set::CellSet;
use super::mask::{Bits, is_single};
use super::model::Model;
use super::propagators::{Propagator, Sum};

/// The limit on implied propagators, which leaves some buckets of their tier for combined sums.
const MAX_IMPLIED: usize = 56;
/// A longer sum is kept only if it is a cage.
const MAX_SUM_LEN: usize = 7;
/// The most houses in a region that is not a band.
const MAX_UNITED_HOUSES: usize = 3;
/// The limit on the equations that are used, and on the regions of each size. It bounds the time.
const MAX_LIST_LEN: usize = 256;

/// A union of disjoint houses.
#[derive(Clone, Copy)]
struct Region {
    cells: CellSet,
    house_count: usize,
}

/// Every run of adjacent rows, and of adjacent columns.
fn list_bands(model: &Model) -> Vec<Region> {
    let (side, mut bands) = (model.layout.side, Vec::new());
    for lines in model.houses.sets[..2 * side].chunks(side) {
        for start in 0..side {
            let mut cells = CellSet::EMPTY;
            for (index, &line) in lines[start..].iter().enumerate() {
                cells |= line;
                bands.push(Region { cells, house_count: index + 1 });
            }
        }
    }
    bands
}

/// Compares each band with the disjoint houses that overlap it most. If they are as many as its
/// lines, the cells that only one side has hold the same digits. If they lie inside it and are one
/// fewer, the rest is a house.
pub(super) fn add_leftovers(model: &mut Model) {
    let side = model.layout.side;
    // Boxes leave nothing over that locked candidates do not cover.
    let irregular = model.houses.sets[if model.has_boxes { 3 } else { 2 } * side..].to_vec();
    if irregular.len() < 2 {
        return;
    }
    let (mut found, mut overlaps) = (Vec::new(), Vec::new());
    for band in list_bands(model) {
        overlaps.clear();
        overlaps.extend(
            irregular
                .iter()
                .enumerate()
                .map(|(index, &house)| (house - band.cells).len() << 8 | index),
        );
        overlaps.retain(|overlap| overlap >> 8 <= side * 2 / 3);
        overlaps.sort_unstable();
        let (mut union, mut house_count) = (CellSet::EMPTY, 0);
        for house in overlaps.iter().map(|overlap| irregular[overlap & 0xff]) {
            if house_count < band.house_count && (house & union).is_empty() {
                (union, house_count) = (union | house, house_count + 1);
                let rest = band.cells - union;
                if house_count + 1 == band.house_count
                    && (union - band.cells).is_empty()
                    && !model.houses.sets.contains(&rest)
                {
                    model.add_house(&rest.to_vec());
                }
            }
        }
        let sets = [band.cells - union, union - band.cells];
        let max_len = if band.house_count == 1 { 2 } else { side - 1 };
        if house_count == band.house_count && (1..=max_len).contains(&sets[0].len()) {
            found.push((sets[0].len(), [sets[0].min(sets[1]), sets[0].max(sets[1])]));
        }
    }
    found.sort_unstable();
    found.dedup();
    for (_, sets) in found.into_iter().take(MAX_IMPLIED) {
        let sets = sets.map(CellSet::to_vec);
        if let ([first], [second]) = (&sets[0][..], &sets[1][..]) {
            model.layout.share_peers(*first, *second);
        }
        model.add_implied(Propagator::SameValues(sets));
    }
}

/// The bands, and the unions of a few other houses that `scopes` connect.
fn list_regions(model: &Model, scopes: &[CellSet]) -> Vec<Region> {
    let mut regions = list_bands(model);
    let houses = &model.houses.sets[2 * model.layout.side..];
    let neighbors: Vec<u64> = houses
        .iter()
        .map(|&house| {
            let crossing = scopes.iter().filter(|&&scope| !(scope & house).is_empty());
            let reach = crossing.fold(CellSet::EMPTY, |reach, &scope| reach | scope);
            let is_neighbor =
                |other: &CellSet| (*other & house).is_empty() && !(*other & reach).is_empty();
            houses.iter().rev().fold(0, |bits, other| bits << 1 | u64::from(is_neighbor(other)))
        })
        .collect();
    // Each union is a bit set over `houses`.
    let mut unions: Vec<u64> = (0..houses.len()).map(|index| 1 << index).collect();
    for house_count in 1..=MAX_UNITED_HOUSES {
        let mut larger = Vec::new();
        for &union in unions.iter().take(MAX_LIST_LEN) {
            let (cells, adjacent) = Bits(union)
                .fold((CellSet::EMPTY, 0), |(cells, adjacent), index| {
                    (cells | houses[index], adjacent | neighbors[index])
                });
            if cells.len() == house_count * model.layout.side {
                regions.push(Region { cells, house_count });
                if house_count < MAX_UNITED_HOUSES {
                    larger.extend(Bits(adjacent & !union).map(|index| union | 1 << index));
                }
            }
        }
        larger.sort_unstable();
        larger.dedup();
        unions = larger;
    }
    regions
}

/// Adds the short sums that remain when equations are subtracted from a region.
pub(super) fn add_sums(model: &mut Model, root: &Board) {
    let (side, mut placed) = (model.layout.side, CellSet::EMPTY);
    model.layout.all_cells.for_each(|cell| {
        if is_single(root[cell]) {
            placed.insert(cell)
        }
    });
    let mut parts: Vec<_> =
        model.balances.iter().map(|balance| balance.substitute(root, placed)).collect();
    parts.retain(|part| part.len() > 1);
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    parts.truncate(MAX_LIST_LEN);
    if parts.is_empty() {
        return;
    }
    let scopes: Vec<_> = parts.iter().map(Balance::scope).collect();
    let covered = scopes.iter().fold(placed, |covered, &scope| covered | scope);
    let max_cage_len = side - 1;
    let (mut found, mut crossing) = (Vec::new(), Vec::new());
    for region in list_regions(model, &scopes) {
        if (region.cells - covered).len() >= max_cage_len {
            continue;
        }
        let total = (region.house_count * side * (side + 1) / 2) as i64;
        let mut rest =
            Balance { cells: [region.cells, CellSet::EMPTY], total }.substitute(root, placed);
        let region_len = rest.len();
        // Innies: the parts inside the region are subtracted.
        crossing.clear();
        for (part, &scope) in parts.iter().zip(&scopes) {
            if part.cells[1].is_empty() && (scope - rest.cells[0]).is_empty() {
                rest = Balance {
                    cells: [rest.cells[0] - scope, CellSet::EMPTY],
                    total: rest.total - part.total,
                };
            } else if !(scope & rest.cells[0]).is_empty() {
                crossing.push(part);
            }
        }
        let mut keep = |sum: Balance| {
            if sum.len() <= max_cage_len && sum.len() < region_len {
                found.push(sum.normalize())
            }
        };
        keep(rest);
        // Innies minus outies: so are the parts that shorten the sum.
        let previous = rest;
        crossing.retain(|&&part| {
            let mut sums = [part.negate(), part].into_iter().filter_map(|part| rest.add(part));
            sums.find(|sum| sum.len() < rest.len()).map(|shorter| rest = shorter).is_none()
        });
        if rest != previous {
            keep(rest)
        }
        // Outies: so are all the others.
        let previous = rest;
        for part in crossing.iter().filter(|part| part.cells[1].is_empty()) {
            if !(part.cells[0] & rest.cells[0]).is_empty() {
                rest = rest.add(part.negate()).unwrap_or(rest);
            }
        }
        if rest != previous {
            keep(rest)
        }
    }
    found.sort_unstable_by_key(|sum| (sum.len(), *sum));
    found.dedup();
    found.retain(|sum| !parts.contains(sum) && (sum.len() > 0 || sum.total != 0));
    for balance in found {
        if model.schedule.implied().len() >= MAX_IMPLIED {
            break;
        }
        if balance.len() <= MAX_SUM_LEN
            || balance.cells[1].is_empty() && model.layout.is_clique(balance.cells[0])
        {
            let mut groups = Vec::new();
            for (cells, sign) in balance.cells.into_iter().zip([1, -1]) {
                model.layout.partition(cells, |group| groups.push((group, sign)));
            }
            model.add_implied(Propagator::from_sum(Sum::from_groups(
                &groups,
                balance.total,
                &model.layout,
            )));
        }
    }
}
