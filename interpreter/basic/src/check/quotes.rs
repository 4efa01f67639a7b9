//! Finds text whose quotes are missing, unclosed or of the wrong kind.

use super::finding::{FindingKind, RawFinding, readable};
use super::graph::{FlowGraph, Node};
use super::variables::Variables;
use super::walk;
use super::words::requote;
use crate::syntax::keywords::{Keyword, Operator};
use crate::syntax::token::{Token, Type};
use crate::syntax::tree::{Expression, ExpressionKind, Position, Reference, StatementKind as Kind};

pub(super) fn findings(graph: &FlowGraph, variables: &Variables<'_>) -> Vec<RawFinding> {
    let finding = |node| {
        prose(graph, variables, node)
            .or_else(|| bare_word(graph, variables, node))
            .or_else(|| left_open(graph, node))
            .or_else(|| single_quoted(graph, node))
    };
    graph.nodes.iter().filter(|node| !node.is_inert()).filter_map(finding).collect()
}

/// A string may run to the end of its line with no closing quote. That is often meant, but not if it swallows code.
fn left_open(graph: &FlowGraph, node: &Node) -> Option<RawFinding> {
    let (Token::Text(text), at) = graph.tokens_of(node).pop()? else { return None };
    let holds_code = text.windows(2).any(|pair| b":;".contains(&pair[0]) && pair[1].is_ascii_alphabetic());
    let message = "this string has no closing quote, so it takes in the rest of the line";
    (is_open(graph, at, text) && holds_code).then(|| {
        RawFinding::warning(FindingKind::OpenQuote, at, message).fix("add a quote where the text ends")
    })
}

fn is_open(graph: &FlowGraph, at: Position, text: &[u8]) -> bool {
    graph.tokens().0.get(usize::from(at) + 1 + text.len()) != Some(&b'"')
}

/// `PRINT 'Hello'` is valid, and prints an empty line. Single quotes that break a statement are mended as typos.
fn single_quoted(graph: &FlowGraph, node: &Node) -> Option<RawFinding> {
    let (Some(Kind::Print(..)), end) = (node.kind(), node.statement.end) else { return None };
    let awaits_item = matches!(
        graph.tokens_of(node).pop()?.0,
        Token::Keyword(Keyword::Print) | Token::Character(b';' | b',')
    );
    let (code, line_end) = (graph.tokens(), node.span.line_end);
    let (Token::Colon, apostrophe) = code.token(end) else { return None };
    if !awaits_item
        || code.token(apostrophe).0 != Token::Apostrophe
        || code.skip_spaces(apostrophe) != apostrophe
    {
        return None;
    }
    let meant = readable(&requote(code.0.get(usize::from(apostrophe) + 1..line_end.into())?)?);
    // Other BASICs print empty lines with `PRINT ''`.
    if meant == "\"\"" {
        return None;
    }
    let message = "an apostrophe starts a remark, so this text is never printed";
    let finding = RawFinding::warning(FindingKind::SingleQuotes, apostrophe, message);
    Some(
        finding
            .fix(format!("text needs double quotes: {meant}"))
            .quick_fix("Use double quotes", [(end..line_end, meant)]),
    )
}

