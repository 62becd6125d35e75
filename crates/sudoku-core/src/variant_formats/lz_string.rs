//! The lz-string compression of f-puzzles and SudokuMaker links: LZW over UTF-16 code units, with
//! each code written low bit first into base64 characters. The `lz-str` crate has no limit on its
//! output, which grows quadratically, so it serves only as the oracle of the tests.

use std::collections::HashMap;

use super::codec::{BitReader, BitWriter};
use super::error::{ParseVariantError, Result, check_limit};

/// The limit on the UTF-16 code units of decompressed text.
const MAX_DECOMPRESSED_LENGTH: usize = 1 << 22;

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Codes 0 and 1 announce a literal of 8 or 16 bits. Codes after `END` index the dictionary.
const END: usize = 2;

fn count_bits(code: usize) -> u32 {
    usize::BITS - code.leading_zeros()
}

/// Reads the base64 or the URI alphabet, with a space for `+`. Line breaks are skipped, and so is
/// any text after the end marker.
pub(super) fn decompress(data: &str) -> Result<String> {
    let bytes = data.bytes().filter(|byte| !matches!(byte, b'\n' | b'\r'));
    let sextets: Vec<_> = bytes
        .map_while(|byte| match byte {
            b'+' | b' ' => Some(b'-'),
            b'/' | b'-' => Some(b'_'),
            _ => byte.is_ascii_alphanumeric().then_some(byte),
        })
        .collect();
    let corrupt = || {
        let expected =
            "complete lz-string data (was the link cut short, or `//` collapsed to `/`?)";
        ParseVariantError::syntax("link", expected, data)
    };
    let mut bits = BitReader::new(&sextets, 6 * sextets.len()).ok_or_else(corrupt)?;
    let mut read = |width: u32| Some((bits.read(width)?.reverse_bits() >> (32 - width)) as usize);

    // Each dictionary entry is a range of the output.
    let (mut output, mut entries) = (Vec::<u16>::new(), Vec::<(usize, usize)>::new());
    let mut previous_start = None;
    loop {
        let start = output.len();
        // The entry that this step completes: the previous phrase and the first unit of this one.
        let pending = previous_start.replace(start).map(|previous| (previous, start + 1));
        match read(count_bits(END + 1 + entries.len())).ok_or_else(corrupt)? {
            END => return Ok(String::from_utf16_lossy(&output)),
            code @ ..END => {
                output.push(read(8 << code).ok_or_else(corrupt)? as u16);
                entries.push((start, start + 1));
            }
            code => {
                let (index, is_pending) = (code - END - 1, code - END - 1 == entries.len());
                let entry = if is_pending { pending } else { entries.get(index).copied() };
                let (from, to) = entry.ok_or_else(corrupt)?;
                output.extend_from_within(from..to - 1);
                output.push(output[to - 1]);
            }
        }
        entries.extend(pending);
        check_limit("the decompressed size of a link", output.len(), MAX_DECOMPRESSED_LENGTH)?;
    }
}

/// Writes the base64 alphabet, with padding.
pub(super) fn compress(text: &str) -> String {
    let mut bits = BitWriter::new(BASE64);
    let mut write = |value: usize, width: u32| {
        bits.write(value.reverse_bits() >> (usize::BITS - width), width);
    };
    // The code of each phrase, by the code of its prefix (0 for none) and its last unit.
    let mut codes = HashMap::<(usize, u16), usize>::new();
    let (mut units, mut previous_code) = (text.encode_utf16().peekable(), None);
    // The reader completes an entry one step after the writer, but allows for its code.
    let mut next_code = END + 1;
    while let Some(first) = units.next() {
        let width = count_bits(next_code);
        let is_new = !codes.contains_key(&(0, first));
        let mut code = *codes.entry((0, first)).or_insert(next_code);
        next_code += usize::from(is_new);
        if let Some(prefix) = previous_code {
            codes.insert((prefix, first), next_code);
            next_code += 1;
        }
        if is_new {
            let kind = usize::from(first > 0xff);
            write(kind, width);
            write(first.into(), 8 << kind);
        } else {
            while let Some(&longer) = units.peek().and_then(|&unit| codes.get(&(code, unit))) {
                code = longer;
                units.next();
            }
            write(code, width);
        }
        previous_code = Some(code);
    }
    write(END, count_bits(next_code));
    // Other decoders read one character ahead.
    write(0, 1);
    let data = bits.finish();
    let padding = "=".repeat(data.len().next_multiple_of(4) - data.len());
    data + &padding
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{compress, decompress};

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn agrees_with_lz_str(text in "[ab]{0,300}|[a-dé€😀]{0,300}|\\PC{0,100}") {
            prop_assert_eq!(&decompress(&lz_str::compress_to_base64(&text)).unwrap(), &text);
            let uri_data = lz_str::compress_to_encoded_uri_component(&text);
            prop_assert_eq!(&decompress(&uri_data).unwrap(), &text);
            let units = lz_str::decompress_from_base64(&compress(&text)).unwrap();
            prop_assert_eq!(&String::from_utf16(&units).unwrap(), &text);
            let (data, expected) = (compress(&text), lz_str::compress_to_base64(&text));
            prop_assert_eq!(data.trim_end_matches('='), expected.trim_end_matches('='));
        }
    }
}
