//! `sim`: what a test does in place of a player.

use super::{board, collect_effects, with_bench};
use crate::{
    fault::unknown,
    limits,
    script::{
        Profile,
        api::{self, action, player},
        args::Read,
        dispatch::push_data,
        failure::{blame, stop},
        game,
        host::{Host, Phase},
        raw::{Lua, Returns},
        snapshot, tick, values,
    },
    sim::{Controls, Input, Pointer, Seat},
    view::{Figure, Frame},
};

pub const SEED: u64 = 1;

pub fn install(lua: Lua) {
    lua.define(c"sim.board", |lua: Lua, host: &Host| {
        settle(lua, host)?;
        api::world::load_rows(host, &board::rows(lua.string(1, "the board")?), |_, _| None)?;
        settle(lua, host)
    });
    lua.define(c"sim.tick", |lua: Lua, host: &Host| {
        let count = lua.optional(1, |index| {
            lua.whole(index, "the number of ticks", 0..=limits::TIMER_TICKS)
        })?;
        settle(lua, host)?;
        (0..count.unwrap_or(1)).try_fold(0, |_, _| step(lua, host))
    });
    lua.define(c"sim.tick_until", tick_until);
    lua.define(c"sim.tap", |lua: Lua, host: &Host| {
        let (bit, player) = (1 << action(lua, 1)?, player(lua, 2)?);
        let held = controls(host, player, |now| {
            std::mem::replace(
                now,
                Controls {
                    held: now.held | bit,
                    again: now.again | bit,
                    ..now.clone()
                },
            )
            .held
        })?;
        let result = step(lua, host);
        controls(host, player, |now| now.held = held).and(result)
    });
    lua.define(c"sim.hold", |lua: Lua, host: &Host| {
        let bit = 1 << action(lua, 1)?;
        controls(host, player(lua, 2)?, |now| {
            (now.again, now.held) = (now.again | bit & !now.held, now.held | bit)
        })
        .map(|()| 0)
    });
    lua.define(c"sim.release", |lua: Lua, host: &Host| {
        let bit = 1 << action(lua, 1)?;
        controls(host, player(lua, 2)?, |now| {
            (now.again, now.held) = (now.again & !bit, now.held & !bit)
        })
        .map(|()| 0)
    });
    lua.define(c"sim.type", |lua: Lua, host: &Host| {
        let text = lua.string(1, "the text")?;
        controls(host, player(lua, 2)?, |now| now.text = text.into())?;
        step(lua, host)
    });
    lua.define(c"sim.seat", |lua: Lua, host: &Host| {
        let name = lua.string(1, "the seat")?;
        let seat = Seat::ALL
            .into_iter()
            .find(|seat| seat.name() == name)
            .ok_or_else(|| unknown("seat", name, Seat::ALL.map(Seat::name)))?;
        controls(host, player(lua, 2)?, |now| now.seat = seat).map(|()| 0)
    });
    install_pointer(lua);
    install_starts(lua);
    install_probes(lua);
}

fn install_pointer(lua: Lua) {
    fn position(lua: Lua) -> Read<(f32, f32)> {
        Ok((lua.real(1, "x")? as f32, lua.real(2, "y")? as f32))
    }
    lua.define(c"sim.point", |lua: Lua, host: &Host| {
        point(lua, host, position(lua)?, lua.is_true(3), player(lua, 4)?)
    });
    lua.define(c"sim.click", |lua: Lua, host: &Host| {
        click(lua, host, position(lua)?)
    });
    lua.define(c"sim.click_cell", |lua: Lua, host: &Host| {
        let (x, y) = host.read()?.check_inside(lua.cell(1)?)?;
        let camera = draw(lua, host)?.camera;
        let at = camera.to_screen((x as f32 + 0.5, y as f32 + 0.5));
        camera
            .cell_at(at)
            .ok_or_else(|| format!("cell ({x}, {y}) is not in view"))?;
        click(lua, host, at)
    });
    lua.define(c"sim.click_text", |lua: Lua, host: &Host| {
        let (wanted, frame) = (lua.string(1, "the text")?, draw(lua, host)?);
        let texts = || frame.texts().map(|(text, _)| text);
        let found = texts()
            .find(|text| text.text == wanted)
            .or_else(|| texts().find(|text| text.text.contains(wanted)));
        let missing = || {
            unknown(
                "text on the screen such as",
                wanted,
                texts().map(|text| &*text.text),
            )
        };
        let (_, area) = found
            .and_then(|text| text.lines().next())
            .ok_or_else(missing)?;
        click(
            lua,
            host,
            (area.x + area.width / 2.0, area.y + area.height / 2.0),
        )
    });
}

