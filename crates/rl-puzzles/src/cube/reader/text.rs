//! Cubes on one line, the titles between them, and reconstructions.

use experiment_kit::csv::Splitter;

use super::line::{Line, MIN_SCRAMBLE_WORDS};
use super::record::{RecordError, Records};
use super::table::DELIMITERS;
use super::words::{
    CUBE_KEYS, Role, count_move_words, find_key, find_leading_role, find_role, find_titled_puzzle,
    is_prose,
};
use crate::cube::detection::{Description, is_sticker_separator};
use crate::cube::scramble::Scramble;
use crate::cube::{CubeError, Moves};

/// The last scramble, which later lines may extend with solving steps.
struct Reconstruction {
    /// The line of the scramble, or of the first error.
    line_number: u64,
    scramble: Result<Scramble, RecordError>,
    /// Whether the first line has the length of a whole scramble.
    is_long: bool,
    /// Whether the first line has a name or comment, as an entry in a list of algorithms has.
    is_annotated: bool,
    /// Whether the first line has a label such as `Scramble:`.
    has_scramble_label: bool,
    /// Whether the first line is only a word, such as `BLD`, which may be a title.
    is_single_word: bool,
    has_steps: bool,
}

/// How a line relates to the scramble above it.
#[derive(PartialEq)]
enum Relation {
    NewCube,
    Step,
    /// A step if it completes the solve, and otherwise a new cube.
    FinalStepOrNewCube,
    Ambiguous,
}

#[derive(Default)]
pub(super) struct TextParser {
    reconstruction: Option<Reconstruction>,
    /// The role that the preceding title or comment gives to the next line.
    heading_role: Option<Role>,
    /// The last puzzle that a title named, unless it is the 3×3×3 cube.
    other_puzzle: Option<String>,
    follows_record: bool,
}

impl TextParser {
    pub(super) fn push_line(&mut self, line: &Line, records: &mut Records) {
        if line.is_title() && !self.interrupts_records(line) {
            return self.push_title(line);
        }
        let heading_role = self.heading_role.take();
        let description = match &self.other_puzzle {
            Some(name) => Err(RecordError::OtherPuzzle(name.clone())),
            None => parse_line(line, records),
        };
        let scramble = match description {
            Ok(Description::State(cube)) => {
                self.finish(records);
                self.follows_record = true;
                return records.push(line.number, Ok(cube));
            }
            Ok(Description::Scramble(scramble)) => Ok(scramble),
            Err(error) => Err(error),
        };
        let is_long = line.content.split_whitespace().count() >= MIN_SCRAMBLE_WORDS;
        let relation = find_relation(self.reconstruction.as_ref(), line, is_long, heading_role);
        match (&mut self.reconstruction, relation) {
            (Some(current), Relation::Step) => current.append_step(line.number, scramble),
            (Some(current), _) if line.is_contiguous && current.is_wrapped_into(&scramble) => {
                current.append_step(line.number, scramble);
            }
            (Some(current), Relation::Ambiguous) => {
                current.append_step(line.number, Err(RecordError::AmbiguousStep));
            }
            (Some(current), Relation::FinalStepOrNewCube) if current.is_solved_by(&scramble) => {
                current.append_step(line.number, scramble);
                self.finish(records);
            }
            (previous, relation) => {
                if let Some(previous) = previous
                    && is_long
                    && previous.is_single_word
                    && !previous.has_steps
                    && previous.scramble.is_ok()
                {
                    previous.scramble = Err(RecordError::AmbiguousTitle);
                }
                self.finish(records);
                let has_steps = relation == Relation::Step;
                let annotation = line.comment.or(line.label);
                self.reconstruction = Some(Reconstruction {
                    line_number: line.number,
                    scramble: if has_steps {
                        Err(RecordError::StepWithoutScramble)
                    } else {
                        scramble
                    },
                    is_long,
                    is_annotated: annotation
                        .is_some_and(|text| find_role(text) != Some(Role::Scramble)),
                    has_scramble_label: line.label.and_then(find_role) == Some(Role::Scramble),
                    is_single_word: line.content.len() > 1
                        && line.text.trim().chars().all(char::is_alphabetic),
                    has_steps,
                });
            }
        }
        self.follows_record = true;
    }

    /// Ends the current record.
    pub(super) fn finish(&mut self, records: &mut Records) {
        (self.follows_record, self.heading_role) = (false, None);
        let Some(current) = self.reconstruction.take() else { return };
        let cube = current.scramble.and_then(|scramble| match scramble.to_cube() {
            cube if current.has_steps && cube.is_solved() => {
                Err(RecordError::CompleteReconstruction)
            }
            cube => Ok(cube),
        });
        records.push(current.line_number, cube);
    }

    /// Whether prose is in the position of a record, with nothing that marks it as a heading.
    fn interrupts_records(&self, line: &Line) -> bool {
        self.follows_record
            && line.is_contiguous
            && (!line.content.is_empty() || line.has_time)
            && line.label.is_none()
            && !(line.text.contains(char::is_numeric) && line.text.contains(char::is_alphabetic))
            && find_key([line.content].into_iter(), &CUBE_KEYS).is_none()
            && find_leading_role(line.content)
                .or(find_titled_puzzle(line.text).map(|_| Role::Step))
                .is_none()
    }

    fn push_title(&mut self, line: &Line) {
        let is_comment = line.text.trim().is_empty();
        let title = line.comment.filter(|_| is_comment).unwrap_or(line.text);
        self.heading_role = find_leading_role(title).or(self.heading_role);
        self.follows_record &= is_comment;
        // A comment may mention another puzzle without being a heading, as `// 2x2x2 block` does.
        match find_titled_puzzle(title) {
            Some((_, true)) => self.other_puzzle = None,
            Some((name, false)) if !is_comment => self.other_puzzle = Some(name.to_owned()),
            _ => {}
        }
    }
}