/// Words with no quotes round them after PRINT or INPUT, as in `PRINT Hello there`.
fn prose(graph: &FlowGraph, variables: &Variables<'_>, node: &Node) -> Option<RawFinding> {
    let tokens = graph.tokens_of(node);
    let [(Token::Keyword(keyword @ (Keyword::Print | Keyword::Input)), _), words @ ..] = &tokens[..] else {
        return None;
    };
    let first = node.mentions.first().filter(|it| words.first().is_some_and(|&(_, at)| at == it.name.at))?;
    let is_word = |at: Position| {
        let mention = node.mentions.iter().find(|mention| mention.name.at == at);
        mention.is_some_and(|it| {
            !it.is_array && it.name.suffix != Some(Type::String) && variables.is_never_set(&it.name)
        })
    };
    // INPUT takes the first word of its prompt for the variable to set.
    let is_asked = *keyword == Keyword::Input
        && variables.meanings(&first.name).iter().all(|&id| variables.all[id].writes().count() == 1);
    let is_sentence = match words.get(1..)? {
        [(Token::Variable { .. }, _), ..] => true,
        [(Token::Keyword(next), _), ..] => {
            !next.gives_value() && !matches!(next, Keyword::Tab | Keyword::Spc) || is_asked
        }
        [(Token::Text(text), at)] => text.is_empty() && is_open(graph, *at, text),
        [(Token::Character(b';'), _), _, ..] => is_asked,
        [(Token::Character(b','), _), (Token::Variable { .. }, at), ..] => {
            !is_asked && first.typed.len() > 2 && is_word(*at)
        }
        [(Token::Operator(Operator::And | Operator::Or | Operator::Not), _), _, _, ..] => {
            first.typed.len() > 2
        }
        _ => false,
    };
    if !is_sentence || !(is_word(first.name.at) || is_asked) {
        return None;
    }
    // The text ends where a separator leads on to a variable, or at a quote that was meant to close it.
    let ends_text = |pair: &[(Token<'_>, Position)]| match pair {
        [(Token::Character(b';'), _), ..] | [(Token::Text(_), _), ..] => true,
        [(Token::Character(b','), _), (Token::Variable { .. }, at)] => {
            !is_word(*at) || is_asked && Some(at) == words.last().map(|(_, at)| at)
        }
        _ => false,
    };
    let count = (1..words.len())
        .find(|&index| ends_text(&words[index..words.len().min(index + 2)]))
        .unwrap_or(words.len());
    let (start, end) = (first.name.at, graph.tokens().token(words[count - 1].1).1.min(node.span.end));
    let mut changes = vec![(start..start, "\"".to_owned())];
    if !matches!(words.get(count), Some(&(Token::Text(text), at)) if is_open(graph, at, text)) {
        changes.push((end..end, "\"".to_owned()));
    }
    let message = "these words have no quotes round them, so BASIC takes them for variables and keywords";
    let finding = RawFinding::warning(FindingKind::MissingQuotes, start, message).explaining();
    Some(finding.fix("put the text between double quotes").quick_fix("Put the text in quotes", changes))
}

/// A word that stands where a string is needed and is not a variable, as in `IF a$=yes`.
fn bare_word(graph: &FlowGraph, variables: &Variables<'_>, node: &Node) -> Option<RawFinding> {
    let is_string = |reference: &Reference| {
        variables.only(&reference.name).is_some_and(|id| variables.all[id].is_string())
    };
    let mut needing_strings: Vec<&Expression> = Vec::new();
    match node.kind()? {
        Kind::Assignment(target, value) if is_string(target) => needing_strings.push(value),
        Kind::Command(command)
            if matches!(
                command.keyword,
                Keyword::Load | Keyword::Save | Keyword::Openin | Keyword::Openout
            ) =>
        {
            needing_strings.extend(command.arguments.first())
        }
        _ => {}
    }
    for expression in walk::expressions(node.kind()?) {
        if let ExpressionKind::Binary(left, Operator::Equal | Operator::NotEqual, right) = &expression.kind
            && variables.is_string(left) == Some(true)
        {
            needing_strings.push(right);
        }
    }
    let word = needing_strings.into_iter().find_map(|expression| {
        let mention = node.mentions.iter().find(|mention| mention.name.at == expression.at)?;
        let has_string_twin = variables.all.iter().any(|it| {
            it.is_string() && it.identity.letters == mention.name.letters && it.writes().next().is_some()
        });
        let is_word = variables.is_string(expression) == Some(false)
            && !mention.is_array
            && variables.is_never_set(&mention.name);
        (is_word && !has_string_twin).then_some(mention)
    })?;
    let is_alone = graph.tokens().ends_statement(node.statement.end) || node.condition().is_some();
    let end = if is_alone {
        word.end
    } else {
        graph.tokens().token(graph.tokens_of(node).pop()?.1).1.min(node.span.end)
    };
    let message =
        format!("{} has no quotes round it, so BASIC takes it for a numeric variable", word.spelt());
    let changes = [(word.name.at..word.name.at, "\"".to_owned()), (end..end, "\"".to_owned())];
    let finding = RawFinding::warning(FindingKind::MissingQuotes, word.name.at, message).explaining();
    Some(
        finding
            .fix(format!("put the text between double quotes: \"{}\"", graph.text(word.name.at..end)))
            .quick_fix("Put the text in quotes", changes),
    )
}
