//! The strings that key codes 128 to 159 stand for.

const COUNT: usize = 32;

/// The characters that all the strings have between them.
const ROOM: usize = 120;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Expansions([Vec<u8>; COUNT]);

impl Default for Expansions {
    fn default() -> Self {
        Self(std::array::from_fn(|number| match number {
            0..10 => vec![b'0' + number as u8],
            10 => b".".to_vec(),
            11 => b"\r".to_vec(),
            12 => b"RUN\"\r".to_vec(),
            _ => Vec::new(),
        }))
    }
}

impl Expansions {
    /// The string for `code`, if it is a code that expands.
    pub(super) fn get(&self, code: u8) -> Option<&[u8]> {
        self.0.get(usize::from(code.checked_sub(128)?)).map(Vec::as_slice)
    }

    pub(super) fn set(&mut self, code: u8, text: &[u8]) -> bool {
        let used: usize = self.0.iter().map(Vec::len).sum();
        match self.0.get_mut(usize::from(code & 127)) {
            Some(old) if used - old.len() + text.len() <= ROOM => {
                *old = text.to_vec();
                true
            }
            _ => false,
        }
    }
}
