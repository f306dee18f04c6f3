//! The map that a board was loaded from, whose tiles are drawn and cost no entity.

use super::World;

impl World {
    /// Returns the content path of the map that the board was loaded from, if it was.
    pub fn scenery(&self) -> Option<&str> {
        self.grid.scenery.as_deref()
    }

    /// Sets that path. It lasts as long as the board does.
    pub fn set_scenery(&mut self, path: Option<String>) {
        self.grid.scenery = path;
    }
}
