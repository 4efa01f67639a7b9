//! A Unix terminal's bytes as keys.
//!
//! crossterm's own reader makes one key of two Esc bytes that arrive together, and a CPC needs both to break into a
//! program. Here an Esc that starts no sequence is always a key of its own.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

const ESC: u8 = 0x1B;
const PASTE_START: &[u8] = b"\x1B[200~";
const PASTE_END: &[u8] = b"\x1B[201~";

#[derive(Default)]
pub(super) struct Decoder {
    /// The start of a key whose other bytes have yet to come.
    unread: Vec<u8>,
    /// What has been pasted so far, in the middle of a paste.
    paste: Option<Vec<u8>>,
}

impl Decoder {
    pub(super) fn decode(&mut self, bytes: &[u8]) -> Vec<Event> {
        let bytes = [&std::mem::take(&mut self.unread), bytes].concat();
        let (mut rest, mut events) = (&bytes[..], Vec::new());
        while let Some(&first) = rest.first() {
            let length = if let Some(paste) = &mut self.paste {
                paste.push(first);
                if let Some(text) = paste.strip_suffix(PASTE_END) {
                    events.push(Event::Paste(String::from_utf8_lossy(text).into()));
                    self.paste = None;
                }
                1
            } else if rest.starts_with(PASTE_START) {
                self.paste = Some(Vec::new());
                PASTE_START.len()
            } else {
                let Some((key, length)) = first_key(rest) else { break };
                events.push(Event::Key(key));
                length
            };
            rest = &rest[length..];
        }
        self.unread = rest.to_vec();
        events
    }
}

/// The first key and its length in bytes, or `None` if it is incomplete. An unknown key is `Null`.
fn first_key(bytes: &[u8]) -> Option<(KeyEvent, usize)> {
    Some(match *bytes {
        // The Linux console spells F1 to F5 so.
        [ESC, b'[', b'['] => return None,
        [ESC, b'[', b'[', letter @ b'A'..=b'E', ..] => (KeyCode::F(letter - b'A' + 1).into(), 4),
        [ESC, b'[' | b'O', ref rest @ ..] => {
            let length = rest.iter().position(|byte| !(b'0'..=b'?').contains(byte))?;
            (sequence_key(&rest[..length], rest[length]), length + 3)
        }
        [ESC, ..] => (KeyCode::Esc.into(), 1),
        [b'\r', ..] => (KeyCode::Enter.into(), 1),
        [b'\t', ..] => (KeyCode::Tab.into(), 1),
        [0x7F, ..] => (KeyCode::Backspace.into(), 1),
        [code @ 1..=26, ..] => (KeyEvent::new(KeyCode::Char((code + 0x60).into()), KeyModifiers::CONTROL), 1),
        [0..b' ', ..] => (KeyCode::Null.into(), 1),
        _ => {
            let length = (bytes[0].leading_ones() as usize).clamp(1, 4);
            let character = str::from_utf8(bytes.get(..length)?).ok().and_then(|text| text.chars().next());
            character.map_or((KeyCode::Null.into(), 1), |character| (KeyCode::Char(character).into(), length))
        }
    })
}

/// The key of a control sequence, from its parameters and its last byte.
fn sequence_key(parameters: &[u8], last: u8) -> KeyEvent {
    let number =
        |place| str::from_utf8(parameters.split(|&byte| byte == b';').nth(place)?).ok()?.parse::<u8>().ok();
    let code = match (last, number(0)) {
        (b'A', _) => KeyCode::Up,
        (b'B', _) => KeyCode::Down,
        (b'C', _) => KeyCode::Right,
        (b'D', _) => KeyCode::Left,
        (b'H', _) | (b'~', Some(1 | 7)) => KeyCode::Home,
        (b'F', _) | (b'~', Some(4 | 8)) => KeyCode::End,
        (b'P'..=b'S', _) => KeyCode::F(last - b'P' + 1),
        (b'~', Some(2)) => KeyCode::Insert,
        (b'~', Some(3)) => KeyCode::Delete,
        (b'~', Some(number @ 11..=15)) => KeyCode::F(number - 10),
        (b'~', Some(number @ 17..=21)) => KeyCode::F(number - 11),
        (b'~', Some(number @ 23..=24)) => KeyCode::F(number - 12),
        _ => KeyCode::Null,
    };
    let modifiers = match number(1) {
        Some(2) => KeyModifiers::SHIFT,
        Some(5) => KeyModifiers::CONTROL,
        _ => KeyModifiers::NONE,
    };
    KeyEvent::new(code, modifiers)
}

#[cfg(test)]
mod tests {
    use super::KeyCode::*;
    use super::*;

    fn keys(codes: &[KeyCode]) -> Vec<Event> {
        codes.iter().map(|&code| Event::Key(code.into())).collect()
    }

    #[test]
    fn every_escape_that_starts_no_sequence_is_a_key() {
        assert_eq!(Decoder::default().decode(b"\x1B\x1B"), keys(&[Esc, Esc]));
        assert_eq!(Decoder::default().decode(b"\x1B\x1B\x1B[A\x1Bx"), keys(&[Esc, Esc, Up, Esc, Char('x')]));
    }

    #[test]
    fn function_keys_are_known_in_each_spelling() {
        let bytes = b"\x1BOP\x1B[11~\x1B[[A\x1B[15~\x1B[21~\x1B[24~\x1B[99;99z";
        assert_eq!(Decoder::default().decode(bytes), keys(&[F(1), F(1), F(1), F(5), F(10), F(12), Null]));
    }

    #[test]
    fn a_key_or_a_paste_may_arrive_in_pieces() {
        let mut decoder = Decoder::default();
        let pieces: [&[u8]; 6] =
            [b"\xC2", b"\xA3\x1B[1;", b"2D\x1B[20", b"0~a\x1B\xE2\x96", b"\x98\x1B", b"[201~\xFFabc"];
        let events: Vec<_> = pieces.into_iter().flat_map(|piece| decoder.decode(piece)).collect();
        let shift_left = Event::Key(KeyEvent::new(Left, KeyModifiers::SHIFT));
        assert_eq!(events[..3], [Event::Key(Char('£').into()), shift_left, Event::Paste("a\x1B▘".into())]);
        assert_eq!(events[3..], keys(&[Null, Char('a'), Char('b'), Char('c')]));
    }
}
