//! The names that statements mention, and the variables that are read but never set.

use std::collections::BTreeSet;

use super::finding::{FindingKind, RawFinding};
use super::graph::{FlowGraph, Node};
use super::types::Types;
use super::words::{NearNames, as_digits, near_keywords, splits, written};
use crate::syntax::keywords::Keyword;
use crate::syntax::parse::capitals;
use crate::syntax::token::{Token, Type};
use crate::syntax::tree::{Name, Parsed, Position, Reference, StatementKind as Kind};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Read,
    /// Or handed over by its address, or in a statement too broken to tell.
    Set,
    /// Of a function.
    Call,
    /// Declared, or not a variable at all.
    Other,
}

pub(super) struct Mention {
    pub(super) name: Name,
    pub(super) role: Role,
    pub(super) is_array: bool,
    /// In the case that it was typed in, without its suffix.
    typed: String,
    touches_number: bool,
}

impl Mention {
    pub(super) fn is_element(&self) -> bool {
        self.is_array && matches!(self.role, Role::Read | Role::Set)
    }
}

pub(super) fn mentions(graph: &FlowGraph, node: &Node) -> Vec<Mention> {
    let (tokens, (role_of_targets, targets)) = (graph.tokens_of(node), targets(node));
    let parameters =
        node.definition().and_then(|it| it.parameters.as_ref()).map_or(&[][..], |list| &list.items);
    let is_broken = node.kind().is_none()
        || !matches!(node.kind(), Some(Kind::If(_, Ok(()))))
            && !graph.tokens().ends_statement(node.statement.end);
    let mention = |(index, &(token, at)): (usize, &(Token<'_>, Position))| {
        let Token::Variable { name: stored, suffix } = token else { return None };
        let name = Name { at, letters: capitals(stored), suffix };
        let is_array = matches!(tokens.get(index + 1), Some((Token::Character(b'(' | b'['), _)));
        let before = tokens[..index].last();
        let role = match before {
            _ if targets.contains(&at) => role_of_targets,
            Some((Token::Keyword(Keyword::Fn), _)) => Role::Call,
            Some((Token::Character(b'@'), _)) => Role::Set,
            _ if !is_array && parameters.iter().flatten().any(|it| it.letters == name.letters) => Role::Other,
            Some((Token::Keyword(Keyword::Goto | Keyword::Gosub), _)) => Role::Other,
            _ if is_broken => Role::Set,
            _ => Role::Read,
        };
        let touches_number = matches!(before, Some(&(Token::Integer(_) | Token::Real(_), number)) if graph.tokens().token(number).1 == at);
        let typed = stored.iter().map(|byte| char::from(byte & 0x7F)).collect();
        Some(Mention { name, role, is_array, typed, touches_number })
    };
    tokens.iter().enumerate().filter_map(mention).collect()
}

/// The names that a statement does something with other than read them.
fn targets(node: &Node) -> (Role, Vec<Position>) {
    let places = |list: &[Parsed<Reference>]| list.iter().flatten().map(|target| target.name.at).collect();
    match node.kind() {
        Some(Kind::Assignment(target, _)) => (Role::Set, vec![target.name.at]),
        Some(Kind::For { counter, .. }) => (Role::Set, vec![counter.at]),
        Some(Kind::Read(list)) => (Role::Set, places(list)),
        Some(Kind::Input(input)) => (Role::Set, places(&input.targets)),
        Some(Kind::Dim(list) | Kind::Next(list)) => (Role::Other, places(list)),
        Some(Kind::Erase(names)) => (Role::Other, names.iter().flatten().map(|name| name.at).collect()),
        Some(Kind::Definition(definition)) => (Role::Other, vec![definition.name.at]),
        // The letter that says what kind of file to write.
        Some(Kind::Command(command)) if command.keyword == Keyword::Save => {
            (Role::Other, command.arguments.get(1).map(|letter| letter.at).into_iter().collect())
        }
        _ => (Role::Other, Vec::new()),
    }
}

/// One finding for each such variable, where it is first read.
pub(super) fn never_set(graph: &FlowGraph, types: &[Types]) -> Vec<RawFinding> {
    if graph.merges {
        return Vec::new();
    }
    // The body of a function has the types of whichever statement calls it.
    let anywhere = types.iter().fold(Types::default(), |all, &types| all.or(types));
    let mut all = Vec::new();
    for (node, &types) in graph.nodes.iter().zip(types) {
        let types = if node.definition().is_some() { anywhere } else { types };
        all.extend(
            mentions(graph, node).into_iter().map(|mention| (types.identities(&mention.name), mention)),
        );
    }
    let with_role = |role| all.iter().filter(move |(_, mention)| mention.role == role);
    let mut known: BTreeSet<_> = with_role(Role::Set)
        .flat_map(|(identities, mention)| identities.iter().map(|identity| (identity, mention.is_array)))
        .collect();
    let near: NearNames =
        with_role(Role::Set).map(|(_, mention)| (&mention.name.letters[..], shown(mention))).collect();
    let mut found = Vec::new();
    for (identities, mention) in with_role(Role::Read) {
        let keys = identities.iter().map(|identity| (identity, mention.is_array));
        if !keys.clone().any(|key| known.contains(&key)) {
            known.extend(keys);
            found.push(explain(mention, identities.iter().all(|it| it.of_type == Type::String), &near));
        }
    }
    found
}

fn shown(mention: &Mention) -> String {
    let suffix = &written(&mention.name)[mention.name.letters.len()..];
    format!("{}{suffix}{}", mention.typed, if mention.is_array { "()" } else { "" })
}

fn explain(mention: &Mention, is_string: bool, names: &NearNames) -> RawFinding {
    let Mention { name, typed, is_array, .. } = mention;
    let message =
        format!("{} is never set, so it is always {}", shown(mention), if is_string { "empty" } else { "0" });
    let finding = |kind, fix: String| RawFinding::warning(kind, name.at, &message).fix(fix);
    if let Some(digits) =
        as_digits(typed, mention.touches_number).filter(|_| name.suffix.is_none() && !is_array)
    {
        finding(
            FindingKind::LetterForDigit,
            format!("if it is meant as a number, write {digits} with digits, not letters"),
        )
    } else if let Some(near) = names.near(&name.letters) {
        finding(FindingKind::UnsetVariable, format!("did you mean {near}?"))
    } else if let Some(function) = near_function(mention) {
        finding(FindingKind::MisspeltKeyword, format!("did you mean {function}?"))
    } else if let Some(words) = apart(typed, names, 2) {
        finding(
            FindingKind::JoinedKeyword,
            format!("a keyword needs spaces around it: did you mean {words}?"),
        )
    } else {
        finding(FindingKind::UnsetVariable, "give it a value first, or check its spelling".to_owned())
    }
}

/// Short names are near too many functions, unless brackets follow.
fn near_function(mention: &Mention) -> Option<&'static str> {
    let is_function = |keyword: &&Keyword| {
        keyword.is_function() || matches!(keyword, Keyword::Mid | Keyword::Tab | Keyword::Spc)
    };
    let word = Some(written(&mention.name)).filter(|word| word.len() > 3 - usize::from(mention.is_array))?;
    let functions = || Keyword::ALL.iter().filter(is_function);
    near_keywords(&word).into_iter().find(|&near| functions().any(|keyword| keyword.spelling() == near))
}

/// The word cut into numbers, names that are set, and no more than so many keywords.
fn apart(word: &str, names: &NearNames, keywords: u8) -> Option<String> {
    let is_value =
        |part: &str| part.parse::<f64>().is_ok() || names.exactly(&part.to_ascii_uppercase()).is_some();
    let more = keywords.checked_sub(1)?;
    splits(word).into_iter().filter(|[before, ..]| before.is_empty() || is_value(before)).find_map(
        |[before, keyword, after]| {
            let after = if is_value(after) { after.to_owned() } else { apart(after, names, more)? };
            Some(format!("{before} {} {after}", keyword.to_ascii_uppercase()).trim().to_owned())
        },
    )
}
