//! Reads and writes a world as towers or as relations.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::world::{Arrangement, Block, HAND, MOST_BLOCKS, Names, TABLE, World};
use crate::Error;
use crate::error::{quoted, refuse};

/// A world as far as it has been read.
#[derive(Default)]
struct Reader {
    names: Names,
    supports: Vec<Option<Block>>,
    said_clear: Vec<Block>,
}

impl Reader {
    /// The number of the block so called, which is new if the name is.
    fn block(&mut self, name: &str) -> Result<Block, Error> {
        let key = name.to_uppercase();
        if name.is_empty()
            || key == "TABLE"
            || !name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
            || name == "-"
        {
            refuse!("{} cannot be the name of a block", quoted(name));
        }
        let entry = self.names.entry(key);
        let block = entry.index();
        if block == MOST_BLOCKS {
            refuse!("there are more than {MOST_BLOCKS} blocks");
        }
        entry.or_insert_with(|| name.to_owned());
        self.supports.resize(self.names.len(), None);
        Ok(block as Block)
    }

    fn name(&self, block: Block) -> &str {
        &self.names[usize::from(block)]
    }

    fn place(&mut self, block: Block, support: Block) -> Result<(), Error> {
        if self.supports[usize::from(block)].is_some() {
            refuse!("block {} is placed twice", self.name(block));
        }
        if let Some(other) =
            self.supports.iter().position(|&taken| taken == Some(support) && support != TABLE)
        {
            let place =
                if support == HAND { "in the hand".to_owned() } else { format!("on {}", self.name(support)) };
            refuse!("{} and {} cannot both be {place}", self.names[other], self.name(block));
        }
        self.supports[usize::from(block)] = Some(support);
        Ok(())
    }

    fn tower(&mut self, tower: &str) -> Result<(), Error> {
        let mut support = TABLE;
        for name in tower.split_inclusive(|_| true) {
            let block = self.block(name)?;
            self.place(block, support)?;
            support = block;
        }
        Ok(())
    }

    /// Reads a relation that lacks its closing bracket.
    fn relation(&mut self, text: &str) -> Result<(), Error> {
        let (relation, arguments) = text.split_once('(').unwrap_or((text, ""));
        let arguments: Vec<_> = arguments.split(',').map(str::trim).collect();
        match (relation.trim().to_uppercase().as_str(), &arguments[..]) {
            ("ON", [name, below]) => {
                let block = self.block(name)?;
                let support = if below.eq_ignore_ascii_case("TABLE") { TABLE } else { self.block(below)? };
                self.place(block, support)
            }
            ("HOLD", [name]) => self.block(name).and_then(|block| self.place(block, HAND)),
            ("CLEAR", [name]) if name.eq_ignore_ascii_case("TABLE") => Ok(()),
            ("CLEAR", [name]) => self.block(name).map(|block| self.said_clear.push(block)),
            _ => refuse!("{} is not ON(A,B), CLEAR(A) or HOLD(A)", quoted(&format!("{text})"))),
        }
    }

    /// Checks that the blocks could stand so. One that nothing has placed is on the table.
    fn finish(self, written_as_towers: bool) -> Result<World, Error> {
        if self.names.is_empty() {
            refuse!(
                "there are no blocks: write towers such as \"CA B\", or relations such as \"ON(A,TABLE)\""
            );
        }
        let arrangement = Arrangement(self.supports.iter().map(|support| support.unwrap_or(TABLE)).collect());
        // No two blocks share a support, so a walk down either ends or comes back to its beginning.
        if let Some(block) =
            arrangement.blocks().find(|&block| arrangement.beneath(block).any(|lower| lower == block))
        {
            refuse!("block {} is beneath itself", self.name(block));
        }
        for &block in self.said_clear.iter().chain(&arrangement.held()) {
            if let Some(upper) = arrangement.blocks().find(|&upper| arrangement.support(upper) == block) {
                refuse!(
                    "{} cannot be clear or in the hand with {} on it",
                    self.name(block),
                    self.name(upper)
                );
            }
        }
        Ok(World { names: Arc::new(self.names), arrangement, written_as_towers })
    }
}

impl FromStr for World {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut reader = Reader::default();
        let written_as_towers = !text.contains(['(', ')']);
        if written_as_towers {
            text.split_whitespace().try_for_each(|tower| reader.tower(tower))?;
        } else {
            let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
            for piece in text.split_inclusive(')').map(|piece| piece.trim_matches(is_separator)) {
                match piece.strip_suffix(')') {
                    Some(relation) => reader.relation(relation)?,
                    None if piece.is_empty() => {}
                    None => refuse!("{} is not a whole relation, such as ON(A,B)", quoted(piece)),
                }
            }
        }
        reader.finish(written_as_towers)
    }
}

impl World {
    /// The ON relations, CLEAR for each of `clear`, and HOLD.
    pub(super) fn relations(&self, clear: &[Block]) -> String {
        let mut blocks: Vec<_> = self.arrangement.blocks().collect();
        blocks.sort_by_key(|&block| self.names.get_index(usize::from(block)));
        let standing = blocks.iter().filter(|&&block| self.arrangement.support(block) != HAND);
        let on = standing
            .map(|&block| format!("ON({},{})", self.name(block), self.name(self.arrangement.support(block))));
        let clear = blocks
            .iter()
            .filter(|block| clear.contains(block))
            .map(|&block| format!("CLEAR({})", self.name(block)));
        let hold = self.held().map(|name| format!("HOLD({name})"));
        on.chain(clear).chain(hold).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.written_as_towers && self.held().is_none() {
            f.write_str(&self.towers().iter().map(|tower| tower.concat()).collect::<Vec<_>>().join(" "))
        } else {
            f.write_str(&self.relations(&[]))
        }
    }
}
