use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use experiment_kit::csv::{Reader, Writer};
use experiment_kit::output::Overwrite;
use experiment_kit::saved::Replacement;

use super::{DataSet, DataSetError, Summary};

const FIXED_COLUMNS: &str = "index,variant,split,puzzle,solution";

impl DataSet {
    /// Streams the rows as CSV: `index`, `variant`, `split`, `puzzle`, `solution`, then the labels
    /// and the features. If the first puzzle's boxes are unusual, `boxes` follows `solution`.
    ///
    /// # Errors
    /// As for [`rows`](Self::rows), or if two columns have the same name, only a later puzzle has
    /// unusual boxes, or `out` fails. If only some puzzles fail, the others are written and the
    /// error is [`DataSetError::Incomplete`].
    pub fn write_csv(&self, mut out: impl Write) -> Result<Summary, DataSetError> {
        self.write_table(&mut out)?
    }

    /// [`write_csv`](Self::write_csv) to a file, which is replaced atomically.
    ///
    /// # Errors
    /// As for [`write_csv`](Self::write_csv). If `path` holds another shard,
    /// [`DataSetError::OtherShard`] is returned before any work.
    pub fn save_csv(&self, path: impl AsRef<Path>) -> Result<Summary, DataSetError> {
        self.replace_table(path.as_ref()).map_err(|error| error.with_path(path.as_ref()))
    }

    /// Whether the file at `path` starts with the fixed columns of [`save_csv`](Self::save_csv).
    #[must_use]
    pub fn is_csv_output(path: &Path) -> bool {
        Overwrite::StartsWith(FIXED_COLUMNS).allows_file(path)
    }

    /// Whether [`is_csv_output`](Self::is_csv_output) holds for `path`, and this data set has every
    /// column of that file, so that replacing it drops no column.
    #[must_use]
    pub fn can_replace_csv(&self, path: &Path) -> bool {
        let has_every_column = || {
            let reader = Reader::new(File::open(path).ok()?).ok()?;
            let header = self.create_header(true).ok()?;
            Some(reader.header().names().iter().all(|name| header.contains(name)))
        };
        Self::is_csv_output(path) && has_every_column() == Some(true)
    }

    fn replace_table(&self, path: &Path) -> Result<Summary, DataSetError> {
        let replacement = Replacement::begin(path)?;
        self.check_csv_shard(path)?;
        let outcome = self.write_table(&mut replacement.file())?;
        // Another shard may have finished in the meantime.
        self.check_csv_shard(path)?;
        replacement.commit()?;
        outcome
    }

    /// The file does not record its shard, so the index of its first row identifies it.
    fn check_csv_shard(&self, path: &Path) -> Result<(), DataSetError> {
        let read_first_index = || {
            let row = Reader::new(File::open(path).ok()?).ok()?.next()?.ok()?;
            row.text(0).parse().ok()
        };
        match Self::is_csv_output(path).then(read_first_index).flatten() {
            Some(index) if !self.shard.range(self.count).contains(&index) => {
                Err(DataSetError::OtherShard { path: path.into(), shard: self.shard })
            }
            _ => Ok(()),
        }
    }

    /// The two errors are those of [`write_rows`](Self::write_rows).
    fn write_table(
        &self,
        output: &mut dyn Write,
    ) -> Result<Result<Summary, DataSetError>, DataSetError> {
        self.validate()?;
        let plain_header = self.create_header(false)?;
        // The header depends on the first row, so the writer takes `output` only then.
        let (mut output, mut table) = (Some(output), None);
        let outcome = self.write_rows(&mut |row| {
            let boxes = row.puzzle.clues.shape().unusual_boxes();
            if let Some(output) = output.take() {
                table = Some((
                    Writer::new(output, self.create_header(boxes.is_some())?),
                    boxes.is_some(),
                ));
            }
            let (writer, has_boxes_column) = table.as_mut().expect("the first row creates it");
            if boxes.is_some() && !*has_boxes_column {
                return Err(DataSetError::MixedShapes { index: row.index });
            }
            writer.number(row.index).number(row.variant).text(row.split.name());
            for grid in [&row.puzzle.clues, &row.puzzle.solution] {
                writer.unquoted(|buffer| grid.write_field(buffer));
            }
            if *has_boxes_column {
                writer.optional(boxes);
            }
            for value in row.labels.iter().chain(&row.features) {
                writer.unquoted(|buffer| _ = write!(buffer, "{value}"));
            }
            Ok(writer.end_row()?)
        })?;
        let empty_table = output.map(|output| Writer::new(output, plain_header));
        table.map(|(writer, _)| writer).or(empty_table).map_or(Ok(()), Writer::finish)?;
        Ok(outcome)
    }

    fn create_header(&self, has_boxes_column: bool) -> Result<Vec<String>, DataSetError> {
        let fixed = FIXED_COLUMNS.split(',').chain(has_boxes_column.then_some("boxes"));
        let names =
            [fixed.map(String::from).collect(), self.label_names(), self.feature_names()].concat();
        let mut seen = HashSet::new();
        match names.iter().find(|name| !seen.insert(*name)) {
            Some(name) => Err(DataSetError::ColumnName(name.clone())),
            None => Ok(names),
        }
    }
}
