//! Links to the browser version. A link holds the whole program, and perhaps an exercise, after its `#`:
//!
//! ```text
//! share=1.DATA.end
//! ```
//!
//! `1` is the version. DATA is a zlib stream in base64url, without padding. The stream is a series of fields, each a
//! length of four bytes, low byte first, and then that many bytes: the name, the program's file and, for an
//! exercise, the case file followed by the name and the contents of each file that it needs.
//!
//! `.end` shows that nothing has been cut off, and keeps chat programs from trimming a final `-` or `_`.

use std::cell::RefCell;
use std::collections::BTreeMap;

use anyhow::{Context, anyhow, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use locobas_basic::Program;
use locobas_machine::disc::{File, Kind, Name};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::marking::{CaseFile, ReadAttachment};

const START: &str = "share=";
const VERSION: &str = "1";
const END: &str = ".end";

/// The most that a link holds when it is unpacked, in bytes.
pub const LARGEST: usize = 1 << 20;

/// The most characters of a name that are kept.
const LONGEST_NAME: usize = 80;

const CUT_SHORT: &str = "this link has been cut short, perhaps by a chat or mail program. \
                         A whole link finishes with \".end\". Ask for it again, or for the file";
const DAMAGED: &str =
    "this link is damaged: some of it has been lost or changed. Ask for it again, or for the file";

/// What a link holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub name: String,
    /// Any file that `locobas run` opens. [`program_file`] makes one of a BASIC program.
    pub file: Vec<u8>,
    pub exercise: Option<Exercise>,
}

/// A case file, with the pictures and files that it names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exercise {
    pub text: String,
    /// Each is under its kind and its name, such as `pixels/roof.png`.
    attachments: BTreeMap<String, Vec<u8>>,
}

impl Exercise {
    /// An exercise whose cases name no files.
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), attachments: BTreeMap::new() }
    }

    /// Checks a case file, and keeps whatever it asks `attachments` for.
    pub fn gather(text: &str, attachments: ReadAttachment) -> anyhow::Result<Self> {
        let kept = RefCell::new(BTreeMap::new());
        CaseFile::parse(text, &|kind, name| {
            let bytes = attachments(kind, name)?;
            kept.borrow_mut().insert(format!("{kind}/{name}"), bytes.clone());
            Ok(bytes)
        })?;
        Ok(Self { text: text.to_owned(), attachments: kept.into_inner() })
    }

    pub fn case_file(&self) -> anyhow::Result<CaseFile> {
        CaseFile::parse(&self.text, &|kind, name| {
            let bytes = self.attachments.get(&format!("{kind}/{name}"));
            bytes.cloned().with_context(|| format!("{name} is not in the link"))
        })
    }
}

impl Link {
    /// What follows the `#`.
    pub fn to_fragment(&self) -> anyhow::Result<String> {
        let name = tidy_name(&self.name);
        let mut fields = vec![name.as_bytes(), &self.file];
        if let Some(Exercise { text, attachments }) = &self.exercise {
            fields.push(text.as_bytes());
            fields.extend(attachments.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]));
        }
        let size: usize = fields.iter().map(|field| 4 + field.len()).sum();
        ensure!(
            size <= LARGEST,
            "a link holds at most {} KB, and this needs {} KB",
            LARGEST >> 10,
            size.div_ceil(1024)
        );
        let mut stream = Vec::with_capacity(size);
        for field in fields {
            stream.extend((field.len() as u32).to_le_bytes());
            stream.extend(field);
        }
        Ok(format!("{START}{VERSION}.{}{END}", pack(&stream)))
    }

    /// Reads a link, or just its fragment. Line breaks in it, and punctuation after it, do no harm.
    pub fn parse(link: &str) -> anyhow::Result<Self> {
        let stream = unpack(&data_of(link)?, LARGEST)?;
        let mut rest = &stream[..];
        let mut field = || {
            let (length, after) = rest.split_first_chunk().context(DAMAGED)?;
            let bytes;
            (bytes, rest) = after.split_at_checked(u32::from_le_bytes(*length) as usize).context(DAMAGED)?;
            anyhow::Ok((bytes, rest.is_empty()))
        };
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let (name, (file, mut is_last)) = (tidy_name(&text(field()?.0)), field()?);
        let mut link = Self { name, file: file.to_vec(), exercise: None };
        if !is_last {
            let cases;
            (cases, is_last) = field()?;
            let exercise = link.exercise.insert(Exercise::new(&text(cases)));
            while !is_last {
                let (name, bytes);
                (name, (bytes, is_last)) = (field()?.0, field()?);
                exercise.attachments.insert(text(name), bytes.to_vec());
            }
        }
        Ok(link)
    }
}

/// A program as its listing, or as a tokenised file if the listing would lose something.
pub fn program_file(program: &Program) -> Vec<u8> {
    if program.losses_as_text().is_empty() {
        return program.to_text().into_bytes();
    }
    let name = Name::parse(b"PROGRAM.BAS").expect("it is an 8.3 name");
    File::new(Kind::Basic, program.bytes().to_vec()).encode(name)
}

/// Bytes as compressed text, which is also how the browser version stores a disc.
pub fn pack(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, 9))
}

