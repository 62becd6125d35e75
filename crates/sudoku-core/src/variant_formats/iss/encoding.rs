//! The bit-packed fields of an ISS string: pair tables and automata, in base64url.

use crate::variant_formats::codec::decode_percent;
use crate::variant_formats::codec::{BASE64_URL, BitReader, BitWriter, decode_sextet};
use crate::{Automaton, PairTable, Transition};

/// The indices of the set bits of `text`, which has 6 bits a character, low bit first.
pub(super) fn decode_bit_set(text: &[u8]) -> Option<impl Iterator<Item = usize> + Clone> {
    text.iter().all(|byte| BASE64_URL.contains(byte)).then(|| {
        text.iter().enumerate().flat_map(|(index, &byte)| {
            let sextet = decode_sextet(byte).unwrap_or(0);
            (0..6).filter(move |bit| sextet >> bit & 1 == 1).map(move |bit| 6 * index + bit)
        })
    })
}

/// Bit `(first - 1) * side + (second - 1)` of `key` allows a pair. `Binary` items, unlike `Pair`
/// items, exchange the values of `-` and `_`.
pub(super) fn decode_table(key: &[u8], side: usize, is_legacy: bool) -> Option<PairTable> {
    let (mut masks, mut buffer, mut bit_count) = ([0; 16], 0u32, 0);
    let mut bytes = key.iter();
    for mask in &mut masks[..side] {
        while bit_count < side {
            let sextet = bytes.next().map_or(Some(0), |&byte| decode_sextet(byte))?;
            buffer |= u32::from(sextet ^ u8::from(is_legacy && sextet >= 62)) << bit_count;
            bit_count += 6;
        }
        *mask = (buffer & ((1 << side) - 1)) as u16;
        (buffer, bit_count) = (buffer >> side, bit_count - side);
    }
    // Further set bits mean that the key was made for a larger grid.
    (buffer == 0 && bytes.all(|&byte| byte == b'A')).then_some(PairTable::from_masks(masks))
}

/// Reads the serialized form of an automaton. Symbol `side`, counting from 0, is the separator.
pub(super) fn decode_automaton(data: &[u8], side: usize) -> Option<Automaton> {
    let data = strip_padding(data);
    if data.is_empty() {
        return Some(Automaton::new(&[], &[], Vec::new()));
    }
    // The data is whole bytes, so the last character may have bits that belong to none.
    let mut bits = BitReader::new(data, data.len() * 6 / 8 * 8)?;
    let is_packed = bits.read(2).filter(|&format| format < 2)? == 1;
    let (state_bits, symbol_count) = (bits.read(4)? + 1, bits.read(4)? + 1);
    let (start_count, accepting_count) = (bits.read(state_bits)?, bits.read(state_bits)?);
    let mut accepting_states = Vec::new();
    for state in (0..start_count).rev() {
        accepting_states.extend((bits.read(1)? == 1).then_some(state as u16));
    }
    for state in start_count..start_count + accepting_count {
        accepting_states.push(state.try_into().ok()?);
    }
    let record_bits = if is_packed { symbol_count } else { bits.read(4)? };
    let symbol_bits = u32::BITS - (symbol_count - 1).leading_zeros();

    let mut transitions: Vec<Transition> = Vec::with_capacity(data.len() / 2);
    let mut add_transition = |source: u32, symbol: u32, target: u32| {
        let (source, target) = (source.try_into().ok()?, target as u16);
        let symbols = match (symbol as usize).cmp(&side) {
            std::cmp::Ordering::Less => 1 << symbol,
            std::cmp::Ordering::Equal => Automaton::SEPARATOR,
            std::cmp::Ordering::Greater => 0,
        };
        match transitions.last_mut() {
            Some(last) if (last.source, last.target) == (source, target) => last.symbols |= symbols,
            _ => transitions.push(Transition { source, symbols, target }),
        }
        Some(())
    };
    for source in (0..).take_while(|_| record_bits > 0) {
        let Some(mut record) = bits.read(record_bits) else { break };
        while record != 0 {
            // A packed record is a mask of symbols; a plain one is a count of transitions.
            let symbol = if is_packed { record.trailing_zeros() } else { bits.read(symbol_bits)? };
            add_transition(source, symbol, bits.read(state_bits)?)?;
            record = if is_packed { record & (record - 1) } else { record - 1 };
        }
    }
    let start_states: Vec<_> = (0..start_count as u16).collect();
    Some(Automaton::new(&start_states, &accepting_states, transitions))
}