impl Reconstruction {
    fn append_step(&mut self, line_number: u64, step: Result<Scramble, RecordError>) {
        self.has_steps = true;
        let Ok(scramble) = &mut self.scramble else { return };
        let error = match step {
            Ok(step) if scramble.turns.len() + step.turns.len() <= Moves::MAX_PARSED => {
                return scramble.turns.extend(step.turns);
            }
            Ok(_) => CubeError::TooManyMoves { position: 1 }.into(),
            Err(error) => error,
        };
        (self.line_number, self.scramble) = (line_number, Err(error));
    }

    /// Whether `next` failed on a length suffix that also counts this scramble's moves.
    fn is_wrapped_into(&self, next: &Result<Scramble, RecordError>) -> bool {
        matches!(
            (&self.scramble, next),
            (Ok(scramble), Err(RecordError::Cube(CubeError::LengthSuffix { stated, found, .. })))
                if *stated == scramble.turns.len() + found
        )
    }

    fn is_solved_by(&self, step: &Result<Scramble, RecordError>) -> bool {
        let (Ok(scramble), Ok(step)) = (&self.scramble, step) else { return false };
        Scramble { turns: [&scramble.turns[..], &step.turns].concat() }.to_cube().is_solved()
    }
}

fn find_relation(
    current: Option<&Reconstruction>,
    line: &Line,
    is_long: bool,
    heading_role: Option<Role>,
) -> Relation {
    // A whole scramble may have a remark such as `// easy cross`, which names no step.
    let comment_role = line.comment.and_then(if is_long { find_leading_role } else { find_role });
    let heading_role =
        heading_role.filter(|&role| current.is_some() && (!is_long || role > Role::Step));
    let role = line.label.and_then(find_role).or(comment_role).or(heading_role);
    let is_annotated = line.comment.or(line.label).is_some();
    match (role, current) {
        (Some(Role::Scramble), _) => Relation::NewCube,
        _ if line.has_time => Relation::NewCube,
        (Some(Role::Solution | Role::Step), _) => Relation::Step,
        (_, None) => Relation::NewCube,
        (Some(Role::AlgorithmSet), Some(current)) if current.has_steps => Relation::Step,
        _ if line.is_indexed => Relation::NewCube,
        (_, Some(current)) if current.has_scramble_label && line.label.is_some() => {
            Relation::Ambiguous
        }
        (_, Some(current)) if current.has_steps => match (is_long, line.is_contiguous) {
            (false, true) => Relation::Step,
            (false, false) if is_annotated => Relation::Ambiguous,
            (true, true) => Relation::FinalStepOrNewCube,
            (_, false) => Relation::NewCube,
        },
        (_, Some(current))
            if is_annotated && !is_long && current.is_long && !current.is_annotated =>
        {
            Relation::Ambiguous
        }
        _ => Relation::NewCube,
    }
}

fn parse_line(line: &Line, records: &mut Records) -> Result<Description, RecordError> {
    if let Some(label) = line.ambiguous_label {
        return Err(RecordError::AmbiguousLabel(label.to_owned()));
    }
    // Spaces replace the labels, so that an error's position is that in the line.
    let padded = " ".repeat(line.get_indent()) + line.content;
    // After a face's letter, a colon is that of a conjugate without brackets.
    let text = if line.face.is_some() { line.text } else { &padded };
    match records.parse_description(text) {
        Ok(Description::Scramble(_)) if has_several_sequences(line.content) => {
            Err(RecordError::AmbiguousFields)
        }
        Ok(Description::Scramble(_)) if is_unspaced_stickers(line.content) => {
            let sticker_count = line.content.chars().filter(|&c| !is_sticker_separator(c)).count();
            Err(RecordError::StickerLayout { last_line: line.number, sticker_count })
        }
        Err(error) => match find_cube_field(line.text) {
            Some(field) => records.parse_description(&field).or(Err(error)),
            None => Err(error),
        },
        description => description,
    }
}

/// Whether a tab, or a comma without a space, separates two sequences of moves, as in a table.
fn has_several_sequences(content: &str) -> bool {
    let (mut depth, mut next_characters) = (0_i32, content.chars().skip(1));
    let is_delimiter = |c: char| {
        let next = next_characters.next();
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        depth == 0 && (c == '\t' || (c == ',' && next != Some(' ')))
    };
    let fields: Vec<&str> = content.split(is_delimiter).map(str::trim).collect();
    fields.len() > 1 && fields.iter().any(|field| field.contains(' '))
}

/// Whether `content` is at least a face's worth of letters, in words of three or more.
fn is_unspaced_stickers(content: &str) -> bool {
    let mut words = content.split(is_sticker_separator).filter(|word| !word.is_empty());
    words.clone().map(str::len).sum::<usize>() >= 9
        && words.all(|word| word.len() >= 3 && word.chars().all(char::is_alphabetic))
}

/// In a row of a table without a header, the only field that is not empty, a number or prose.
fn find_cube_field(text: &str) -> Option<String> {
    let is_metadata =
        |field: &&str| field.is_empty() || (is_prose(field) && count_move_words(field) == 0);
    // A comma may also separate moves, so it is tried last.
    DELIMITERS.into_iter().rev().find_map(|delimiter| {
        let mut splitter = Splitter::new(delimiter);
        let row = splitter.split(text.trim()).filter(|row| row.len() > 1)?;
        let mut fields = row.iter().map(str::trim).filter(|field| !is_metadata(field));
        fields.next().filter(|_| fields.next().is_none()).map(str::to_owned)
    })
}
