//! The program as a flow graph: its statements are nodes, and each way from one to another is an edge.
//!
//! A wrong statement leads on to the next, as it would once it is mended.

use std::ops::Range;

use locobas_machine::firmware::is_served;

use super::finding::readable;
use super::mentions::{Mention, mentions};
use super::pairs::Pairs;
use super::spans::{Span, spans};
use crate::compile::LinkState;
use crate::number::to_address;
use crate::syntax::keywords::{Keyword, Trait};
use crate::syntax::list::list;
use crate::syntax::parse::parse;
use crate::syntax::scan::{PROGRAM_START, Tokens};
use crate::syntax::token::Token;
use crate::syntax::tree::{
    Command, Definition, Expression, ExpressionKind, Name, Position, Statement, StatementKind as Kind,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum EdgeKind {
    /// Execution goes on to what follows, or round or past a loop.
    Onward,
    /// Execution may go on to what follows, though the author may know that it never does.
    Doubtful,
    /// Execution goes on after a GOSUB, once the subroutine returns.
    Back,
    Jump,
    Gosub,
    /// The GOSUB of a timer or another event, which may come at any time.
    Event,
    /// ON ERROR names its handler.
    Trap,
}

impl EdgeKind {
    /// Whether the edge only sets a handler, which may then be entered from anywhere.
    pub(super) fn is_handler(self) -> bool {
        matches!(self, Self::Event | Self::Trap)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) kind: EdgeKind,
    pub(super) to: usize,
    /// The token that leads there.
    pub(super) at: Position,
}

pub(super) struct Node {
    pub(super) span: Span,
    pub(super) statement: Statement,
    pub(super) line: u16,
    pub(super) edges: Vec<Edge>,
    /// The edges that lead here: where each comes from, and its kind.
    pub(super) sources: Vec<(usize, EdgeKind)>,
    pub(super) mentions: Vec<Mention>,
    /// Whether an IF comes before it in its line, so that it may not run.
    pub(super) is_guarded: bool,
}

impl Node {
    pub(super) fn kind(&self) -> Option<&Kind> {
        self.statement.kind.as_ref().ok()
    }

    pub(super) fn command(&self) -> Option<&Command> {
        match self.kind()? {
            Kind::Command(command) => Some(command),
            _ => None,
        }
    }

    pub(super) fn definition(&self) -> Option<&Definition> {
        match self.kind()? {
            Kind::Definition(definition) => Some(definition),
            _ => None,
        }
    }

    pub(super) fn is(&self, keyword: Keyword) -> bool {
        self.command().is_some_and(|command| command.keyword == keyword)
    }

    /// The counter of a FOR.
    pub(super) fn counter(&self) -> Option<&Name> {
        match self.kind()? {
            Kind::For { counter, .. } => Some(counter),
            _ => None,
        }
    }

    /// The condition of an IF or a WHILE.
    pub(super) fn condition(&self) -> Option<&Expression> {
        match self.kind()? {
            Kind::If(condition, _) => Some(condition),
            Kind::Command(command) if command.keyword == Keyword::While => command.arguments.first(),
            _ => None,
        }
    }

    /// The edges to the subroutines that it calls.
    pub(super) fn calls(&self) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(|edge| edge.kind == EdgeKind::Gosub)
    }

    /// Whether it ends the program or the subroutine, or may start the program afresh.
    pub(super) fn stops(&self) -> bool {
        let keyword = self.command().map(|command| command.keyword);
        keyword.is_some_and(|it| {
            it.has(Trait::NeverContinues) || matches!(it, Keyword::Run | Keyword::Chain | Keyword::Resume)
        }) || matches!(self.address(Keyword::Call), Some((0, _)))
    }

    /// Whether it neither chooses nor jumps nor stops.
    pub(super) fn is_straight(&self) -> bool {
        !matches!(self.kind(), Some(Kind::If(..)))
            && !self.stops()
            && self.edges.iter().all(|edge| edge.kind != EdgeKind::Jump)
    }

    /// Whether running it does nothing.
    pub(super) fn is_inert(&self) -> bool {
        self.span.passed_over || matches!(self.kind(), Some(Kind::Remark | Kind::Data))
    }

    /// The address of a CALL or a POKE, if it is written as a number.
    pub(super) fn address(&self, keyword: Keyword) -> Option<(u16, Position)> {
        let argument = self.command().filter(|_| self.is(keyword))?.arguments.first()?;
        Some((to_address(constant(argument)?)?, argument.at))
    }
}

pub(super) struct FlowGraph {
    bytes: Vec<u8>,
    pub(super) nodes: Vec<Node>,
    pub(super) pairs: Pairs,
    /// Whether the program brings in lines from another file.
    pub(super) merges: bool,
    pub(super) has_error_handler: bool,
    /// How many statements run straight from the start of the program, before the first IF, jump or end.
    pub(super) opening_length: usize,
    /// Whether the program POKEs its own text.
    pub(super) pokes_itself: bool,
}