/// The reverse of [`pack`]. It stops as soon as there are more than `limit` bytes.
pub fn unpack(text: &str, limit: usize) -> anyhow::Result<Vec<u8>> {
    let compressed = URL_SAFE_NO_PAD.decode(text).map_err(|_| anyhow!(DAMAGED))?;
    decompress_to_vec_zlib_with_limit(&compressed, limit).map_err(|failure| match failure.status {
        TINFLStatus::HasMoreOutput => {
            anyhow!("this link unpacks to more than {} KB, which is the limit", limit >> 10)
        }
        _ => anyhow!(DAMAGED),
    })
}

fn data_of(link: &str) -> anyhow::Result<String> {
    let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment);
    let fragment: String =
        percent_encoding::percent_decode_str(fragment).decode_utf8_lossy().split_whitespace().collect();
    let Some(rest) = fragment.strip_prefix(START) else {
        ensure!(fragment.is_empty() || !START.starts_with(&fragment), CUT_SHORT);
        bail!("this is not a link to a program, which would have \"#{START}\" in it");
    };
    let (version, rest) = rest.split_once('.').context(CUT_SHORT)?;
    ensure!(version.parse::<u32>().is_ok(), DAMAGED);
    ensure!(version == VERSION, "this link is of version {version}, which needs a later locobas");
    Ok(rest.split_once(END).context(CUT_SHORT)?.0.to_owned())
}

/// The name is shown and becomes a file's, so it is short and has no control characters.
fn tidy_name(name: &str) -> String {
    let name: String =
        name.trim().chars().filter(|character| !character.is_control()).take(LONGEST_NAME).collect();
    if name.is_empty() { "untitled".into() } else { name }
}

#[cfg(test)]
mod tests {
    use locobas_basic::Listing;

    use super::*;

    const CASES: &str = "Read the file.\n=== one\n--- files\nDATA.TXT\n--- output\n1\n";

    fn example() -> Link {
        let exercise = Exercise::gather(CASES, &|_, _| Ok(b"1\r\n".to_vec())).unwrap();
        Link { name: "Zoë's".into(), file: b"10 PRINT 1\n".to_vec(), exercise: Some(exercise) }
    }

    fn refusal(link: &str) -> String {
        Link::parse(link).unwrap_err().to_string()
    }

    #[test]
    fn a_link_reads_back_with_its_cases_and_their_files() {
        for link in [example(), Link { exercise: None, file: Vec::new(), ..example() }] {
            assert_eq!(Link::parse(&link.to_fragment().unwrap()).unwrap(), link);
        }
        let read = Link::parse(&example().to_fragment().unwrap()).unwrap();
        assert_eq!(read.exercise.unwrap().case_file().unwrap().cases.len(), 1);
    }

    #[test]
    fn what_mail_and_chat_do_to_a_link_is_undone() {
        let fragment = example().to_fragment().unwrap();
        let (head, tail) = fragment.split_at(30);
        let mangled = [
            format!("https://example.org/cpc/?a=b#{fragment})."),
            format!("{head}\r\n {tail}"),
            format!("{head}%0D%0A{tail}"),
            fragment.replace('=', "%3D"),
        ];
        for link in mangled {
            assert_eq!(Link::parse(&link).unwrap(), example(), "{link}");
        }
    }

    #[test]
    fn a_link_that_is_cut_anywhere_says_so() {
        let fragment = example().to_fragment().unwrap();
        for length in 1..fragment.len() {
            assert_eq!(refusal(&fragment[..length]), CUT_SHORT, "after {length}");
        }
    }

    #[test]
    fn a_link_that_has_lost_a_character_says_so() {
        let fragment = example().to_fragment().unwrap();
        for place in "share=1.".len()..fragment.len() - END.len() {
            assert_eq!(
                refusal(&[&fragment[..place], &fragment[place + 1..]].concat()),
                DAMAGED,
                "at {place}"
            );
        }
    }

    #[test]
    fn a_field_that_runs_past_the_end_is_damage() {
        assert_eq!(refusal(&format!("share=1.{}.end", pack(b"\xFF\xFF\xFF\xFFname"))), DAMAGED);
    }

    #[test]
    fn a_later_version_is_named() {
        assert!(refusal("share=2.abc.end").contains("version 2"));
    }

    #[test]
    fn the_cap_holds_in_both_directions() {
        let of_size = |size: usize| Link { name: "a".into(), file: vec![0; size - 9], exercise: None };
        assert_eq!(Link::parse(&of_size(LARGEST).to_fragment().unwrap()).unwrap(), of_size(LARGEST));
        assert!(of_size(LARGEST + 1).to_fragment().unwrap_err().to_string().contains("at most 1024 KB"));
        assert!(
            refusal(&format!("share=1.{}.end", pack(&vec![0; LARGEST + 1]))).contains("more than 1024 KB")
        );
    }

    #[test]
    fn machine_code_after_the_last_line_travels_too() {
        let plain = Listing::read(b"10 print 1").unwrap().program;
        assert_eq!(program_file(&plain), b"10 PRINT 1\n");
        let with_code = Program::from_bytes(&[plain.bytes(), b"\xC9"].concat());
        assert_eq!(File::decode(&program_file(&with_code)).unwrap().contents, with_code.bytes());
    }
}
