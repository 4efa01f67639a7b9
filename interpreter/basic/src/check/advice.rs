//! Puts an error from the compiler into plain words, with what would most likely mend it.

use super::finding::{FindingKind, RawFinding};
use super::graph::{FlowGraph, Node};
use super::typos::TypoFixer;
use super::words::NearNames;
use crate::basic_error::BasicError;
use crate::error::ErrorCode;
use crate::memory::Identity;
use crate::syntax::keywords::{Keyword, Operator, Trait, WORDS};
use crate::syntax::parse::capitals;
use crate::syntax::token::Token;
use crate::syntax::tree::{Position, StatementKind as Kind};

pub(super) struct Adviser<'a> {
    graph: &'a FlowGraph,
    functions: NearNames,
    fixer: Option<TypoFixer>,
}

impl<'a> Adviser<'a> {
    pub(super) fn new<'b>(graph: &'a FlowGraph, functions: impl Iterator<Item = &'b Identity>) -> Self {
        let functions = functions.map(|function| (&function.letters[..], format!("FN{function}")));
        Self { graph, functions: functions.collect(), fixer: None }
    }

    pub(super) fn finding(&mut self, node: &Node, error: &BasicError) -> RawFinding {
        let at = error.0.at.unwrap_or(node.span.at);
        let hint = error.0.hint.as_deref().unwrap_or(error.0.code.message());
        let finding = |kind, message: &str| RawFinding::error(kind, at, message);
        let suggest =
            |near: Option<&str>, or: &str| near.map_or(or.to_owned(), |near| format!("did you mean {near}?"));
        match (error.0.code, self.graph.tokens().token(at).0) {
            (ErrorCode::TypeMismatch, _) => finding(FindingKind::TypeMismatch, hint).fix(
                "look for a missing or extra $ or quotes; VAL and STR$ convert between strings and numbers",
            ),
            (ErrorCode::ImproperArgument | ErrorCode::Overflow, _) => finding(FindingKind::OutOfRange, hint)
                .fix(self.form(node, at).unwrap_or("use a number in that range".into())),
            (ErrorCode::StringExpressionTooComplex, _) => {
                finding(FindingKind::TooComplex, "this expression holds more than ten unfinished strings")
                    .fix("work part of it out in a variable first")
            }
            (ErrorCode::LineDoesNotExist, Token::LineNumber(number)) => {
                finding(FindingKind::MissingLine, hint).fix(self.lines_around(number))
            }
            (ErrorCode::UnknownUserFunction, Token::Variable { name, .. }) => {
                let name = capitals(name);
                let otherwise = "define it; any name that starts with FN is taken for a function";
                finding(
                    FindingKind::UnknownFunction,
                    &format!("there is no DEF for FN{}", name.to_lowercase()),
                )
                .fix(suggest(self.functions.near(&name), otherwise))
            }
            (ErrorCode::OperandMissing, _) => {
                self.syntax(node, at, "the statement ends where a value is needed")
            }
            _ => self.syntax(node, at, hint),
        }
    }

    fn syntax(&mut self, node: &Node, at: Position, message: &str) -> RawFinding {
        let code = self.graph.tokens();
        if matches!(node.kind(), Some(Kind::Definition(_) | Kind::On { .. })) {
            let tokens = &code.0[node.span.at.into()..node.span.end.into()];
            if let Some(typo) = self.fixer.get_or_insert_with(|| TypoFixer::new(&[])).typo_at(tokens, 0) {
                return RawFinding { at, quick_fix: None, ..typo };
            }
        }
        let tokens = self.graph.tokens_of(node);
        let finding = RawFinding::error(FindingKind::Syntax, at, message);
        let before = tokens.iter().rfind(|&&(_, position)| position < at);
        let follows_joiner = matches!(before, Some((Token::Operator(Operator::And | Operator::Or), _)));
        match (&tokens[..], code.token(at).0) {
            (_, Token::Operator(_)) if follows_joiner => finding
                .fix("each side of AND or OR must be a whole comparison, so repeat the variable: x<1 OR x>9"),
            (_, Token::Colon)
                if code.token(at + 1).0 == Token::Apostrophe && !message.contains("bracket") =>
            {
                finding.fix("an apostrophe starts a remark; text needs double quotes")
            }
            ([(Token::Keyword(Keyword::If), _), ..], Token::Operator(Operator::Equal)) => {
                finding.fix("compare with one of = <> < > <= >=")
            }
            (_, Token::Character(b','))
                if message.contains("closing bracket") && self.function_around(node, at).is_none() =>
            {
                finding.fix("a list in brackets must come straight after the name of an array, as in a(x,y)")
            }
            (_, Token::Keyword(Keyword::Then)) if at == node.span.at => {
                finding.fix("THEN must follow the condition of an IF")
            }
            (_, Token::Character(_) | Token::Operator(_) | Token::Text(_)) if at == node.span.at => {
                finding.fix("a remark needs REM before it, and text to show needs PRINT and quotes")
            }
            (_, Token::Character(b'(')) if matches!(node.kind(), Some(Kind::Dim(_))) => {
                finding.fix("each array needs a name before its bounds, as in DIM a(4),b(4)")
            }
            (_, Token::Keyword(keyword))
                if message.contains("end of the statement")
                    && !keyword.is_function()
                    && !keyword.has(Trait::Inner) =>
            {
                finding
                    .fix(format!("put a colon before {}", keyword.spelling()))
                    .quick_fix("Add a colon", [(at..at, ":".into())])
            }
            (_, Token::Character(b')')) if message.contains("end of the statement") => {
                finding.fix("this bracket closes nothing: remove it, or add its partner")
            }
            (_, Token::Colon | Token::EndOfLine) if message.contains("closing bracket") => {
                finding.fix("close the bracket").quick_fix("Close the bracket", [(at..at, ")".into())])
            }
            ([(Token::Variable { .. }, at), ..], _) if message.contains("equals sign") => RawFinding::error(
                FindingKind::Syntax,
                *at,
                "this is not a keyword, and no equals sign follows it",
            )
            .fix("check its spelling; a remark needs REM before it, and text to show needs PRINT and quotes"),
            (_, Token::Keyword(_)) if message.contains("THEN") => {
                finding.fix("put THEN after the condition").quick_fix("Add THEN", [(at..at, "THEN ".into())])
            }
            _ => finding
                .fix(self.form(node, at).unwrap_or("look for a missing operator, quote or colon".into())),
        }
    }

    /// How the manual writes the function, or else the statement, that holds `at`.
    fn form(&self, node: &Node, at: Position) -> Option<String> {
        let keyword = self.function_around(node, at).or(match self.graph.tokens().token(node.span.at).0 {
            Token::Keyword(keyword) => Some(keyword),
            _ => node.command().map(|command| command.keyword),
        })?;
        let word = WORDS.iter().find(|word| word.spelling == keyword.spelling())?;
        Some(format!("the form is {}", word.syntax.replace('\n', " or ")))
    }

    fn function_around(&self, node: &Node, at: Position) -> Option<Keyword> {
        let (mut open, mut previous) = (Vec::new(), None);
        for (token, _) in self.graph.tokens_of(node).into_iter().take_while(|&(_, position)| position < at) {
            match token {
                Token::Character(b'(') => open.push(previous),
                Token::Character(b')') => _ = open.pop(),
                _ => {}
            }
            previous = match token {
                Token::Keyword(keyword) if keyword.is_function() || keyword == Keyword::Mid => Some(keyword),
                _ => None,
            };
        }
        open.pop()?
    }

    fn lines_around(&self, number: u16) -> String {
        let nodes = &self.graph.nodes;
        let (before, after) = nodes.split_at(nodes.partition_point(|node| node.line < number));
        match (before.last(), after.first()) {
            (Some(before), Some(after)) => {
                format!("add it, or name another: the nearest are {} and {}", before.line, after.line)
            }
            (Some(only), None) | (None, Some(only)) => {
                format!("add it, or name another: the nearest is {}", only.line)
            }
            (None, None) => "add it".to_owned(),
        }
    }
}
