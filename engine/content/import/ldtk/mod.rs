//! LDtk's projects, with their levels in the same file or in files of their own.

mod definitions;
mod entities;
mod fields;
mod level;
mod project;
mod resize;