impl FlowGraph {
    pub(super) fn of(code: Tokens<'_>) -> Self {
        let (bytes, mut links) = (code.0.to_vec(), LinkState::default());
        let mut guarded_until = 0;
        let node = |span: Span| {
            let line = links.line_at(span.at, code).unwrap_or_default();
            let (statement, is_guarded) = (parse(&bytes, span.at), span.at < guarded_until);
            if matches!(statement.kind, Ok(Kind::If(..))) {
                guarded_until = span.line_end;
            }
            let mut node = Node {
                span,
                statement,
                line,
                edges: Vec::new(),
                sources: Vec::new(),
                mentions: Vec::new(),
                is_guarded,
            };
            if !node.is_inert() {
                node.mentions = mentions(code, span, &node.statement);
            }
            node
        };
        let nodes: Vec<Node> = spans(Tokens(&bytes)).into_iter().map(node).collect();
        let text: Range<u16> = PROGRAM_START..bytes.len() as u16;
        let merges = |command: &Command| {
            command.keyword == Keyword::Merge || command.qualifier == Some(Keyword::Merge)
        };
        let mut graph = Self {
            pairs: Pairs::of(Tokens(&bytes), nodes.iter().map(|node| node.span)),
            merges: nodes.iter().filter_map(Node::command).any(merges),
            opening_length: 0,
            has_error_handler: nodes.iter().any(|node| node.is(Keyword::On)),
            pokes_itself: nodes
                .iter()
                .filter_map(|node| node.address(Keyword::Poke))
                .any(|(address, _)| text.contains(&address)),
            nodes,
            bytes,
        };
        for index in 0..graph.nodes.len() {
            let mut edges = graph.edges(index, &mut links);
            edges.retain(|edge| edge.to < graph.nodes.len());
            for edge in &edges {
                graph.nodes[edge.to].sources.push((index, edge.kind));
            }
            graph.nodes[index].edges = edges;
        }
        graph.opening_length = graph.nodes.iter().take_while(|node| node.is_straight()).count();
        graph
    }

