//! Saves, replays, profiles, settings and recovery files on disk.

mod data_folder;
mod formats;
mod recovery;
mod writing;
