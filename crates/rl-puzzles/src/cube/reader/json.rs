//! JSON and JSON Lines. Values stay raw until they are visited, which preserves their lines.

use std::fmt;
use std::sync::Arc;

use experiment_kit::csv::names_match;
use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use super::cursor::Cursor;
use super::record::{RecordError, Records};
use super::stickers::extract_stickers;
use super::words::{CUBE_KEYS, PUZZLE_KEYS, find_face, find_key, is_supported_event};
use crate::cube::geometry::FACELET_COUNT;
use crate::cube::notation::parse_scramble;
use crate::cube::{Cube, Face};

const MAX_DEPTH: usize = 32;
/// A bound on the text of 54 indented stickers.
const MAX_STICKER_ARRAY_BYTES: usize = 1 << 14;

type Members<'a> = Vec<(String, &'a RawValue)>;

/// Consumes the JSON array or object that starts the next line, if there is one.
pub(super) fn take_value<'a>(cursor: &mut Cursor<'a>) -> Option<Result<&'a RawValue, RecordError>> {
    let (line_number, line) = cursor.peek_line()?;
    if !line.trim_start().starts_with(['{', '[']) {
        return None;
    }
    let text = cursor.rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    // A commutator and a net in brackets also start with `[`.
    let body = text.trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    let must_be_json = body.starts_with(['{', '"']);
    let error = match Deserializer::from_str(text).into_iter::<&RawValue>().next()? {
        // `[0][0][0]` and `[0, 0, 0]` are rows of a net.
        Ok(value)
            if !must_be_json
                && extract_stickers(value.get()).is_some_and(|row| !row.is_empty()) =>
        {
            return None;
        }
        Ok(value) => {
            cursor.skip_bytes(cursor.rest.len() - text.len() + value.get().len());
            return Some(Ok(value));
        }
        Err(error) if must_be_json || error.line() > MAX_DEPTH => error,
        Err(_) => return None,
    };
    // The rest of a damaged value has strings that are not cubes. The next value is not indented.
    let error_line = line_number + error.line() as u64 - 1;
    let is_json_lines = line.trim().len() > 1 && error.line() <= 2;
    cursor.next();
    while let Some((number, line)) = cursor.peek_line()
        && ((number < error_line && !is_json_lines) || line.starts_with([' ', '\t', '"', '}', ']']))
    {
        cursor.next();
    }
    Some(Err(RecordError::Json(Arc::new(error))))
}

/// Adds the cubes of `value`, which starts on line `line_number`.
pub(super) fn read_value(
    value: Result<&RawValue, RecordError>,
    line_number: u64,
    records: &mut Records,
) {
    let value = match value {
        Ok(value) => value,
        Err(error) => return records.push(line_number, Err(error)),
    };
    let record_count = records.len();
    let mut walker = Walker { cursor: Cursor::new(value.get()), first_line: line_number, records };
    walker.visit_value(value, Scope { expected: Expected::Cubes, other_puzzle: None, depth: 0 });
    if records.len() == record_count {
        records.push(line_number, Err(RecordError::JsonWithoutCube));
    }
}

/// What the enclosing key says about a value.
#[derive(Clone, Copy, PartialEq)]
enum Expected {
    /// Strings are metadata, but objects may contain cubes.
    Unknown,
    /// A key such as `scramble`: an array of single moves is one cube.
    OneCube,
    /// The top level, or a key such as `scrambles`.
    Cubes,
    /// A csTimer session: `[[time, scramble, comment, date], …]`.
    Session,
}

#[derive(Clone, Copy)]
struct Scope<'a> {
    expected: Expected,
    other_puzzle: Option<&'a str>,
    depth: usize,
}

struct Walker<'a> {
    /// The position of the last record in the top-level value.
    cursor: Cursor<'a>,
    first_line: u64,
    records: &'a mut Records,
}

