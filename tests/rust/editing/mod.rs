//! Editing content with no window: the text of its files, which file is written, and the tools.

mod keeping;
mod painting;
mod spans;
mod text;
