//! Every variable and array of the program, with all the places where it is used.

use std::collections::{BTreeMap, HashMap};

use super::graph::FlowGraph;
use super::mentions::{Mention, Role};
use super::types::Types;
use crate::memory::Identity;
use crate::syntax::keywords::Operator;
use crate::syntax::token::Type;
use crate::syntax::tree::{Expression, ExpressionKind as Kind, Name, Position};

/// An index into [`Variables::all`].
pub(super) type VariableId = usize;

#[derive(Clone, Copy)]
pub(super) struct Use<'a> {
    pub(super) node: usize,
    pub(super) mention: &'a Mention,
}

pub(super) struct Variable<'a> {
    pub(super) identity: Identity,
    pub(super) is_array: bool,
    /// The uses in the order of the listing. There is at least one.
    pub(super) uses: Vec<Use<'a>>,
}

impl<'a> Variable<'a> {
    pub(super) fn is_string(&self) -> bool {
        self.identity.of_type == Type::String
    }

    /// The uses that may change it.
    pub(super) fn writes(&self) -> impl Iterator<Item = Use<'a>> + Clone {
        self.uses.iter().copied().filter(|it| it.mention.role.may_write())
    }

    pub(super) fn with_role(&self, role: Role) -> impl Iterator<Item = Use<'a>> {
        self.uses.iter().copied().filter(move |it| it.mention.role == role)
    }

    pub(super) fn has_role(&self, role: Role) -> bool {
        self.with_role(role).next().is_some()
    }

    /// The roles that it has in one statement.
    pub(super) fn roles_in(&self, node: usize) -> impl Iterator<Item = Role> {
        let later = &self.uses[self.uses.partition_point(|it| it.node < node)..];
        later.iter().take_while(move |it| it.node == node).map(|it| it.mention.role)
    }

    pub(super) fn is_read_in(&self, node: usize) -> bool {
        self.roles_in(node).any(Role::may_read)
    }
}

pub(super) struct Variables<'a> {
    pub(super) all: Vec<Variable<'a>>,
    /// What the name at each position may mean. DEFINT and its kin can leave more than one choice.
    meanings: HashMap<Position, Vec<VariableId>>,
}

impl<'a> Variables<'a> {
    pub(super) fn of(graph: &'a FlowGraph, types: &[Types]) -> Self {
        // The body of a function has the types of whichever statement calls it.
        let anywhere = types.iter().fold(Types::default(), |all, &types| all.or(types));
        let (mut all, mut meanings, mut ids) = (Vec::<Variable<'a>>::new(), HashMap::new(), BTreeMap::new());
        for (index, (node, &types)) in graph.nodes.iter().zip(types).enumerate() {
            let types = if node.definition().is_some() { anywhere } else { types };
            for mention in node.mentions.iter().filter(|mention| mention.role != Role::Call) {
                let is_array = mention.is_array;
                let meaning = types.identities(&mention.name).into_iter().map(|identity| {
                    let id = *ids.entry((identity, is_array)).or_insert_with_key(|(identity, _)| {
                        all.push(Variable { identity: identity.clone(), is_array, uses: Vec::new() });
                        all.len() - 1
                    });
                    all[id].uses.push(Use { node: index, mention });
                    id
                });
                meanings.insert(mention.name.at, meaning.collect());
            }
        }
        Self { all, meanings }
    }

    pub(super) fn meanings(&self, name: &Name) -> &[VariableId] {
        self.meanings.get(&name.at).map_or(&[], Vec::as_slice)
    }

    /// The variable that a name means, if that is certain.
    pub(super) fn only(&self, name: &Name) -> Option<VariableId> {
        <[VariableId; 1]>::try_from(self.meanings(name)).ok().map(|[id]| id)
    }

    /// Whether an expression gives a string, if its type is certain.
    pub(super) fn is_string(&self, expression: &Expression) -> Option<bool> {
        match &expression.kind {
            Kind::Text(_) => Some(true),
            Kind::Integer(_) | Kind::Real(_) | Kind::Negate(_) | Kind::Not(_) => Some(false),
            Kind::Reference(reference) => Some(self.all[self.only(&reference.name)?].is_string()),
            Kind::Function(keyword, _) => Some(keyword.spelling().ends_with('$')),
            Kind::UserCall(name, _) => name.suffix.map(|suffix| suffix == Type::String),
            Kind::Group(group) => self.is_string(&group.items[0]),
            Kind::Binary(left, Operator::Plus, _) => self.is_string(left),
            Kind::Binary(..) => Some(false),
            _ => None,
        }
    }

    /// Whether nothing in the program gives a value to what this name means.
    pub(super) fn is_never_set(&self, name: &Name) -> bool {
        self.meanings(name).iter().all(|&id| self.all[id].writes().all(|it| it.mention.role == Role::Unknown))
    }
}
