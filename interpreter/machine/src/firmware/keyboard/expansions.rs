//! The strings that key codes 128 to 159 stand for.

const COUNT: usize = 32;

/// The size of the firmware's own buffer. Each string takes a byte of it for its length.
const BUFFER: usize = 152;

#[derive(Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct Expansions {
    strings: [Vec<u8>; COUNT],
    /// The characters that all the strings may have between them.
    room: usize,
}

impl Default for Expansions {
    fn default() -> Self {
        let strings = std::array::from_fn(|number| match number {
            0..10 => vec![b'0' + number as u8],
            10 => b".".to_vec(),
            11 => b"\r".to_vec(),
            12 => b"RUN\"\r".to_vec(),
            _ => Vec::new(),
        });
        Self { strings, room: BUFFER - COUNT }
    }
}

impl Expansions {
    /// The original strings in a buffer of `size` bytes, if they fit.
    pub(super) fn in_buffer(size: usize) -> Option<Self> {
        Some(Self { room: size.checked_sub(COUNT)?, ..Self::default() }).filter(|new| new.used() <= new.room)
    }

    fn used(&self) -> usize {
        self.strings.iter().map(Vec::len).sum()
    }

    /// The string for `code`, if it is a code that expands.
    pub(super) fn get(&self, code: u8) -> Option<&[u8]> {
        self.strings.get(usize::from(code.checked_sub(128)?)).map(Vec::as_slice)
    }

    pub(super) fn set(&mut self, code: u8, text: &[u8]) -> bool {
        let used = self.used();
        match self.strings.get_mut(usize::from(code & 127)) {
            Some(old) if used - old.len() + text.len() <= self.room => {
                *old = text.to_vec();
                true
            }
            _ => false,
        }
    }
}
