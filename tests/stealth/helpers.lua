local directions = require("lib.directions")
local levels = require("stealth.levels")
local planner = require("stealth.planner")
local screens = require("stealth.screens")
local turn = require("stealth.turn")

local helpers = {}

local WAYS = { w = "up", a = "left", s = "down", d = "right" }
local TYPES = { ["*"] = "throw", ["+"] = "door" }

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

-- `wasd` sneaks, `WASD` runs, `.` waits, `*w` throws and `+w` uses a door.
function helpers.play(route)
    for prefix, letter in route:gmatch("([*+]?)([%a.])") do
        local name = TYPES[prefix] or letter == "." and "wait" or WAYS[letter] and "sneak" or "run"
        helpers.take(name, WAYS[letter:lower()])
    end
end

function helpers.follow_planner()
    for _, step in ipairs(planner.solve()) do
        assert.equal(step.situation, planner.situation())
        helpers.take(step.type, step.direction)
    end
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
        if sound.data.data.type == name then
            table.insert(list, sound.data)
        end
    end
    return list
end

return helpers
