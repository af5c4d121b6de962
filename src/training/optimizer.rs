//! AdamW over a network's weights, and the weights' file.

use std::{io, ops::Range};

use fastrand::Rng;

use super::{
    in_parallel,
    model::{Errors, Model, add_times},
    samples::Sample,
};
use crate::engine::{
    network::{self, Layout, Part},
    vector::Path,
};

/// Draws the weights towards 0, so that rare features say little.
const DECAY: f32 = 0.04;
/// Draws each copy towards what the copies share.
const COPY_DECAY: f32 = 0.3;
/// The share of a step that a copy takes on its own.
const COPY_STEP: f32 = 0.5;
/// About the gradient of ten samples. A feature that is rarer in a batch takes shorter steps.
const EPSILON: f32 = 0.1;
/// How far each part's weights lie from 0 at first.
const FIRST_SPREAD: [f32; 5] = [0.03, 0.1, 0.0, 0.3, 0.05];
/// The same for rows that have copies. They lean above 0, or most products would start as nothing.
const FIRST_COPIED_ROWS: Range<f32> = -0.07..0.09;
/// The running means begin at 0, so the first steps are kept short.
const WARM_UP_STEPS: f32 = 200.0;

/// The part that each weight belongs to.
fn each_weight(layout: Layout) -> impl Iterator<Item = Part> {
    layout.parts().into_iter().flat_map(|part| std::iter::repeat_n(part, part.count))
}

pub fn random_weights(layout: Layout, rng: &mut Rng) -> Vec<f32> {
    let mut weights = Vec::new();
    for (number, (part, spread)) in layout.parts().into_iter().zip(FIRST_SPREAD).enumerate() {
        let mut any = |range: Range<f32>| range.start + rng.f32() * (range.end - range.start);
        let copied = if number == 0 { FIRST_COPIED_ROWS } else { -spread..spread };
        let copy: Vec<f32> = (0..part.per_copy).map(|_| any(copied.clone())).collect();
        weights.extend(copy.repeat(part.copies));
        weights.extend((part.copies * part.per_copy..part.count).map(|_| any(-spread..spread)));
    }
    weights
}

pub fn decode(layout: Layout, bytes: &[u8]) -> io::Result<Vec<f32>> {
    if bytes.len() != 2 * each_weight(layout).count() {
        return Err(io::Error::other("those weights are for another network"));
    }
    let numbers = network::numbers(bytes).zip(each_weight(layout));
    Ok(numbers.map(|(number, part)| f32::from(number) / part.one as f32).collect())
}

/// Numbers that start on a cache line, so that no row straddles more of them than it must.
struct Aligned {
    numbers: Vec<f32>,
    range: Range<usize>,
}

impl Aligned {
    fn new(numbers: &[f32]) -> Self {
        let mut roomy = vec![0.0; numbers.len() + 16];
        let start = roomy.as_ptr().align_offset(64).min(16);
        roomy[start..][..numbers.len()].copy_from_slice(numbers);
        Self { numbers: roomy, range: start..start + numbers.len() }
    }

    fn get(&mut self) -> &mut [f32] {
        &mut self.numbers[self.range.clone()]
    }
}

/// Numbers that are being fitted, with running means of their gradients and of those squared.
struct Parameters {
    values: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Parameters {
    fn new(values: Vec<f32>) -> Self {
        let zeros = vec![0.0; values.len()];
        Self { values, means: zeros.clone(), squares: zeros }
    }

    #[inline(always)]
    fn step(&mut self, gradients: &[f32], size: f32, decay: f32) {
        let moments = self.means.iter_mut().zip(&mut self.squares);
        let values = self.values.iter_mut().zip(gradients);
        for ((value, gradient), (mean, square)) in values.zip(moments) {
            // The small terms keep unused features' numbers from becoming subnormal.
            *mean += 0.1 * (gradient + 1e-12 - *mean);
            *square += 0.002 * (gradient * gradient + 1e-12 - *square);
            *value -= size * (*mean / (square.sqrt() + EPSILON) + decay * *value);
        }
    }
}

/// The weights of one part. What one of its copies learns, all learn in some measure.
struct Fitted {
    part: Part,
    /// A copied weight is what the copies share, plus its own difference from that.
    shared: Parameters,
    differences: Parameters,
    uncopied: Parameters,
}

impl Fitted {
    fn new(part: Part, weights: &[f32]) -> Self {
        let (copied, uncopied) = weights.split_at(part.copies * part.per_copy);
        let mut shared = sum_of_copies(part, copied);
        for mean in &mut shared {
            *mean /= part.copies as f32;
        }
        let differences = copied.iter().zip(shared.iter().cycle()).map(|(own, mean)| own - mean);
        Self {
            part,
            differences: Parameters::new(differences.collect()),
            shared: Parameters::new(shared),
            uncopied: Parameters::new(uncopied.to_vec()),
        }
    }

