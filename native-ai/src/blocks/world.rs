//! Where the blocks are, the facts that follow, and the hand's two operators.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::error::{quoted, refuse};
use crate::{Error, Random};

/// A block's number, or one of the two other things that can support a block.
pub(super) type Block = u16;
pub(super) const TABLE: Block = Block::MAX;
pub(super) const HAND: Block = Block::MAX - 1;

pub(super) const MOST_BLOCKS: usize = 1024;

/// The names in order of number: in capitals to look them up, and as they were first written.
pub(super) type Names = IndexMap<String, String>;

/// What each block rests on: a [`World`] without its names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Arrangement(pub(super) Box<[Block]>);

impl Arrangement {
    pub(super) fn blocks(&self) -> std::ops::Range<Block> {
        0..self.0.len() as Block
    }

    pub(super) fn support(&self, block: Block) -> Block {
        self.0[usize::from(block)]
    }

    /// The blocks under `block`, from the top down.
    pub(super) fn beneath(&self, block: Block) -> impl Iterator<Item = Block> {
        let under = |&block: &Block| Some(self.support(block)).filter(|&support| support < HAND);
        std::iter::successors(under(&block), under)
    }

    pub(super) fn held(&self) -> Option<Block> {
        self.blocks().find(|&block| self.support(block) == HAND)
    }

    /// The clear blocks: those that have nothing on them and are not in the hand.
    pub(super) fn tops(&self) -> Vec<Block> {
        let mut is_clear: Vec<_> = self.0.iter().map(|&support| support != HAND).collect();
        for &support in self.0.iter().filter(|&&support| support < HAND) {
            is_clear[usize::from(support)] = false;
        }
        self.blocks().filter(|&block| is_clear[usize::from(block)]).collect()
    }

    /// The towers, each bottom first, in the order of their bottom blocks.
    pub(super) fn towers(&self) -> Vec<Vec<Block>> {
        let downwards = |top| std::iter::once(top).chain(self.beneath(top)).collect::<Vec<_>>();
        let mut towers: Vec<_> = self.tops().into_iter().map(downwards).collect();
        towers.iter_mut().for_each(|tower| tower.reverse());
        towers.sort();
        towers
    }

    pub(super) fn has_room_on(&self, place: Block) -> bool {
        place == TABLE || (self.support(place) != HAND && !self.0.contains(&place))
    }

    pub(super) fn can_remove(&self, block: Block) -> bool {
        !self.0.contains(&HAND) && self.has_room_on(block)
    }

    pub(super) fn with(&self, block: Block, support: Block) -> Self {
        let mut next = self.clone();
        next.0[usize::from(block)] = support;
        next
    }
}

/// Up to 1,024 named blocks, and where they are.
///
/// It is written as towers of one-character names, bottom first (`CA B`), or as relations
/// (`ON(A,C) ON(C,TABLE) HOLD(B)`). It is displayed as it was read, except that only relations can
/// show a block in the hand. Names match in either case.
#[derive(Clone, Debug)]
pub struct World {
    pub(super) names: Arc<Names>,
    pub(super) arrangement: Arrangement,
    pub(super) written_as_towers: bool,
}

impl World {
    /// So many blocks in towers, with every arrangement equally likely. They are named `A` to `Z`, or
    /// `B1` onwards if there are more than 26.
    pub fn random(blocks: usize, random: &mut Random) -> Result<Self, Error> {
        if !(1..=MOST_BLOCKS).contains(&blocks) {
            refuse!("a world has 1 to {MOST_BLOCKS} blocks, not {blocks}");
        }
        let written_as_towers = blocks <= 26;
        let name = |block| match written_as_towers {
            true => char::from(b'A' + block as u8).to_string(),
            false => format!("B{}", block + 1),
        };
        let mut order: Vec<_> = (0..blocks as Block).collect();
        let mut cuts: Vec<_> = (1..blocks).collect();
        random.shuffle(&mut order);
        random.shuffle(&mut cuts);
        cuts.truncate(random_tower_count(blocks, random) - 1);
        let mut supports = vec![TABLE; blocks];
        for place in (1..blocks).filter(|place| !cuts.contains(place)) {
            supports[usize::from(order[place])] = order[place - 1];
        }
        let names = Arc::new((0..blocks).map(|block| (name(block), name(block))).collect());
        Ok(Self { names, arrangement: Arrangement(supports.into()), written_as_towers })
    }

