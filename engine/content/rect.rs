//! An area of a screen.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn contains(&self, (x, y): (f32, f32)) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    /// With its edges on whole pixels, so that neighbours leave no seam.
    pub fn snapped(self) -> Self {
        let whole = |at: f32| (at + 0.501).floor();
        let (x, y) = (whole(self.x), whole(self.y));
        Self::new(
            x,
            y,
            whole(self.x + self.width) - x,
            whole(self.y + self.height) - y,
        )
    }

    pub fn within(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (
            (self.x + self.width).min(other.x + other.width),
            (self.y + self.height).min(other.y + other.height),
        );
        Self::new(x, y, (right - x).max(0.0), (bottom - y).max(0.0))
    }

    pub fn shrunk(self, margin: f32) -> Self {
        Self::new(
            self.x + margin,
            self.y + margin,
            self.width - 2.0 * margin,
            self.height - 2.0 * margin,
        )
    }

    /// Takes a strip away, and returns it.
    pub fn cut_top(&mut self, height: f32) -> Self {
        let strip = Self { height, ..*self };
        (self.y, self.height) = (self.y + height, self.height - height);
        strip
    }

    pub fn cut_bottom(&mut self, height: f32) -> Self {
        self.height -= height;
        Self {
            y: self.y + self.height,
            height,
            ..*self
        }
    }

    pub fn cut_right(&mut self, width: f32) -> Self {
        self.width -= width;
        Self {
            x: self.x + self.width,
            width,
            ..*self
        }
    }
}
