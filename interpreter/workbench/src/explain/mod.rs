//! The manual's entry for a keyword, an operator, a `|COMMAND`, an error or another message.

mod messages;

use anyhow::anyhow;
use locobas_basic::extension::Description;
use locobas_basic::{ErrorCode, WORDS, Word};
use locobas_machine::disc::MemoryDisc;

use crate::keywords;
use messages::MESSAGES;

const PAGE_WIDTH: usize = 79;

/// How alike two spellings must be, from 0 to 1, for one to be offered in place of the other.
const NEAR: f64 = 0.6;

/// Other ways to write a word.
const ALIASES: [(&str, &str); 6] =
    [("?", "PRINT"), ("'", "REM"), ("=<", "<="), ("=>", ">="), ("GO TO", "GOTO"), ("GO SUB", "GOSUB")];

/// The page for a keyword, an operator, a `|COMMAND`, or an error's number or words. A blank query lists them all.
pub fn page(query: &str) -> anyhow::Result<String> {
    let asked = query.split_whitespace().collect::<Vec<_>>().join(" ");
    let entries = entries();
    if asked.is_empty() {
        return Ok(index(&entries));
    }
    let query = asked.to_uppercase();
    let entry = numbered_error(&query).map(error_entry).or_else(|| find(&entries, &query).cloned());
    Ok(entry.ok_or_else(|| not_found(&entries, &asked))?.page)
}

/// The page for a keyword or an operator, by its spelling in LIST.
pub(crate) fn page_of_word(spelling: &str) -> Option<String> {
    WORDS.iter().find(|word| word.spelling == spelling).map(|word| word_entry(word).page)
}

pub(crate) fn page_of_command(command: &Description) -> String {
    command_entry(command).page
}

/// Every `|COMMAND` that a program can use.
pub fn commands() -> Vec<Description> {
    keywords::interpreter(Box::new(MemoryDisc::default())).commands().to_vec()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Words,
    Commands,
    Errors,
    Messages,
}

#[derive(Clone)]
struct Entry {
    section: Section,
    title: String,
    /// Its forms, such as `KEY DEF ...`, by whose first words it may also be asked for.
    syntax: String,
    page: String,
}

fn entries() -> Vec<Entry> {
    let errors = ErrorCode::NAMED.iter().copied().map(error_entry);
    let (commands, messages) = (commands(), MESSAGES.iter().map(message_entry));
    WORDS
        .iter()
        .map(word_entry)
        .chain(commands.iter().map(command_entry))
        .chain(errors)
        .chain(messages)
        .collect()
}

fn message_entry(&(message, meaning): &(&str, &str)) -> Entry {
    let page = format!("Message: {message}\n\n{}", wrap(meaning));
    Entry { section: Section::Messages, title: message.into(), syntax: String::new(), page }
}

fn command_entry(command: &Description) -> Entry {
    let title = format!("|{}", command.name);
    let syntax = command.usage();
    Entry { section: Section::Commands, title, page: format!("{syntax}\n\n{}", wrap(command.help)), syntax }
}

fn word_entry(word: &Word) -> Entry {
    let mut page = format!("{}\n\n{}\n\nExample:\n{}", word.syntax, wrap(word.help), indent(word.example));
    if !word.keys.is_empty() {
        page += &format!("\n\nThen type:\n{}", indent(word.keys.replace('\r', " [Enter]").trim_start()));
    }
    if !word.output.is_empty() {
        page += &format!("\n\nIt prints:\n{}", indent(word.output.trim_start_matches('\n')));
    }
    Entry { section: Section::Words, title: word.spelling.into(), syntax: word.syntax.into(), page }
}

fn error_entry(error: ErrorCode) -> Entry {
    let page = format!("Error {}: {error}\n\n{}", error.number(), wrap(error.explanation()));
    Entry { section: Section::Errors, title: error.message().into(), syntax: String::new(), page }
}