fn install_starts(lua: Lua) {
    lua.define(c"sim.restart", |lua: Lua, host: &Host| {
        between_ticks(host)?;
        let options = lua.options(1, &["seed", "bots", "profile"])?;
        let seed = options
            .read(c"seed", |index, name| lua.whole(index, name, 0..=1 << 53))?
            .map_or(SEED, |seed| seed as u64);
        let profile = options.read(c"profile", |index, name| {
            values::read_json(lua, lua.table(index, name)?)
        })?;
        restart(
            lua,
            host,
            seed,
            options.flag(c"bots"),
            profile
                .and_then(|json| json.as_object().cloned())
                .unwrap_or_default(),
        )
    });
    lua.define(c"sim.load", |lua: Lua, host: &Host| {
        between_ticks(host)?;
        let (test, read) = with_bench(host, |bench| (bench.file.clone(), bench.read_start))?;
        let (name, folder) = (
            lua.string(1, "the file's name")?,
            host.modules.borrow().test_folders[0].clone(),
        );
        let file = format!("{}/{name}", test.rsplit_once('/').unwrap_or_default().0);
        let bytes = folder
            .files
            .get(&file)
            .ok_or_else(|| format!("there is no file {}", folder.path(&file)))?;
        snapshot::restore(
            lua,
            host,
            &read(&folder.path(&file), bytes).map_err(|fault| blame(host, fault))?,
        )?;
        forget(host, host.facts.borrow().input.clone())?;
        tick::migrate(lua, host).map(|()| 0)
    });
}

fn install_probes(lua: Lua) {
    lua.define(c"sim.events", events);
    lua.define(c"sim.sounds", |lua: Lua, host: &Host| {
        settle(lua, host)?;
        give_list(
            lua,
            with_bench(host, |bench| bench.sounds.clone())?,
            |name| lua.push(name),
        )
    });
    lua.define(c"sim.music", |lua: Lua, host: &Host| {
        settle(lua, host).and_then(|_| lua.give(host.facts.borrow().music.as_deref()))
    });
    lua.define(c"sim.closed", |lua: Lua, host: &Host| {
        settle(lua, host).and_then(|_| lua.give(host.facts.borrow().is_closed))
    });
    lua.define(c"sim.hash", |lua: Lua, host: &Host| {
        settle(lua, host)
            .and_then(|_| lua.give(format!("{:016x}", snapshot::take(lua, host)?.hash())))
    });
    lua.define(c"sim.texts", |lua: Lua, host: &Host| {
        give_list(lua, draw(lua, host)?.texts(), |(text, color)| {
            lua.new_table(0, 4);
            lua.put(c"text", &*text.text);
            lua.put(c"x", text.at.0);
            lua.put(c"y", text.at.1);
            lua.put(c"color", color.to_string());
        })
    });
    lua.define(c"sim.sprites", |lua: Lua, host: &Host| {
        let stamps = draw(lua, host)?.shapes.into_iter().filter_map(|shape| {
            if let Figure::Stamp(stamp) = shape.figure {
                Some(stamp)
            } else {
                None
            }
        });
        give_list(lua, stamps, |stamp| {
            lua.new_table(0, 3);
            lua.put(c"name", host.content().sprites.name_of(stamp.picture));
            lua.put(c"x", stamp.area.x);
            lua.put(c"y", stamp.area.y);
        })
    });
    lua.define(c"sim.shows", |lua: Lua, host: &Host| {
        let wanted = lua.string(1, "the text")?;
        lua.give(
            draw(lua, host)?
                .texts()
                .any(|(text, _)| text.text.contains(wanted)),
        )
    });
}

fn give_list<T>(lua: Lua, items: impl IntoIterator<Item = T>, mut push: impl FnMut(T)) -> Returns {
    lua.new_table(0, 0);
    for (number, item) in (1..).zip(items) {
        push(item);
        lua.set_item(-2, number);
    }
    Ok(1)
}

fn between_ticks(host: &Host) -> Read<()> {
    (host.phase.get() == Phase::Testing)
        .then_some(())
        .ok_or_else(|| "call it from within it, before_each or after_each".into())
}

