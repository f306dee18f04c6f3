//! Questions to a match's past: who changed a value, when an event came or a condition held, and
//! what a failed script had in hand. Each plays the history again in a VM of its own.

mod changes;
mod condition;
mod contents;
mod events;
mod examiner;
mod field;
mod finding;
mod lookup;
mod post_mortem;
mod preview;
mod search;
mod suspects;
mod tracer;
mod tripwire;

pub use condition::Condition;
pub use field::FieldPath;
pub use finding::Finding;
pub use post_mortem::PostMortem;
pub use search::{Question, Reach, Search};
pub use tripwire::Tripwire;
