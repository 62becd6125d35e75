//! Binary data in addresses: bit streams in base64 characters, high bit first, and percent-encoding.

pub(super) const BASE64_URL: &[u8; 64] =
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

const INVALID: u8 = u8::MAX;

static SEXTETS: [u8; 256] = {
    let (mut table, mut index) = ([INVALID; 256], 0);
    while index < 64 {
        table[BASE64_URL[index] as usize] = index as u8;
        index += 1;
    }
    table
};

/// The value of a base64url character.
#[inline]
pub(super) fn decode_sextet(byte: u8) -> Option<u8> {
    Some(SEXTETS[usize::from(byte)]).filter(|&sextet| sextet != INVALID)
}

pub(super) struct BitReader<'a> {
    bytes: std::slice::Iter<'a, u8>,
    buffer: u64,
    buffered_bits: u32,
    remaining_bits: usize,
}

impl<'a> BitReader<'a> {
    /// A reader of the first `bit_count` bits of `text`, or `None` if it is not base64url.
    pub(super) fn new(text: &'a [u8], bit_count: usize) -> Option<Self> {
        let is_valid = text.iter().all(|&byte| decode_sextet(byte).is_some());
        let bytes = text.iter();
        is_valid.then_some(Self { bytes, buffer: 0, buffered_bits: 0, remaining_bits: bit_count })
    }

    /// The next `width` bits, at most 32, or `None` if fewer remain.
    #[inline]
    pub(super) fn read(&mut self, width: u32) -> Option<u32> {
        self.remaining_bits = self.remaining_bits.checked_sub(width as usize)?;
        while self.buffered_bits < width {
            self.buffer = self.buffer << 6 | u64::from(SEXTETS[usize::from(*self.bytes.next()?)]);
            self.buffered_bits += 6;
        }
        self.buffered_bits -= width;
        Some((self.buffer >> self.buffered_bits & ((1 << width) - 1)) as u32)
    }
}

pub(super) struct BitWriter {
    alphabet: &'static [u8; 64],
    text: String,
    sextet: usize,
    bit_count: usize,
}

impl BitWriter {
    pub(super) fn new(alphabet: &'static [u8; 64]) -> Self {
        Self { alphabet, text: String::new(), sextet: 0, bit_count: 0 }
    }

    /// Appends the low `width` bits of `value`.
    pub(super) fn write(&mut self, value: usize, width: u32) {
        for index in (0..width).rev() {
            self.sextet = self.sextet << 1 | value >> index & 1;
            self.bit_count += 1;
            if self.bit_count.is_multiple_of(6) {
                self.text.push(self.alphabet[std::mem::take(&mut self.sextet)].into());
            }
        }
    }

    /// Appends zeros until the number of bits is a multiple of `width`.
    pub(super) fn pad_to(&mut self, width: usize) {
        self.write(0, (self.bit_count.next_multiple_of(width) - self.bit_count) as u32);
    }

    pub(super) fn finish(mut self) -> String {
        self.pad_to(6);
        self.text
    }
}

pub(super) fn decode_percent(text: &[u8]) -> String {
    percent_encoding::percent_decode(text).decode_utf8_lossy().into_owned()
}
