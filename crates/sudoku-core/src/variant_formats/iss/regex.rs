//! Compiles the pattern of a `Regex` item to its position automaton (Glushkov's construction).

use super::expansion::Expansion;
use crate::variant_formats::error::{ParseVariantError, Result, check_limit, excerpt};
use crate::{Automaton, Rules, Transition};

pub(super) fn compile_regex(
    pattern: &[u8],
    side: usize,
    expansion: &mut Expansion,
) -> Result<Automaton> {
    let mut compiler =
        Compiler { pattern, offset: 0, side, symbols: vec![0], transitions: Vec::new(), expansion };
    let start = Fragment { is_nullable: false, first: Vec::new(), last: vec![0] };
    let body = compiler.read_alternatives(0)?;
    if compiler.offset < pattern.len() {
        return Err(compiler.error("the end of the pattern"));
    }
    let accepting_states = compiler.concatenate(start, body)?.last;
    Ok(Automaton::new(&[0], &accepting_states, compiler.transitions))
}

/// A subpattern: whether it matches nothing, and the states that can read its first and last digit.
struct Fragment {
    is_nullable: bool,
    first: Vec<u16>,
    last: Vec<u16>,
}

const EMPTY: Fragment = Fragment { is_nullable: true, first: Vec::new(), last: Vec::new() };

struct Compiler<'a> {
    pattern: &'a [u8],
    offset: usize,
    side: usize,
    /// The digits that enter each state. State 0 is the start.
    symbols: Vec<u32>,
    transitions: Vec<Transition>,
    expansion: &'a mut Expansion,
}

impl Compiler<'_> {
    fn read_alternatives(&mut self, depth: usize) -> Result<Fragment> {
        check_limit("the depth of groups in a Regex", depth, Rules::MAX_GROUP_DEPTH)?;
        let mut union = Fragment { is_nullable: false, ..EMPTY };
        loop {
            let mut sequence = EMPTY;
            while !matches!(self.pattern.get(self.offset), None | Some(b'|' | b')')) {
                let next = self.read_repetition(depth)?;
                sequence = self.concatenate(sequence, next)?;
            }
            self.expansion.charge(1 + sequence.first.len() + sequence.last.len())?;
            union.is_nullable |= sequence.is_nullable;
            union.first.append(&mut sequence.first);
            union.last.append(&mut sequence.last);
            if !self.accept(b'|') {
                return Ok(union);
            }
        }
    }

    /// Reads an atom and its quantifier. Each further copy of the atom is read again.
    fn read_repetition(&mut self, depth: usize) -> Result<Fragment> {
        let start = self.offset;
        let atom = self.read_atom(depth)?;
        let Some((min, max)) = self.read_quantifier()? else { return Ok(atom) };
        let (end, mut unused_atom, mut result) = (self.offset, Some(atom), EMPTY);
        let copy_count = max.unwrap_or(min.max(1));
        for index in 0..copy_count {
            self.expansion.charge(end - start)?;
            self.offset = start;
            let mut copy = unused_atom.take().map_or_else(|| self.read_atom(depth), Ok)?;
            if max.is_none() && index + 1 == copy_count {
                self.connect(&copy.last, &copy.first)?;
            }
            copy.is_nullable |= index >= min;
            result = self.concatenate(result, copy)?;
        }
        self.offset = end;
        Ok(result)
    }

    fn read_quantifier(&mut self) -> Result<Option<(usize, Option<usize>)>> {
        for (symbol, bounds) in [(b'*', (0, None)), (b'+', (1, None)), (b'?', (0, Some(1)))] {
            if self.accept(symbol) {
                return Ok(Some(bounds));
            }
        }
        if !self.accept(b'{') {
            return Ok(None);
        }
        let min = self.read_count().ok_or_else(|| self.error("a repetition count"))?;
        let max = if self.accept(b',') { self.read_count() } else { Some(min) };
        if max.is_some_and(|max| max < min) || !self.accept(b'}') {
            return Err(self.error("} after counts in ascending order"));
        }
        Ok(Some((min, max)))
    }

    fn read_count(&mut self) -> Option<usize> {
        let rest = &self.pattern[self.offset..];
        let digits = &rest[..rest.iter().take_while(|byte| byte.is_ascii_digit()).count()];
        super::fields::parse_integer(digits).inspect(|_| self.offset += digits.len())
    }

    fn read_atom(&mut self, depth: usize) -> Result<Fragment> {
        let all = (1 << self.side) - 1;
        let symbols = if self.accept(b'(') {
            let group = self.read_alternatives(depth + 1)?;
            return if self.accept(b')') { Ok(group) } else { Err(self.error(")")) };
        } else if self.accept(b'.') {
            all
        } else if self.accept(b'[') {
            let (is_negated, mut class) = (self.accept(b'^'), 0);
            while class == 0 || !self.accept(b']') {
                let low = self.read_digit(1)?;
                let high = if self.accept(b'-') { self.read_digit(low)? } else { low };
                class |= (1 << high) - (1 << (low - 1));
            }
            if is_negated { all & !class } else { class }
        } else {
            1 << (self.read_digit(1)? - 1)
        };
        check_limit("the number of states of a Regex", self.symbols.len(), u16::MAX.into())?;
        let state = self.symbols.len() as u16;
        self.symbols.push(symbols);
        Ok(Fragment { is_nullable: false, first: vec![state], last: vec![state] })
    }

    fn read_digit(&mut self, min: u32) -> Result<u32> {
        let digit = self.pattern.get(self.offset).and_then(|&byte| char::from(byte).to_digit(17));
        let digit = digit.filter(|digit| (min..=self.side as u32).contains(digit));
        digit.inspect(|_| self.offset += 1).ok_or_else(|| self.error("a digit of the grid"))
    }

    fn concatenate(&mut self, mut head: Fragment, mut tail: Fragment) -> Result<Fragment> {
        self.connect(&head.last, &tail.first)?;
        if head.is_nullable {
            head.first.append(&mut tail.first);
        }
        if tail.is_nullable {
            tail.last.append(&mut head.last);
        }
        let is_nullable = head.is_nullable && tail.is_nullable;
        Ok(Fragment { is_nullable, first: head.first, last: tail.last })
    }

    fn connect(&mut self, sources: &[u16], targets: &[u16]) -> Result<()> {
        self.expansion.charge((sources.len() + 1).saturating_mul(targets.len() + 1))?;
        for &source in sources {
            self.transitions.extend(targets.iter().map(|&target| Transition {
                source,
                symbols: self.symbols[usize::from(target)],
                target,
            }));
        }
        Ok(())
    }

    fn accept(&mut self, symbol: u8) -> bool {
        let is_next = self.pattern.get(self.offset) == Some(&symbol);
        self.offset += usize::from(is_next);
        is_next
    }

    fn error(&self, expected: &'static str) -> ParseVariantError {
        let location = format!("ISS Regex {:?}", excerpt(self.pattern));
        ParseVariantError::syntax(location, expected, &self.pattern[self.offset..])
    }
}
