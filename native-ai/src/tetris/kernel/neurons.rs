//! A network's arithmetic, and the loop that applies it to the placements of a piece.

use super::inputs::{Batch, Inputs, LANES, Sink};
use super::landing::Surface;
use super::lanes::Lanes;
use super::{NO_FIT, Scores};
use crate::tetris::network::{
    FIRST, FIRST_CEILING, GROUP, Group, HALVING, OUTPUT_SHIFT, SECOND, SECOND_CEILING, SHORTLIST,
    WEIGHT_BITS, Window,
};
use crate::tetris::{Network, Piece, Placement};

/// What each row above the window takes from a score. It outweighs anything that the network can say.
const OVERFLOW_COST: i32 = 64 * HALVING;

pub(super) const GROUPS: usize = FIRST / GROUP;

/// A group of the first layer's units. Sums wrap round, so that no file can make two engines disagree.
pub(super) trait Units: Copy {
    fn load(values: &Group) -> Self;

    fn plus(self, other: Self) -> Self;

    /// Each unit, brought between 0 and its ceiling.
    fn clipped(self) -> Self;

    fn dot(self, other: Self) -> i32;

    /// Runs the later layers, and gives the output without its bias.
    fn output(first: [Self; GROUPS], network: &Network) -> i32;
}

struct ScoutSums<'a, U>(U, &'a Network);

impl<U: Units> Sink for ScoutSums<'_, U> {
    #[inline(always)]
    fn take(&mut self, input: usize) {
        self.0 = self.0.plus(U::load(self.1.scout_row(input)));
    }
}

struct Sums<'a, U>([U; GROUPS], &'a Network);

impl<U: Units> Sink for Sums<'_, U> {
    #[inline(always)]
    fn take(&mut self, input: usize) {
        for (sum, weights) in self.0.iter_mut().zip(self.1.row(input).0.as_chunks().0) {
            *sum = sum.plus(U::load(weights));
        }
    }
}

/// A rough score, from the first group of units alone. They are not told of single holes, which saves a branch.
#[inline(always)]
fn scout<U: Units>(inputs: &Inputs, lane: usize, network: &Network) -> i32 {
    let mut sums = ScoutSums(U::load(&[0; GROUP]), network);
    inputs.feed_fixed(lane, &mut sums);
    let score = sums.0.clipped().dot(U::load(&network.scout_output)) >> OUTPUT_SHIFT;
    score - OVERFLOW_COST * i32::from(inputs.overflow[lane])
}

#[inline(always)]
pub(super) fn score<U: Units>(inputs: &Inputs, lane: usize, network: &Network) -> i32 {
    let mut sums = Sums([U::load(&[0; GROUP]); GROUPS], network);
    inputs.feed(lane, &mut sums);
    for sum in &mut sums.0 {
        *sum = sum.clipped();
    }
    let score = U::output(sums.0, network).wrapping_add(network.output_bias) >> OUTPUT_SHIFT;
    score - OVERFLOW_COST * i32::from(inputs.overflow[lane])
}

/// Scores the placements that the scout likes best. The others are treated as if they did not fit.
#[inline(always)]
pub(super) fn rate<L: Lanes, U: Units>(
    surface: &Surface,
    pieces: &[Piece],
    network: &Network,
    window: Window,
    scores: &mut Scores,
) {
    let (mut inputs, mut excess): (_, Batch) = (Inputs::new(), [0; LANES]);
    for &piece in pieces {
        let placements = Placement::indices(piece);
        for lane in (0..placements.len()).step_by(L::COUNT) {
            let landed = surface.land::<L>(placements.start + lane);
            landed.excess.store(&mut excess, lane);
            inputs.read(&landed.columns, window, lane);
        }

        // With the lane packed beneath the score, the shortlist is kept in order without a branch.
        let mut shortlist = [i64::MIN; SHORTLIST];
        for (lane, &excess) in excess[..placements.len()].iter().enumerate() {
            if excess == 0 {
                let mut entry = i64::from(scout::<U>(&inputs, lane, network)) << 8 | i64::from(!(lane as u8));
                for kept in &mut shortlist {
                    (*kept, entry) = (entry.max(*kept), entry.min(*kept));
                }
            }
        }
        let scores = &mut scores[placements];
        scores.fill(NO_FIT);
        for entry in shortlist {
            if entry != i64::MIN {
                let lane = usize::from(!(entry as u8));
                scores[lane] = score::<U>(&inputs, lane, network);
            }
        }
    }
}

impl Units for Group {
    #[inline(always)]
    fn load(values: &Group) -> Self {
        *values
    }

    #[inline(always)]
    fn plus(mut self, other: Self) -> Self {
        for unit in 0..GROUP {
            self[unit] = self[unit].wrapping_add(other[unit]);
        }
        self
    }

    #[inline(always)]
    fn clipped(self) -> Self {
        self.map(|unit| unit.clamp(0, FIRST_CEILING))
    }

    #[inline(always)]
    fn dot(self, other: Self) -> i32 {
        (0..GROUP).map(|unit| i32::from(self[unit]) * i32::from(other[unit])).fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn output(first: [Self; GROUPS], network: &Network) -> i32 {
        let mut sums = network.second_bias;
        for (pair, weights) in first.as_flattened().as_chunks::<2>().0.iter().zip(&network.second.0) {
            let [even, odd] = pair.map(i32::from);
            for unit in 0..SECOND {
                let [for_even, for_odd] = weights[unit].map(i32::from);
                sums[unit] = sums[unit].wrapping_add(even * for_even + odd * for_odd);
            }
        }
        last_layer(sums, network)
    }
}

/// The output, from the sums of the second layer.
#[inline(always)]
pub(super) fn last_layer(sums: [i32; SECOND], network: &Network) -> i32 {
    let mut output = 0i32;
    for (sum, weight) in sums.into_iter().zip(network.output) {
        output = output.wrapping_add((sum >> WEIGHT_BITS).clamp(0, SECOND_CEILING).wrapping_mul(weight));
    }
    output
}
