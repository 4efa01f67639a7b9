//! Lists the expressions and the variable references in a statement.

use crate::syntax::tree::{
    Expression, ExpressionKind, Name, Position, PrintItem, Reference, StatementKind as Kind, Stream,
};

/// The variables and elements that a statement assigns to.
fn targets(kind: &Kind) -> Vec<&Reference> {
    match kind {
        Kind::Assignment(target, _) => vec![target],
        Kind::Read(targets) => targets.iter().flatten().collect(),
        Kind::Input(input) => input.targets.iter().flatten().collect(),
        _ => Vec::new(),
    }
}

fn subscripts(reference: &Reference) -> impl Iterator<Item = &Expression> {
    reference.subscripts.iter().flat_map(|list| &list.items)
}

/// The expressions of a statement that are not part of other expressions.
fn outermost(kind: &Kind) -> Vec<&Expression> {
    let mut all: Vec<_> = targets(kind).into_iter().flat_map(subscripts).collect();
    let mut stream: Option<&Stream> = None;
    match kind {
        Kind::Assignment(_, value) | Kind::If(value, _) | Kind::On { selector: value, .. } => all.push(value),
        Kind::Overwrite(arguments, value) => all.extend(arguments.items.iter().chain([value])),
        Kind::For { start, limit, step, .. } => all.extend([start, limit].into_iter().chain(step)),
        Kind::Print(given, items) => {
            stream = given.as_ref();
            for item in items {
                match item {
                    PrintItem::Value(value) | PrintItem::Spaces(value) | PrintItem::Tab(value) => {
                        all.push(value)
                    }
                    PrintItem::Using { template, values, .. } => {
                        all.extend([template].into_iter().chain(values))
                    }
                    PrintItem::Comma | PrintItem::Semicolon => {}
                }
            }
        }
        Kind::Write(_, values) | Kind::Bar(_, values) => all.extend(values),
        Kind::Definition(definition) => all.push(&definition.body),
        Kind::Command(command) => {
            stream = command.stream.as_ref();
            all.extend(&command.arguments);
        }
        _ => {}
    }
    all.extend(stream.map(|stream| &stream.number));
    all
}

/// Every expression in a statement, with those inside others.
pub(super) fn expressions(kind: &Kind) -> Vec<&Expression> {
    with_inner(outermost(kind))
}

/// The variables and arrays that an expression names.
pub(super) fn names(expression: &Expression) -> impl Iterator<Item = &Name> {
    with_inner(vec![expression]).into_iter().filter_map(|part| match &part.kind {
        ExpressionKind::Reference(reference) => Some(&reference.name),
        _ => None,
    })
}

fn with_inner(mut all: Vec<&Expression>) -> Vec<&Expression> {
    let mut next = 0;
    while let Some(&expression) = all.get(next) {
        next += 1;
        match &expression.kind {
            ExpressionKind::Reference(reference) | ExpressionKind::Address(reference) => {
                all.extend(subscripts(reference))
            }
            ExpressionKind::Group(list)
            | ExpressionKind::Function(_, Some(list))
            | ExpressionKind::UserCall(_, Some(list)) => all.extend(&list.items),
            ExpressionKind::Negate(operand) | ExpressionKind::Not(operand) => all.push(operand),
            ExpressionKind::Binary(left, _, right) => all.extend([&**left, right]),
            _ => {}
        }
    }
    all
}

/// Every variable and element that a statement reads or assigns to.
pub(super) fn references(kind: &Kind) -> impl Iterator<Item = &Reference> {
    let read = expressions(kind).into_iter().filter_map(|expression| match &expression.kind {
        ExpressionKind::Reference(reference) | ExpressionKind::Address(reference) => Some(reference),
        _ => None,
    });
    targets(kind).into_iter().chain(read)
}

/// The first token of an expression. An operation's own position is that of its operator.
pub(super) fn start(expression: &Expression) -> Position {
    match &expression.kind {
        ExpressionKind::Binary(left, ..) => start(left),
        _ => expression.at,
    }
}
