//! The kinds of player, and their names.

use anyhow::Context;
use locobas_native_ai::game::Method;

use crate::program::ProgramFile;

const DEEPEST: u32 = 42;
const MOST_PLAYOUTS: u32 = 1_000_000;

pub enum Entrant {
    Listing(ProgramFile),
    Random,
    /// The native player that never makes a mistake.
    Perfect,
    /// A general search, with its depth or its playouts.
    Search(Method, u32),
}

impl Entrant {
    /// The native player of this name, or `None` if the name must be a listing's.
    pub fn native(name: &str) -> Option<anyhow::Result<Self>> {
        let name = name.to_ascii_lowercase();
        let limit = |text: &str, what: &str, most: u32| {
            let limit = text.parse().ok().filter(|limit| (0..=most).contains(limit));
            limit.with_context(|| format!("{name}: {what} must be a whole number, at most {most}"))
        };
        Some(match name.split_once(':') {
            None if name == "random" => Ok(Self::Random),
            None if name == "native" => Ok(Self::Perfect),
            Some(("native", depth)) => limit(depth, "the depth", DEEPEST)
                .map(|depth| if depth == 0 { Self::Perfect } else { Self::Search(Method::AlphaBeta, depth) }),
            Some(("mcts", playouts)) => limit(playouts, "the playouts", MOST_PLAYOUTS)
                .map(|playouts| Self::Search(Method::Mcts, playouts)),
            _ => return None,
        })
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::Listing(file) => file.name.clone(),
            Self::Random => "random".to_owned(),
            Self::Perfect => "native".to_owned(),
            Self::Search(Method::Mcts, playouts) => format!("mcts:{playouts}"),
            Self::Search(_, depth) => format!("native:{depth}"),
        }
    }
}
