//! One match, with the scripts that run it.

use super::{
    Effect, MachineCode, Profile, Rules, Snapshot, VmOptions, console,
    convert::Read,
    host::{BUDGET, Host, Lua, MatchStatus},
    load,
    run::{failure, frame, slots, start, tick},
    store::snapshot,
};
use crate::{
    Fault,
    luau::{Budget, Vm},
    sim::{Input, World},
    view::Frame,
};
use std::{
    cell::{Cell, Ref},
    sync::Arc,
    time::{Duration, Instant},
};

/// Calls of handlers after which machine code is worth its compile time.
const BUSY_CALLS: u64 = 10_000;
/// It is also worth that once ticks and frames have taken so long together, as they do with one
/// heavy handler.
const BUSY_TIME: Duration = Duration::from_millis(30);
/// The time for compiling in each second of play, which its ticks share.
const COMPILE_TIME: Duration = Duration::from_millis(200);

/// A tick that once succeeded must not fail on a slower day, or after a restore has laid out its
/// tables in another way.
const REPLAY_BUDGET: Budget = Budget {
    time: BUDGET.time.saturating_mul(10),
    live_bytes: BUDGET.live_bytes + BUDGET.live_bytes / 2,
};

/// After an error from anything but `draw` or `snapshot`, it is of no use until it is restored.
pub struct Match {
    vm: Vm<Host>,
    options: VmOptions,
    /// How many chunks are machine code: the prelude, and then the scripts in order.
    compiled_chunks: Cell<usize>,
    /// How long its ticks have taken together. No result depends on it.
    time_in_ticks: Cell<Duration>,
    /// The same for its frames.
    time_in_frames: Cell<Duration>,
}

impl Match {
    /// Loads the scripts. There is no match until `start` or `restore`.
    pub fn new(rules: Arc<Rules>, options: VmOptions) -> Result<Self, Fault> {
        let host = Host::new(rules, options.instrumented);
        host.observer.replace(options.observer.map(|make| make()));
        let game = Self {
            vm: Vm::new(host),
            options,
            compiled_chunks: Cell::new(0),
            time_in_ticks: Cell::default(),
            time_in_frames: Cell::default(),
        };
        game.run_scripts(load::load_scripts)?;
        Ok(game)
    }

    pub(crate) fn host(&self) -> &Host {
        self.vm.host()
    }

    /// Runs scripts, within their limits on time and memory.
    pub(crate) fn run_scripts<T>(
        &self,
        body: impl FnOnce(&mut Lua) -> Read<T>,
    ) -> Result<T, Fault> {
        failure::run_scripts(&self.vm, body)
    }

    /// Does work that runs no script, and so has no such limits.
    pub(crate) fn run_engine<T>(&self, body: impl FnOnce(&mut Lua) -> Read<T>) -> Result<T, Fault> {
        failure::run_engine(&self.vm, body)
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.host().rules
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.host().world.borrow()
    }

