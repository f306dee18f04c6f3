//! Turning tones into samples.

pub const SAMPLE_RATE: u32 = 44_100;

#[derive(Clone, Copy, PartialEq)]
pub enum Wave {
    Square,
    Pulse,
    Triangle,
    Saw,
    Sine,
    Noise,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Tone {
    pub wave: Wave,
    /// At its start and at its end.
    pub hertz: (f64, f64),
    pub start: f64,
    pub seconds: f64,
    pub volume: f64,
    pub fades: bool,
}

impl Tone {
    /// Mono samples of tones played together.
    pub fn mix(tones: &[Self], seconds: f64) -> Vec<f32> {
        let mut samples = vec![0.0; (seconds * f64::from(SAMPLE_RATE)).round() as usize];
        for tone in tones {
            tone.add_to(&mut samples);
        }
        samples
    }

    fn add_to(&self, samples: &mut [f32]) {
        let rate = f64::from(SAMPLE_RATE);
        let length = (self.seconds * rate).floor();
        // A few milliseconds at each end keep it from clicking.
        let ramp = (0.004 * rate).min(length / 2.0);
        let slide = (self.hertz.1 / self.hertz.0).powf(length.recip());
        let (mut phase, mut step, mut noise) = (0.0, self.hertz.0 / rate, 0x1234_5678_u32);
        for (index, sample) in samples
            .iter_mut()
            .skip((self.start * rate) as usize)
            .take(length as usize)
            .enumerate()
        {
            let before = phase;
            phase = (phase + step) % 1.0;
            step *= slide;
            if (phase * 8.0) as u32 != (before * 8.0) as u32 || step > 0.125 {
                noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            }
            // Buzzy waves sound louder than round ones of the same height.
            let level = match self.wave {
                Wave::Square => 0.6f64.copysign(0.5 - phase),
                Wave::Pulse => 0.6f64.copysign(0.25 - phase) + 0.3,
                Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                Wave::Saw => 1.4 * phase - 0.7,
                Wave::Sine => (phase * std::f64::consts::TAU).sin(),
                Wave::Noise => f64::from(noise as i32) / f64::from(i32::MAX),
            };
            let (done, left) = (index as f64, length - index as f64);
            let envelope =
                (done / ramp)
                    .min(left / ramp)
                    .min(if self.fades { left / length } else { 1.0 });
            *sample += (level * envelope * self.volume) as f32;
        }
    }
}
