local directions = require("lib.directions")
local levels = require("stealth.levels")
local notation = require("stealth.notation")
local screens = require("stealth.screens")
local turn = require("stealth.turn")

local helpers = {}

function helpers.enter(number)
    screens.go("play", { level = number })
    sim.tick()
end

-- Plays on a small board. `G` is a sentry, who faces `options.facing` or down.
function helpers.level(text, options)
    local level = { title = "Test", rows = {}, guards = {} }
    for key, value in pairs(options or {}) do
        level[key] = value
    end
    for row in text:gmatch("%S+") do
        for x in row:gmatch("()G") do
            table.insert(level.guards, { route = { { x - 1, #level.rows } }, facing = level.facing })
        end
        table.insert(level.rows, (row:gsub("G", ".")))
    end
    screens.go("play")
    levels.build(level)
    sim.tick()
    return state.thief, unpack(world.all("guard"))
end

function helpers.settle()
    sim.tick_until(function()
        return state.phase == "choose"
    end, 100)
    sim.tick()
end

function helpers.take(name, direction)
    assert.is_true(turn.take(name, direction), ("turn %d: cannot %s"):format(state.turns + 1, name))
    helpers.settle()
end

-- `wasd` sneak, `WASD` run, `.` waits, `*w` throws and `+w` uses a door.
function helpers.play(route)
    for _, step in ipairs(notation.read(route)) do
        helpers.take(step.type, step.direction)
    end
end

-- Plays until the moves or the level end.
function helpers.attempt(route)
    for _, step in ipairs(notation.read(route)) do
        if state.screen == "play" then
            helpers.take(step.type, step.direction)
        end
    end
end

function helpers.hint()
    sim.tap("hint")
    return sim.tick_until(function()
        return state.hint.verdict ~= "thinking"
    end, 300)
end

-- Runs by the shortest way to the prize, and then to the exit.
function helpers.run_straight()
    while state.screen == "play" do
        local thief = state.thief
        local map = world.distance_map(thief.has_prize and "exit" or "prize", thief)
        local direction = map:toward(thief.x, thief.y)
        local straight_on = map:at(directions.ahead(thief.x, thief.y, direction, 2)) == map:at(thief.x, thief.y) - 2
        helpers.take(straight_on and "run" or "sneak", direction)
    end
end

function helpers.cell(entity)
    return { entity.x, entity.y }
end

function helpers.noises(name)
    local list = {}
    for _, sound in ipairs(sim.events("noise_made")) do
        if sound.data.type == name then
            table.insert(list, sound)
        end
    end
    return list
end

return helpers