    /// Takes a step, and writes the weights as the file will hold them.
    #[inline(always)]
    fn step(&mut self, gradients: &[f32], size: f32, rounded: &mut [f32]) {
        let Part { copies, per_copy, one, most, .. } = self.part;
        let (copied, uncopied) = gradients.split_at(copies * per_copy);
        self.shared.step(&sum_of_copies(self.part, copied), size, DECAY);
        self.differences.step(copied, size * COPY_STEP, COPY_DECAY);
        self.uncopied.step(uncopied, size, DECAY);
        rounded[..copied.len()].copy_from_slice(&self.differences.values);
        rounded[copied.len()..].copy_from_slice(&self.uncopied.values);
        for copy in 0..copies {
            add_times(&mut rounded[copy * per_copy..], &self.shared.values, 1.0);
        }
        let (one, most) = (one as f32, most as f32);
        for weight in rounded {
            *weight = (weight.clamp(-most, most) * one).round_ties_even() / one;
        }
    }
}

pub struct Optimizer {
    layout: Layout,
    parts: [Fitted; 5],
    /// As the file will hold them. The errors are measured with these, so rounding costs nothing.
    rounded: Aligned,
    /// By job.
    gradients: Vec<Aligned>,
    steps: usize,
}

impl Optimizer {
    pub fn new(layout: Layout, weights: &[f32], jobs: usize) -> Self {
        let gradients = (0..jobs).map(|_| Aligned::new(&vec![0.0; weights.len()])).collect();
        let mut rest = weights;
        let parts = layout.parts().map(|part| {
            Fitted::new(part, rest.split_off(..part.count).expect("they fit the layout"))
        });
        Self { layout, parts, rounded: Aligned::new(weights), gradients, steps: 0 }
    }

    /// The errors, whose gradients the next step will follow.
    pub fn measure(&mut self, samples: &[Sample]) -> Errors {
        let shares = samples.chunks(samples.len().div_ceil(self.gradients.len()).max(1));
        let layout = self.layout;
        let weights = &*self.rounded.get();
        for gradients in &mut self.gradients {
            gradients.get().fill(0.0);
        }
        let mut total = Errors::default();
        for errors in in_parallel(shares.zip(&mut self.gradients), |(samples, gradients)| {
            Model::new(layout, weights).learn(samples, gradients.get())
        }) {
            total += errors;
        }
        total
    }

    pub fn step(&mut self, size: f32) {
        self.steps += 1;
        let size = size * (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        Path::best().with(
            #[inline(always)]
            || {
                let Some((gradients, others)) = self.gradients.split_first_mut() else { return };
                let gradients = gradients.get();
                for other in others {
                    add_times(gradients, other.get(), 1.0);
                }
                let mut start = 0;
                for fitted in &mut self.parts {
                    let range = start..start + fitted.part.count;
                    start = range.end;
                    fitted.step(&gradients[range.clone()], size, &mut self.rounded.get()[range]);
                }
            },
        );
    }

    pub fn encode(&mut self) -> Vec<u8> {
        let weights = self.rounded.get().iter().zip(each_weight(self.layout));
        weights
            .flat_map(|(weight, part)| ((weight * part.one as f32).round() as i16).to_le_bytes())
            .collect()
    }
}

#[inline(always)]
fn sum_of_copies(part: Part, numbers: &[f32]) -> Vec<f32> {
    let mut sums = vec![0.0; part.per_copy];
    for copy in 0..part.copies {
        add_times(&mut sums, &numbers[copy * part.per_copy..], 1.0);
    }
    sums
}
