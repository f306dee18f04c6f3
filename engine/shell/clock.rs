//! Turning the time that passes into whole ticks.

/// A longer frame counts as this long, so that a stall is not made up for.
const LONGEST_FRAME: f32 = 0.15;

#[derive(Default)]
pub struct Clock {
    /// How much of the next tick's time has passed.
    pub fraction: f32,
}

impl Clock {
    pub fn ticks_due(&mut self, seconds: f32, ticks_per_second: f32) -> u32 {
        let due = self.fraction + seconds.min(LONGEST_FRAME) * ticks_per_second;
        self.fraction = due.fract();
        due as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_frame_rate_gives_the_same_pace() {
        for frames in [8, 32, 64, 256] {
            let mut clock = Clock::default();
            assert_eq!(
                (0..frames)
                    .map(|_| clock.ticks_due(1.0 / frames as f32, 60.0))
                    .sum::<u32>(),
                60
            );
        }
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        let mut clock = Clock::default();
        assert!(clock.ticks_due(5.0, 60.0) <= 9);
        assert!(clock.ticks_due(1.0 / 60.0, 60.0) <= 1);
    }
}
