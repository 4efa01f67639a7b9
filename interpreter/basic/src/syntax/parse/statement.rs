//! The shapes that statements take.

use std::ops::RangeInclusive;

use super::{Pair, Parts, Reader, Rule, capitals};
use crate::syntax::keywords::Keyword;
use crate::syntax::token::{Token, Type};
use crate::syntax::tree::{
    Command, Definition, Expression, Input, Missing, Parsed, PrintItem, Reference, StatementKind as Kind,
    Stream,
};

const EQUALS: &str = "an equals sign";

fn command(keyword: Keyword, qualifier: Option<Keyword>, arguments: Vec<Expression>) -> Command {
    Command { keyword, qualifier, stream: None, arguments, handler: None }
}

impl<'a> Reader<'a> {
    pub(super) fn statement(self, pair: Pair<'a>) -> Parsed<Kind> {
        let (rule, token, at) = (pair.as_rule(), self.token(&pair), self.at(&pair));
        let mut parts = self.parts(pair);
        Ok(match (rule, token) {
            (Rule::remark, _) => Kind::Remark,
            (Rule::data, _) => Kind::Data,
            (Rule::assignment, _) => Kind::Assignment(
                self.reference(self.need(&mut parts, "a variable")?)?,
                self.next_expression(&mut parts, EQUALS),
            ),
            (Rule::overwrite, _) => Kind::Overwrite(
                self.arguments(self.need(&mut parts, "an opening bracket")?),
                self.next_expression(&mut parts, EQUALS),
            ),
            (Rule::conditional, _) => {
                Kind::If(self.next_expression(&mut parts, "a condition"), self.complete(&mut parts, "THEN"))
            }
            (Rule::for_loop, _) => Kind::For {
                counter: self.name(&self.need(&mut parts, "a variable")?)?,
                start: self.next_expression(&mut parts, EQUALS),
                limit: self.next_expression(&mut parts, "TO"),
                step: parts.pairs.next().map(|pair| self.expression(pair)),
            },
            (Rule::next, _) => Kind::Next(self.references(parts)),
            (Rule::on_error, _) => {
                let line = self.next_expression(&mut parts, "GOTO and a line number");
                Kind::Command(command(Keyword::On, Some(Keyword::Error), vec![line]))
            }
            (Rule::on_jump, _) => Kind::On {
                selector: self.next_expression(&mut parts, "a value"),
                gosub: parts.take(Rule::gosub).is_some(),
                lines: self.expressions(parts),
            },
            (Rule::jump, _) => Kind::Command(command(Keyword::Goto, None, self.expressions(parts))),
            (Rule::print, _) => {
                Kind::Print(self.stream(&mut parts), parts.pairs.map(|pair| self.print_item(pair)).collect())
            }
            (Rule::write, _) => Kind::Write(self.stream(&mut parts), self.expressions(parts)),
            (Rule::input, _) => Kind::Input(self.input(parts)),
            (Rule::read, _) => Kind::Read(self.references(parts)),
            (Rule::dim, _) => Kind::Dim(self.references(parts)),
            (Rule::erase, _) => Kind::Erase(parts.pairs.map(|pair| self.name(&pair)).collect()),
            (Rule::default_type, Token::Keyword(keyword)) => {
                let of_type = match keyword {
                    Keyword::Defint => Type::Integer,
                    Keyword::Defstr => Type::String,
                    _ => Type::Real,
                };
                Kind::DefaultType(of_type, parts.pairs.map(|pair| self.letters(pair)).collect())
            }
            (Rule::definition, _) => Kind::Definition(Definition {
                name: self.name(&self.need(&mut parts, "FN and a name")?)?,
                parameters: parts
                    .take(Rule::parameters)
                    .map(|pair| self.bracketed(pair, |parameter| self.name(&parameter))),
                body: self.next_expression(&mut parts, EQUALS),
            }),
            (Rule::line_command, Token::Keyword(keyword)) => {
                let lines = vec![self.next_expression(&mut parts, "line numbers")];
                Kind::Command(Command { stream: self.stream(&mut parts), ..command(keyword, None, lines) })
            }
            (Rule::bar_command, Token::Bar(name)) => Kind::Bar(capitals(name), self.expressions(parts)),
            (Rule::command, Token::Keyword(keyword)) => Kind::Command(self.command(keyword, parts)),
            _ => return Err(Missing { at, wanted: "a statement" }),
        })
    }

