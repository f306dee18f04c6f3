//! What the player sees in the window: the launcher, a match, their menus, and the lobby.

mod attachment;
mod bindings;
mod clearance;
mod clock;
mod devices;
mod extensions;
mod game_card;
mod gif_maker;
mod help;
mod interrupted;
mod key_list;
mod labels;
mod launcher;
mod menu_button;
mod mod_list;
#[cfg(feature = "network")]
pub mod network;
mod notices;
mod options;
mod pause_menu;
mod plan;
mod play;
mod playing;
mod progress;
mod rebind;
mod screen;
mod shell;
mod stack;
mod stage;
mod starting;
mod text_dialog;
mod timeline;
mod touch;
mod watching;
mod words;

pub use attachment::Attachment;
pub use extensions::{Extensions, WorkbenchHooks};
pub use interrupted::begin;
pub use launcher::Launcher;
pub use notices::Notices;
pub use plan::Plan;
pub use playing::Playing;
pub use screen::Screen;
pub use shell::Shell;
pub use stack::ScreenStack;
pub use stage::Stage;

pub use watching::{GameFiles, Watching};
