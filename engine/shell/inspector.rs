//! Looking into the match: entities, `state`, events and script time.

use super::{
    Shell,
    overlays::Overlays,
    stage::Stage,
    ui::{ACCENT, COOL, FAINT, INK, PANEL},
};
use crate::{
    content::{Color, Rect},
    runtime::Session,
    script::{HandlerInfo, Listing},
    sim::{ANY, EntityId},
};
use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

type Lines = Vec<(String, Color)>;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Entity,
    State,
    Events,
    Time,
}

#[derive(Default)]
pub struct Inspector {
    pub is_open: bool,
    pub overlays: Overlays,
    tab: Tab,
    selected: Option<EntityId>,
    lines: Lines,
    /// When the lines are to be worked out again.
    due: Option<Instant>,
    /// The position at which the handlers' times were last reset.
    timed_from: u64,
    scroll: usize,
}

fn place(HandlerInfo { pack, place, .. }: &HandlerInfo) -> String {
    let inside = place
        .file
        .split_once("scripts/")
        .map_or(&*place.file, |(_, rest)| rest);
    format!(
        "{pack}: {}:{}",
        inside.strip_prefix(&format!("{pack}/")).unwrap_or(inside),
        place.line
    )
}

fn entity_lines(session: &Session, listing: &Listing, id: EntityId) -> Lines {
    let prefix = format!("#{id}");
    let Some(kind) = listing
        .0
        .get(&format!("{prefix}.kind"))
        .map(|kind| kind.trim_matches('"'))
    else {
        return vec![(format!("{prefix} is not in the match at this tick"), FAINT)];
    };
    let own = listing.0.iter().filter_map(|(path, value)| {
        Some((
            path.strip_prefix(&prefix)?.strip_prefix(['.', ':', ' '])?,
            value,
        ))
    });
    let own = own.filter(|(field, _)| *field != "kind");
    let mut lines = vec![(format!("{kind} {prefix}"), ACCENT)];
    lines.extend(own.map(|(field, value)| {
        (
            format!("{field} = {value}"),
            if field.starts_with("timer ") {
                COOL
            } else {
                INK
            },
        )
    }));
    let inherited = session
        .rules()
        .content
        .tree
        .root
        .field("kinds")
        .and_then(|kinds| kinds.field(kind));
    let inherited = inherited
        .into_iter()
        .flat_map(|kind| kind.entries())
        .filter(|(key, _)| !listing.0.contains_key(&format!("{prefix}.{key}")));
    lines.push(("from its kind".into(), ACCENT));
    lines.extend(inherited.map(|(key, value)| (format!("{key} = {value}"), FAINT)));
    lines
}

fn event_lines(session: &Session) -> Lines {
    let mut lines = Lines::new();
    for entry in session.current().log(200) {
        lines.push((
            format!("{} {} {}", entry.tick, entry.event, entry.subjects),
            INK,
        ));
        lines.push((
            format!(
                "  from {}",
                entry.cause.as_ref().map_or("the engine".into(), place)
            ),
            FAINT,
        ));
        lines.extend(
            entry
                .handlers
                .iter()
                .map(|handler| (format!("  ran  {}", place(handler)), COOL)),
        );
    }
    lines
}

fn time_lines(session: &Session, ticks: u64) -> Lines {
    let (mut handlers, mut packs) = (session.current().handlers(), BTreeMap::<_, Duration>::new());
    handlers.sort_by_key(|handler| std::cmp::Reverse(handler.spent));
    handlers
        .iter()
        .for_each(|handler| *packs.entry(&handler.pack).or_default() += handler.spent);
    let each = |spent: Duration| format!("{:7.1}", spent.as_secs_f64() * 1e6 / ticks as f64);
    let mut lines = vec![("microseconds a tick".into(), FAINT)];
    lines.extend(
        packs
            .iter()
            .map(|(pack, spent)| (format!("{} {pack}", each(*spent)), ACCENT)),
    );
    for handler in handlers.iter().filter(|handler| !handler.spent.is_zero()) {
        lines.extend([
            (format!("{} {}", each(handler.spent), handler.call), INK),
            (format!("        {}", place(handler)), FAINT),
        ]);
    }
    lines
}

impl Inspector {
    pub const LINES: f32 = 22.0;

    /// Logging and timing cost something, so they are on only while it is open.
    pub fn prepare(&self, session: &Session) {
        session.current().set_logging(self.is_open);
        session
            .current()
            .set_timing(self.is_open && self.tab == Tab::Time);
    }

