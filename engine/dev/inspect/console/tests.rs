use super::{ApiHelp, Interpreter, path_code};
use crate::{
    dev::inspect::values::TreeView,
    packs::{Project, Selection},
    runtime::{Driver, Replay, Session, Start},
    script::{Profile, Rules, VmOptions},
    sim::Input,
};

const MAIN: &str = r#"
on("start", function()
    world.reset(4, 4)
    state.hero = world.spawn("hero", 1, 2, { name = "Ada" })
    state.hero:after(50, "wake")
    state.waves = { { size = 3 }, { size = 5 } }
    state.loop = { score = 7 }
    state.loop.again = state.loop
    state.by_table = { [state.waves] = 1, [state.loop] = 2 }
    state.many = {}
    for number = 1, 450 do state.many[number] = number end
end)
on("tick", function() state.stamp = tostring({}) emit("beat", state.by_table) end)"#;

struct Rig {
    session: Session,
    interpreter: Interpreter,
}

impl Rig {
    fn new() -> Self {
        let files = [
            ("content/t/game.ron", "(title: \"T\")"),
            ("content/t/kinds.ron", "{ \"hero\": (power: 3) }"),
            ("scripts/t/main.lua", MAIN),
            (
                "scripts/t/sums.lua",
                "return { twice = function(n) return 2 * n end }",
            ),
        ];
        let project = Project::from_files(files.map(|(path, text)| (path, text.as_bytes())));
        let rules = Rules::new(project.load(&Selection::new("t")).unwrap()).unwrap();
        let start = Start::New {
            seed: 1,
            profile: Profile::new(),
            input: Input::default(),
        };
        Self {
            session: Session::new(rules, start, VmOptions::default()).unwrap(),
            interpreter: Interpreter::default(),
        }
    }

    /// Returns a line's values and warnings, or its error.
    fn run(&mut self, line: &str) -> String {
        match self.interpreter.run(&mut self.session, line) {
            Ok(result) => {
                let values = result.values.iter().map(|rows| rows[0].text.clone());
                Vec::from_iter(values.chain(result.warnings)).join(", ")
            }
            Err(fault) => fault.to_string(),
        }
    }

    fn words(&self, code: &str) -> Vec<String> {
        self.interpreter
            .complete(self.session.current(), code)
            .words
    }

    fn lines(&self, view: &TreeView) -> Vec<String> {
        let rows = self.session.current().tree(view).rows.into_iter();
        rows.map(|row| format!("{} = {}", row.path, row.text))
            .collect()
    }
}

#[test]
fn variables_last_however_they_are_declared_and_outlive_an_error() {
    let cases = [
        ("a = 5", "a + 1", "6"),
        (
            "local a, b = 0.1, 'x\\n\\255'",
            "a + 0.2, #b",
            "0.30000000000000004, 3",
        ),
        ("a = 1 a += 1 if a == 2 then a = 9 end", "a", "9"),
        ("local a: number = 4", "a", "4"),
        (
            "a = { 1, b = { true } } table.insert(a, 2)",
            "a",
            "{ 1, 2, b = { true } }",
        ),
        (
            "function f(n) if n < 2 then return 1 end return n * f(n - 1) end",
            "f(5)",
            "120",
        ),
        (
            "n = 0 local function f() n = n + 1 return n end",
            "f() + f(), n",
            "3, 2",
        ),
        (
            "f = function(n) return if n then 1 else 2 end g = 3",
            "f(false), g",
            "2, 3",
        ),
        (
            "m = require('t.sums') f = m.twice",
            "m.twice(2), f(4)",
            "4, 8",
        ),
        (
            "count = world.count kind = content.kinds.hero",
            "count('*'), kind.power",
            "1, 3",
        ),
        ("a = { who = state.hero }", "a.who == state.hero", "true"),
        ("a = setmetatable({}, { __index = { b = 2 } })", "a.b", "2"),
    ];
    for (first, second, expected) in cases {
        let mut rig = Rig::new();
        assert_eq!(rig.run(first), "", "{first}");
        assert!(rig.run("error('oh')").contains("oh"));
        assert_eq!(rig.run(second), expected, "{first}");
    }
}

#[test]
fn a_blocks_own_variables_and_the_apis_names_are_not_kept() {
    let mut rig = Rig::new();
    rig.run("for i = 1, 2 do local inner = i end");
    assert!(rig.run("i").contains("i is not declared"));
    assert!(rig.run("inner").contains("inner is not declared"));
    assert!(rig.run("world = 1").starts_with("error"));
    assert_eq!(rig.run("world.width()"), "4");
}

#[test]
fn a_value_that_cannot_last_is_forgotten_with_a_warning() {
    let mut rig = Rig::new();
    let warning = "a is forgotten, since it holds a table that holds itself";
    assert_eq!(rig.run("a = {} a.a = a"), warning);
    let warning = "b is forgotten, since it holds a coroutine";
    assert_eq!(rig.run("b = coroutine.create(print)"), warning);
}

