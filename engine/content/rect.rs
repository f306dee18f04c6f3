//! An area of a screen.

/// A rectangle in pixels, with `y` growing downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// Its left edge.
    pub x: f32,
    /// Its top edge.
    pub y: f32,
    /// How far it reaches to the right.
    pub width: f32,
    /// How far it reaches down.
    pub height: f32,
}

impl Rect {
    /// Makes one from its top left corner and its size.
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// Makes one from its middle and its size.
    pub fn around((x, y): (f32, f32), width: f32, height: f32) -> Self {
        Self::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    /// Returns the point that is halfway between its edges.
    pub fn middle(self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Returns its corners, clockwise from the top left.
    pub fn corners(self) -> [(f32, f32); 4] {
        let (right, bottom) = (self.right(), self.bottom());
        [
            (self.x, self.y),
            (right, self.y),
            (right, bottom),
            (self.x, bottom),
        ]
    }

    /// Returns a part of it, which is given in shares of its width and height.
    pub fn part(self, shares: Self) -> Self {
        Self::new(
            self.x + shares.x * self.width,
            self.y + shares.y * self.height,
            shares.width * self.width,
            shares.height * self.height,
        )
    }

    fn right(&self) -> f32 {
        self.x + self.width
    }

    fn bottom(&self) -> f32 {
        self.y + self.height
    }

    /// Returns whether a point is inside. The right and bottom edges are not.
    pub fn contains(&self, (x, y): (f32, f32)) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// Moves its edges to whole pixels, so that neighbours leave no seam.
    pub fn snapped(self) -> Self {
        // A little more than a half, so that rounding errors cannot part two edges at a half.
        let snap = |edge: f32| (edge + 0.501).floor();
        let x = snap(self.x);
        let y = snap(self.y);
        Self::new(x, y, snap(self.right()) - x, snap(self.bottom()) - y)
    }

    /// Returns the part that is also inside another, which may have no area.
    pub fn within(self, other: Self) -> Self {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        Self::new(x, y, (right - x).max(0.0), (bottom - y).max(0.0))
    }

    /// Moves each edge inwards by a margin.
    pub fn shrunk(self, margin: f32) -> Self {
        Self::new(
            self.x + margin,
            self.y + margin,
            self.width - 2.0 * margin,
            self.height - 2.0 * margin,
        )
    }

    /// Takes a strip off the top, and returns it.
    pub fn cut_top(&mut self, height: f32) -> Self {
        let strip = Self { height, ..*self };
        self.y += height;
        self.height -= height;
        strip
    }

    /// Takes a strip off the bottom, and returns it.
    pub fn cut_bottom(&mut self, height: f32) -> Self {
        self.height -= height;
        Self::new(self.x, self.bottom(), self.width, height)
    }

    /// Takes a strip off the right, and returns it.
    pub fn cut_right(&mut self, width: f32) -> Self {
        self.width -= width;
        Self::new(self.right(), self.y, width, self.height)
    }
}
