//! The types that a name with no suffix may have at each statement, by any path through DEFINT and its kin.

use super::graph::{EdgeKind, FlowGraph, Node};
use crate::memory::Identity;
use crate::syntax::keywords::Keyword;
use crate::syntax::token::Type;
use crate::syntax::tree::{Name, StatementKind as Kind};

const KINDS: [Type; 3] = [Type::Real, Type::Integer, Type::String];

/// For each of `KINDS`, a bit for each letter that may have that type.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Types([u32; 3]);

impl Types {
    const AT_START: Self = Self([(1 << 26) - 1, 0, 0]);

    /// The types that are possible as each statement begins.
    pub(super) fn throughout(graph: &FlowGraph) -> Vec<Self> {
        let nodes = &graph.nodes;
        let declared = |among: &[bool]| {
            let nodes = nodes.iter().zip(among).filter(|(_, among)| **among);
            nodes.fold(Self::default(), |all, (node, _)| all.or(Self::default().after(node)))
        };
        let any = Self::AT_START.or(declared(&vec![true; nodes.len()]));
        let handlers = graph.targets(&[EdgeKind::Event, EdgeKind::Trap]);
        // Every RETURN leads to one place beyond the statements, and that leads back to every GOSUB.
        let (returned, is_call) =
            (nodes.len(), |node: &Node| node.edges.iter().any(|edge| edge.kind == EdgeKind::Gosub));
        let mut types = vec![Self::default(); returned + 1];
        let mut pending: Vec<_> =
            handlers.iter().map(|&handler| (handler, any)).chain([(0, Self::AT_START)]).collect();
        while let Some((index, more)) = pending.pop() {
            let merged = types[index].or(more);
            if std::mem::replace(&mut types[index], merged) == merged {
                continue;
            }
            match nodes.get(index) {
                Some(node) if node.is(Keyword::Return) => pending.push((returned, merged)),
                Some(node) => {
                    let edges = node.edges.iter().filter(|edge| edge.kind != EdgeKind::Back);
                    pending.extend(edges.map(|edge| (edge.to, merged.after(node))));
                }
                None => {
                    pending.extend((1..returned).filter(|&to| is_call(&nodes[to - 1])).map(|to| (to, merged)))
                }
            }
        }
        let by_handlers = declared(&graph.reached_from(handlers));
        types.truncate(returned);
        types.into_iter().map(|own| if own == Self::default() { any } else { own.or(by_handlers) }).collect()
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self([0, 1, 2].map(|kind| self.0[kind] | other.0[kind]))
    }

    /// What a name that starts with this capital may be. DEFINT means nothing to other characters.
    pub(super) fn of_letter(self, letter: u8) -> Vec<Type> {
        if !letter.is_ascii_uppercase() {
            return vec![Type::Real];
        }
        KINDS
            .into_iter()
            .zip(self.0)
            .filter(|(_, letters)| letters & bit(letter) != 0)
            .map(|(kind, _)| kind)
            .collect()
    }

    /// What a mention may mean.
    pub(super) fn identities(self, name: &Name) -> Vec<Identity> {
        let kinds = name.suffix.map_or_else(|| self.of_letter(initial(name)), |suffix| vec![suffix]);
        kinds.into_iter().map(|of_type| Identity { letters: name.letters.clone(), of_type }).collect()
    }

    fn after(self, node: &Node) -> Self {
        match node.kind() {
            Some(Kind::DefaultType(of_type, ranges)) => {
                let letters =
                    ranges.iter().flatten().cloned().flatten().fold(0, |all, letter| all | bit(letter));
                Self([0, 1, 2].map(|kind| {
                    if KINDS[kind] == *of_type { self.0[kind] | letters } else { self.0[kind] & !letters }
                }))
            }
            Some(Kind::Command(command))
                if matches!((command.keyword, command.qualifier), (Keyword::Clear | Keyword::Run, None)) =>
            {
                Self::AT_START
            }
            _ => self,
        }
    }
}

pub(super) fn initial(name: &Name) -> u8 {
    name.letters.bytes().next().unwrap_or_default()
}

fn bit(letter: u8) -> u32 {
    1 << (letter - b'A')
}