impl Walker<'_> {
    fn visit_value(&mut self, value: &RawValue, scope: Scope) {
        let (text, inner) = (value.get(), Scope { depth: scope.depth + 1, ..scope });
        if scope.depth > MAX_DEPTH {
            self.push_record(value, scope, Err(RecordError::JsonTooDeep { max_depth: MAX_DEPTH }));
        } else if let Some(members) = parse_members(text) {
            self.visit_object(value, &members, inner);
        } else if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(text) {
            self.visit_array(value, &items, inner);
        } else if scope.expected != Expected::Unknown {
            let cube = match serde_json::from_str::<String>(text) {
                // Older versions of csTimer encode each session as a string.
                Ok(session) if scope.expected == Expected::Session && session.starts_with('[') => {
                    let line_number = self.find_line(value);
                    match serde_json::from_str(&session) {
                        Ok(session) => {
                            let cursor = Cursor::new("");
                            let mut walker =
                                Walker { cursor, first_line: line_number, records: self.records };
                            return walker.visit_value(session, inner);
                        }
                        Err(error) => Err(RecordError::Json(Arc::new(error))),
                    }
                }
                Ok(text) => self.records.parse_cube(&text),
                Err(_) => Err(RecordError::Empty),
            };
            self.push_record(value, scope, cube);
        }
    }

    fn visit_array(&mut self, array: &RawValue, items: &[&RawValue], scope: Scope) {
        if scope.expected == Expected::Session {
            for solve in items {
                let fields: Vec<&RawValue> = serde_json::from_str(solve.get()).unwrap_or_default();
                self.visit_value(
                    fields.get(1).unwrap_or(solve),
                    Scope { expected: Expected::OneCube, ..scope },
                );
            }
        } else if scope.expected != Expected::Unknown
            && let Some(stickers) =
                join_stickers(array).filter(|text| is_sticker_array(text, items.len()))
        {
            self.push_record(array, scope, Cube::from_facelets(&stickers).map_err(Into::into));
        } else if scope.expected != Expected::Unknown
            && let Some(moves) = join_moves(items)
        {
            let cube = if scope.expected == Expected::OneCube {
                self.records.parse_cube(&moves)
            } else {
                Err(RecordError::AmbiguousFields)
            };
            self.push_record(array, scope, cube);
        } else {
            let has_cube_key = |item: &&RawValue| {
                parse_members(item.get()).is_some_and(|m| find_cube_key(&m).is_some())
            };
            let is_cube_list =
                scope.expected != Expected::Unknown || items.iter().any(has_cube_key);
            let expected =
                if scope.expected == Expected::Cubes { Expected::OneCube } else { scope.expected };
            for item in items {
                let record_count = self.records.len();
                self.visit_value(item, Scope { expected, ..scope });
                if is_cube_list && self.records.len() == record_count {
                    self.push_record(item, scope, Err(RecordError::JsonWithoutCube));
                }
            }
        }
    }

    fn visit_object(&mut self, object: &RawValue, members: &Members, scope: Scope) {
        let event = find_event(members);
        let scope = Scope { other_puzzle: event.as_deref().or(scope.other_puzzle), ..scope };
        let find_stickers = |face| members.iter().find(|(key, _)| find_face(key) == Some(face));
        if let Some(faces) = Face::ALL.into_iter().map(find_stickers).collect::<Option<Vec<_>>>() {
            let stickers: String =
                faces.iter().filter_map(|(_, face)| join_stickers(face)).collect();
            return self.push_record(
                object,
                scope,
                Cube::from_facelets(&stickers).map_err(Into::into),
            );
        }
        let cube_key = find_cube_key(members);
        let session_data = find_session_data(members);
        for (index, (key, value)) in members.iter().enumerate() {
            let session = key.strip_prefix("session").filter(|id| id.parse::<u32>().is_ok());
            let event = session.and_then(|id| {
                session_data[id]["opt"]["scrType"].as_str().or(session_data[id]["scr"].as_str())
            });
            let other_puzzle = event.filter(|event| is_supported_event(event) == Some(false));
            let is_cube_key = cube_key.is_some_and(|best| index == best || *key == members[best].0);
            let expected = match session {
                Some(_) => Expected::Session,
                None if names_match(key, "extra_scrambles") => Expected::Cubes,
                None if is_cube_key && is_plural(key) => Expected::Cubes,
                None if is_cube_key => Expected::OneCube,
                // The other members of a record describe the same cube.
                None if cube_key.is_some_and(|best| !is_plural(&members[best].0)) => continue,
                None => Expected::Unknown,
            };
            self.visit_value(
                value,
                Scope { expected, other_puzzle: other_puzzle.or(scope.other_puzzle), ..scope },
            );
        }
    }

    fn push_record(&mut self, value: &RawValue, scope: Scope, cube: Result<Cube, RecordError>) {
        let line_number = self.find_line(value);
        let cube =
            scope.other_puzzle.map_or(cube, |name| Err(RecordError::OtherPuzzle(name.to_owned())));
        self.records.push(line_number, cube);
    }

    /// Values are visited in order, so the cursor only advances.
    fn find_line(&mut self, value: &RawValue) -> u64 {
        let offset = value.get().as_ptr().addr().wrapping_sub(self.cursor.rest.as_ptr().addr());
        if offset < self.cursor.rest.len() {
            self.cursor.skip_bytes(offset);
        }
        self.first_line + self.cursor.get_line_number() - 1
    }
}

