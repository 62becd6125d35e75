//! Serde support. Everything that is read is checked, as the constructors check it.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Candidates, Cell, Digit, DigitSet, Grid, Shape, Symmetry, Unit};

/// Implements both traits through a proxy type.
macro_rules! impl_serde_via {
    ($type:ty, $proxy:ty, $to:expr, $from:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let to: fn(&Self) -> $proxy = $to;
                to(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let from: fn($proxy) -> Result<Self, Box<dyn std::error::Error>> = $from;
                from(<$proxy>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

#[derive(Serialize, Deserialize)]
struct PlainCell {
    row: usize,
    column: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum PlainUnit {
    Row(u8),
    Column(u8),
    Box(u8),
}

#[derive(Serialize, Deserialize)]
struct PlainCandidates {
    boxes: Shape,
    cells: Vec<DigitSet>,
}

/// For each row, column and digit of the image, the one that it comes from, counted from 0.
#[derive(Serialize, Deserialize)]
struct PlainSymmetry {
    boxes: Shape,
    transposes: bool,
    rows: Vec<u8>,
    columns: Vec<u8>,
    digits: Vec<u8>,
}

impl_serde_via!(Grid, String, Grid::to_string, |text| {
    Ok(parse_prime_grid(&text).map_or_else(|| text.parse(), Ok)?)
});

impl_serde_via!(Shape, String, |shape| crate::write::format_boxes(*shape), |text| {
    let prime = PRIME_SHAPES.into_iter().find(|&shape| crate::write::format_boxes(shape) == text);
    Ok(prime.map_or_else(|| text.parse(), Ok)?)
});

/// The shapes that only variants have, and that `FromStr` therefore refuses.
const PRIME_SHAPES: [Shape; 4] = [
    Shape::without_boxes(5),
    Shape::without_boxes(7),
    Shape::without_boxes(11),
    Shape::without_boxes(13),
];

/// The inverse of `Display` for a grid of one of the `PRIME_SHAPES`.
fn parse_prime_grid(text: &str) -> Option<Grid> {
    PRIME_SHAPES.into_iter().find_map(|shape| {
        let values: Option<Vec<u8>> = if shape.side() > 9 {
            text.split(' ').map(|number| number.parse().ok()).collect()
        } else {
            (text.len() == shape.cell_count()).then_some(())?;
            text.replace('.', "0").bytes().map(|symbol| symbol.checked_sub(b'0')).collect()
        };
        Grid::from_values(shape, &values?).ok()
    })
}

impl_serde_via!(Digit, u8, |digit| digit.get(), |value| {
    Ok(Digit::new(value).ok_or_else(|| format!("{value} is not a digit"))?)
});

impl_serde_via!(DigitSet, Vec<Digit>, |set| set.iter().collect(), |digits| {
    Ok(digits.into_iter().collect())
});

impl_serde_via!(
    Cell,
    PlainCell,
    |cell| PlainCell { row: cell.row(), column: cell.column() },
    |cell| { Ok(Cell::new(cell.row, cell.column)) }
);

impl_serde_via!(
    Unit,
    PlainUnit,
    |unit| match *unit {
        Unit::Row(index) => PlainUnit::Row(index),
        Unit::Column(index) => PlainUnit::Column(index),
        Unit::Box(index) => PlainUnit::Box(index),
    },
    |unit| Ok(match unit {
        PlainUnit::Row(index) => Unit::Row(index),
        PlainUnit::Column(index) => Unit::Column(index),
        PlainUnit::Box(index) => Unit::Box(index),
    })
);

impl_serde_via!(
    Candidates,
    PlainCandidates,
    |marks| PlainCandidates { boxes: marks.shape(), cells: marks.sets().to_vec() },
    |marks| Ok(Candidates::from_sets(marks.boxes, marks.cells)?)
);

impl_serde_via!(
    Symmetry,
    PlainSymmetry,
    |symmetry| {
        let (transposes, [rows, columns, digits]) = symmetry.sources();
        PlainSymmetry { boxes: symmetry.shape(), transposes, rows, columns, digits }
    },
    |PlainSymmetry { boxes, transposes, rows, columns, digits }| {
        let keeps_groups = |order: &[u8], group: usize| {
            let mut sorted = order.to_vec();
            sorted.sort_unstable();
            let group_of = |line: &u8| usize::from(*line) / group;
            sorted.into_iter().map(usize::from).eq(0..boxes.side())
                && order
                    .chunks(group)
                    .all(|run| run.iter().all(|l| group_of(l) == group_of(&run[0])))
        };
        let is_valid = (!transposes || boxes.box_rows() == boxes.box_columns())
            && keeps_groups(&rows, boxes.box_rows())
            && keeps_groups(&columns, boxes.box_columns())
            && keeps_groups(&digits, 1);
        let symmetry =
            is_valid.then(|| Symmetry::from_sources(boxes, transposes, [&rows, &columns, &digits]));
        Ok(symmetry.ok_or_else(|| format!("not a symmetry of {boxes}"))?)
    }
);