/// `5`, `ERROR 5` or `ERR 5`.
fn numbered_error(query: &str) -> Option<ErrorCode> {
    let number = ["ERROR ", "ERR ", ""].iter().find_map(|word| query.strip_prefix(word))?;
    number.parse().ok().filter(|&number| number != 0).map(ErrorCode::from_number)
}

/// Tries the closest readings of an upper-case query first.
fn find<'a>(entries: &'a [Entry], query: &str) -> Option<&'a Entry> {
    let query = ALIASES.iter().find(|(alias, _)| *alias == query).map_or(query, |(_, spelling)| spelling);
    let titled = |title: &str| entries.iter().find(|entry| entry.title.eq_ignore_ascii_case(title));
    let errors = || entries.iter().filter(|entry| entry.section == Section::Errors);
    let begins_form =
        |entry: &&Entry| query.contains(' ') && entry.syntax.lines().any(|form| form.starts_with(query));
    let messages = || entries.iter().filter(|entry| entry.section == Section::Messages);
    let only_one_with_words = |entries: &mut dyn Iterator<Item = &'a Entry>| {
        let mut found = entries.filter(|entry| holds(&entry.title, query));
        found.next().filter(|_| found.next().is_none())
    };
    // A shell swallows an unquoted $ or |, and a message is often pasted with its line number.
    [query.to_owned(), format!("{query}$"), format!("|{query}")]
        .iter()
        .find_map(|title| titled(title))
        .or_else(|| errors().find(|error| query.starts_with(&format!("{} ", error.title.to_uppercase()))))
        .or_else(|| entries.iter().rfind(begins_form))
        .or_else(|| messages().find(|message| holds(query, &message.title)))
        .or_else(|| only_one_with_words(&mut errors()))
        .or_else(|| only_one_with_words(&mut messages()))
        .or_else(|| titled(query.split([' ', '(', ',']).next()?))
}

/// Whether a text has these whole words in it, whatever the case and the punctuation around them.
fn holds(text: &str, words: &str) -> bool {
    let spaced = |text: &str| format!(" {} ", text.to_uppercase().replace(['?', '*', ':', '"'], " ").trim());
    spaced(text).contains(&spaced(words))
}

fn not_found(entries: &[Entry], asked: &str) -> anyhow::Error {
    let query: String = asked.to_uppercase().chars().take(PAGE_WIDTH).collect();
    let likeness = |entry: &Entry| {
        let title = entry.title.to_uppercase();
        let is_part = query.len() > 3 && title.contains(&query);
        if is_part { 1.0 } else { strsim::normalized_damerau_levenshtein(&query, &title) }
    };
    let best = entries.iter().map(likeness).fold(NEAR, f64::max);
    let near: Vec<_> =
        entries.iter().filter(|entry| likeness(entry) >= best).map(|entry| &entry.title[..]).collect();
    let advice = match near[..] {
        [] => "`locobas explain` lists them all".to_owned(),
        _ => format!("did you mean {}?", near[..near.len().min(4)].join(" or ")),
    };
    anyhow!("no keyword, |COMMAND or message is called {asked}; {advice}")
}

fn index(entries: &[Entry]) -> String {
    let sections = [
        (Section::Words, "Keywords and operators"),
        (Section::Commands, "Commands"),
        (Section::Errors, "Errors"),
        (Section::Messages, "Other messages"),
    ];
    let lists = sections.map(|(section, heading)| {
        let titles = entries.iter().filter(|entry| entry.section == section).map(|entry| &entry.title[..]);
        format!("{heading}:\n{}", fill(titles, ", "))
    });
    lists.join("\n\n")
}

fn wrap(text: &str) -> String {
    fill(text.split(' '), " ")
}

/// Joins the pieces into lines that fit the page.
fn fill<'a>(pieces: impl Iterator<Item = &'a str>, separator: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if line.len() + separator.len() + piece.len() < PAGE_WIDTH => {
                line.extend([separator, piece])
            }
            _ => lines.push(piece.into()),
        }
    }
    lines.join(&format!("{}\n", separator.trim_end()))
}

fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}
