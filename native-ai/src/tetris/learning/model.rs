//! A network in floating point, and gradient descent on it by RMSProp.
//!
//! Only the operations that IEEE 754 defines exactly are used, in a fixed order, so every processor
//! learns the same weights. The loops are inlined so that they get their caller's vector instructions.

use std::array;

use crate::Random;
use crate::tetris::Network;
use crate::tetris::kernel::{FIXED, HOLE_INPUTS, INPUTS};
use crate::tetris::network::{FIRST, FIRST_CEILING, GROUP, SECOND, SECOND_CEILING, UNIT_BITS, WEIGHT_BITS};
use crate::tetris::training::normal;

const UNIT: f32 = (1 << UNIT_BITS) as f32;
const WEIGHT: f32 = (1 << WEIGHT_BITS) as f32;

/// No weight grows beyond this size, which keeps the whole numbers from overflowing.
const LARGEST_WEIGHT: f32 = 8.0;

/// The share of a mean square that each new gradient replaces.
const FORGETTING: f32 = 0.01;

/// This is added to each squared gradient, so that no step divides by 0.
const LEAST_SQUARE: f32 = 1e-6;

/// The output before training, in halvings of the risk. Learning is quicker from a hopeful guess.
const FIRST_GUESS: f32 = 6.0;

/// Weights that are learned together.
#[derive(Clone)]
#[repr(align(64))]
struct Parameters<const COUNT: usize> {
    weights: [f32; COUNT],
    gradients: [f32; COUNT],
    mean_squares: [f32; COUNT],
}

impl<const COUNT: usize> Parameters<COUNT> {
    fn random(random: &mut Random, deviation: f64) -> Self {
        let weights = array::from_fn(|_| (deviation * normal(random)) as f32);
        Self { weights, gradients: [0.0; COUNT], mean_squares: [1.0; COUNT] }
    }

    #[inline(always)]
    fn descend(&mut self, rate: f32) {
        for index in 0..COUNT {
            let (gradient, square) = (self.gradients[index], &mut self.mean_squares[index]);
            *square += FORGETTING * (gradient * gradient + LEAST_SQUARE - *square);
            let weight = self.weights[index] - rate * gradient / square.sqrt();
            self.weights[index] = weight.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
        self.gradients = [0.0; COUNT];
    }

    fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        self.weights.iter_mut().chain(&mut self.mean_squares)
    }
}

#[derive(Clone)]
pub(super) struct Model {
    first: Vec<Parameters<FIRST>>,
    /// Which inputs have been on since the last descent.
    seen: Vec<bool>,
    /// The weights to each unit of the second layer.
    second: Vec<Parameters<FIRST>>,
    second_bias: Parameters<SECOND>,
    output: Parameters<SECOND>,
    output_bias: Parameters<1>,
    scout_output: Parameters<GROUP>,
    /// The scout only ranks boards, so its bias is needed in training alone.
    scout_bias: Parameters<1>,
}

impl Model {
    pub(super) fn random(random: &mut Random) -> Self {
        let mut first: Vec<_> = (0..INPUTS).map(|_| Parameters::random(random, 0.03)).collect();
        // The scout's units are not told of single holes, so these weights start at 0 and stay there.
        first[HOLE_INPUTS as usize..].iter_mut().for_each(|row| row.weights[..GROUP].fill(0.0));
        let bias =
            |random: &mut Random| Parameters { weights: [FIRST_GUESS], ..Parameters::random(random, 0.0) };
        Self {
            first,
            seen: vec![false; INPUTS],
            second: (0..SECOND).map(|_| Parameters::random(random, 0.1)).collect(),
            second_bias: Parameters::random(random, 0.0),
            output: Parameters::random(random, 0.2),
            output_bias: bias(random),
            scout_output: Parameters::random(random, 0.5),
            scout_bias: bias(random),
        }
    }