#[test]
fn edits_through_variables_change_the_match_and_replay_without_them() {
    let mut rig = Rig::new();
    rig.run("wave = state.waves[2] bonus = 10");
    assert_eq!(rig.session.landmarks().count(), 1);
    rig.interpreter.select(Some(1));
    rig.session.step(Driver::People).unwrap();
    rig.run("wave.size += bonus selected.power = bonus");
    let (session, interpreter) = (&mut rig.session, &mut rig.interpreter);
    interpreter.assign(session, "#1.x", "1 + 2").unwrap();
    interpreter.assign(session, "#1.y", "9").unwrap_err();
    interpreter
        .assign(session, "#1.name", "1 state.loop = nil")
        .unwrap_err();
    session.step(Driver::People).unwrap();

    let mut replayed = Replay::of(session).open().unwrap();
    while !replayed.is_at_end() {
        replayed.advance().unwrap();
    }
    let values = "state.waves[2].size, state.hero.power, state.hero.x, state.hero.y";
    assert_eq!(replayed.evaluate(values).unwrap(), "15, 10, 3, 2");
    assert_eq!(replayed.hash(), session.hash());
}

#[test]
fn an_entity_in_a_path_becomes_a_call_and_a_text_does_not() {
    assert_eq!(
        path_code("#12.seen[#3]['#4']"),
        "by_id(12).seen[by_id(3)]['#4']"
    );
}

#[test]
fn completion_follows_fields_variables_entities_and_modules() {
    let mut rig = Rig::new();
    rig.run("wave = state.waves[2] sums = require('t.sums')");
    rig.interpreter.select(Some(1));
    for (code, expected) in [
        ("print(wor", &["world"][..]),
        ("1 + wa", &["wave"]),
        ("state.wa", &["waves"]),
        ("state.waves[1].", &["size"]),
        ("'x' .. wave.s", &["size"]),
        ("selected.po", &["power"]),
        ("world.first('hero').na", &["name"]),
        ("state.hero:st", &["step", "stop"]),
        ("sums.", &["twice"]),
        ("world.spawn('her", &["hero"]),
        ("state.nothing.", &[]),
    ] {
        assert_eq!(rig.words(code), expected, "{code}");
    }
}

#[test]
fn help_explains_a_name_searches_for_a_word_and_knows_the_open_call() {
    let help = ApiHelp::get();
    assert!(
        help.explain("world.reset")
            .contains("Starts an empty board")
    );
    assert!(help.explain("world.reset").contains("width: integer"));
    assert!(help.explain("world").contains("world.reset(width, height)"));
    assert!(
        help.explain("selected:step")
            .starts_with("Entity:step(direction)")
    );
    assert!(help.explain("paused timers").starts_with("resume(name)"));
    assert!(
        help.explain("world.rezet")
            .ends_with("did you mean world.reset?")
    );
    let hint = help.open_call("world.reset(random(3), ").unwrap();
    assert!(hint.starts_with("world.reset(width, height)"));
    assert_eq!(help.open_call("world.reset(1, 1)"), None);
}

#[test]
fn the_tree_unfolds_by_pages_and_a_search_ends_in_a_table_that_holds_itself() {
    let rig = Rig::new();
    let mut view = TreeView::default();
    view.unfolded.insert("state.many".into());
    let last_of_many = |view: &TreeView| {
        let lines = rig.lines(view);
        lines
            .into_iter()
            .rfind(|line| line.starts_with("state.many["))
    };
    assert_eq!(last_of_many(&view).unwrap(), "state.many[200] = 200");
    view.unfolded.insert("state.many +200".into());
    assert_eq!(last_of_many(&view).unwrap(), "state.many[400] = 400");

    view.search = "SCORE".into();
    assert_eq!(rig.lines(&view)[2..], ["state.loop.score = 7"]);
    view.search = "hero power".into();
    let mut lines = rig.lines(&view);
    lines.retain(|line| line.ends_with("power = 3"));
    assert_eq!(lines, ["#1.power = 3", "content.kinds.hero.power = 3"]);
}

#[test]
fn looking_at_a_match_and_its_events_does_not_change_it() {
    let (mut watched, mut alone) = (Rig::new(), Rig::new());
    watched.session.current().set_tapping(true);
    let view = TreeView {
        search: "e".into(),
        ..TreeView::default()
    };
    for _ in 0..3 {
        watched.session.step(Driver::People).unwrap();
        watched.lines(&view);
        alone.session.step(Driver::People).unwrap();
    }
    let events = watched.session.current().take_tapped_events();
    let ticks: Vec<_> = events.iter().map(|event| event.entry.tick).collect();
    assert_eq!(ticks, [1, 2, 3]);
    assert_eq!(watched.session.hash(), alone.session.hash());
}
