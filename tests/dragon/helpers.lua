local battle = require("dragon.battle")
local cells = require("dragon.cells")
local screens = require("dragon.screens")
local shots = require("dragon.shots")

local helpers = {}

-- The eight directions, written out so that the tests do not lean on lib.directions.
helpers.WAYS = {
    { name = "up", dx = 0, dy = -1, back = "down" },
    { name = "up_right", dx = 1, dy = -1, back = "down_left" },
    { name = "right", dx = 1, dy = 0, back = "left" },
    { name = "down_right", dx = 1, dy = 1, back = "up_left" },
    { name = "down", dx = 0, dy = 1, back = "up" },
    { name = "down_left", dx = -1, dy = 1, back = "up_right" },
    { name = "left", dx = -1, dy = 0, back = "right" },
    { name = "up_left", dx = -1, dy = -1, back = "down_right" },
}

-- The placing screen of a level.
function helpers.place(level)
    screens.go("placing", { level = level or "meadow" })
    sim.tick()
end

-- A battle that never ends, on an empty 20 × 20 board or a drawn one. Nobody acts until roused.
function helpers.arena(board)
    helpers.place()
    override("dragon.battle", "ending", function() end)
    if board then
        sim.board(board)
    else
        world.reset(20, 20)
    end
    state.dealt = {}
    screens.go("battle")
end

-- Starts a unit's clocks. With `still` it never steps, with `quiet` it never fires.
function helpers.rouse(unit, how)
    if how == "still" then
        unit.step_ticks = false
    elseif how == "quiet" then
        unit.shot_ticks = false
    end
    emit("roused", unit)
    return unit
end

-- The first level's real battle with one archer, in which nobody steps or fires.
function helpers.truce(level)
    helpers.place(level)
    local archer = world.spawn("archer", 4, 15)
    for _, unit in ipairs(world.all("unit")) do
        unit.step_ticks, unit.shot_ticks = false, false
    end
    battle.start()
    sim.tick()
    return archer
end

-- Launches the shot of a kind of unit, which is itself gone at once.
function helpers.shoot(kind, x, y, direction)
    local shooter = world.spawn(kind, 0, 0)
    shooter:remove()
    return shots.launch(shooter, x, y, direction)
end

-- A cell some way from the body of a dragon at (9, 9), in line with its corner or its first row or column.
function helpers.beside(way, distance)
    return 9 + way.dx * distance + math.max(0, way.dx), 9 + way.dy * distance + math.max(0, way.dy)
end

function helpers.cell(entity)
    return cells.name(entity.x, entity.y)
end

-- The ticks between one event of a name and the next.
function helpers.gaps(name)
    local events, gaps = sim.events(name), {}
    for index = 2, #events do
        gaps[index - 1] = events[index].tick - events[index - 1].tick
    end
    return gaps
end

return helpers