    pub(super) fn tokens(&self) -> Tokens<'_> {
        Tokens(&self.bytes)
    }

    pub(super) fn tokens_of(&self, node: &Node) -> Vec<(Token<'_>, Position)> {
        if node.is_inert() { Vec::new() } else { node.span.tokens(self.tokens()) }
    }

    /// Where the edges of these kinds lead, from anywhere.
    pub(super) fn targets(&self, kinds: &[EdgeKind]) -> Vec<usize> {
        let edges = self.nodes.iter().flat_map(|node| &node.edges);
        edges.filter(|edge| kinds.contains(&edge.kind)).map(|edge| edge.to).collect()
    }

    /// Marks what can be reached from `roots` by any way at all.
    pub(super) fn reached_from(&self, roots: Vec<usize>) -> Vec<bool> {
        self.spread(roots, |index| self.nodes[index].edges.iter().map(|edge| edge.to))
    }

    /// Marks what leads to `goals` by the edges that are `followed`, which is given the source and kind of each.
    pub(super) fn leading_to(
        &self,
        goals: Vec<usize>,
        followed: impl Fn(&Node, EdgeKind) -> bool,
    ) -> Vec<bool> {
        self.spread(goals, |index| {
            let sources = self.nodes[index].sources.iter();
            sources.filter(|&&(source, kind)| followed(&self.nodes[source], kind)).map(|&(source, _)| source)
        })
    }

    /// Marks the statements from which a RETURN can be reached with no further GOSUB open.
    pub(super) fn leading_to_return(&self) -> Vec<bool> {
        let returns = (0..self.nodes.len()).filter(|&index| self.nodes[index].is(Keyword::Return));
        self.leading_to(returns.collect(), |source, kind| {
            matches!(kind, EdgeKind::Onward | EdgeKind::Back | EdgeKind::Jump) && !source.is(Keyword::Run)
        })
    }

    /// The NEXT or WEND of a FOR or WHILE.
    pub(super) fn closing(&self, opening: usize) -> Option<usize> {
        self.pairs.partners[opening].first().copied().filter(|&closing| closing > opening)
    }

    /// The FORs and WHILEs whose bodies hold a statement, innermost first.
    pub(super) fn loops_around(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.pairs.enclosing[index], |&opening| self.pairs.enclosing[opening])
    }

    /// Some tokens as LIST shows them, without spaces at the ends.
    pub(super) fn text(&self, range: Range<Position>) -> String {
        readable(list(self.bytes.get(range.start.into()..range.end.into()).unwrap_or_default()).trim_ascii())
    }

    /// Marks `roots`, and all that `onward` leads to from a marked statement. It is asked once for each.
    pub(super) fn spread<I: IntoIterator<Item = usize>>(
        &self,
        mut roots: Vec<usize>,
        mut onward: impl FnMut(usize) -> I,
    ) -> Vec<bool> {
        let mut marked = vec![false; self.nodes.len()];
        while let Some(index) = roots.pop() {
            if marked.get(index) == Some(&false) {
                marked[index] = true;
                roots.extend(onward(index));
            }
        }
        marked
    }

    fn first_from(&self, position: Position) -> usize {
        self.nodes.partition_point(|node| node.span.at < position)
    }

    fn edges(&self, index: usize, links: &mut LinkState) -> Vec<Edge> {
        let Node { span, statement, .. } = &self.nodes[index];
        let edge = |kind, to| Edge { kind, to, at: span.at };
        let (next, next_line) = (|kind| edge(kind, index + 1), self.first_from(span.line_end));
        let mut to_line = |kind, line: &Expression| match line.kind {
            ExpressionKind::Line(number) => Some(Edge {
                kind,
                to: self.first_from(links.find_line(number, self.tokens()).ok()?),
                at: line.at,
            }),
            _ => None,
        };
        // What follows a FOR that runs no times is also reached through its NEXT.
        let kind = if matches!(statement.kind, Ok(Kind::For { .. })) {
            EdgeKind::Doubtful
        } else {
            EdgeKind::Onward
        };
        let mut edges: Vec<_> =
            self.pairs.partners[index].iter().map(|partner| edge(kind, partner + 1)).collect();
        match &statement.kind {
            Ok(Kind::Remark) => edges.push(edge(EdgeKind::Onward, next_line)),
            Ok(Kind::If(..)) => {
                let otherwise = span.otherwise.map_or(next_line, |otherwise| otherwise + 1);
                edges.extend([next(EdgeKind::Onward), edge(EdgeKind::Onward, otherwise)]);
            }
            Ok(Kind::On { gosub, lines, .. }) => {
                let (kind, after) = if *gosub {
                    (EdgeKind::Gosub, EdgeKind::Onward)
                } else {
                    (EdgeKind::Jump, EdgeKind::Doubtful)
                };
                edges.extend(lines.iter().filter_map(|line| to_line(kind, line)).chain([next(after)]));
            }
            Ok(Kind::Command(command)) => {
                let mut first = |kind| to_line(kind, command.arguments.first()?);
                match command.keyword {
                    Keyword::Goto => edges.push(first(EdgeKind::Jump).unwrap_or(next(EdgeKind::Doubtful))),
                    Keyword::Gosub => match first(EdgeKind::Gosub) {
                        Some(call) => edges.extend([call, next(EdgeKind::Back)]),
                        None => edges.push(next(EdgeKind::Onward)),
                    },
                    Keyword::Run if command.arguments.is_empty() => edges.push(edge(EdgeKind::Jump, 0)),
                    Keyword::Run | Keyword::Resume => edges.extend(first(EdgeKind::Jump)),
                    Keyword::On => {
                        edges.extend(first(EdgeKind::Trap).into_iter().chain([next(EdgeKind::Onward)]))
                    }
                    Keyword::OnBreak => {
                        edges.extend(first(EdgeKind::Event).into_iter().chain([next(EdgeKind::Onward)]))
                    }
                    Keyword::While if is_endless(command) => edges = vec![next(EdgeKind::Onward)],
                    Keyword::Wend
                        if self.pairs.partners[index]
                            .iter()
                            .any(|&start| self.nodes[start].command().is_some_and(is_endless)) => {}
                    // `END IF` and `end=5` are errors, and lead on as other errors do.
                    keyword
                        if keyword.has(Trait::NeverContinues)
                            && command.qualifier.is_none()
                            && command.arguments.is_empty() => {}
                    Keyword::Chain if !self.merges => {}
                    keyword if keyword.has(Trait::MayNotContinue) => edges.push(next(EdgeKind::Doubtful)),
                    Keyword::Call => match self.nodes[index].address(Keyword::Call) {
                        Some((0, _)) => {}
                        Some((address, _)) if is_served(address) => edges.push(next(EdgeKind::Onward)),
                        _ => edges.push(next(EdgeKind::Doubtful)),
                    },
                    _ => {
                        edges
                            .extend(command.handler.as_ref().and_then(|line| to_line(EdgeKind::Event, line)));
                        edges.push(next(EdgeKind::Onward));
                    }
                }
            }
            _ => edges.push(next(EdgeKind::Onward)),
        }
        edges
    }
}

/// Whether the condition of a WHILE is a number that is always true.
fn is_endless(command: &Command) -> bool {
    command.arguments.first().and_then(constant).is_some_and(|value| value != 0.0)
}

pub(super) fn constant(expression: &Expression) -> Option<f64> {
    match &expression.kind {
        ExpressionKind::Integer(value) => Some((*value).into()),
        ExpressionKind::Real(value) => Some(*value),
        ExpressionKind::Negate(operand) => constant(operand).map(|value| 0.0 - value),
        _ => None,
    }
}