    fn expressions(self, parts: Parts<'a>) -> Vec<Expression> {
        parts.pairs.map(|pair| self.expression(pair)).collect()
    }

    fn references(self, parts: Parts<'a>) -> Vec<Parsed<Reference>> {
        parts.pairs.map(|pair| self.reference(pair)).collect()
    }

    fn stream(self, parts: &mut Parts<'a>) -> Option<Stream> {
        let mut parts = self.parts(parts.take(Rule::stream)?);
        let number = self.next_expression(&mut parts, "a stream");
        Some(Stream { number, comma: self.complete(&mut parts, "a comma") })
    }

    fn command(self, keyword: Keyword, mut parts: Parts<'a>) -> Command {
        parts.take(Rule::keyword);
        let qualifier = parts.take(Rule::qualifier).and_then(|pair| match self.token(&pair) {
            Token::Keyword(keyword) => Some(keyword),
            _ => None,
        });
        let mut command = Command { stream: self.stream(&mut parts), ..command(keyword, qualifier, vec![]) };
        for pair in parts.pairs {
            if pair.as_rule() == Rule::handler {
                command.handler = Some(self.next_expression(&mut self.parts(pair), "a line number"));
            } else {
                command.arguments.push(self.expression(pair));
            }
        }
        command
    }

    fn print_item(self, pair: Pair<'a>) -> PrintItem {
        let mut parts = self.parts(pair.clone());
        match pair.as_rule() {
            Rule::comma => PrintItem::Comma,
            Rule::semicolon => PrintItem::Semicolon,
            Rule::spaces => PrintItem::Spaces(self.next_expression(&mut parts, "an opening bracket")),
            Rule::tab => PrintItem::Tab(self.next_expression(&mut parts, "an opening bracket")),
            Rule::using => {
                let template = self.next_expression(&mut parts, "a template");
                let mut values = vec![self.next_expression(&mut parts, "a semicolon")];
                values.extend(std::iter::from_fn(|| Some(self.expression(parts.take(Rule::expression)?))));
                PrintItem::Using { template, values, open_ended: parts.take(Rule::open_ended).is_some() }
            }
            _ => PrintItem::Value(self.expression(pair)),
        }
    }

    fn input(self, mut parts: Parts<'a>) -> Input {
        let whole_line = parts.take(Rule::whole_line).is_some();
        let stream = self.stream(&mut parts);
        let stays_on_line = parts.take(Rule::semicolon).is_some();
        let (mut prompt, mut question_mark) = (None, Ok(true));
        if let Some(pair) = parts.take(Rule::prompt) {
            let mut parts = self.parts(pair);
            prompt = Some(self.next_expression(&mut parts, "a prompt"));
            question_mark = self
                .need(&mut parts, "a semicolon or a comma")
                .map(|separator| separator.as_rule() == Rule::semicolon);
        }
        Input { whole_line, stream, stays_on_line, prompt, question_mark, targets: self.references(parts) }
    }

    fn letters(self, pair: Pair<'a>) -> Parsed<RangeInclusive<u8>> {
        let backwards = Missing { at: self.at(&pair), wanted: "letters in alphabetical order" };
        let mut letters = pair.into_inner().map(|pair| match self.token(&pair) {
            Token::Character(letter) if pair.as_rule() == Rule::letter => Ok(letter.to_ascii_uppercase()),
            _ => Err(Missing { at: self.at(&pair), wanted: "a letter" }),
        });
        let first = letters.next().ok_or(backwards)??;
        let last = letters.next().unwrap_or(Ok(first))?;
        if first <= last { Ok(first..=last) } else { Err(backwards) }
    }
}
