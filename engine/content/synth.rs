//! Turning tones into samples.

/// Samples in a second.
pub const SAMPLE_RATE: u32 = 44_100;

/// A tone rises and falls for this long at its ends, which keeps it from clicking.
const RAMP_SECONDS: f64 = 0.004;

/// Noise takes a new level this often in each cycle, which gives it a pitch.
const NOISE_LEVELS_IN_A_CYCLE: f64 = 8.0;

/// The shape of one cycle.
#[derive(Clone, Copy, PartialEq)]
pub enum Wave {
    Square,
    Pulse,
    Triangle,
    Saw,
    Sine,
    Noise,
}

/// One note or effect.
#[derive(Clone, Copy, PartialEq)]
pub struct Tone {
    /// Its timbre.
    pub wave: Wave,
    /// Its pitch at its start and at its end.
    pub hertz: (f64, f64),
    /// The seconds from the start of its sound to its own.
    pub start: f64,
    /// How long it lasts.
    pub seconds: f64,
    /// The height of its wave, where 1 is full scale.
    pub volume: f64,
    /// Whether it dies away over its length.
    pub fades: bool,
}

impl Tone {
    /// Returns the mono samples of tones played together for a number of seconds.
    pub fn mix(tones: &[Self], seconds: f64) -> Vec<f32> {
        let length = (seconds * f64::from(SAMPLE_RATE)).round() as usize;
        let mut samples = vec![0.0; length];
        for tone in tones {
            tone.add_to(&mut samples);
        }
        samples
    }

    fn add_to(&self, samples: &mut [f32]) {
        let rate = f64::from(SAMPLE_RATE);
        let first = (self.start * rate) as usize;
        let length = (self.seconds * rate).floor();
        let (from_hertz, to_hertz) = self.hertz;
        let slide = (to_hertz / from_hertz).powf(length.recip());
        let mut oscillator = Oscillator::new(from_hertz / rate);
        let own_samples = samples.iter_mut().skip(first).take(length as usize);
        for (index, sample) in own_samples.enumerate() {
            oscillator.advance(slide);
            let envelope = self.envelope(index as f64, length);
            *sample += (oscillator.level(self.wave) * envelope * self.volume) as f32;
        }
    }

    /// Returns the share of its volume that it has after `done` of its `length` samples.
    fn envelope(&self, done: f64, length: f64) -> f64 {
        let ramp = (RAMP_SECONDS * f64::from(SAMPLE_RATE)).min(length / 2.0);
        let left = length - done;
        let fade = if self.fades { left / length } else { 1.0 };
        (done / ramp).min(left / ramp).min(fade)
    }
}

struct Oscillator {
    /// How far it is through a cycle, from 0 to 1.
    phase: f64,
    cycles_in_a_sample: f64,
    /// The state of a linear congruential generator.
    noise: u32,
}

impl Oscillator {
    fn new(cycles_in_a_sample: f64) -> Self {
        Self {
            phase: 0.0,
            cycles_in_a_sample,
            noise: 0x1234_5678,
        }
    }

    /// Goes on by one sample, and multiplies the pitch by `slide`.
    fn advance(&mut self, slide: f64) {
        let noise_step = |phase: f64| (phase * NOISE_LEVELS_IN_A_CYCLE) as u32;
        let step_before = noise_step(self.phase);
        self.phase = (self.phase + self.cycles_in_a_sample) % 1.0;
        self.cycles_in_a_sample *= slide;
        let skips_steps = self.cycles_in_a_sample * NOISE_LEVELS_IN_A_CYCLE > 1.0;
        if skips_steps || noise_step(self.phase) != step_before {
            let scrambled = self.noise.wrapping_mul(1_664_525);
            self.noise = scrambled.wrapping_add(1_013_904_223);
        }
    }

    /// Buzzy waves are lower than round ones, since they sound louder at the same height.
    fn level(&self, wave: Wave) -> f64 {
        let phase = self.phase;
        match wave {
            Wave::Square => 0.6f64.copysign(0.5 - phase),
            Wave::Pulse => 0.6f64.copysign(0.25 - phase) + 0.3,
            Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
            Wave::Saw => 1.4 * phase - 0.7,
            Wave::Sine => (phase * std::f64::consts::TAU).sin(),
            Wave::Noise => f64::from(self.noise as i32) / f64::from(i32::MAX),
        }
    }
}
