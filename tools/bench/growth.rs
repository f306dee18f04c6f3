//! Whether cost grows faster than the work, and whether what is idle costs anything.

use super::{median, megabytes, scripted, seconds, tick_time, ticks};

/// A square of `content.size` cells, as `side`, `each(f)` over its cells, and `n`.
const PRELUDE: &str = "local n = content.size
    local side = math.ceil(math.sqrt(n))
    local function each(f) for i = 0, n - 1 do f(i % side, i // side, i) end end\n";

pub fn chain() {
    const SCRIPT: &str = "on('start', function()
            world.reset(2 * side, 2 * side)
            each(function(x, y) world.spawn('bomb', 2 * x, 2 * y) end)
            state.flames = 0
            world.blast('flame', 0, 0, 1)
        end)
        on('spawn', 'flame', function() state.flames = state.flames + 1 end)
        on('caught', 'bomb', function(bomb) bomb:remove() world.blast('flame', bomb.x, bomb.y, 3) end)";
    for bombs in [10_000, 100_000, 1_000_000] {
        let each_flame = median(3, || {
            let mut session = scripted(&format!("{PRELUDE}{SCRIPT}"), bombs, 0);
            let time = seconds(|| ticks(&mut session, Default::default(), 4 * bombs.isqrt() + 20));
            assert_eq!(session.evaluate("world.count('bomb')").unwrap(), "0");
            time / session
                .evaluate("state.flames")
                .unwrap()
                .parse::<f64>()
                .unwrap()
        });
        println!("{bombs:>9} bombs: {:.0} ns a flame", each_flame * 1e9);
    }
}

pub fn idle() {
    const MOVERS: &str = "on('tick', 'walker', function(walker) walker:step(random(2) == 1 and 'left' or 'right') end)
        local function movers() for x = 0, 9 do world.spawn('walker', 3 * x, 0) end end\n";
    let walls = "on('start', function()
        local rows = { ' ' }
        for y = 2, side do rows[y] = ('#'):rep(side) end
        world.load(rows)
        movers()
    end)";
    let timers = "on('start', function() world.reset(32, 32) movers() for _ = 1, n do after(1e9, 'never') end end)";
    let session = |script: &str, size| scripted(&format!("{PRELUDE}{MOVERS}{script}"), size, 0);
    // Over so many ticks, the keyframes of a large match count too.
    let mean = |session: &mut _| {
        median(3, || {
            seconds(|| ticks(session, Default::default(), 200_000))
        }) / 200_000.0
            * 1e6
    };
    let (small, before) = (mean(&mut session(walls, 32 * 32)), megabytes());
    let mut large = session(walls, 1024 * 1024);
    println!(
        "{:.0} bytes a wall, with the first keyframe",
        (megabytes() - before) * 1e6 / (1024.0 * 1023.0)
    );
    println!(
        "ten movers: {small:.2} µs a tick among 32 × 32 walls, {:.2} µs among 1024 × 1024",
        mean(&mut large)
    );
    let [none, many, most] = [0, 100_000, 1_000_000].map(|count| mean(&mut session(timers, count)));
    println!(
        "ten movers: {none:.2} µs a tick with no timers, {many:.2} µs with 100,000, {most:.2} µs with 1,000,000"
    );
}

pub fn tenfold() {
    let workloads = [
        ("a crowd placed in and out of one cell", 10_000, "on('start', function() world.reset(2, 1) each(function() world.spawn('coin', 0, 0) end) end)
            on('tick', 'coin', function(coin) coin:place(1 - coin.x, 0) end)"),
        ("a crowd that steps together", 10_000, "on('start', function() world.reset(2, 1) each(function() world.spawn('coin', 0, 0) end) end)
            on('tick', 'coin', function(coin) coin:step(coin.x == 0 and 'right' or 'left') end)"),
        ("a crowd that looks at its own cell", 10_000, "on('start', function() world.reset(1, 1) each(function() world.spawn('coin', 0, 0) end) end)
            on('tick', 'coin', function(coin) world.at(0, 0, 'coin') end)"),
        ("a column of movers", 800, "on('start', function() world.reset(n + 1, 1) each(function(_, _, i) world.spawn('walker', i, 0) end) end)
            on('tick', 'walker', function(walker) walker:step(world.tick() % 2 == 1 and 'right' or 'left') end)"),
        ("spawning and removal", 10_000, "on('start', function() world.reset(side, side) end)
            on('tick', function() each(function(x, y) world.spawn('coin', x, y, { worth = x }):after(9, 'x') end) end)
            on('tick_end', 'coin', function(coin) coin:remove() end)"),
        ("changing tags", 10_000, "on('start', function() world.reset(side, side) each(function(x, y) world.spawn('coin', x, y) end) end)
            on('tick', function() local all = world.all('coin') for i = n, 1, -1 do all[i].tags = world.tick() % 2 == 1 and { 'wall' } or nil end end)"),
        ("listeners, a tenth of them calling", 10_000, "on('start', function() world.reset(side, side) each(function(x, y) world.spawn('ear', x, y) end) end)
            on('tick', 'ear', function(ear) if ear.id % 10 == 0 then world.sound(ear.x, ear.y, 3) end end)
            on('heard', 'ear', function() end)"),
        ("handlers, each of its own event", 4000, "each(function(_, _, i) on('e' .. i, function() end) end)
            on('tick', function() each(function(_, _, i) emit('e' .. i) end) end)"),
        ("handlers of one event", 4000, "each(function() on('tick', function() end) end)"),
        ("mods", 100, ""),
    ];
    for (name, size, script) in workloads {
        let [usual, tenfold] = [size, 10 * size].map(|size| {
            let mods = if script.is_empty() { size } else { 0 };
            let ticks = if mods > 0 { 200 } else { 4 };
            tick_time(
                &mut scripted(&format!("{PRELUDE}{script}"), size, mods),
                ticks,
            ) / size as f64
                * 1e9
        });
        println!("{name}: {usual:.0} ns each at {size}, {tenfold:.0} ns at ten times as many");
    }
    let [usual, tenfold] =
        [100, 1000].map(|mods| median(3, || seconds(|| scripted("", 1, mods))) / mods as f64 * 1e6);
    println!("loading mods: {usual:.0} µs each at 100, {tenfold:.0} µs at ten times as many");
}