fn strip_padding(data: &[u8]) -> &[u8] {
    &data[..data.len() - data.iter().rev().take_while(|&&byte| byte == b'=').count()]
}

/// Reads the pattern of a `Regex`, which is percent-encoded if it has a `%` and else base64url.
pub(super) fn decode_pattern(field: &[u8]) -> Option<Vec<u8>> {
    let mut pattern = if field.contains(&b'%') {
        decode_percent(field).into_bytes()
    } else {
        let mut bits = BitReader::new(strip_padding(field), usize::MAX)?;
        std::iter::from_fn(|| Some(bits.read(8)? as u8)).collect()
    };
    pattern.retain(|byte| !byte.is_ascii_whitespace());
    Some(pattern)
}

/// The inverse of [`decode_table`].
pub(super) fn encode_table(table: &PairTable, side: usize) -> String {
    let masks = &table.masks()[..side];
    let bits: Vec<_> = masks.iter().flat_map(|&m| (0..side).map(move |i| m >> i & 1)).collect();
    let sextets = bits.chunks(6).map(|bits| bits.iter().rfold(0, |value, bit| value << 1 | bit));
    let key: String = sextets.map(|sextet| char::from(BASE64_URL[usize::from(sextet)])).collect();
    key.trim_end_matches('A').to_owned()
}

/// The inverse of [`decode_automaton`], or `None` if a count does not fit its field.
pub(super) fn encode_automaton(
    automaton: &Automaton,
    symbol_count: usize,
    side: usize,
) -> Option<String> {
    let (starts, accepting) = (automaton.start_states(), automaton.accepting_states());
    if starts.is_empty() {
        return Some(String::new());
    }
    // The format numbers the start states first, and the other accepting states next.
    let is_accepting = |state: &u16| accepting.binary_search(state).is_ok();
    let endpoints = automaton.transitions().iter().flat_map(|edge| [edge.source, edge.target]);
    let mut states: Vec<_> = endpoints.chain(starts.iter().chain(accepting).copied()).collect();
    let sort_key = |state: &u16| match starts.binary_search(state) {
        Ok(_) => (0, *state),
        Err(_) => (if is_accepting(state) { 1 } else { 2 }, *state),
    };
    states.sort_unstable_by_key(sort_key);
    states.dedup();
    let find_number = |state| states.partition_point(|other| sort_key(other) < sort_key(&state));
    let to_record = |&state: &u16| -> Vec<(usize, usize)> {
        let edges = automaton.transitions_from(state).iter();
        edges
            .flat_map(|edge| {
                let to_bit = |symbol: usize| {
                    if symbol < side { 1u32 << symbol } else { Automaton::SEPARATOR }
                };
                let symbols = (0..symbol_count).filter(move |&s| edge.symbols & to_bit(s) != 0);
                symbols.map(|symbol| (symbol, find_number(edge.target)))
            })
            .collect()
    };
    let records: Vec<_> = states.iter().map(to_record).collect();

    let count_bits = |value: usize| usize::BITS - value.leading_zeros();
    let state_bits = count_bits(starts.len().max(states.len() - 1));
    let record_bits = count_bits(records.iter().map(Vec::len).max()?);
    if symbol_count > 16 || state_bits > 16 || record_bits > 15 {
        return None;
    }
    let mut bits = BitWriter::new(BASE64_URL);
    bits.write(0, 2);
    bits.write(state_bits as usize - 1, 4);
    bits.write(symbol_count - 1, 4);
    bits.write(starts.len(), state_bits);
    bits.write(states[starts.len()..].iter().take_while(|s| is_accepting(s)).count(), state_bits);
    starts.iter().rev().for_each(|state| bits.write(is_accepting(state).into(), 1));
    bits.write(record_bits as usize, 4);
    for record in records {
        bits.write(record.len(), record_bits);
        for (symbol, target) in record {
            bits.write(symbol, count_bits(symbol_count - 1));
            bits.write(target, state_bits);
        }
    }
    bits.pad_to(8);
    Some(bits.finish())
}
