local dots = require("pacman.dots")
local game = require("pacman.game")
local screens = require("pacman.screens")
local targeting = require("pacman.targeting")

local helpers = {}

-- Runs ticks until `state.phase` is this, and returns how many.
function helpers.reach(phase, limit)
    return sim.tick_until(function()
        return state.phase == phase
    end, limit or 1000)
end

function helpers.deliver_events()
    sim.tick(0)
end

-- Skips the menus and GET READY. No tick of play has run yet.
function helpers.play(level)
    state.options.level = level or 1
    screens.go("play")
    game.phases.go("playing")
    helpers.deliver_events()
    return world.first("pacman")
end

function helpers.ticks_to_status(ghost, status)
    return sim.tick_until(function()
        return ghost.status == status
    end, 1000)
end

-- Removes the ghosts but one.
function helpers.only(kind)
    for _, ghost in ipairs(world.all("ghost")) do
        if ghost.kind ~= kind then
            ghost:remove()
        end
    end
    return world.first("ghost")
end

function helpers.park(x, y, facing)
    local pacman = world.first("pacman")
    pacman:place(x, y)
    pacman:stop()
    pacman.facing, pacman.wanted = facing or "left", nil
    return pacman
end

-- Parks Pac-Man outside the maze, where no ghost comes.
function helpers.peace()
    helpers.park(0, 0)
end

function helpers.send(mover, x, y, direction)
    mover:place(x, y)
    mover:go(direction)
    if mover:is("ghost") then
        mover.status, mover.turns_back = "roaming", nil
    end
    return mover
end

function helpers.feed(kind, count)
    for _ = 1, count or 1 do
        dots.eat(world.first("pacman"), world.first(kind))
        helpers.deliver_events()
    end
end

function helpers.leave_dots(count)
    local food = world.all("food")
    for index = count + 1, #food do
        food[index]:remove()
    end
end

function helpers.clear_row(y)
    for _, food in ipairs(world.all("food")) do
        if food.y == y then
            food:remove()
        end
    end
end

function helpers.meet(ghost)
    helpers.park(10, 20)
    helpers.send(ghost, 10, 20, "right")
    sim.tick()
end

function helpers.lose_life()
    helpers.meet(world.first("blinky"))
    helpers.reach("playing")
end

function helpers.lose_game()
    state.lives = 1
    helpers.meet(world.first("blinky"))
    helpers.reach("ended")
end

function helpers.target(ghost)
    return { targeting.target(ghost) }
end

-- Ticks until a mover is at the centre of a cell.
function helpers.ticks_to(mover, x, y)
    local arrived = false
    on("arrive", mover.kind, function(arriver)
        arrived = arrived or arriver == mover and mover.x == x and mover.y == y
    end)
    return sim.tick_until(function()
        return arrived
    end, 1000)
end

-- How many more dots it takes to let out Pinky, Inky and Clyde.
function helpers.dots_to_release()
    local eaten, counts = 0, {}
    for index, kind in ipairs({ "pinky", "inky", "clyde" }) do
        while world.first(kind).status == "waiting" do
            helpers.feed("dot")
            eaten = eaten + 1
        end
        counts[index] = eaten
    end
    return counts
end

-- Reads each wave's timer and then cuts it short, since the longest is 17 minutes.
function helpers.assert_waves(seconds)
    helpers.peace()
    for wave, length in ipairs(seconds) do
        assert.equal(wave % 2 == 1 and "scatter" or "chase", state.mode)
        assert.near(length * 60, ticks_left("wave_ended"), 0.01)
        cancel("wave_ended")
        after(1, "wave_ended")
        sim.tick()
    end
    assert.equal("chase", state.mode)
    assert.is_nil(ticks_left("wave_ended"))
end

-- The slowest ghost, turning back in the tunnel, is in one cell for 16 ticks. One that is revived
-- there or turns in the house takes a little longer.
local MOST_TICKS_IN_A_CELL = 30

-- Lets the bot play level 1 to its end, and fails if a ghost is ever stuck or inside a wall.
function helpers.watch_bot(seed)
    sim.restart({ seed = seed, bots = true })
    local cells, since = {}, {}
    sim.tick_until(function()
        local now = world.tick()
        for _, ghost in ipairs(state.phase == "playing" and world.all("ghost") or {}) do
            local x, y = ghost.x, ghost.y
            if cells[ghost] ~= x + 100 * y or ghost.status == "waiting" then
                cells[ghost], since[ghost] = x + 100 * y, now
                assert.is_nil(world.at(x, y, "wall"), "a ghost is in a wall")
            elseif now - since[ghost] > MOST_TICKS_IN_A_CELL then
                error(("%s is stuck at %d, %d with seed %d"):format(ghost.kind, x, y, seed))
            end
        end
        return state.levels_cleared > 0 or world.outcome()
    end, 30000)
    return state.levels_cleared > 0
end

return helpers