fn controls<T>(host: &Host, player: usize, change: impl FnOnce(&mut Controls) -> T) -> Read<T> {
    between_ticks(host)?;
    with_bench(host, |bench| {
        let seats = &mut bench.input.0;
        seats.resize(
            seats.len().max(player + 1),
            Controls {
                seat: Seat::Keyboard,
                ..Controls::default()
            },
        );
        change(&mut seats[player])
    })
}

fn forget(host: &Host, input: Input) -> Read<()> {
    collect_effects(host)?;
    with_bench(host, |bench| {
        (bench.events, bench.sounds, bench.input) = (Vec::new(), Vec::new(), input)
    })
}

pub fn restart(lua: Lua, host: &Host, seed: u64, has_bots: bool, profile: Profile) -> Returns {
    let input = Input::idle(vec![
        if has_bots { Seat::Bot } else { Seat::Keyboard };
        host.content().game.players
    ]);
    forget(host, input.clone())?;
    tick::start(lua, host, seed, profile, input)?;
    renew_budget(lua, host)
}

/// Each tick has the budget that it would have in play, and the whole test a larger one.
fn renew_budget(lua: Lua, host: &Host) -> Returns {
    lua.allow(Some(host.budget.get()));
    collect_effects(host)?;
    match with_bench(host, |bench| bench.began.elapsed().as_secs())? {
        limits::TEST_SECONDS.. => Err(stop(
            lua,
            &format!(
                "the test was stopped at its limit of {} s",
                limits::TEST_SECONDS
            ),
        )),
        _ => Ok(0),
    }
}

/// Delivers what the test has queued.
fn settle(lua: Lua, host: &Host) -> Returns {
    between_ticks(host)?;
    tick::interlude(lua, host, || Ok(()))?;
    collect_effects(host).map(|()| 0)
}

fn step(lua: Lua, host: &Host) -> Returns {
    settle(lua, host)?;
    let input = with_bench(host, |bench| bench.input.clone())?;
    with_bench(host, |bench| bench.input.settle())?;
    renew_budget(lua, host)?;
    tick::tick(lua, host, &input)?;
    renew_budget(lua, host)
}

fn tick_until(lua: Lua, host: &Host) -> Returns {
    lua.function(1, "the first argument")?;
    let limit = lua.whole(2, "the limit", 0..=limits::TIMER_TICKS)?;
    settle(lua, host)?;
    for ticks in 0..=limit {
        lua.copy(1);
        lua.call(0, 1);
        if lua.is_true(-1) {
            return lua.give(ticks as f64);
        } else if ticks < limit {
            lua.pop(1);
            step(lua, host)?;
        }
    }
    Err(format!("it has not happened after {limit} ticks"))
}

fn draw(lua: Lua, host: &Host) -> Read<Frame> {
    settle(lua, host)?;
    game::draw(lua, host, 0.999)
}

fn point(lua: Lua, host: &Host, (x, y): (f32, f32), held: bool, player: usize) -> Returns {
    let cell = draw(lua, host)?.camera.cell_at((x, y));
    controls(host, player, |now| {
        let again = held
            && now
                .pointer
                .is_none_or(|before| !before.held || before.again);
        now.pointer = Some(Pointer {
            at: (x.floor() as i16, y.floor() as i16),
            cell,
            held,
            again,
        });
        0
    })
}

fn click(lua: Lua, host: &Host, at: (f32, f32)) -> Returns {
    let release = || {
        controls(host, 0, |now| {
            now.pointer
                .iter_mut()
                .for_each(|pointer| pointer.held = false)
        })
    };
    release()?;
    point(lua, host, at, true, 0)?;
    let result = step(lua, host);
    release().and(result)
}

fn events(lua: Lua, host: &Host) -> Returns {
    settle(lua, host)?;
    let name = lua.event(1)?;
    with_bench(host, |bench| {
        give_list(
            lua,
            bench.events.iter().filter(|event| event.name == name),
            |event| {
                lua.new_table(0, 8);
                let record = lua.top();
                push_data(lua, &event.data);
                lua.copy(-1);
                lua.set_field(record, c"data");
                for (field, subject) in [c"first", c"second"].into_iter().zip(&event.subjects) {
                    lua.push_payload(subject);
                    lua.set_field(record, field);
                }
                if lua.is_table(-1) {
                    lua.for_each(-1, || lua.set(record));
                }
                lua.pop(1);
                lua.put(c"tick", event.tick);
            },
        )
    })?
}
