//! Looking into a running match: for the workbench, `why` and `check`.

mod handlers;
mod inspector;
mod scripts;
mod variables;

pub use handlers::HandlerInfo;
pub use inspector::Inspector;
pub use scripts::Coverage;