    fn refresh(&mut self, session: &mut Session) {
        let (began, mut listing) = (Instant::now(), || {
            session
                .snapshot()
                .map(|snapshot| snapshot.listing())
                .unwrap_or_default()
        });
        self.lines = match (self.tab, self.selected) {
            (Tab::Entity, None) => {
                vec![
                    ("Click an entity, and again for the next".into(), FAINT),
                    ("in its cell.".into(), FAINT),
                ]
            }
            (Tab::Entity, Some(id)) => {
                let listing = listing();
                entity_lines(session, &listing, id)
            }
            (Tab::State, _) => {
                let values = listing()
                    .0
                    .into_iter()
                    .filter(|(path, _)| path.starts_with("state") || path.starts_with("timer "));
                values
                    .map(|(path, value)| {
                        (
                            format!("{} = {value}", path.trim_start_matches("state.")),
                            INK,
                        )
                    })
                    .collect()
            }
            (Tab::Events, _) => event_lines(session),
            (Tab::Time, _) => {
                let ticks = session
                    .position()
                    .saturating_sub(std::mem::replace(&mut self.timed_from, session.position()));
                let lines = if ticks > 0 && self.due.is_some() {
                    time_lines(session, ticks)
                } else {
                    std::mem::take(&mut self.lines)
                };
                session.current().reset_times();
                lines
            }
        };
        let pause = Duration::from_millis(if self.tab == Tab::Time { 1000 } else { 80 });
        self.due = Some(began + pause.max(began.elapsed() * 20));
    }

    fn pick(&mut self, session: &Session, cell: (u16, u16)) {
        let world = session.current().world();
        let cell = world.check_inside((cell.0.into(), cell.1.into()));
        let mut ids: Vec<_> = cell
            .into_iter()
            .flat_map(|cell| world.occupants(cell, ANY))
            .map(|slot| world.entity(slot).id)
            .collect();
        ids.sort_unstable_by(|a, b| b.cmp(a));
        let next = ids
            .iter()
            .position(|&id| Some(id) == self.selected)
            .map_or(0, |at| (at + 1) % ids.len());
        (self.selected, self.tab, self.due, self.scroll) =
            (ids.get(next).copied(), Tab::Entity, None, 0);
    }

    pub fn show(&mut self, shell: &mut Shell, session: &mut Session, stage: &Stage, area: Rect) {
        if !self.is_open {
            return;
        }
        let ui = &mut shell.ui;
        if let Some(cell) = stage
            .frame
            .camera
            .cell_at(stage.fit.to_game(ui.pointer))
            .filter(|_| ui.clicked(ui.canvas.area))
        {
            self.pick(session, cell);
        }
        self.overlays.show(ui, session, stage, self.selected);
        ui.canvas.fill(area, PANEL);
        let mut area = area.shrunk(ui.line / 2.0);
        let (tabs, switches) = (area.cut_top(1.9 * ui.line), area.cut_bottom(1.4 * ui.line));
        let at = &mut (tabs.x, tabs.y);
        for (name, tab) in [
            ("Entity", Tab::Entity),
            ("State", Tab::State),
            ("Events", Tab::Events),
            ("Time", Tab::Time),
        ] {
            if ui.button(name, at, self.tab == tab) {
                (self.tab, self.due, self.scroll, self.lines) = (tab, None, 0, Lines::new());
            }
        }
        let at = &mut (switches.x, switches.y);
        self.overlays.shows_blocking ^=
            ui.button("Show blocking", at, self.overlays.shows_blocking);
        self.overlays.shows_sound ^= ui.button("Show sound", at, self.overlays.shows_sound);
        if self.due.is_none_or(|due| due <= Instant::now()) {
            self.refresh(session);
        }
        if self.tab == Tab::Time {
            let row = area.cut_top(1.5 * ui.line);
            ui.label(
                &format!("{:.2} ms of work in a frame", shell.work * 1e3),
                (row.x, row.y),
                row.width,
                INK,
            );
        }
        self.scroll = self
            .scroll
            .saturating_add_signed(3 * ui.scrolled(area) as isize)
            .min(self.lines.len().saturating_sub(1));
        for (text, color) in self
            .lines
            .iter()
            .skip(self.scroll)
            .take((area.height / ui.line) as usize)
        {
            let row = area.cut_top(ui.line);
            ui.label(text, (row.x, row.y), row.width, *color);
        }
    }
}
