//! Where a value was written.

use super::Source;
use crate::Fault;
use std::fmt;
use std::sync::Arc;

/// A position in a file. The default is nowhere, for a value that a script made.
#[derive(Clone, Debug, Default)]
pub struct Place {
    /// The file, if there is one.
    pub source: Option<Arc<Source>>,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1, or 0 for the whole line.
    pub column: u32,
}

impl Place {
    /// Makes an error that points here.
    pub fn fault(&self, message: impl fmt::Display) -> Fault {
        let Some(source) = &self.source else {
            return Fault::new(message.to_string());
        };
        let column = (self.column > 0).then_some(self.column as usize);
        source.fault(self.line as usize, column, message)
    }

    /// Returns the name of the game or mod that the file belongs to, or else an empty one.
    pub fn pack(&self) -> &str {
        self.source.as_ref().map_or("", |source| &source.pack)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let path = self.source.as_ref().map_or("", |source| &source.path);
        write!(out, "{path}:{}", self.line)
    }
}
