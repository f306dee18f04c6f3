//! Looking into a running match: for the workbench, `why` and `check`.

#[cfg(feature = "workbench")]
mod console;
#[cfg(feature = "workbench")]
mod event_tap;
mod handlers;
mod inspector;
mod scripts;
#[cfg(feature = "workbench")]
mod values;
mod variables;

#[cfg(feature = "workbench")]
pub use console::{ApiHelp, Completion, Interpreter, LineResult, path_code};
pub use handlers::HandlerInfo;
#[cfg(feature = "workbench")]
pub use handlers::TappedEvent;
pub use inspector::Inspector;
pub use scripts::Coverage;
#[cfg(feature = "workbench")]
pub use values::{MatchTree, RowSort, TreeView, ValueRow};
