use sudoku_core::{Grid, Link, Role, Svg};

use super::step::Reason;
use super::{Candidate, Position, Requirement, Step};

impl Step {
    /// Draws this step at the `position` just before it, with its sentence as the caption. Filled
    /// cells that are not among the `clues` are drawn as the player's.
    pub fn picture(&self, clues: &Grid, position: &Position) -> Svg {
        let mut svg = position.picture(clues).caption(&self.to_string());
        let focus = self.search_units().len();
        for (index, &unit) in self.units().iter().enumerate() {
            svg = svg.unit(unit, if index < focus { Role::Focus } else { Role::Pattern });
        }
        for (index, group) in self.groups().enumerate() {
            let role = match self.reason() {
                Some(Reason::Wing) if index == 0 => Role::Contrast,
                Some(Reason::Wing) => Role::Pattern,
                Some(Reason::Refutation(_)) if index == 1 => Role::Pattern,
                Some(Reason::Refutation(_)) => Role::Contrast,
                _ => [Role::Pattern, Role::Contrast][index % 2],
            };
            svg = group.iter().fold(svg, |svg, mark| svg.candidate(mark.cell, mark.digit, role));
        }
        if let Some(Requirement::Cell(cell)) = self.refutation().map(|proof| proof.exhausted) {
            svg = svg.cell(cell, Role::Focus);
        }
        for (from, to, link) in self.links(position) {
            svg = svg.link((from.cell, from.digit), (to.cell, to.digit), link);
        }
        for &Candidate { cell, digit } in self.placements() {
            svg = svg.cell(cell, Role::Placement).candidate(cell, digit, Role::Placement);
        }
        self.eliminations().iter().fold(svg, |svg, mark| svg.strike(mark.cell, mark.digit))
    }

    fn links(&self, position: &Position) -> Vec<(Candidate, Candidate, Link)> {
        if let Some(proof) = self.refutation() {
            // An arrow comes to each forced placement from the last one that it waited for.
            let mut placed = vec![proof.assumed];
            let mut links = Vec::new();
            let conflict = |a, b| position.has(a) && position.geometry.conflict(a, b);
            for &(forced, requirement) in &proof.forced {
                let find_cause = |option| placed.iter().position(|&p| conflict(p, option));
                let cause =
                    position.options_for(requirement).into_iter().filter_map(find_cause).max();
                links.extend(cause.map(|cause| (placed[cause], forced, Link::Strong)));
                placed.push(forced);
            }
            return links;
        }
        if self.strong_links().is_none() {
            return Vec::new();
        }
        let mut nodes: Vec<Candidate> = self.groups().map(|node| node[0]).collect();
        if self.is_loop() {
            nodes.push(nodes[0]);
        }
        let kinds = [Link::Strong, Link::Weak].into_iter().cycle();
        nodes.windows(2).zip(kinds).map(|(pair, link)| (pair[0], pair[1], link)).collect()
    }
}

impl Position {
    /// Draws the position with its candidates. Filled cells that are not among the `clues` are
    /// drawn as the player's.
    pub fn picture(&self, clues: &Grid) -> Svg {
        Svg::new(clues).solved(self.grid()).pencil_marks(&self.to_candidates())
    }
}
