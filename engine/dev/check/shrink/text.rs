//! Steps as the text of a test.

use crate::dev::check::steps::{PlayerAction, TestStep};
use crate::dev::header::header;
use crate::runtime::Driver;
use crate::script::{Rules, quote};

/// The seed of a test that does not restart.
pub const DEFAULT_SEED: u64 = 1;
const INDENT: &str = "    ";
/// So many taps of one button in a row are written as a loop.
const SHORTEST_LOOP: usize = 4;

/// All of a test but its steps.
#[derive(Clone)]
pub struct TestOutline<'a> {
    pub rules: &'a Rules,
    pub title: String,
    pub seed: u64,
    pub driver: Driver,
    /// The call that makes it try an invariant, if it is about one.
    pub enforcement: Option<String>,
    /// Whether it ends by seeing that drawing leaves the match alone.
    pub is_about_drawing: bool,
}

impl TestOutline<'_> {
    /// Returns the whole file.
    pub fn file(&self, steps: &[TestStep]) -> String {
        let remark = "Found by `gridwright check`. It passes once the bug is mended.";
        let mut lines = header(remark, &self.rules.sources);
        lines.push(format!("it({}, function()", quote(self.title.as_bytes())));
        lines.extend(self.body(steps).iter().map(|line| indented(line)));
        lines.push("end)".into());
        lines.join("\n") + "\n"
    }

    /// Returns the lines of the test's function.
    pub fn body(&self, steps: &[TestStep]) -> Vec<String> {
        let mut lines = Vec::new();
        let seed = self.seed;
        if self.driver == Driver::Bots {
            lines.push(format!("sim.restart({{ seed = {seed}, bots = true }})"));
        } else if seed != DEFAULT_SEED {
            lines.push(format!("sim.restart({{ seed = {seed} }})"));
        }
        lines.extend(self.enforcement.clone());
        lines.extend(self.calls(steps));
        if self.is_about_drawing {
            lines.push("local before = sim.hash()".into());
            lines.extend(self.calls(&[TestStep::Draw]));
            lines.push(format!(
                "assert.equal(before, sim.hash(), \"{DRAWING_CHANGES}\")"
            ));
        }
        lines
    }

    fn calls(&self, steps: &[TestStep]) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = steps;
        while let Some(&step) = rest.first() {
            let call = self.call(step);
            let count = rest.iter().take_while(|&&other| other == step).count();
            let taken = match step {
                TestStep::Reload => {
                    lines.push(call);
                    lines.extend(self.calls(&rest[1..]).iter().map(|line| indented(line)));
                    lines.push("end)".into());
                    rest.len()
                }
                TestStep::Tap(_) if count >= SHORTEST_LOOP => {
                    lines.extend([format!("for _ = 1, {count} do"), indented(&call)]);
                    lines.push("end".into());
                    count
                }
                _ => {
                    lines.push(call);
                    1
                }
            };
            rest = &rest[taken..];
        }
        lines
    }

    fn call(&self, step: TestStep) -> String {
        match step {
            TestStep::Wait(1) => "sim.tick()".into(),
            TestStep::Wait(ticks) => format!("sim.tick({ticks})"),
            TestStep::Tap(button) => format!("sim.tap({})", self.arguments(button)),
            TestStep::Hold(button) => format!("sim.hold({})", self.arguments(button)),
            TestStep::Release(button) => format!("sim.release({})", self.arguments(button)),
            TestStep::Click(spot) => format!("sim.click({}, {})", spot.at.0, spot.at.1),
            TestStep::Point { spot, is_held } => {
                format!("sim.point({}, {}, {is_held})", spot.at.0, spot.at.1)
            }
            TestStep::Wheel(notches) => format!("sim.wheel({notches})"),
            TestStep::Type(text) => format!("sim.type({})", quote(text.as_bytes())),
            TestStep::Draw => "sim.texts() -- This draws a frame.".into(),
            TestStep::Close => "sim.close()".into(),
            TestStep::Reload => "sim.repeats(function()".into(),
        }
    }

    /// The first player, who is 0 here and 1 in Lua, is every function's default.
    fn arguments(&self, PlayerAction { player, action }: PlayerAction) -> String {
        let name = self.rules.content.game.actions.name(action as u32);
        match player {
            0 => quote(name.as_bytes()),
            _ => format!("{}, {}", quote(name.as_bytes()), player + 1),
        }
    }
}

/// The message with which a test about drawing fails.
pub const DRAWING_CHANGES: &str = "drawing has changed the match";

fn indented(line: &str) -> String {
    format!("{INDENT}{line}")
}
