//! Which names in a text mean the same variable, array or function, and renaming one.

use std::mem::discriminant;
use std::ops::Range;

use locobas_basic::analysis::{Lexeme, LexemeKind};

use super::{Document, Edit, apply, statements};

/// A CPC takes no longer name.
const LONGEST_NAME: usize = 40;

/// `a`, `a()` and `FNa` are three different things, and a function's parameter is a fourth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Namespace {
    Variable,
    Array,
    Function,
    /// A parameter of the DEF that starts at this offset.
    Parameter(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    letters: String,
    /// The suffix that it has, or that DEFINT and its kin give it.
    of_type: char,
    pub(super) namespace: Namespace,
}

pub(super) struct Occurrence {
    pub(super) key: Key,
    /// The name with its suffix.
    pub(super) range: Range<usize>,
    has_suffix: bool,
    /// Whether the statement declares it or gives it a value.
    pub(super) is_definition: bool,
}

impl Document {
    pub(super) fn occurrences(&self) -> &[Occurrence] {
        self.occurrences.get_or_init(|| {
            let types = self.default_types();
            self.source
                .lines()
                .iter()
                .flat_map(statements)
                .flat_map(|statement| occurrences(statement, &types))
                .collect()
        })
    }

    pub(super) fn occurrence_at(&self, offset: usize) -> Option<&Occurrence> {
        let word = self.word_at(offset)?;
        self.occurrences().iter().find(|it| it.range == word.range)
    }

    pub(super) fn same_name(&self, offset: usize) -> Vec<&Occurrence> {
        let key = self.occurrence_at(offset).map(|it| &it.key);
        self.occurrences().iter().filter(|it| Some(&it.key) == key).collect()
    }

    /// The type of a name with no suffix, for each initial. The last DEFINT or the like in the text decides.
    fn default_types(&self) -> [char; 26] {
        let mut types = ['!'; 26];
        for statement in self.source.lines().iter().flat_map(statements) {
            let [keyword, letters] = statement else { continue };
            let of_type = match keyword.kind {
                LexemeKind::Keyword("DEFINT") => '%',
                LexemeKind::Keyword("DEFSTR") => '$',
                LexemeKind::Keyword("DEFREAL") => '!',
                _ => continue,
            };
            for range in self.text[letters.range.clone()].split(',') {
                let mut ends = range.split('-').filter_map(|letter| initial(letter.trim()));
                if let Some(first) = ends.next() {
                    (first..=ends.next().unwrap_or(first)).for_each(|letter| types[letter] = of_type);
                }
            }
        }
        types
    }

    /// The name at `offset`, if it can be renamed.
    pub fn renameable(&self, offset: usize) -> Option<Range<usize>> {
        self.occurrence_at(offset).map(|it| it.range.clone())
    }

    /// Renames a variable, an array or a function everywhere. Each mention keeps its `$`, `%` or `!`.
    ///
    /// The error says why the new name would change what the program does.
    pub fn rename(&self, offset: usize, new_name: &str) -> Result<Vec<Edit>, String> {
        let same = self.same_name(offset);
        let key = &same.first().ok_or("only a variable, an array or a function can be renamed")?.key;
        let mut letters = new_name.trim().trim_end_matches(['$', '%', '!']);
        let suffix = &new_name.trim()[letters.len()..];
        if key.namespace == Namespace::Function
            && letters.get(..2).is_some_and(|it| it.eq_ignore_ascii_case("FN"))
        {
            letters = letters[2..].trim_start();
        }
        let is_name = letters.len() <= LONGEST_NAME
            && letters.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'.');
        let Some(first) = initial(letters).filter(|_| is_name) else {
            return Err(format!(
                "a name is a letter and up to {} more letters, digits or full stops",
                LONGEST_NAME - 1
            ));
        };
        if !suffix.is_empty() && suffix != key.of_type.to_string() {
            return Err(format!("a name that ends in {suffix} is of another type"));
        }
        // Under DEFINT another initial can mean another type, so the type is then written out.
        let needs_suffix = self.default_types()[first] != key.of_type;
        let edit = |it: &&Occurrence| {
            let suffix = (it.has_suffix || needs_suffix).then_some(key.of_type);
            Edit::new(it.range.clone(), letters.chars().chain(suffix).collect::<String>())
        };
        let edits: Vec<_> = same.iter().map(edit).collect();
        self.expect_same_program(&Document::new(apply(&self.text, &edits)), letters).map(|()| edits)
    }

    /// Fails unless the words are of the same kinds as before, and the same mentions share a name.
    fn expect_same_program(&self, renamed: &Document, name: &str) -> Result<(), String> {
        let kind = |lexeme: &Lexeme| discriminant(&lexeme.kind);
        if !self.lexemes().map(kind).eq(renamed.lexemes().map(kind)) {
            return Err(format!("BASIC would read {name} as a keyword, or as starting with one"));
        }
        if renamed.source.refused_rows() > self.source.refused_rows() {
            return Err(format!("{name} would make a line too long to store"));
        }
        if first_mentions(self.occurrences()) != first_mentions(renamed.occurrences()) {
            return Err(format!("the program already uses the name {name}"));
        }
        Ok(())
    }
}

