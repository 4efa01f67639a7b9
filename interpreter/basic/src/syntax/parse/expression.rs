//! Expressions, with the CPC's precedence.

use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::{Pair, Parts, Reader, Rule};
use crate::syntax::keywords::Operator;
use crate::syntax::token::Token;
use crate::syntax::tree::{Bracketed, Expression, ExpressionKind as Kind, Missing, Parsed, Reference};

/// The operators are listed from the loosest binding to the tightest.
fn precedence() -> PrattParser<Rule> {
    let infix = |rule| Op::infix(rule, Assoc::Left);
    PrattParser::new()
        .op(infix(Rule::xor))
        .op(infix(Rule::or))
        .op(infix(Rule::and))
        .op(Op::prefix(Rule::not))
        .op(infix(Rule::comparison))
        .op(infix(Rule::sum))
        .op(infix(Rule::modulo))
        .op(infix(Rule::quotient))
        .op(infix(Rule::product))
        .op(Op::prefix(Rule::negate))
        .op(infix(Rule::power))
}

impl From<Missing> for Expression {
    fn from(Missing { at, wanted }: Missing) -> Self {
        Self { at, kind: Kind::Missing(wanted) }
    }
}

impl<'a> Reader<'a> {
    /// An expression, or any other form that an argument takes.
    pub(super) fn expression(self, pair: Pair<'a>) -> Expression {
        if !matches!(pair.as_rule(), Rule::expression | Rule::present) {
            let at = self.at(&pair);
            return self.operand(pair).map_or_else(Expression::from, |kind| Expression { at, kind });
        }
        precedence()
            .map_primary(|operand| self.expression(operand))
            .map_prefix(|prefix, operand| {
                let wrap = if prefix.as_rule() == Rule::not { Kind::Not } else { Kind::Negate };
                Expression { at: self.at(&prefix), kind: wrap(Box::new(operand)) }
            })
            .map_infix(|left, infix, right| {
                let operator = match self.token(&infix) {
                    Token::Operator(operator) => operator,
                    // The only other token with an operator's symbol is a plain minus sign.
                    _ => Operator::Minus,
                };
                Expression { at: self.at(&infix), kind: Kind::Binary(left.into(), operator, right.into()) }
            })
            .parse(pair.into_inner())
    }

    /// The next child as an expression, which fails for want of `wanted` if there is none.
    pub(super) fn next_expression(self, parts: &mut Parts<'a>, wanted: &'static str) -> Expression {
        self.need(parts, wanted).map_or_else(Expression::from, |pair| self.expression(pair))
    }

    pub(super) fn reference(self, pair: Pair<'a>) -> Parsed<Reference> {
        let mut parts = self.parts(self.present(pair, "a variable")?);
        let name = self.name(&self.need(&mut parts, "a variable")?)?;
        Ok(Reference { name, subscripts: parts.pairs.next().map(|pair| self.arguments(pair)) })
    }

    pub(super) fn arguments(self, pair: Pair<'a>) -> Bracketed<Expression> {
        self.bracketed(pair, |item| self.expression(item))
    }

    pub(super) fn bracketed<T>(self, pair: Pair<'a>, read: impl Fn(Pair<'a>) -> T) -> Bracketed<T> {
        let mut close = Err(Missing { at: self.end(&pair), wanted: "a closing bracket" });
        let mut items = Vec::new();
        for pair in pair.into_inner() {
            match pair.as_rule() {
                Rule::closed | Rule::close_either => close = Ok(self.at(&pair)),
                _ => items.push(read(pair)),
            }
        }
        Bracketed { items, close }
    }

    fn operand(self, pair: Pair<'a>) -> Parsed<Kind> {
        let (token, rule, at) = (self.token(&pair), pair.as_rule(), self.at(&pair));
        let mut parts = self.parts(pair.clone());
        Ok(match (rule, token) {
            (Rule::range, _) => self.lines(parts),
            (Rule::number, Token::Integer(value)) => Kind::Integer(value),
            (Rule::number, Token::Real(value)) => Kind::Real(value),
            (Rule::line, Token::LineNumber(number)) => Kind::Line(number),
            (Rule::text, Token::Text(text)) => Kind::Text(text.len()),
            (Rule::reference, _) => Kind::Reference(self.reference(pair)?),
            (Rule::address, _) => Kind::Address(self.reference(self.need(&mut parts, "a variable")?)?),
            (Rule::group, _) => Kind::Group(self.arguments(pair)),
            (Rule::function, Token::Keyword(keyword)) => {
                self.complete(&mut parts, "an opening bracket")?;
                Kind::Function(keyword, parts.pairs.next().map(|pair| self.arguments(pair)))
            }
            (Rule::user_call, _) => {
                let name = self.name(&self.need(&mut parts, "the name of a function")?)?;
                Kind::UserCall(name, parts.pairs.next().map(|pair| self.arguments(pair)))
            }
            (Rule::hash, _) => Kind::Stream(self.next_expression(&mut parts, "a stream").into()),
            (Rule::absolute, _) => Kind::Absolute(self.next_expression(&mut parts, "a value").into()),
            (Rule::no_operand, Token::Colon | Token::EndOfLine) => Kind::Nothing,
            (Rule::no_operand, Token::Character(b',')) => Kind::Gap,
            (Rule::missing, _) => return Err(Missing { at, wanted: "a line number" }),
            _ => return Err(Missing { at, wanted: "a value" }),
        })
    }

    fn lines(self, mut parts: Parts<'a>) -> Kind {
        let number = |pair: Option<Pair<'a>>| match self.token(&pair?) {
            Token::LineNumber(number) => Some(number),
            _ => None,
        };
        let first = number(parts.take(Rule::line));
        let last = if parts.take(Rule::until).is_some() { number(parts.take(Rule::line)) } else { first };
        Kind::Lines(first.unwrap_or(1), last.unwrap_or(u16::MAX))
    }
}