/// The members of an object in their written order, which `serde_json::Map` does not keep.
fn parse_members(text: &str) -> Option<Members<'_>> {
    struct MembersVisitor;

    impl<'de> Visitor<'de> for MembersVisitor {
        type Value = Members<'de>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    text.starts_with('{')
        .then(|| Deserializer::from_str(text).deserialize_map(MembersVisitor).ok())?
}

/// The index of the member that holds the cubes. A number under such a key is a count.
fn find_cube_key(members: &Members) -> Option<usize> {
    let keys = members.iter().map(|(key, value)| {
        if value.get().starts_with(['"', '[', '{']) { key.as_str() } else { "" }
    });
    find_key(keys, &CUBE_KEYS)
}

fn is_plural(key: &str) -> bool {
    ["scrambles", "cubes", "states"].iter().any(|plural| names_match(key, plural))
}

/// The puzzle that an object is for, unless it is the 3×3×3 cube or unknown.
fn find_event(members: &Members) -> Option<String> {
    // An event of the WCA's competition format has an `id` and `rounds`.
    let has_rounds = members.iter().any(|(key, _)| key == "rounds");
    let is_event_key = |key: &str| {
        PUZZLE_KEYS.iter().any(|name| names_match(key, name)) || (has_rounds && key == "id")
    };
    let events = members.iter().filter(|(key, _)| is_event_key(key));
    events
        .filter_map(|(_, value)| serde_json::from_str::<String>(value.get()).ok())
        .find(|event| is_supported_event(event) == Some(false))
}

/// csTimer's settings by session number, which it encodes as a string in `properties`.
fn find_session_data(members: &Members) -> Value {
    let parse_settings = || {
        let (_, properties) = members.iter().find(|(key, _)| key == "properties")?;
        let decode = |value: Value| {
            value.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or(value)
        };
        let properties = decode(serde_json::from_str(properties.get()).ok()?);
        Some(decode(properties.get("sessionData")?.clone()))
    };
    parse_settings().unwrap_or_default()
}

/// The strings and numbers in `value` without separators, if each could be a row of stickers.
fn join_stickers(value: &RawValue) -> Option<String> {
    fn append_stickers(value: &Value, stickers: &mut String) -> Option<()> {
        match value {
            Value::Array(items) => {
                return items.iter().try_for_each(|item| append_stickers(item, stickers));
            }
            Value::String(text) if text.chars().count() == 1 => stickers.push_str(text),
            Value::String(text) => stickers.extend(extract_stickers(text)?),
            Value::Number(number) => stickers.push_str(&number.to_string()),
            _ => return None,
        }
        Some(())
    }

    (value.get().len() <= MAX_STICKER_ARRAY_BYTES).then_some(())?;
    let mut stickers = String::new();
    append_stickers(&serde_json::from_str(value.get()).ok()?, &mut stickers).map(|()| stickers)
}

/// Whether `stickers`, from an array of `item_count` items, are one cube with at most one row damaged.
fn is_sticker_array(stickers: &str, item_count: usize) -> bool {
    let sticker_count = stickers.chars().count();
    let has_equal_rows = item_count > 1 && sticker_count.is_multiple_of(9 * item_count);
    sticker_count.abs_diff(FACELET_COUNT) <= 9
        || (has_equal_rows && sticker_count / item_count < FACELET_COUNT)
}

/// The strings of `items` as one sequence, if there are several and each is a single move.
fn join_moves(items: &[&RawValue]) -> Option<String> {
    let parse_move = |item: &&RawValue| {
        let text: String = serde_json::from_str(item.get()).ok()?;
        parse_scramble(&text, &mut 1)
            .is_ok_and(|scramble| scramble.turns.len() == 1)
            .then_some(text)
    };
    let moves = items.iter().map(parse_move).collect::<Option<Vec<_>>>()?;
    (moves.len() > 1).then(|| moves.join(" "))
}