/// For each occurrence, the index of the first that means the same.
fn first_mentions(occurrences: &[Occurrence]) -> Vec<usize> {
    let mut firsts = std::collections::BTreeMap::new();
    occurrences.iter().enumerate().map(|(index, it)| *firsts.entry(&it.key).or_insert(index)).collect()
}

/// The place in the alphabet of a word's first letter.
fn initial(word: &str) -> Option<usize> {
    word.bytes()
        .next()
        .filter(u8::is_ascii_alphabetic)
        .map(|letter| usize::from(letter.to_ascii_uppercase() - b'A'))
}

fn occurrences(statement: &[Lexeme], types: &[char; 26]) -> Vec<Occurrence> {
    let kind = |index: Option<usize>| index.and_then(|index| statement.get(index)).map(|it| &it.kind);
    let opening = match statement[0].kind {
        LexemeKind::Keyword(word) => word,
        _ => "LET",
    };
    let (mut found, mut depth, mut commas, mut is_before_equals) = (Vec::<Occurrence>::new(), 0, 0, true);
    for (index, lexeme) in statement.iter().enumerate() {
        match &lexeme.kind {
            LexemeKind::Punctuation('(' | '[') => depth += 1,
            LexemeKind::Punctuation(')' | ']') => depth -= 1,
            LexemeKind::Punctuation(',') if depth == 0 => commas += 1,
            LexemeKind::Operator("=") if depth == 0 => is_before_equals = false,
            // SAVE's second argument is the letter that says what kind of file to write.
            LexemeKind::Name { .. } if opening == "SAVE" && commas == 1 => {}
            LexemeKind::Name { letters, suffix } => {
                let has_brackets = matches!(kind(Some(index + 1)), Some(LexemeKind::Punctuation('(' | '[')));
                let parameter = Namespace::Parameter(statement[0].range.start);
                let of_type = suffix.or(initial(letters).map(|letter| types[letter])).unwrap_or('!');
                let mut key = Key { letters: letters.clone(), of_type, namespace: parameter };
                key.namespace = match kind(index.checked_sub(1)) {
                    Some(LexemeKind::Keyword("FN")) => Namespace::Function,
                    _ if has_brackets || opening == "ERASE" => Namespace::Array,
                    _ if opening == "DEF" && (is_before_equals || found.iter().any(|it| it.key == key)) => {
                        parameter
                    }
                    _ => Namespace::Variable,
                };
                let is_definition = match opening {
                    "DEF" => is_before_equals,
                    "LET" | "FOR" => {
                        depth == 0 && is_before_equals && !matches!(statement[0].kind, LexemeKind::Command(_))
                    }
                    "DIM" | "READ" | "INPUT" | "LINE" => depth == 0,
                    _ => false,
                };
                found.push(Occurrence {
                    key,
                    range: lexeme.range.clone(),
                    has_suffix: suffix.is_some(),
                    is_definition,
                });
            }
            _ => {}
        }
    }
    found
}
