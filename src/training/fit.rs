//! Logistic regression by Adam: the weights under which positions best foretell their results.

use std::collections::BTreeMap;

use crate::rules::{Colour, Verdict};

/// A lead of this many points wins about three games in four.
const SCALE: f32 = crate::engine::Score::SCALE;
const BATCH: usize = 2_048;
const EPOCHS: usize = 16;
/// One sample in this many is kept back, to show whether the fit holds for other games.
const KEPT_BACK: usize = 20;

pub struct Sample {
    /// Each weight that counts, and how many times.
    terms: Vec<(u16, f32)>,
    /// From 0 for a loss to 1 for a win.
    result: f32,
}

impl Sample {
    pub fn new(terms: impl IntoIterator<Item = (usize, f32)>, result: f32) -> Self {
        let mut sums = BTreeMap::new();
        terms
            .into_iter()
            .for_each(|(index, times)| *sums.entry(index as u16).or_insert(0.0) += times);
        Self { terms: sums.into_iter().filter(|it| it.1 != 0.0).collect(), result }
    }

    fn error(&self, weights: &[f32]) -> f32 {
        chance(self.terms.iter().map(|&(index, times)| weights[usize::from(index)] * times).sum())
            - self.result
    }
}

pub fn chance(points: f32) -> f32 {
    1.0 / (1.0 + (-points / SCALE).exp())
}

pub fn result_for(colour: Colour, verdict: Verdict) -> f32 {
    match verdict {
        Verdict::Win(winner) => f32::from(winner == colour),
        _ => 0.5,
    }
}

/// `pull` draws each weight towards its `prior`, which decides where games say little.
pub fn fit(mut samples: Vec<Sample>, prior: &[f32], pull: f32, first_step: f32) -> Vec<f32> {
    let kept_back = samples.split_off(samples.len() - samples.len() / KEPT_BACK);
    let (mut weights, mut moments) = (prior.to_vec(), vec![(0.0_f32, 0.0_f32); prior.len()]);
    let mut rng = fastrand::Rng::with_seed(0);
    for epoch in 0..EPOCHS {
        let step = first_step * 0.75_f32.powi(epoch as i32);
        rng.shuffle(&mut samples);
        for batch in samples.chunks(BATCH) {
            let mut slopes: Vec<f32> =
                weights.iter().zip(prior).map(|(it, prior)| pull * (it - prior)).collect();
            for sample in batch {
                let error = sample.error(&weights) / BATCH as f32;
                sample
                    .terms
                    .iter()
                    .for_each(|&(index, times)| slopes[usize::from(index)] += error * times);
            }
            for ((weight, (mean, square)), slope) in
                weights.iter_mut().zip(&mut moments).zip(slopes)
            {
                *mean += 0.1 * (slope - *mean);
                *square += 0.005 * (slope * slope - *square);
                *weight -= step * *mean / (square.sqrt() + 1e-7);
            }
        }
    }
    let loss = |samples: &[Sample]| {
        samples.iter().map(|it| f64::from(it.error(&weights)).powi(2)).sum::<f64>()
            / samples.len() as f64
    };
    eprintln!(
        "{} positions; squared error {:.4}, and {:.4} on those kept back",
        samples.len(),
        loss(&samples),
        loss(&kept_back)
    );
    weights
}