    /// Adds one board's gradient. `slope_at` gives the slope of the loss at an output.
    #[inline(always)]
    pub(super) fn study(&mut self, inputs: &[usize], slope_at: impl Fn(f32) -> f32) {
        let (first_ceiling, second_ceiling) = (f32::from(FIRST_CEILING) / UNIT, SECOND_CEILING as f32 / UNIT);
        let mut first = [0.0; FIRST];
        for &input in inputs {
            add(&mut first, &self.first[input].weights, 1.0);
        }
        for unit in &mut first {
            *unit = unit.clamp(0.0, first_ceiling);
        }
        let mut second = self.second_bias.weights;
        for (unit, parameters) in second.iter_mut().zip(&self.second) {
            *unit = (*unit + dot(&first, &parameters.weights)).clamp(0.0, second_ceiling);
        }
        let slope = slope_at(self.output_bias.weights[0] + dot(&second, &self.output.weights));

        self.output_bias.gradients[0] += slope;
        add(&mut self.output.gradients, &second, slope);
        let mut slopes = [0.0; FIRST];
        for (unit, parameters) in self.second.iter_mut().enumerate() {
            if second[unit] > 0.0 && second[unit] < second_ceiling {
                let slope = slope * self.output.weights[unit];
                self.second_bias.gradients[unit] += slope;
                add(&mut parameters.gradients, &first, slope);
                add(&mut slopes, &parameters.weights, slope);
            }
        }
        let scouts = &first.as_chunks().0[0];
        let slope = slope_at(self.scout_bias.weights[0] + dot(scouts, &self.scout_output.weights));
        self.scout_bias.gradients[0] += slope;
        add(&mut self.scout_output.gradients, scouts, slope);
        add(&mut slopes.as_chunks_mut().0[0], &self.scout_output.weights, slope);

        for (slope, unit) in slopes.iter_mut().zip(first) {
            *slope = if (unit > 0.0) & (unit < first_ceiling) { *slope } else { 0.0 };
        }
        for (count, &input) in inputs.iter().enumerate() {
            if count == FIXED {
                slopes[..GROUP].fill(0.0);
            }
            self.seen[input] = true;
            add(&mut self.first[input].gradients, &slopes, 1.0);
        }
    }

    /// Takes a step against the gradients, and brings the model's copy in whole numbers up to date.
    #[inline(always)]
    pub(super) fn descend(&mut self, rate: f32, network: &mut Network) {
        for input in 0..INPUTS {
            if std::mem::take(&mut self.seen[input]) {
                self.first[input].descend(rate);
                self.round_row(input, network);
            }
        }
        for parameters in &mut self.second {
            parameters.descend(rate);
        }
        self.second_bias.descend(rate);
        self.output.descend(rate);
        self.output_bias.descend(rate);
        self.scout_output.descend(rate);
        self.scout_bias.descend(rate);
        self.round_later_layers(network);
    }

    /// The model in whole numbers.
    pub(super) fn rounded(&self) -> Network {
        let mut network = Network::zero();
        (0..INPUTS).for_each(|input| self.round_row(input, &mut network));
        self.round_later_layers(&mut network);
        network
    }

    #[inline(always)]
    fn round_row(&self, input: usize, network: &mut Network) {
        let mut row = [0; FIRST];
        for (whole, &weight) in row.iter_mut().zip(&self.first[input].weights) {
            *whole = round(weight * UNIT) as i16;
        }
        network.set_row(input, row);
    }

    #[inline(always)]
    fn round_later_layers(&self, network: &mut Network) {
        for (unit, parameters) in self.second.iter().enumerate() {
            for (from, &weight) in parameters.weights.iter().enumerate() {
                network.second.0[from / 2][unit][from % 2] = round(weight * WEIGHT) as i16;
            }
            network.second_bias[unit] = (self.second_bias.weights[unit] * UNIT * WEIGHT) as i32;
            network.output[unit] = round(self.output.weights[unit] * WEIGHT);
        }
        network.scout_output = self.scout_output.weights.map(|weight| round(weight * WEIGHT) as i16);
        network.output_bias = (self.output_bias.weights[0] * UNIT * WEIGHT) as i32;
    }

    /// Every number that a checkpoint has to keep.
    pub(super) fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        let layers = self.first.iter_mut().chain(&mut self.second).flat_map(Parameters::state);
        let layers = layers.chain(self.scout_output.state()).chain(self.scout_bias.state());
        layers.chain(self.second_bias.state()).chain(self.output.state()).chain(self.output_bias.state())
    }
}

/// Rounds a number below 2^22. Unlike a cast, which must saturate, this becomes vector instructions.
#[inline(always)]
fn round(value: f32) -> i32 {
    const NO_FRACTION: f32 = (3 << 22) as f32;
    (value + NO_FRACTION).to_bits().wrapping_sub(NO_FRACTION.to_bits()) as i32
}

#[inline(always)]
fn add<const COUNT: usize>(sums: &mut [f32; COUNT], values: &[f32; COUNT], factor: f32) {
    for index in 0..COUNT {
        sums[index] += values[index] * factor;
    }
}

/// Keeps sixteen sums apart, since the compiler may not reorder one sum to vectorise it.
#[inline(always)]
fn dot<const COUNT: usize>(left: &[f32; COUNT], right: &[f32; COUNT]) -> f32 {
    let mut sums = [0.0; 16];
    for (left, right) in left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0) {
        for lane in 0..16 {
            sums[lane] += left[lane] * right[lane];
        }
    }
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            sums[lane] += sums[lane + half];
        }
    }
    sums[0]
}
