//! The panel that paints a game's boards.

use super::{
    board_picture::BoardPicture,
    easel::{Easel, EaselSubject, swatch},
    entries::{OpenEntries, show_fault},
    fields::show_fields,
};
use crate::{
    Fault,
    content::{Key, Node},
    dev::editing::{
        BoardBrush, BoardBrushes, BoardEntry, TextGrid, blank_of, board_brushes, find_boards,
        keep_singles,
    },
    script::Rules,
    shell::workbench::{
        panel::{Dock, Panel, PanelContext, PanelInfo, Request},
        toolkit::theme::{ACCENT, NIGHT},
    },
};
use egui::{Button, ComboBox, RichText, ScrollArea, Ui};
use std::sync::Arc;

/// The height that the board leaves for the rows below it, in points.
const ROOM_BELOW: f32 = 100.0;
const LEAST_BOARD_HEIGHT: f32 = 150.0;

const NO_BOARDS: &str = "This game has no boards to paint. A board is a list of rows of text in \
                         content, made of the characters of the legend in game.ron.";

/// What some rules have to paint, and to paint with.
struct FoundBoards {
    rules: Arc<Rules>,
    boards: Vec<BoardEntry>,
    brushes: BoardBrushes,
    /// What is wrong with `editors.ron`.
    fault: Option<Fault>,
}

impl FoundBoards {
    fn in_rules(rules: Arc<Rules>) -> Self {
        let (mut brushes, fault) = match board_brushes(&rules.content) {
            Ok(brushes) => (brushes, None),
            Err(fault) => (BoardBrushes::new(), Some(fault)),
        };
        let boards = find_boards(&rules.content, &brushes);
        for board in &boards {
            let rows = rules.content.tree.root.find(&board.path());
            for (_, letter) in rows.and_then(TextGrid::read).unwrap_or_default().cells() {
                brushes
                    .entry(letter)
                    .or_insert_with(|| BoardBrush::unknown(letter));
            }
        }
        Self {
            rules,
            boards,
            brushes,
            fault,
        }
    }

    /// Returns the other levels of a level's list or table, and the level itself.
    fn peers_of(&self, board: &BoardEntry) -> Vec<&Node> {
        let parent = |board: &BoardEntry| board.entry[..board.entry.len() - 1].to_vec();
        let peers = self.boards.iter().filter(|it| parent(it) == parent(board));
        let content = &self.rules.content.tree.root;
        peers.filter_map(|it| content.find(&it.entry)).collect()
    }
}

fn title_of(board: &BoardEntry) -> String {
    let path = Key::join(&board.entry);
    match &board.title {
        Some(title) => format!("{title} ({path})"),
        None => path,
    }
}

/// The level editor.
#[derive(Default)]
pub struct LevelEditor {
    found: Option<Arc<FoundBoards>>,
    entries: OpenEntries,
    easel: Easel,
    /// Why the last try to play failed.
    play_fault: Option<Fault>,
    /// Whether the keys are the game's, as they are from playing until the next stroke.
    has_lent_keys: bool,
}

impl LevelEditor {
    fn found(&mut self, context: &mut PanelContext) -> Arc<FoundBoards> {
        let rules = context.edited_rules();
        self.found.take_if(|it| !Arc::ptr_eq(&it.rules, &rules));
        let find = || Arc::new(FoundBoards::in_rules(rules));
        self.found.get_or_insert_with(find).clone()
    }

    /// Returns the open board. With none, it opens the one that looks most like the match's.
    fn board(&mut self, found: &FoundBoards, context: &mut PanelContext) -> Option<BoardEntry> {
        let is_open = |board: &&BoardEntry| Some(&*board.entry) == self.entries.path();
        if let Some(board) = found.boards.iter().find(is_open) {
            return Some(board.clone());
        }
        let world = context.playing.session.current().world();
        let content = &found.rules.content;
        let likeness = |it: &&BoardEntry| it.likeness(content, &found.brushes, &world).max(0);
        let board = found.boards.iter().rev().max_by_key(likeness)?.clone();
        drop(world);
        self.entries.open(Some(&board.entry), context);
        Some(board)
    }