    pub fn status(&self) -> Ref<'_, MatchStatus> {
        self.host().status.borrow()
    }

    pub fn take_effects(&self) -> Vec<Effect> {
        self.host().effects.borrow_mut().take()
    }

    /// The warnings so far about lines that do no harm.
    pub fn advice(&self) -> Vec<Fault> {
        self.host()
            .modules
            .borrow()
            .advice
            .values()
            .cloned()
            .collect()
    }

    /// Whether a script has been seen to run as machine code.
    pub fn has_run_machine_code(&self) -> bool {
        self.vm.has_run_machine_code()
    }

    /// Ticks that have run before get a larger budget.
    pub fn set_replaying(&self, is_replaying: bool) {
        self.host()
            .budget
            .set(if is_replaying { REPLAY_BUDGET } else { BUDGET });
    }

    pub fn start(&self, seed: u64, profile: Profile, input: Input) -> Result<(), Fault> {
        self.run_scripts(|lua| start::start(lua, seed, profile, input))
    }

    pub fn tick(&self, input: &Input) -> Result<(), Fault> {
        self.compile_due_chunks()?;
        let began = Instant::now();
        let result = self.run_scripts(|lua| tick::tick(lua, input));
        self.time_in_ticks.update(|time| time + began.elapsed());
        result
    }

    /// Returns how long its ticks have taken together.
    pub fn time_in_ticks(&self) -> Duration {
        self.time_in_ticks.get()
    }

    fn is_busy(&self) -> bool {
        let time = self.time_in_ticks.get() + self.time_in_frames.get();
        self.host().chain.total_calls.get() > BUSY_CALLS || time > BUSY_TIME
    }

    fn compile_due_chunks(&self) -> Result<(), Fault> {
        let modules = self.host().modules.borrow();
        let (done, total) = (self.compiled_chunks.get(), modules.chunks.len() + 1);
        let allowance = match self.options.machine_code {
            _ if self.options.instrumented || done == total => return Ok(()),
            MachineCode::AtOnce => Duration::MAX,
            MachineCode::WhenBusy if self.is_busy() => {
                COMPILE_TIME / self.host().content().game.ticks_per_second
            }
            MachineCode::WhenBusy | MachineCode::Never => return Ok(()),
        };
        let scripts = modules.chunks.iter().map(|chunk| &chunk.function);
        let chunks = std::iter::once(&modules.prelude().chunk).chain(scripts);
        let began = Instant::now();
        self.run_engine(|lua| {
            for chunk in chunks.skip(done) {
                self.compiled_chunks.update(|count| count + 1);
                lua.scope(|lua| lua.compile_to_machine_code(lua.push(chunk)));
                if began.elapsed() > allowance {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Fails if the match holds what cannot be stored.
    pub fn snapshot(&self) -> Result<Snapshot, Fault> {
        self.run_engine(snapshot::take)
    }

    /// What the match holds that cannot be stored, if anything. It is quicker than a snapshot.
    pub fn unstorable(&self) -> Option<Fault> {
        self.run_engine(snapshot::record).err()
    }

    /// Fails if the snapshot is damaged, or needs a kind or content that these rules lack.
    pub fn restore(&self, snapshot: &Snapshot) -> Result<(), Fault> {
        self.run_engine(|lua| snapshot::restore(lua, snapshot))
    }

    /// Takes over the board of a match under other rules, if these let it stay as it is. Restoring
    /// that match's snapshot is then quick. Both matches are of no use until they are restored.
    pub fn take_board(&self, donor: &Self) {
        let donor = &mut donor.host().world.borrow_mut();
        self.host().world.borrow_mut().take_board(donor);
    }

    /// Tells the game and mods whose versions the match has not run under.
    pub fn migrate(&self) -> Result<(), Fault> {
        self.run_scripts(start::migrate)
    }

    /// Replaces the match with the one from a slot. Fails if that does not suit these rules, or if
    /// a script does.
    pub fn load_slot(&self, slot: &str, saved: &Snapshot) -> Result<(), Fault> {
        self.run_scripts(|lua| slots::load(lua, slot, saved))
    }

    /// Whether any script wants to know that the window closes.
    pub fn handles_closing(&self) -> bool {
        slots::handles_closing(self.host())
    }

    /// Tells the scripts that the window closes.
    pub fn close(&self) -> Result<(), Fault> {
        self.run_scripts(slots::close)
    }

    /// `fraction` is how much of the time until the next tick has passed.
    pub fn draw(&self, fraction: f32) -> Result<Frame, Fault> {
        // Frames are no part of the match, so they must not change the order of its keys.
        let draw = |lua: &mut Lua| lua.preserving_identities(|lua| frame::draw(lua, fraction));
        let began = Instant::now();
        let frame = self.run_scripts(draw);
        self.time_in_frames.update(|time| time + began.elapsed());
        frame
    }

    /// Runs a line from the console, and returns its values as text.
    pub fn evaluate(&self, code: &str) -> Result<String, Fault> {
        self.run_scripts(|lua| console::evaluate(lua, code))
    }
}
