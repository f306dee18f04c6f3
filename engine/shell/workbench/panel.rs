//! What a panel of the workbench is, and what it can reach.

use super::keeping::Keeping;
use crate::{
    Fault,
    content::Key,
    dev::editing::{ContentEdit, KeptEdits},
    script::Rules,
    shell::screens::{Playing, Shell},
    sim::{Cell, EntityId},
};
use std::sync::Arc;

/// One of the workbench's tools, with a tab in a dock and an entry in the menu.
///
/// To add one, implement `info` and `show`, and add it to the list in `panels.rs`. A panel is made
/// for every match, so making it must cost nothing, and so must `update` and `after_tick` until it
/// is asked for something. Its area is small in a small window, and what does not fit is cut off:
/// use `ui.horizontal_wrapped` and an `egui::ScrollArea`. The colours are in `toolkit::theme`.
///
/// `toolkit::paint_sprite` draws one of the game's sprites, and `toolkit::paint_stamp` any picture
/// with a tint:
///
/// ```text
/// let (area, response) = ui.allocate_exact_size(vec2(32.0, 32.0), Sense::click());
/// response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "wall"));
/// let rules = context.playing.session.rules();
/// if let Ok(sprite) = rules.content.sprites.find(b"wall") {
///     paint_sprite(ui.painter(), rules, sprite, 0, area);
/// }
/// ```
///
/// A test in the real window finds a widget by its name, with the methods in
/// `tests/rust/window/widgets.rs`: `desk.click("wall")`, or `desk.widget("wall").at(0.5, 0.5)` for
/// a point in it. A button or a label is named by its text, and a text field by its hint. Give
/// another name with `response.accessible_name`, or as above if you paint the widget yourself.
pub trait Panel {
    /// Returns its title and its place, which never change.
    fn info(&self) -> PanelInfo;

    /// Shows its widgets, in each frame while it is open.
    fn show(&mut self, ui: &mut egui::Ui, context: &mut PanelContext);

    /// Works before each frame's ticks, whether it is open or not.
    fn update(&mut self, _context: &mut PanelContext, _is_open: bool) {}

    /// Looks at the match after each tick that plays, whether it is open or not. It may pause the
    /// timeline, and no more ticks then run in this frame.
    fn after_tick(&mut self, _context: &mut PanelContext) {}

    /// Acts on a request if it is this panel's to answer. It returns `true` to be opened.
    fn answer(&mut self, _request: &Request, _context: &mut PanelContext) -> bool {
        false
    }

    /// Hears that it has just been opened.
    fn opened(&mut self, _context: &mut PanelContext) {}

    /// Returns whether, while it is open, the pointer on the game is its and not the game's.
    fn uses_board(&self) -> bool {
        false
    }

    /// Answers the pointer on the game and draws over it, in each frame while it is open and
    /// `uses_board`. `board` senses clicks and drags, and `PanelContext::cell_at` says where.
    fn show_on_board(&mut self, _: &mut egui::Ui, _board: &egui::Response, _: &mut PanelContext) {}

    /// Returns whether keys are its shortcuts while the pointer is on it. Otherwise they go to the
    /// game, unless a text field has the keyboard.
    fn takes_keys(&self) -> bool {
        false
    }

    /// Returns whether, while it is open, it takes the place of an error's card over the game.
    fn shows_faults(&self) -> bool {
        false
    }
}

/// An edge of the window where panels open. Each shows one panel at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dock {
    Right,
    Bottom,
}

/// How a panel presents itself.
#[derive(Clone, Copy)]
pub struct PanelInfo {
    /// One word, for its tab and for the menu.
    pub title: &'static str,
    pub dock: Dock,
    /// The name of the key that opens and closes it, which must be one that no game gets.
    pub key: Option<&'static str>,
    /// Its share of the window's width or height, until its edge is dragged.
    pub share: f32,
}

/// Something that one panel asks of another, or of the workbench.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Go to the tick that last wrote a value. Its path is as a `Listing` writes it, such as
    /// `state.players[1].score`, or `#12.health` for a field of an entity.
    WhoChanged(String),
    /// Go to the last event with this name before the moment that is shown.
    PreviousEvent(String),
    /// Go to the first event with this name after the moment that is shown.
    NextEvent(String),
    /// Show the content at this path in the editor that is made for it.
    EditContent(Vec<Key>),
    /// Show the entity that is selected.
    InspectSelected,
    /// Open the panel with this title.
    Open(&'static str),
    /// Close the panel with this title.
    Close(&'static str),
}

/// What the panels keep in common.
#[derive(Default)]
pub struct SharedState {
    /// The entity that was last picked. It may not be in the match at this tick.
    pub selected: Option<EntityId>,
    /// Those that have yet to be answered.
    pub requests: Vec<Request>,
    /// What writes edits of content into their files.
    pub keeping: Keeping,
}

/// All that a panel can reach.
pub struct PanelContext<'a> {
    pub shell: &'a mut Shell,
    pub playing: &'a mut Playing,
    pub shared: &'a mut SharedState,
}

impl PanelContext<'_> {
    /// Asks for something, which the panels hear before the next frame is drawn.
    pub fn request(&mut self, request: Request) {
        self.shared.requests.push(request);
    }

    /// Returns the rules whose content is edited. They do not go back in time with the match.
    pub fn edited_rules(&mut self) -> Arc<Rules> {
        self.shared.keeping.rules(self.playing)
    }

    /// Writes edits of that content into their files, and reloads. Fails as `Keeping::keep` does.
    pub fn keep(&mut self, edits: &[ContentEdit]) -> Result<KeptEdits, Fault> {
        self.shared.keeping.keep(self.shell, self.playing, edits)
    }

    /// Returns the cell of the game's board that is at a position of egui's, if there is one.
    pub fn cell_at(&self, ui: &egui::Ui, position: egui::Pos2) -> Option<Cell> {
        let stage = &self.playing.stage;
        let pixel = position * ui.pixels_per_point();
        let on_screen = stage.fit.to_game((pixel.x, pixel.y));
        let (x, y) = stage.frame.camera.cell_at(on_screen)?;
        Some((x.into(), y.into()))
    }
}
