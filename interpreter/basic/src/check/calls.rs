//! Checks what leaves BASIC: the address of a CALL, and the name and arguments of a `|COMMAND`.

use std::ops::Range;

use locobas_machine::firmware::is_served;

use super::finding::{FindingKind, RawFinding};
use super::graph::{FlowGraph, Node};
use super::variables::Variables;
use super::walk;
use super::words::NearNames;
use crate::syntax::keywords::Keyword;
use crate::syntax::scan::PROGRAM_START;
use crate::syntax::token::Token;
use crate::syntax::tree::{Expression, ExpressionKind, StatementKind as Kind};
use crate::usage::{self, Description, Formal};

/// The firmware's part of memory, where a CALL is not meant for the program's own machine code.
const FIRMWARE: Range<u16> = 0xB900..0xBE00;

pub(super) fn findings(
    graph: &FlowGraph,
    variables: &Variables<'_>,
    commands: &[Description],
) -> Vec<RawFinding> {
    let calls_own_code = |node: &Node| {
        node.is(Keyword::Call)
            && node
                .address(Keyword::Call)
                .is_none_or(|(address, _)| !FIRMWARE.contains(&address) && address != 0)
    };
    // Machine code can add commands, and POKE, LOAD or other machine code can put a routine anywhere.
    let may_add_commands = graph.nodes.iter().any(calls_own_code);
    let may_add_code = graph.nodes.iter().any(|node| {
        let is_foreign =
            matches!(node.kind(), Some(Kind::Bar(name, _)) if usage::find(commands, name).is_none());
        node.is(Keyword::Poke) || node.is(Keyword::Load) || is_foreign
    });
    let near: NearNames =
        commands.iter().map(|command| (command.name, format!("|{}", command.name))).collect();
    let finding = |node: &Node| match node.kind()? {
        Kind::Bar(name, arguments) => match usage::find(commands, name) {
            Some(index) => wrong_arguments(graph, variables, node, &commands[index], arguments),
            None if may_add_commands => None,
            None => Some(unknown_command(graph, node, name, &near)),
        },
        _ => unknown_address(graph, node, may_add_code),
    };
    graph.nodes.iter().filter(|node| !node.is_inert()).filter_map(finding).collect()
}

fn unknown_address(graph: &FlowGraph, node: &Node, may_add_code: bool) -> Option<RawFinding> {
    let (address, at) = node.address(Keyword::Call).filter(|&(address, _)| !is_served(address))?;
    if FIRMWARE.contains(&address) {
        let message = format!("&{address:04X} is not the start of a firmware routine");
        let finding = RawFinding::warning(FindingKind::UnknownCall, at, message);
        return Some(finding.fix("check the address: `locobas explain CALL` gives the usual ones"));
    }
    let is_in_program = (PROGRAM_START.into()..graph.tokens().0.len()).contains(&usize::from(address));
    (!may_add_code && !is_in_program).then(|| {
        let message = format!("nothing in this program puts machine code at &{address:04X}");
        RawFinding::warning(FindingKind::UnknownCall, at, message)
            .fix("POKE or LOAD the routine first, unless a loader has done so")
    })
}

fn unknown_command(graph: &FlowGraph, node: &Node, name: &str, commands: &NearNames) -> RawFinding {
    let at = node.span.at;
    let finding = RawFinding::error(FindingKind::UnknownCommand, at, format!("there is no command |{name}"));
    match commands.near(name) {
        Some(near) => {
            finding.fix(format!("did you mean {near}?")).replacing(at..graph.tokens().token(at).1, near)
        }
        None => finding.fix("|HELP lists the commands that there are"),
    }
}

fn wrong_arguments(
    graph: &FlowGraph,
    variables: &Variables<'_>,
    node: &Node,
    command: &Description,
    arguments: &[Expression],
) -> Option<RawFinding> {
    let (code, end, name) = (graph.tokens(), node.statement.end, command.name);
    let finding = |at, message: String| {
        let finding = RawFinding::error(FindingKind::CommandArguments, at, message).certain(command.checked);
        finding.fix(format!("the form is {}", command.usage()))
    };
    if !code.ends_statement(end) {
        let starts_value = matches!(
            code.token(end).0,
            Token::Variable { .. }
                | Token::Text(_)
                | Token::Integer(_)
                | Token::Real(_)
                | Token::Character(b'@' | b'0'..=b'9')
        );
        let finding =
            finding(end, format!("|{name} needs a comma before each argument, and no brackets round them"))
                .explaining();
        return Some(if starts_value {
            finding.quick_fix("Add a comma", [(end..end, ",".into())])
        } else {
            finding
        });
    }
    let (least, most) = command.arity().into_inner();
    if !(least..=most).contains(&arguments.len()) {
        let wanted = match most {
            _ if least == most => least.to_string(),
            usize::MAX => format!("at least {least}"),
            _ => format!("{least} to {most}"),
        };
        let noun = if most == 1 && least == 1 { "argument" } else { "arguments" };
        let at = arguments.get(most).map_or(node.span.at, walk::start);
        return Some(finding(at, format!("|{name} takes {wanted} {noun}, and is given {}", arguments.len())));
    }
    arguments.iter().enumerate().find_map(|(index, argument)| {
        let (formal, at) = (command.formal(index)?, walk::start(argument));
        let finding = finding(
            at,
            format!("argument {} of |{name} {}", index + 1, mismatch(variables, formal, argument)?),
        );
        let lacks_sign = formal.is_variable() && matches!(argument.kind, ExpressionKind::Reference(_));
        Some(if lacks_sign { finding.quick_fix("Add @", [(at..at, "@".into())]) } else { finding })
    })
}

/// How an argument differs from what the command's row states.
fn mismatch(variables: &Variables<'_>, formal: Formal, argument: &Expression) -> Option<&'static str> {
    let is_string = match &argument.kind {
        ExpressionKind::Address(reference) => variables.all[variables.only(&reference.name)?].is_string(),
        ExpressionKind::Reference(_) if formal.is_variable() => {
            return Some("needs @ before it, so that the command can reach the variable");
        }
        _ if formal.is_variable() => return Some("must be a variable, with @ before it"),
        _ => variables.is_string(argument)?,
    };
    let complaint = if is_string {
        "must be a number, and this is a string"
    } else {
        "must be a string, and this is a number"
    };
    (!formal.accepts(is_string)).then_some(complaint)
}
