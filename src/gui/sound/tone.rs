//! Every sound is a sum of sine waves that die away, as those of a struck or plucked thing do.

use std::f32::consts::TAU;

/// In seconds. A wave that began at full height would click.
const ATTACK: f32 = 0.001;
const INAUDIBLE: f32 = 1e-4;
const D4_HERTZ: f32 = 293.66;

#[derive(Debug, Clone, Copy)]
pub struct Partial {
    /// Seconds until it begins.
    pub delay: f32,
    pub hertz: f32,
    pub height: f32,
    /// Seconds in which it falls to 1/e.
    pub decay: f32,
}

/// A thing that sounds: its partials as multiples of the pitch, each with its height and decay.
pub struct Timbre(&'static [[f32; 3]]);

/// A piece on a board: the board's thud, and the piece's own short, unharmonic click.
pub const WOOD: Timbre = Timbre(&[
    [0.27, 0.34, 0.030],
    [0.58, 0.20, 0.018],
    [1.0, 0.30, 0.012],
    [1.73, 0.20, 0.008],
    [2.81, 0.12, 0.005],
    [4.37, 0.07, 0.003],
]);
pub const CHIME: Timbre = Timbre(&[[1.0, 0.6, 0.22], [2.76, 0.16, 0.09], [5.4, 0.05, 0.04]]);
/// A small gong, whose partials are no harmonics.
pub const GONG: Timbre =
    Timbre(&[[1.0, 0.45, 0.5], [1.52, 0.25, 0.4], [2.08, 0.16, 0.3], [3.41, 0.08, 0.15]]);
/// After the guzheng.
pub const STRING: Timbre = Timbre(&[
    [1.0, 0.50, 0.55],
    [2.002, 0.24, 0.34],
    [3.006, 0.13, 0.20],
    [4.014, 0.06, 0.12],
    [5.025, 0.03, 0.07],
]);

/// The pitch of this step of the pentatonic scale on D, where 0 is the D above middle C.
pub fn pentatonic(step: i8) -> f32 {
    let semitones = 12 * step.div_euclid(5) + [0, 2, 4, 7, 9][step.rem_euclid(5) as usize];
    D4_HERTZ * (f32::from(semitones) / 12.0).exp2()
}

impl Timbre {
    pub fn strike(
        &self,
        delay: f32,
        pitch: f32,
        force: f32,
    ) -> impl Iterator<Item = Partial> + use<> {
        let Self(partials) = *self;
        partials.iter().map(move |&[multiple, height, decay]| Partial {
            delay,
            hertz: pitch * multiple,
            height: height * force,
            decay,
        })
    }
}

/// The partials that are sounding, or about to.
#[derive(Debug, Default)]
pub struct Voices {
    waves: Vec<Wave>,
}

/// A point that circles and spirals inward, one turn of `step` a sample.
#[derive(Debug)]
struct Wave {
    /// In samples; below zero until it begins.
    age: f32,
    attack: f32,
    point: (f32, f32),
    step: (f32, f32),
}

impl Voices {
    pub fn add(&mut self, partials: impl Iterator<Item = Partial>, rate: f32) {
        // A pitch past half the rate would fold back as another.
        self.waves.extend(partials.filter(|partial| partial.hertz < rate / 2.0).map(|partial| {
            let (sin, cos) = (TAU * partial.hertz / rate).sin_cos();
            let fade = (-1.0 / (partial.decay * rate)).exp();
            let age = -partial.delay * rate;
            let attack = ATTACK * rate;
            Wave { age, attack, point: (partial.height, 0.0), step: (cos * fade, sin * fade) }
        }));
    }

    pub fn is_silent(&self) -> bool {
        self.waves.is_empty()
    }

    pub fn next_sample(&mut self) -> f32 {
        let mut sum = 0.0;
        self.waves.retain_mut(|wave| {
            wave.age += 1.0;
            if wave.age > 0.0 {
                let (x, y) = wave.point;
                let (cos, sin) = wave.step;
                wave.point = (x * cos - y * sin, x * sin + y * cos);
                sum += y * (wave.age / wave.attack).min(1.0);
            }
            let (x, y) = wave.point;
            x.abs() + y.abs() > INAUDIBLE
        });
        sum
    }
}
