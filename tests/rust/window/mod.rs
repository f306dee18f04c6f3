//! The real window, under Xvfb and driven by xdotool.
#![cfg(target_os = "linux")]

mod debugging;
mod delve;
mod desk;
mod drawing;
mod editors;
mod ending;
mod keyboards;
mod network;
mod packed;
mod pictures;
mod playing;
mod progress;
mod recovery;
mod screens;
mod slots;
mod widgets;
mod wine;
mod workbench;
