//! Whether cost grows faster than the work, and whether what is idle costs anything.

use crate::matches::{scripted, seconds_per_tick, time_ticks};
use crate::measure::{median, megabytes, seconds};
use gridwright::internal::Session;

/// Gives a script a square of `n` cells: its `side`, and `each(f)` to go over them.
const PRELUDE: &str = "local n = content.size
    local side = math.ceil(math.sqrt(n))
    local function each(f) for i = 0, n - 1 do f(i % side, i // side, i) end end\n";

fn with_prelude(script: &str, size: usize) -> Session {
    scripted(&format!("{PRELUDE}{script}"), size, 0)
}

/// Measures one flame of a chain reaction.
pub fn chain() {
    const SCRIPT: &str = "on('start', function()
            world.reset(2 * side, 2 * side)
            each(function(x, y) world.spawn('bomb', 2 * x, 2 * y) end)
            state.flames = 0
            world.blast('flame', 0, 0, 1)
        end)
        on('spawn', 'flame', function() state.flames = state.flames + 1 end)
        on('caught', 'bomb', function(bomb)
            bomb:remove()
            world.blast('flame', bomb.x, bomb.y, 3)
        end)";
    for bombs in [10_000, 100_000, 1_000_000] {
        let each_flame = median(3, || {
            let mut session = with_prelude(SCRIPT, bombs);
            let time = time_ticks(&mut session, 4 * bombs.isqrt() + 20);
            assert_eq!(session.evaluate("world.count('bomb')").unwrap(), "0");
            let flames: f64 = session.evaluate("state.flames").unwrap().parse().unwrap();
            time / flames
        });
        println!("{bombs:>9} bombs: {:.0} ns a flame", each_flame * 1e9);
    }
}

const MOVERS: &str = "on('tick', 'walker', function(walker)
        walker:step(random(2) == 1 and 'left' or 'right')
    end)
    local function movers() for x = 0, 9 do world.spawn('walker', 3 * x, 0) end end\n";

const WALLS: &str = "on('start', function()
    local rows = { ' ' }
    for y = 2, side do rows[y] = ('#'):rep(side) end
    world.load(rows)
    movers()
end)";

const TIMERS: &str = "on('start', function()
    world.reset(32, 32)
    movers()
    for _ = 1, n do after(1e9, 'never') end
end)";

fn with_movers(script: &str, size: usize) -> Session {
    with_prelude(&format!("{MOVERS}{script}"), size)
}

/// Over so many ticks, the keyframes of a large match count too.
fn mean_tick_microseconds(session: &mut Session) -> f64 {
    const TICKS: usize = 200_000;
    median(3, || time_ticks(session, TICKS)) / TICKS as f64 * 1e6
}

/// Measures ten movers among many walls, and beside many timers.
pub fn idle() {
    let small = mean_tick_microseconds(&mut with_movers(WALLS, 32 * 32));
    let before = megabytes();
    let mut large_board = with_movers(WALLS, 1024 * 1024);
    let bytes = (megabytes() - before) * 1e6 / (1024.0 * 1023.0);
    println!("{bytes:.0} bytes a wall, with the first keyframe");
    let large = mean_tick_microseconds(&mut large_board);
    println!(
        "ten movers: {small:.2} µs a tick among 32 × 32 walls, {large:.2} µs among 1024 × 1024"
    );

    let [none, many, most] = [0, 100_000, 1_000_000]
        .map(|timers| mean_tick_microseconds(&mut with_movers(TIMERS, timers)));
    println!(
        "ten movers: {none:.2} µs a tick with no timers, {many:.2} µs with 100,000, \
         {most:.2} µs with 1,000,000"
    );
}

/// A script whose every tick does `size` units of work.
struct GrowthCase {
    name: &'static str,
    size: usize,
    script: &'static str,
}

