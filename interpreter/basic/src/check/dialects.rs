//! Finds habits from other languages: block IFs, other loops, and keywords used as the names of variables.

use std::ops::Range;

use super::finding::{FindingKind, RawFinding};
use super::graph::{FlowGraph, Node};
use crate::compile::is_whole_statement;
use crate::syntax::keywords::{Keyword, Operator, Trait};
use crate::syntax::parse::capitals;
use crate::syntax::token::Token;
use crate::syntax::tree::{Position, StatementKind as Kind};

const NO_BLOCKS: &str = "an IF ends with its line: put all that it governs after THEN, with colons between";
const NO_ELSEIF: &str = "an IF ends with its line: write IF ... THEN ... ELSE IF ... THEN ... on one line, or give this line an IF of its own";
const ONLY_WHILE: &str = "the loops are WHILE ... WEND and FOR ... NEXT";

/// Words that start a statement in other BASICs, and what to do here.
const FOREIGN_WORDS: [(&str, &str); 10] = [
    ("ENDIF", NO_BLOCKS),
    ("ELSEIF", NO_ELSEIF),
    ("ELSIF", NO_ELSEIF),
    ("ELIF", NO_ELSEIF),
    ("ENDWHILE", "write WEND"),
    ("ENDFOR", "write NEXT"),
    ("DO", ONLY_WHILE),
    ("LOOP", ONLY_WHILE),
    ("REPEAT", ONLY_WHILE),
    ("UNTIL", ONLY_WHILE),
];

/// The advice for a statement that starts with this word, if it belongs to another BASIC.
pub(super) fn advice_for(word: &str) -> Option<&'static str> {
    FOREIGN_WORDS.iter().find(|(foreign, _)| *foreign == word).map(|&(_, advice)| advice)
}

pub(super) fn findings(graph: &FlowGraph) -> Vec<RawFinding> {
    let finding = |node| {
        foreign_statement(graph, node)
            .or_else(|| keyword_as_name(graph, node))
            .or_else(|| empty_then(graph, node))
    };
    graph.nodes.iter().filter(|node| !node.span.passed_over).filter_map(finding).collect()
}

fn foreign_statement(graph: &FlowGraph, node: &Node) -> Option<RawFinding> {
    let tokens = graph.tokens_of(node);
    if let [_, .., (Token::Keyword(Keyword::End), at), (Token::Keyword(Keyword::If), _)] = tokens[..] {
        return Some(needless_end_if(at..node.span.end));
    } else if let [_, .., (Token::Variable { name, suffix: None }, at)] = tokens[..]
        && capitals(name) == "ENDIF"
        && node.is_guarded
    {
        return Some(needless_end_if(at..node.span.end));
    }
    let (word, count) = match tokens[..] {
        [(Token::Keyword(Keyword::End), _), (Token::Keyword(second), _)] => {
            (format!("END {}", second.spelling()), 2)
        }
        [(Token::Variable { .. }, _), (Token::Operator(Operator::Equal) | Token::Character(b'('), _), ..] => {
            return None;
        }
        [(Token::Variable { name, suffix: None }, _), ..] => (capitals(name), 1),
        _ => return None,
    };
    let advice = advice_for(&word.replace(' ', ""))?;
    let finding = RawFinding::error(FindingKind::Syntax, node.span.at, format!("this BASIC has no {word}"))
        .fix(advice)
        .explaining();
    let words = node.span.at..graph.tokens().token(tokens[count - 1].1).1;
    Some(match advice.strip_prefix("write ") {
        Some(keyword) => finding.replacing(words, keyword),
        None if advice == NO_ELSEIF => finding.replacing(words, "IF"),
        None => finding,
    })
}

/// END IF after the last statement of an IF's own line.
fn needless_end_if(words: Range<Position>) -> RawFinding {
    let finding =
        RawFinding::warning(FindingKind::Syntax, words.start, "this BASIC has no END IF").explaining();
    finding.fix("remove it: an IF ends with its line").quick_fix("Remove END IF", [(words, String::new())])
}

/// `IF x THEN` alone on its line starts a block in other BASICs, and governs nothing here.
fn empty_then(graph: &FlowGraph, node: &Node) -> Option<RawFinding> {
    let is_empty = matches!(node.kind()?, Kind::If(_, Ok(())))
        && graph.tokens().token(node.statement.end).0 == Token::EndOfLine;
    let message = "nothing follows THEN, so the next lines run whether or not the condition holds";
    is_empty.then(|| RawFinding::warning(FindingKind::EmptyThen, node.span.at, message).fix(NO_BLOCKS))
}