    /// Shows the choice of level, and returns whether it is to be played.
    fn show_header(
        &mut self,
        ui: &mut Ui,
        found: &FoundBoards,
        board: &BoardEntry,
        context: &mut PanelContext,
    ) -> bool {
        let play = Button::new(RichText::new("▶ Play").color(NIGHT)).fill(ACCENT);
        let play = ui.add(play).on_hover_text("Starts a match on this board");
        let choice = ComboBox::from_id_salt("level").selected_text(title_of(board));
        let choice = choice.height(ui.available_height().max(LEAST_BOARD_HEIGHT * 2.0));
        let choice = choice.show_ui(ui, |ui| {
            for other in &found.boards {
                if ui
                    .selectable_label(other == board, title_of(other))
                    .clicked()
                {
                    self.entries.open(Some(&other.entry), context);
                    self.play_fault = None;
                }
            }
        });
        choice.response.accessible_name("Level");
        if board.entry.len() > 1 {
            let help = "Adds a level that begins as a copy of this one";
            self.entries.show_copy_button(ui, help, context);
        }
        play.accessible_name("Play").clicked()
    }

    fn show_brushes(&mut self, ui: &mut Ui, picture: &BoardPicture) {
        if !picture.brushes.contains_key(&self.easel.letter) {
            let mut brushes = picture.brushes.iter();
            let solid =
                brushes.find(|&(&letter, it)| letter != picture.blank && !it.kinds.is_empty());
            self.easel.letter = solid.map_or(' ', |(&letter, _)| letter);
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
            for (&letter, brush) in picture.brushes {
                let is_chosen = letter == self.easel.letter;
                let button = swatch(ui, &brush.title, is_chosen, |painter, area| {
                    picture.draw_sample(painter, letter, area);
                });
                if button.clicked() {
                    self.easel.choose(letter);
                }
            }
        });
    }

    fn show_board(&mut self, ui: &mut Ui, found: &FoundBoards, board: &BoardEntry) {
        let rows = self.entries.draft(&found.rules);
        let Some(grid) = rows.and_then(|draft| TextGrid::read(draft.value().find(&board.rows)?))
        else {
            return;
        };
        let brushes = &found.brushes;
        let blank = blank_of(&grid, brushes);
        let picture = BoardPicture {
            rules: &found.rules,
            brushes,
            blank,
        };
        self.show_brushes(ui, &picture);
        ui.add(egui::Label::new(RichText::new(self.hint(&grid, brushes)).weak()).truncate());
        let subject = EaselSubject {
            name: "Board",
            grid: &grid,
            blank,
            is_single: brushes
                .get(&self.easel.letter)
                .is_some_and(|it| it.is_single),
            height: (ui.available_height() - ROOM_BELOW).max(LEAST_BOARD_HEIGHT),
        };
        let mut changed = self.easel.show_grid(ui, &subject, |painter, grid, view| {
            picture.draw(painter, grid, view);
        });
        ui.horizontal_wrapped(|ui| {
            if let Some(size) = self.easel.show_size(ui, grid.size()) {
                changed
                    .insert(grid.clone())
                    .resize_within_walls(size, blank);
            }
        });
        warn_if_cut_off(ui, &found.rules, &grid);
        if let Some(mut changed) = changed
            && let Some(draft) = self.entries.draft(&found.rules)
        {
            keep_singles(&grid, &mut changed, brushes, blank);
            draft.set(&board.rows, changed.to_node());
            self.has_lent_keys = false;
        }
    }

    fn hint(&self, grid: &TextGrid, brushes: &BoardBrushes) -> String {
        let title = |letter| brushes.get(&letter).map_or("", |brush| &brush.title);
        let chosen = title(self.easel.letter);
        match self.easel.hovered {
            Some((x, y)) => {
                let under = title(grid.get((x, y)).unwrap_or(' '));
                format!("Painting {chosen}. At {x}, {y}: {under}")
            }
            None => format!("Painting {chosen}. The right button erases."),
        }
    }

    fn show_details(
        &mut self,
        ui: &mut Ui,
        found: &FoundBoards,
        board: &BoardEntry,
        context: &mut PanelContext,
    ) {
        if let Some(fault) = &self.play_fault {
            show_fault(ui, fault);
        }
        self.entries.show_outcome(ui, context);
        if let Some(rows) = board.rows.first()
            && let Some(draft) = self.entries.draft(&found.rules)
        {
            ui.separator();
            let is_shown = |key: &Key| key != rows && *key != "type".into();
            show_fields(ui, draft, &found.peers_of(board), is_shown);
        }
    }

    fn play(&mut self, board: &BoardEntry, context: &mut PanelContext) -> Result<(), Fault> {
        self.entries.keep_now(context);
        if self.entries.is_unkept() {
            return Err(Fault::new(
                "this level is played from its file, which lacks your changes",
            ));
        }
        let found = self.found(context);
        let line = board.play_line(&found.rules.content, found.boards.len() > 1)?;
        context.playing.restart(context.shell);
        self.has_lent_keys = true;
        if let Some(line) = line {
            context.playing.session.evaluate(&line)?;
            context.playing.stage.refresh();
        }
        let news = format!("playing {}", Key::join(&board.entry));
        context.shell.notices.record_news(news);
        Ok(())
    }
}