const GROWTH_CASES: [GrowthCase; 10] = [
    GrowthCase {
        name: "a crowd placed in and out of one cell",
        size: 10_000,
        script: "on('start', function()
                world.reset(2, 1)
                each(function() world.spawn('coin', 0, 0) end)
            end)
            on('tick', 'coin', function(coin) coin:place(1 - coin.x, 0) end)",
    },
    GrowthCase {
        name: "a crowd that steps together",
        size: 10_000,
        script: "on('start', function()
                world.reset(2, 1)
                each(function() world.spawn('coin', 0, 0) end)
            end)
            on('tick', 'coin', function(coin) coin:step(coin.x == 0 and 'right' or 'left') end)",
    },
    GrowthCase {
        name: "two crowds that pass through each other, with a handler of collisions",
        size: 10_000,
        script: "on('start', function()
                world.reset(2, 1)
                each(function(_, _, i) world.spawn('coin', i % 2, 0) end)
            end)
            on('tick', 'coin', function(coin) coin:step(coin.x == 0 and 'right' or 'left') end)
            on('collide', 'coin', 'wall', function() end)",
    },
    GrowthCase {
        name: "a crowd that looks at its own cell",
        size: 10_000,
        script: "on('start', function()
                world.reset(1, 1)
                each(function() world.spawn('coin', 0, 0) end)
            end)
            on('tick', 'coin', function(coin) world.at(0, 0, 'coin') end)",
    },
    GrowthCase {
        name: "a column of movers",
        size: 800,
        script: "on('start', function()
                world.reset(n + 1, 1)
                each(function(_, _, i) world.spawn('walker', i, 0) end)
            end)
            on('tick', 'walker', function(walker)
                walker:step(world.tick() % 2 == 1 and 'right' or 'left')
            end)",
    },
    GrowthCase {
        name: "spawning and removal",
        size: 10_000,
        script: "on('start', function() world.reset(side, side) end)
            on('tick', function()
                each(function(x, y) world.spawn('coin', x, y, { worth = x }):after(9, 'x') end)
            end)
            on('tick_end', 'coin', function(coin) coin:remove() end)",
    },
    GrowthCase {
        name: "changing tags",
        size: 10_000,
        script: "on('start', function()
                world.reset(side, side)
                each(function(x, y) world.spawn('coin', x, y) end)
            end)
            on('tick', function()
                local all = world.all('coin')
                for i = n, 1, -1 do all[i].tags = world.tick() % 2 == 1 and { 'wall' } or nil end
            end)",
    },
    GrowthCase {
        name: "listeners, a tenth of them calling",
        size: 10_000,
        script: "on('start', function()
                world.reset(side, side)
                each(function(x, y) world.spawn('ear', x, y) end)
            end)
            on('tick', 'ear', function(ear)
                if ear.id % 10 == 0 then world.sound(ear.x, ear.y, 3) end
            end)
            on('heard', 'ear', function() end)",
    },
    GrowthCase {
        name: "handlers, each of its own event",
        size: 4000,
        script: "each(function(_, _, i) on('e' .. i, function() end) end)
            on('tick', function() each(function(_, _, i) emit('e' .. i) end) end)",
    },
    GrowthCase {
        name: "handlers of one event",
        size: 4000,
        script: "each(function() on('tick', function() end) end)",
    },
];

/// Prints the cost of one unit at a size, and at ten times that size.
fn print_growth(name: &str, size: usize, ticks: usize, start: impl Fn(usize) -> Session) {
    let [usual, tenfold] =
        [size, 10 * size].map(|size| seconds_per_tick(&mut start(size), ticks) / size as f64 * 1e9);
    println!("{name}: {usual:.0} ns each at {size}, {tenfold:.0} ns at ten times as many");
}

/// Measures each unit of work at two sizes. Its cost should be about the same at both.
pub fn tenfold() {
    for case in GROWTH_CASES {
        let start = |size| with_prelude(case.script, size);
        print_growth(case.name, case.size, 4, start);
    }
    print_growth("mods", 100, 200, |mods| scripted(PRELUDE, mods, mods));

    let load_time = |mods| median(3, || seconds(|| scripted("", 1, mods)));
    let [usual, tenfold] = [100, 1000].map(|mods| load_time(mods) / mods as f64 * 1e6);
    println!("loading mods: {usual:.0} µs each at 100, {tenfold:.0} µs at ten times as many");
}
