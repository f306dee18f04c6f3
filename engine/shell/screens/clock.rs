//! Turning the time that passes into whole ticks.

/// A longer frame counts as this many seconds, so that a stall is not made up for.
const LONGEST_FRAME: f32 = 0.15;

/// Keeps a match's pace, whatever the rate of frames.
#[derive(Default)]
pub struct Clock {
    /// How much of the next tick's time has passed, from 0 to 1.
    pub fraction: f32,
}

impl Clock {
    /// Lets time pass, and returns how many ticks have come due.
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
            let mut ticks = 0;
            for _ in 0..frames {
                ticks += clock.ticks_due(1.0 / frames as f32, 60.0);
            }
            assert_eq!(ticks, 60);
        }
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        let mut clock = Clock::default();
        assert!(clock.ticks_due(5.0, 60.0) <= 9);
        assert!(clock.ticks_due(1.0 / 60.0, 60.0) <= 1);
    }
}
