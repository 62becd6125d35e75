//! The flat form in which every tree is stored and saved.

use serde::{Deserialize, Serialize};

/// A binary tree in preorder, so the left child of a split is the next node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tree(Vec<Node>);

/// `(column, right child index, threshold)` for a split, and `(0, 0, value)` for a leaf.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Node(u32, u32, f32);

/// The result of expanding a pending node of type `T`.
pub(crate) enum Expansion<T> {
    Leaf(f64),
    /// Rows whose value in `column` is at most `threshold` go left.
    Split {
        column: usize,
        threshold: f64,
        left: T,
        right: T,
    },
}

impl Tree {
    /// Expands nodes depth first from `root`, without recursion.
    pub(crate) fn from_expansions<T, E>(
        root: T,
        mut expand_node: impl FnMut(T) -> Result<Expansion<T>, E>,
    ) -> Result<Self, E> {
        let mut nodes: Vec<Node> = Vec::new();
        // A right child carries the index of its parent, which must be linked to it.
        let mut pending = vec![(root, None::<usize>)];
        while let Some((node, parent_index)) = pending.pop() {
            let index = nodes.len();
            if let Some(parent_index) = parent_index {
                nodes[parent_index].1 = index as u32;
            }
            match expand_node(node)? {
                Expansion::Leaf(value) => nodes.push(Node(0, 0, value as f32)),
                Expansion::Split { column, threshold, left, right } => {
                    // Rounding down preserves the comparison with every `f32` value.
                    let rounded = threshold as f32;
                    let is_above = f64::from(rounded) > threshold;
                    let rounded = if is_above { rounded.next_down() } else { rounded };
                    nodes.push(Node(column as u32, 0, rounded));
                    pending.extend([(right, Some(index)), (left, None)]);
                }
            }
        }
        Ok(Self(nodes))
    }

    pub(crate) fn predict(&self, row: &[f32]) -> f64 {
        let mut index = 0;
        loop {
            let Node(column, right, value) = self.0[index];
            if right == 0 {
                return value.into();
            }
            index = if row[column as usize] <= value { index + 1 } else { right as usize };
        }
    }

    pub(crate) fn iter_leaf_values(&self) -> impl Iterator<Item = f64> {
        self.0.iter().filter(|node| node.1 == 0).map(|node| node.2.into())
    }

    /// Whether every row of `column_count` values reaches a leaf.
    pub(crate) fn is_valid(&self, column_count: usize) -> bool {
        let is_valid_node = |(index, &Node(column, right, _)): (usize, &Node)| {
            let links_forward = (index + 2..self.0.len()).contains(&(right as usize));
            right == 0 || (links_forward && (column as usize) < column_count)
        };
        !self.0.is_empty() && self.0.iter().enumerate().all(is_valid_node)
    }

    pub(crate) fn is_valid_forest(trees: &[Self], column_count: usize) -> bool {
        !trees.is_empty() && trees.iter().all(|tree| tree.is_valid(column_count))
    }
}

/// Converts `row` to the precision in which trees compare features.
pub(crate) fn convert_to_f32(row: &[f64]) -> Vec<f32> {
    row.iter().map(|&value| value as f32).collect()
}