    /// The names in each tower, bottom first.
    pub fn towers(&self) -> Vec<Vec<&str>> {
        let named = |tower: Vec<Block>| tower.into_iter().map(|block| self.name(block)).collect();
        self.arrangement.towers().into_iter().map(named).collect()
    }

    /// The block in the hand.
    pub fn held(&self) -> Option<&str> {
        self.arrangement.held().map(|block| self.name(block))
    }

    /// The ON relations, then CLEAR, then HOLD, each in the order of the names.
    pub fn facts(&self) -> String {
        self.relations(&self.arrangement.tops())
    }

    /// The world after `REMOVE A` or `PUT A ON B`, or `None` if a precondition fails.
    ///
    /// REMOVE needs an empty hand and a clear block. PUT needs the block in the hand, and the table or
    /// a clear block to put it on.
    pub fn apply(&self, operator: &str) -> Result<Option<Self>, Error> {
        let capitals = operator.to_uppercase();
        let now = &self.arrangement;
        let (block, support, allowed) = match capitals.split_whitespace().collect::<Vec<_>>()[..] {
            ["REMOVE", name] => {
                let block = self.block(name)?;
                (block, HAND, now.can_remove(block))
            }
            ["PUT", name, "ON", place] => {
                let block = self.block(name)?;
                let place = if place == "TABLE" { TABLE } else { self.block(place)? };
                (block, place, now.support(block) == HAND && now.has_room_on(place))
            }
            _ => refuse!(
                "{} is not an operator: write REMOVE A, PUT A ON B or PUT A ON TABLE",
                quoted(operator)
            ),
        };
        Ok(allowed.then(|| self.rearranged(now.with(block, support))))
    }

    pub(super) fn rearranged(&self, arrangement: Arrangement) -> Self {
        Self { names: Arc::clone(&self.names), arrangement, written_as_towers: self.written_as_towers }
    }

    pub(super) fn name(&self, block: Block) -> &str {
        if block == TABLE { "TABLE" } else { &self.names[usize::from(block)] }
    }

    pub(super) fn block(&self, name: &str) -> Result<Block, Error> {
        let Some(block) = self.names.get_index_of(&name.to_uppercase()) else {
            refuse!("there is no block {}", quoted(name));
        };
        Ok(block as Block)
    }

    /// This goal's arrangement, with the blocks numbered as they are in `start`.
    pub(super) fn numbered_as(&self, start: &Self) -> Result<Arrangement, Error> {
        for (one, other, role, other_role) in [(start, self, "start", "goal"), (self, start, "goal", "start")]
        {
            if let Some((_, name)) = one.names.iter().find(|(key, _)| !other.names.contains_key(*key)) {
                refuse!("block {name} is in the {role} but not in the {other_role}");
            }
        }
        let support = |name: &String| match self.arrangement.support(self.block(name)?) {
            TABLE => Ok(TABLE),
            below => start.block(self.name(below)),
        };
        Ok(Arrangement(start.names.keys().map(support).collect::<Result<_, _>>()?))
    }
}

/// Picks a number of towers in proportion to the ways of arranging the blocks in so many.
fn random_tower_count(blocks: usize, random: &mut Random) -> usize {
    // These are the Lah numbers, divided by the first of them.
    let mut ways = vec![1.0];
    for towers in 1..blocks {
        ways.push(ways[towers - 1] * (blocks - towers) as f64 / (towers * (towers + 1)) as f64);
    }
    let mut left = ways.iter().sum::<f64>() * (random.next_u64() as f64 / u64::MAX as f64);
    let chosen = ways.iter().position(|ways| {
        left -= ways;
        left <= 0.0
    });
    chosen.map_or(1, |index| index + 1)
}
