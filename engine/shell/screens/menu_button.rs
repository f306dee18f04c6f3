//! The button that opens the menu, for those who have only a pointer.

use super::{
    clearance::{Corner, Spot},
    shell::Shell,
};
use crate::graphics::Point;

/// How long it shows after the pointer has moved.
const SHOWING_SECONDS: f32 = 2.0;
/// In lines.
const SIDE: f32 = 1.5;

/// It is in the top right corner, or as near to that as the game's own display allows.
#[derive(Default)]
pub struct MenuButton {
    seconds_left: f32,
    /// There is none before the first frame.
    spot: Option<Spot>,
}

impl MenuButton {
    /// Makes it show for a while.
    pub fn wake(&mut self) {
        self.seconds_left = SHOWING_SECONDS;
    }

    /// Returns whether a point is on it.
    pub fn contains(&self, point: Point) -> bool {
        self.spot.is_some_and(|spot| spot.area.contains(point))
    }

    /// Lets time pass, finds its place over the game that has been drawn, and draws it if it is
    /// awake or pointed at. It has a place under a dialog too, since a click may follow at once.
    pub fn show(&mut self, shell: &mut Shell, is_playing: bool) {
        let (ui, notices) = (&mut shell.ui, &mut shell.notices);
        self.seconds_left -= shell.seconds;
        let is_pointed_at = self.contains(ui.pointer);
        let side = SIDE * ui.line;
        let room = notices.room.unwrap_or(ui.canvas.area);
        // It never slips away from under the pointer.
        let spot = match self.spot {
            Some(spot) if is_pointed_at && spot.room == room => spot,
            earlier => (notices.clearance).place((side, side), room, Corner::TopRight, earlier),
        };
        self.spot = Some(spot);
        if !is_playing {
            self.seconds_left = 0.0;
        } else if is_pointed_at || self.seconds_left > 0.0 {
            ui.button("≡", &mut (spot.area.x, spot.area.y), false);
            notices.clearance.reserve(spot.area);
        }
    }
}
