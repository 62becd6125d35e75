//! NumPy's `.npy` format, version 1.0, written as the rows come.

use std::fs;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use experiment_kit::saved::{Replacement, Saved};
use serde::{Deserialize, Serialize};

use super::{DataSet, DataSetError, Summary};

/// The bytes reserved for the magic string and the header, which are written last. NumPy requires a
/// multiple of 64.
const HEADER_BYTES: usize = 128;

const DESCRIPTION_FILE: &str = "description.json";

/// The metadata in `description.json`.
#[derive(Serialize, Deserialize)]
struct Description {
    seed: u64,
    shard: String,
    rows: u64,
    box_shape: [usize; 2],
    labels: Vec<String>,
    features: Vec<String>,
}

impl Saved for Description {
    const KIND: &'static str = "sudoku data set";
    const VERSION: u32 = 1;
}

struct ArrayWriter {
    out: BufWriter<fs::File>,
    replacement: Replacement,
}

impl ArrayWriter {
    fn begin(directory: &Path, name: &str) -> io::Result<Self> {
        let replacement = Replacement::begin(directory.join(format!("{name}.npy")))?;
        let mut out = BufWriter::with_capacity(1 << 16, replacement.file().try_clone()?);
        out.write_all(&[0; HEADER_BYTES])?;
        Ok(Self { out, replacement })
    }

    fn push_floats(&mut self, values: &[f64]) -> io::Result<()> {
        values.iter().try_for_each(|value| self.out.write_all(&value.to_le_bytes()))
    }

    fn finish(mut self, dtype: &str, rows: u64, row_shape: &[usize]) -> io::Result<Replacement> {
        let dimensions: String = row_shape.iter().map(|length| format!(" {length},")).collect();
        let header = format!(
            "{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({rows},{dimensions})}}"
        );
        let header_length = HEADER_BYTES - 10;
        self.out.rewind()?;
        self.out.write_all(b"\x93NUMPY\x01\x00")?;
        self.out.write_all(&(header_length as u16).to_le_bytes())?;
        writeln!(self.out, "{header:0$}", header_length - 1)?;
        self.out.flush()?;
        Ok(self.replacement)
    }
}

impl DataSet {
    /// Streams the rows into a directory of arrays, which replace the old ones only once all are
    /// written.
    ///
    /// | File | Type | Shape |
    /// |---|---|---|
    /// | `puzzles.npy`, `solutions.npy` | `uint8`, 0 for a blank | rows × side × side |
    /// | `labels.npy`, `features.npy` | `float64` | rows × names |
    /// | `index.npy` | `uint64` | rows |
    /// | `split.npy` | `uint8`: train 0, validation 1, test 2 | rows |
    /// | `description.json` | the names, the seed and the box shape | |
    ///
    /// # Errors
    /// As for [`write_csv`](Self::write_csv), or if the puzzles differ in shape. If `directory`
    /// holds another shard, [`DataSetError::OtherShard`] is returned before any work.
    pub fn save_npy(&self, directory: impl AsRef<Path>) -> Result<Summary, DataSetError> {
        self.validate()?;
        self.write_arrays(directory.as_ref()).map_err(|error| error.with_path(directory.as_ref()))
    }

    /// Whether `directory` was written by [`save_npy`](Self::save_npy).
    #[must_use]
    pub fn is_npy_output(directory: &Path) -> bool {
        Description::load(directory.join(DESCRIPTION_FILE)).is_ok()
    }

    fn write_arrays(&self, directory: &Path) -> Result<Summary, DataSetError> {
        let other_shard = || DataSetError::OtherShard { path: directory.into(), shard: self.shard };
        let check_shard = || match Description::load(directory.join(DESCRIPTION_FILE)) {
            Ok(existing) if existing.shard != self.shard.to_string() => Err(other_shard()),
            _ => Ok(()),
        };
        fs::create_dir_all(directory)?;
        // Shards often start together, before any has written its description.
        let lock = fs::File::open(directory);
        if let Ok(Err(fs::TryLockError::WouldBlock)) = lock.as_ref().map(fs::File::try_lock) {
            return Err(other_shard());
        }
        check_shard()?;
        let begin = |name| ArrayWriter::begin(directory, name);
        let (mut puzzles, mut solutions) = (begin("puzzles")?, begin("solutions")?);
        let (mut labels, mut features) = (begin("labels")?, begin("features")?);
        let (mut index, mut split) = (begin("index")?, begin("split")?);
        let (mut shape, mut rows) = (None, 0);
        let outcome = self.write_rows(&mut |row| {
            rows += 1;
            for (array, grid) in
                [(&mut puzzles, &row.puzzle.clues), (&mut solutions, &row.puzzle.solution)]
            {
                if *shape.get_or_insert(grid.shape()) != grid.shape() {
                    return Err(DataSetError::MixedShapes { index: row.index });
                }
                array.out.write_all(grid.values())?;
            }
            labels.push_floats(&row.labels)?;
            features.push_floats(&row.features)?;
            index.out.write_all(&row.index.to_le_bytes())?;
            Ok(split.out.write_all(&[row.split as u8])?)
        })?;

        let box_shape = shape.map_or([0; 2], |shape| [shape.box_rows(), shape.box_columns()]);
        let side = box_shape[0] * box_shape[1];
        let description = Description {
            seed: self.seed.0,
            shard: self.shard.to_string(),
            rows,
            box_shape,
            labels: self.label_names(),
            features: self.feature_names(),
        };
        let text = description.to_saved_string().map_err(io::Error::other)?;
        let json = Replacement::begin(directory.join(DESCRIPTION_FILE))?;
        json.file().write_all(text.as_bytes())?;
        let replacements = [
            puzzles.finish("|u1", rows, &[side, side])?,
            solutions.finish("|u1", rows, &[side, side])?,
            labels.finish("<f8", rows, &[description.labels.len()])?,
            features.finish("<f8", rows, &[description.features.len()])?,
            index.finish("<u8", rows, &[])?,
            split.finish("|u1", rows, &[])?,
            json,
        ];
        // The lock is not shared between hosts on every file system.
        check_shard()?;
        replacements.into_iter().try_for_each(Replacement::commit)?;
        outcome
    }
}
