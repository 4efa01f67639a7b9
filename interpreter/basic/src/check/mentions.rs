//! The names that a statement mentions, and what it does with each.

use super::spans::Span;
use crate::syntax::keywords::Keyword;
use crate::syntax::parse::capitals;
use crate::syntax::scan::Tokens;
use crate::syntax::token::Token;
use crate::syntax::tree::{Name, Parsed, Position, Reference, Statement, StatementKind as Kind};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Read,
    Set,
    /// The statement may both read and set it, as `MID$=` does, or a `|COMMAND` that is given it with `@`.
    Changed,
    /// Its address is taken, so a POKE or machine code may read or set it at any time.
    Escaped,
    /// The statement is too broken to tell.
    Unknown,
    /// It is the name of a function that is called.
    Call,
    /// It is only declared, or is not a variable at all.
    Other,
}

impl Role {
    pub(super) fn may_write(self) -> bool {
        matches!(self, Self::Set | Self::Changed | Self::Escaped | Self::Unknown)
    }

    pub(super) fn may_read(self) -> bool {
        matches!(self, Self::Read | Self::Changed | Self::Escaped | Self::Unknown)
    }
}

pub(super) struct Mention {
    pub(super) name: Name,
    /// The position after the name.
    pub(super) end: Position,
    pub(super) role: Role,
    pub(super) is_array: bool,
    /// The name in the case that it was typed in, without its suffix.
    pub(super) typed: String,
    /// Whether it follows a number with no space between.
    pub(super) touches_number: bool,
}

impl Mention {
    /// The name as it was typed, with its suffix.
    pub(super) fn spelt(&self) -> String {
        self.typed.chars().chain(self.name.suffix.map(|suffix| suffix.suffix())).collect()
    }

    /// The name as a message shows it, with brackets after an array's.
    pub(super) fn shown(&self) -> String {
        self.spelt() + if self.is_array { "()" } else { "" }
    }
}

pub(super) fn mentions(code: Tokens<'_>, span: Span, statement: &Statement) -> Vec<Mention> {
    let kind = statement.kind.as_ref().ok();
    let (tokens, (role_of_targets, targets)) = (span.tokens(code), targets(kind));
    let parameters = match kind {
        Some(Kind::Definition(definition)) => {
            definition.parameters.as_ref().map_or(&[][..], |list| &list.items)
        }
        _ => &[],
    };
    let is_broken =
        kind.is_none() || !matches!(kind, Some(Kind::If(_, Ok(())))) && !code.ends_statement(statement.end);
    let mention = |(index, &(token, at)): (usize, &(Token<'_>, Position))| {
        let Token::Variable { name: stored, suffix } = token else { return None };
        let name = Name { at, letters: capitals(stored), suffix };
        let is_array = matches!(tokens.get(index + 1), Some((Token::Character(b'(' | b'['), _)));
        let before = tokens[..index].last();
        let role = match before {
            _ if targets.contains(&at) => role_of_targets,
            Some((Token::Keyword(Keyword::Fn), _)) => Role::Call,
            Some((Token::Character(b'@'), _)) if matches!(kind, Some(Kind::Bar(..))) => Role::Changed,
            Some((Token::Character(b'@'), _)) => Role::Escaped,
            _ if !is_array && parameters.iter().flatten().any(|it| it.letters == name.letters) => Role::Other,
            Some((Token::Keyword(Keyword::Goto | Keyword::Gosub), _)) => Role::Other,
            _ if is_broken => Role::Unknown,
            _ => Role::Read,
        };
        let touches_number = matches!(before, Some(&(Token::Integer(_) | Token::Real(_), number)) if code.token(number).1 == at);
        let typed = stored.iter().map(|byte| char::from(byte & 0x7F)).collect();
        Some(Mention { name, end: code.token(at).1, role, is_array, typed, touches_number })
    };
    tokens.iter().enumerate().filter_map(mention).collect()
}

/// The names that a statement does something with other than read them.
fn targets(kind: Option<&Kind>) -> (Role, Vec<Position>) {
    let places = |list: &[Parsed<Reference>]| list.iter().flatten().map(|target| target.name.at).collect();
    match kind {
        Some(Kind::Assignment(target, _)) => (Role::Set, vec![target.name.at]),
        Some(Kind::For { counter, .. }) => (Role::Set, vec![counter.at]),
        Some(Kind::Read(list)) => (Role::Set, places(list)),
        Some(Kind::Input(input)) => (Role::Set, places(&input.targets)),
        Some(Kind::Overwrite(arguments, _)) => (Role::Changed, vec![arguments.items[0].at]),
        Some(Kind::Dim(list) | Kind::Next(list)) => (Role::Other, places(list)),
        Some(Kind::Erase(names)) => (Role::Other, names.iter().flatten().map(|name| name.at).collect()),
        Some(Kind::Definition(definition)) => (Role::Other, vec![definition.name.at]),
        // SAVE's second argument is the letter that says what kind of file to write.
        Some(Kind::Command(command)) if command.keyword == Keyword::Save => {
            (Role::Other, command.arguments.get(1).map(|letter| letter.at).into_iter().collect())
        }
        _ => (Role::Other, Vec::new()),
    }
}