fn warn_if_cut_off(ui: &mut Ui, rules: &Rules, grid: &TextGrid) {
    let game = &rules.content.game;
    let view = game.view.map(|view| (view.width, view.height));
    let Some((width, height)) = view.or(game.screen) else {
        return;
    };
    let (columns, rows) = (
        (width / game.cell_pixels) as i32,
        (height / game.cell_pixels) as i32,
    );
    if grid.size().0 > columns || grid.size().1 > rows {
        let warning = format!("The game's screen has room for {columns} by {rows} cells.");
        ui.colored_label(ACCENT, warning);
    }
}

impl Panel for LevelEditor {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            title: "Levels",
            dock: Dock::Right,
            key: None,
            share: 0.44,
        }
    }

    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let found = self.found(context);
        if let Some(fault) = &found.fault {
            return show_fault(ui, fault);
        }
        let Some(board) = self.board(&found, context) else {
            ui.label(NO_BOARDS);
            return;
        };
        let mut wants_play = false;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| wants_play = self.show_header(ui, &found, &board, context));
            self.entries.show_copying(ui, context, true);
            // Either of those may have opened another level, under newer rules.
            let found = self.found(context);
            let Some(board) = self.board(&found, context) else {
                return;
            };
            ui.horizontal_wrapped(|ui| {
                self.easel.show_tools(ui);
                self.entries.show_undo(ui);
            });
            self.show_board(ui, &found, &board);
            self.show_details(ui, &found, &board, context);
        });
        self.entries.keep_if_settled(ui, context);
        if wants_play {
            self.play_fault = self.play(&board, context).err();
        }
    }

    fn update(&mut self, context: &mut PanelContext, is_open: bool) {
        if !is_open {
            self.entries.keep_now(context);
        }
    }

    fn answer(&mut self, request: &Request, context: &mut PanelContext) -> bool {
        let Request::EditContent(path) = request else {
            return false;
        };
        let found = self.found(context);
        let board = found.boards.iter().find(|it| path.starts_with(&it.entry));
        if let Some(board) = board {
            self.entries.open(Some(&board.entry), context);
        }
        board.is_some()
    }

    fn takes_keys(&self) -> bool {
        self.entries.is_control_held || (self.easel.hovered.is_some() && !self.has_lent_keys)
    }
}
