//! File names: eight characters and an extension of three, with an optional user and drive.

use std::fmt;

const STEM: usize = 8;
const SEARCHED_EXTENSIONS: [&[u8]; 3] = [b"", b".BAS", b".BIN"];
const FORBIDDEN: &[u8] = b"<>.,;:=[]_%|()/\\";

/// A file's name as a directory holds it: upper case and padded with spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Name([u8; 11]);

impl Name {
    /// The pattern that matches every name.
    pub(super) const ANY: Self = Self([b'?'; 11]);

    /// Reads `NAME` or `NAME.EXT`, in any case. Gives `None` if AMSDOS would refuse it.
    pub fn parse(text: &[u8]) -> Option<Self> {
        Self::parse_pattern(text).filter(|name| text.is_ascii() && !name.is_pattern())
    }

    /// Reads a name that may have the wildcards `?` and `*`.
    #[doc(hidden)]
    pub fn pattern(text: &str) -> Option<Self> {
        Self::parse_pattern(text.as_bytes()).filter(|_| text.is_ascii())
    }

    /// The file among `names` that `RUN` would find under the name `wanted`.
    #[doc(hidden)]
    pub fn search(wanted: &str, names: &[Self]) -> Option<Self> {
        search_order(wanted.as_bytes())
            .filter_map(|text| Self::parse(&text))
            .find(|name| names.contains(name))
    }

    /// The valid name that is nearest to a host's file name.
    pub fn shortened(text: &str) -> Self {
        let (stem, extension) = text.rsplit_once('.').unwrap_or((text, ""));
        let keep = |part: &str, length| -> Vec<u8> {
            part.bytes().filter(|&byte| is_allowed(byte) && !b"*?".contains(&byte)).take(length).collect()
        };
        let stem = Some(keep(stem, STEM)).filter(|stem| !stem.is_empty()).unwrap_or_else(|| b"FILE".to_vec());
        Self::parse(&[stem, keep(extension, 3)].join(&b'.')).expect("only valid characters were kept")
    }

    /// The same name with another extension.
    pub fn with_extension(mut self, extension: &[u8; 3]) -> Self {
        self.0[STEM..].copy_from_slice(extension);
        self
    }

    /// The name under which the previous version of the file is kept.
    pub fn backup(self) -> Self {
        self.with_extension(b"BAK")
    }

    /// The part before the dot.
    pub fn stem(&self) -> &[u8] {
        self.0[..STEM].trim_ascii_end()
    }

    /// The part after the dot.
    pub fn extension(&self) -> &[u8] {
        self.0[STEM..].trim_ascii_end()
    }

    /// A directory keeps a file's attributes in the top bits of its name.
    pub(super) fn from_directory(bytes: &[u8]) -> Self {
        Self(std::array::from_fn(|index| bytes[index] & 0x7F))
    }

    pub(super) fn bytes(&self) -> &[u8; 11] {
        &self.0
    }

    /// The name as AMSDOS prints it, with its padding.
    pub(super) fn padded(&self) -> Vec<u8> {
        [&self.0[..STEM], &self.0[STEM..]].join(&b'.')
    }

    pub(super) fn is_pattern(&self) -> bool {
        self.0.contains(&b'?')
    }

    /// Whether `name` fits this pattern.
    #[doc(hidden)]
    pub fn matches(&self, name: Self) -> bool {
        self.0.iter().zip(name.0).all(|(&wanted, found)| wanted == b'?' || wanted == found)
    }

    fn parse_pattern(text: &[u8]) -> Option<Self> {
        let text: Vec<u8> = text.iter().map(|byte| (byte & 0x7F).to_ascii_uppercase()).collect();
        let mut parts = text.splitn(2, |&byte| byte == b'.');
        let mut name = [b' '; 11];
        let (stem, extension) = name.split_at_mut(STEM);
        fill(stem, parts.next()?)?;
        fill(extension, parts.next().unwrap_or_default())?;
        (name[0] != b' ').then_some(Self(name))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dot: &[u8] = if self.extension().is_empty() { b"" } else { b"." };
        let printable = |byte: u8| if byte.is_ascii_control() { '?' } else { char::from(byte) };
        formatter.pad(
            &[self.stem(), dot, self.extension()].concat().into_iter().map(printable).collect::<String>(),
        )
    }
}

/// The names that a read tries: the name as it stands and then, if it has no dot, with .BAS and with .BIN.
pub(super) fn search_order(name: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let tries = if name.contains(&b'.') { 1 } else { SEARCHED_EXTENSIONS.len() };
    SEARCHED_EXTENSIONS[..tries].iter().map(move |extension| [name, extension].concat())
}

fn is_allowed(byte: u8) -> bool {
    byte.is_ascii_graphic() && !FORBIDDEN.contains(&byte)
}

/// Copies one part of a name into its field. A final star stands for question marks.
fn fill(field: &mut [u8], text: &[u8]) -> Option<()> {
    let text = text.trim_ascii();
    let letters = text.strip_suffix(b"*").inspect(|_| field.fill(b'?')).unwrap_or(text);
    field.get_mut(..letters.len())?.copy_from_slice(letters);
    letters.iter().all(|&byte| is_allowed(byte) && byte != b'*').then_some(())
}

/// A name as a program gives it: `[user][drive]:name.ext`, perhaps with wildcards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FileSpec<'a> {
    pub user: u8,
    pub drive: u8,
    /// The name that follows the colon.
    pub text: &'a [u8],
}

impl<'a> FileSpec<'a> {
    /// Splits off the user and drive, which default to those given.
    pub fn split(text: &'a [u8], user: u8, drive: u8) -> Option<Self> {
        let Some(colon) = text.iter().position(|&byte| byte == b':') else {
            return Some(Self { user, drive, text });
        };
        let prefix = text[..colon].trim_ascii();
        let (digits, letter) =
            prefix.split_at(prefix.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let user = if digits.is_empty() { user } else { str::from_utf8(digits).ok()?.parse().ok()? };
        let drive = if letter.is_empty() { drive } else { drive_letter(letter.trim_ascii())? };
        (user < USERS && !prefix.is_empty()).then_some(Self { user, drive, text: &text[colon + 1..] })
    }

    pub fn pattern(&self) -> Option<Name> {
        Name::parse_pattern(self.text)
    }

    pub fn name(&self) -> Option<Name> {
        self.pattern().filter(|name| !name.is_pattern())
    }

    /// Whether an extension is given. A bare dot counts, and asks for a blank one.
    pub fn has_extension(&self) -> bool {
        self.text.contains(&b'.')
    }
}

/// How many user numbers there are.
#[doc(hidden)]
pub const USERS: u8 = 16;

pub(super) fn drive_letter(text: &[u8]) -> Option<u8> {
    match text {
        [letter @ (b'A' | b'B' | b'a' | b'b')] => Some(letter.to_ascii_uppercase()),
        _ => None,
    }
}
