//! What is reached when it should not be, and what is never reached at all.

use super::finding::{Change, FindingKind, RawFinding};
use super::graph::{Edge, EdgeKind, FlowGraph, Node};
use crate::syntax::keywords::Keyword;
use crate::syntax::tree::StatementKind as Kind;

pub(super) fn findings(graph: &FlowGraph) -> Vec<RawFinding> {
    let mut found = without_gosub(graph);
    found.extend(stray_elses(graph));
    found.extend(unprovided(graph));
    if !graph.merges {
        found.extend(unreachable(graph));
    }
    found
}

/// One finding for each run of lines. Remarks, DATA and a spare END need no reaching.
fn unreachable(graph: &FlowGraph) -> Vec<RawFinding> {
    let reached = graph.reached_from(vec![0]);
    let nodes: Vec<_> = graph.nodes.iter().zip(reached).collect();
    let matters = |node: &Node| !node.is_inert() && !node.is(Keyword::End) && !node.is(Keyword::Stop);
    let lines: Vec<(&Node, bool)> = nodes
        .chunk_by(|a, b| a.0.span.line_end == b.0.span.line_end)
        .filter_map(|line| {
            let reached = line.iter().any(|&(_, reached)| reached);
            line.iter().find(|(node, _)| reached || matters(node)).map(|&(node, _)| (node, reached))
        })
        .collect();
    let finding = |run: &[(&Node, bool)]| {
        let (first, last) = (run[0].0, run[run.len() - 1].0);
        let message = match run.len() {
            1 => "this line is unreachable: nothing leads to it".to_owned(),
            _ => format!("lines {} to {} are unreachable: nothing leads to them", first.line, last.line),
        };
        let fix = format!("look for a GOTO or GOSUB that should name line {}", first.line);
        RawFinding::warning(FindingKind::Unreachable, first.span.at, message).fix(fix)
    };
    lines.chunk_by(|a, b| a.1 == b.1).filter(|run| !run[0].1).map(finding).collect()
}

/// Follows the main program, and reports where it meets a subroutine or a RETURN.
fn without_gosub(graph: &FlowGraph) -> Vec<RawFinding> {
    let nodes = &graph.nodes;
    let returns = graph.leading_to_return();
    let called = graph.reached_from(graph.targets(&[EdgeKind::Gosub, EdgeKind::Event, EdgeKind::Trap]));
    // A GOTO may name the first statement of a subroutine where its GOSUBs name a remark above that.
    let heads = graph.spread(graph.targets(&[EdgeKind::Gosub, EdgeKind::Event]), |index| {
        let edges = nodes[index].edges.iter().filter(move |_| nodes[index].is_inert());
        edges.map(|edge| edge.to)
    });
    let mut found = Vec::new();
    graph.spread(vec![0], |index| {
        let node = &nodes[index];
        if node.is(Keyword::Return) {
            let finding = RawFinding::error(
                FindingKind::UnexpectedReturn,
                node.span.at,
                "this RETURN can be reached with no GOSUB waiting",
            );
            found.push(
                finding.fix("enter the subroutine by GOSUB, and put END above it").certain(!called[index]),
            );
        }
        let comes_back = node.edges.iter().any(|edge| edge.kind == EdgeKind::Gosub && returns[edge.to]);
        let taken = |edge: &&Edge| {
            matches!(edge.kind, EdgeKind::Onward | EdgeKind::Jump)
                || edge.kind == EdgeKind::Back && comes_back
        };
        let (entering, onward): (Vec<&Edge>, Vec<&Edge>) = node
            .edges
            .iter()
            .filter(taken)
            .partition(|edge| returns[edge.to] && heads[edge.to] && !heads[index]);
        found.extend(entering.first().map(|edge| entered(graph, edge)));
        onward.into_iter().map(|edge| edge.to)
    });
    found
}

fn entered(graph: &FlowGraph, edge: &Edge) -> RawFinding {
    let line = graph.nodes[edge.to].line;
    let (how, fix) = if edge.kind == EdgeKind::Jump {
        ("this jumps", format!("write GOSUB {line}, or jump to another line"))
    } else {
        ("from here the program runs on", format!("put END or a GOTO before line {line}"))
    };
    let message = format!("{how} into the subroutine at line {line} without GOSUB, so its RETURN will fail");
    let finding = RawFinding::warning(FindingKind::MissingGosub, edge.at, message).fix(fix);
    if edge.kind == EdgeKind::Jump {
        return finding;
    }
    finding.with_changes(format!("Put END before line {line}"), vec![Change::InsertAbove(line, "END".into())])
}

fn stray_elses(graph: &FlowGraph) -> impl Iterator<Item = RawFinding> {
    let lines = graph.nodes.chunk_by(|a, b| a.span.line_end == b.span.line_end);
    lines.filter_map(|line| line.iter().find(|node| node.span.passed_over)).map(|node| {
        RawFinding::warning(
            FindingKind::StrayElse,
            node.span.at,
            "this ELSE has no IF, so the rest of the line never runs",
        )
        .fix("put IF, THEN and ELSE on one line")
    })
}

/// READ and RESUME, in a program that has nothing for them.
fn unprovided(graph: &FlowGraph) -> impl Iterator<Item = RawFinding> {
    let has_data = graph.nodes.iter().any(|node| node.kind() == Some(&Kind::Data));
    graph.nodes.iter().filter(|node| !node.is_inert()).filter_map(move |node| match node.kind()? {
        Kind::Read(_) if !has_data => Some(
            RawFinding::error(FindingKind::MissingData, node.span.at, "there is no DATA for this READ")
                .fix("add a DATA line, or use INPUT to ask for the value"),
        ),
        _ if node.is(Keyword::Resume) && !graph.has_error_handler => Some(
            RawFinding::error(
                FindingKind::UnexpectedResume,
                node.span.at,
                "there is no ON ERROR GOTO for this RESUME",
            )
            .fix("name the handler with ON ERROR GOTO, or write GOTO or RETURN here"),
        ),
        _ => None,
    })
}
