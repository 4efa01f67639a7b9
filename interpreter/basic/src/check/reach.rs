//! What is reached when it should not be, and what is never reached at all.

use super::chart::{Chart, Edge, Node, Way};
use super::finding::{Note, Problem};
use crate::syntax::keywords::Keyword;
use crate::syntax::tree::StatementKind as Kind;

pub(super) fn faults(chart: &Chart) -> Vec<Note> {
    let mut notes = without_gosub(chart);
    notes.extend(stray_elses(chart));
    notes.extend(unprovided(chart));
    if !chart.merges {
        notes.extend(unreachable(chart));
    }
    notes
}

/// One note for each run of lines. Remarks, DATA and a spare END need no reaching.
fn unreachable(chart: &Chart) -> Vec<Note> {
    let reached = chart.reached_from(vec![0]);
    let nodes: Vec<_> = chart.nodes.iter().zip(reached).collect();
    let matters = |node: &Node| !node.is_inert() && !node.is(Keyword::End) && !node.is(Keyword::Stop);
    let lines: Vec<(&Node, bool)> = nodes
        .chunk_by(|a, b| a.0.span.line_end == b.0.span.line_end)
        .filter_map(|line| {
            let reached = line.iter().any(|&(_, reached)| reached);
            line.iter().find(|(node, _)| reached || matters(node)).map(|&(node, _)| (node, reached))
        })
        .collect();
    let note = |run: &[(&Node, bool)]| {
        let (first, last) = (run[0].0, run[run.len() - 1].0);
        let message = match run.len() {
            1 => "this line is unreachable: nothing leads to it".to_owned(),
            _ => format!("lines {} to {} are unreachable: nothing leads to them", first.line, last.line),
        };
        let fix = format!("look for a GOTO or GOSUB that should name line {}", first.line);
        Note::warning(Problem::Unreachable, first.span.at, message).fix(fix)
    };
    lines.chunk_by(|a, b| a.1 == b.1).filter(|run| !run[0].1).map(note).collect()
}

/// Follows the main program, and notes where it meets a subroutine or a RETURN.
fn without_gosub(chart: &Chart) -> Vec<Note> {
    let nodes = &chart.nodes;
    let returns = leads_to_return(chart);
    let called = chart.reached_from(chart.targets(&[Way::Gosub, Way::Event, Way::Trap]));
    // A GOTO may name the first statement of a subroutine where its GOSUBs name a remark above that.
    let heads = chart.spread(chart.targets(&[Way::Gosub, Way::Event]), |index| {
        let edges = nodes[index].edges.iter().filter(|_| nodes[index].is_inert());
        edges.map(|edge| edge.to).collect()
    });
    let mut notes = Vec::new();
    chart.spread(vec![0], |index| {
        let node = &nodes[index];
        if node.is(Keyword::Return) {
            let note = Note::error(
                Problem::UnexpectedReturn,
                node.span.at,
                "this RETURN can be reached with no GOSUB waiting",
            );
            notes.push(
                note.fix("enter the subroutine by GOSUB, and put END above it").certain(!called[index]),
            );
        }
        let comes_back = node.edges.iter().any(|edge| edge.way == Way::Gosub && returns[edge.to]);
        let taken =
            |edge: &&Edge| matches!(edge.way, Way::Onward | Way::Jump) || edge.way == Way::Back && comes_back;
        let (entering, onward): (Vec<&Edge>, Vec<&Edge>) = node
            .edges
            .iter()
            .filter(taken)
            .partition(|edge| returns[edge.to] && heads[edge.to] && !heads[index]);
        notes.extend(entering.first().map(|edge| entered(chart, edge)));
        onward.into_iter().map(|edge| edge.to).collect()
    });
    notes
}

fn entered(chart: &Chart, edge: &Edge) -> Note {
    let line = chart.nodes[edge.to].line;
    let (how, fix) = if edge.way == Way::Jump {
        ("this jumps", format!("write GOSUB {line}, or jump to another line"))
    } else {
        ("from here the program runs on", format!("put END or a GOTO before line {line}"))
    };
    let message = format!("{how} into the subroutine at line {line} without GOSUB, so its RETURN will fail");
    Note::warning(Problem::MissingGosub, edge.at, message).fix(fix)
}

/// Marks the statements from which a RETURN can be reached with no further GOSUB open.
fn leads_to_return(chart: &Chart) -> Vec<bool> {
    let mut sources = vec![Vec::new(); chart.nodes.len()];
    for (index, node) in chart.nodes.iter().enumerate().filter(|(_, node)| !node.is(Keyword::Run)) {
        for edge in node.edges.iter().filter(|edge| matches!(edge.way, Way::Onward | Way::Back | Way::Jump)) {
            sources[edge.to].push(index);
        }
    }
    let returns = (0..chart.nodes.len()).filter(|&index| chart.nodes[index].is(Keyword::Return));
    chart.spread(returns.collect(), |index| std::mem::take(&mut sources[index]))
}

fn stray_elses(chart: &Chart) -> impl Iterator<Item = Note> {
    let lines = chart.nodes.chunk_by(|a, b| a.span.line_end == b.span.line_end);
    lines.filter_map(|line| line.iter().find(|node| node.span.passed_over)).map(|node| {
        Note::warning(
            Problem::StrayElse,
            node.span.at,
            "this ELSE has no IF, so the rest of the line never runs",
        )
        .fix("put IF, THEN and ELSE on one line")
    })
}

/// READ and RESUME, in a program that has nothing for them.
fn unprovided(chart: &Chart) -> impl Iterator<Item = Note> {
    let has_data = chart.nodes.iter().any(|node| node.kind() == Some(&Kind::Data));
    let has_handler = chart.nodes.iter().any(|node| node.is(Keyword::On));
    chart.nodes.iter().filter(|node| !node.is_inert()).filter_map(move |node| match node.kind()? {
        Kind::Read(_) if !has_data => Some(
            Note::error(Problem::MissingData, node.span.at, "there is no DATA for this READ")
                .fix("add a DATA line, or use INPUT to ask for the value"),
        ),
        _ if node.is(Keyword::Resume) && !has_handler => Some(
            Note::error(Problem::UnexpectedResume, node.span.at, "there is no ON ERROR GOTO for this RESUME")
                .fix("name the handler with ON ERROR GOTO, or write GOTO or RETURN here"),
        ),
        _ => None,
    })
}