/// This only explains an error that the compiler finds in the statement, apart from `rem=` and `data=`, which are valid.
fn keyword_as_name(graph: &FlowGraph, node: &Node) -> Option<RawFinding> {
    let finding = |keyword: Keyword, at: Position| {
        let needs_brackets = keyword.gives_value() && !keyword.has(Trait::NoBrackets) && at != node.span.at;
        reserved(
            keyword.spelling(),
            at,
            if needs_brackets { ", or give the function its brackets" } else { "" },
        )
    };
    let code = graph.tokens();
    if let Token::Keyword(keyword @ (Keyword::Rem | Keyword::Data)) = code.token(node.span.at).0 {
        let rest = code.0.get(usize::from(node.span.at) + 1..)?;
        return matches!(rest, [b'=', next, ..] if next.is_ascii_alphanumeric())
            .then(|| finding(keyword, node.span.at));
    }
    let tokens = graph.tokens_of(node);
    let starts_target = |index: usize| {
        index == 0 || matches!(node.kind(), Some(Kind::Input(_) | Kind::Read(_) | Kind::Dim(_)))
    };
    match tokens.iter().enumerate().find(|(_, it)| it.0 == Token::Keyword(Keyword::Fn)) {
        Some((index, &(_, at))) if starts_target(index) => {
            let finding = RawFinding::warning(
                FindingKind::KeywordAsName,
                at,
                "a name that starts with FN is taken for a function",
            );
            return Some(finding.fix("choose another name").only_explaining());
        }
        _ => {}
    }
    if let [(Token::Operator(operator), at), (Token::Operator(Operator::Equal), _), ..] = tokens[..]
        && operator.spelling().starts_with(char::is_alphabetic)
    {
        return Some(reserved(operator.spelling(), at, "").only_explaining());
    }
    let is_misused = |index: usize, keyword: Keyword| {
        let (before, after) = (tokens[..index].last().map(|it| it.0), tokens.get(index + 1).map(|it| it.0));
        let is_assigned = matches!(after, Some(Token::Operator(Operator::Equal)));
        let ends_name = match after {
            Some(Token::Character(b'$' | b'%')) => return true,
            Some(Token::Operator(operator)) => {
                keyword.gives_value() || !matches!(operator, Operator::Minus | Operator::Not)
            }
            Some(Token::Keyword(next)) => matches!(next, Keyword::Then | Keyword::To | Keyword::Step),
            Some(Token::Character(b'(')) => matches!(before, Some(Token::Keyword(Keyword::Dim))),
            other => matches!(other, None | Some(Token::Character(b',' | b';' | b')'))),
        };
        match before {
            None | Some(Token::Keyword(Keyword::Let | Keyword::For)) => is_assigned,
            _ if matches!(
                node.kind(),
                Some(Kind::Input(_) | Kind::Read(_) | Kind::Dim(_) | Kind::Next(_))
            ) =>
            {
                ends_name && keyword != Keyword::Input
            }
            _ if keyword.has(Trait::NoBrackets)
                || matches!(keyword, Keyword::Rnd | Keyword::Then | Keyword::Delete) =>
            {
                false
            }
            // `PRINT "a";CLS` more likely lacks a colon.
            Some(Token::Character(b';')) => ends_name && (after.is_some() || !is_whole_statement(keyword)),
            Some(Token::Keyword(previous)) => {
                ends_name && matches!(previous, Keyword::Print | Keyword::If | Keyword::While | Keyword::To)
            }
            before => ends_name && matches!(before, Some(Token::Operator(_) | Token::Character(b'(' | b','))),
        }
    };
    tokens.iter().enumerate().find_map(|(index, &(token, at))| match token {
        Token::Keyword(keyword) if is_misused(index, keyword) => Some(finding(keyword, at).only_explaining()),
        _ => None,
    })
}

fn reserved(word: &str, at: Position, otherwise: &str) -> RawFinding {
    let example = format!("my{}", word.to_lowercase().replace(' ', ""));
    RawFinding::warning(
        FindingKind::KeywordAsName,
        at,
        format!("{word} is a keyword, so it cannot be a variable"),
    )
    .fix(format!("choose another name, such as {example}{otherwise}"))
}
