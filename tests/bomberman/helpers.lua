local game = require("bomberman.game")
local grid = require("lib.grid")
local health = require("bomberman.health")
local players = require("bomberman.players")

local helpers = {}

-- Runs ticks until `state.screen` is this, and returns how many.
function helpers.reach(screen, limit)
    return sim.tick_until(function()
        return state.screen == screen
    end, limit or 300)
end

local function make_mortal()
    for _, bomber in ipairs(world.all("bomber")) do
        bomber:cancel("invincibility_ended")
        bomber.invincible, bomber.blink_ticks = nil, nil
    end
end

---Loads a board with no mode, and returns its bombers. People steer them, and they are no longer invincible.
function helpers.board(text)
    players.reset({ "player", "player", "player", "player" })
    sim.board(text)
    sim.tick(0)
    make_mortal()
    return unpack(world.all("bomber"))
end

---Holds a direction for some ticks.
function helpers.walk(direction, ticks, seat)
    sim.hold(direction, seat)
    sim.tick(ticks)
    sim.release(direction, seat)
end

---Puts a power-up under a bomber, who takes it.
function helpers.give(bomber, kind)
    world.spawn(kind, bomber.x, bomber.y)
    sim.tick()
end

---A monster that walks one way, or stands still with none.
function helpers.monster(x, y, facing, kind)
    local monster = world.spawn(kind or "slime", x, y, { speed = not facing and 0 or nil })
    monster.facing = facing or "down"
    return monster
end

---Starts a blast and runs the tick in which its centre lights.
function helpers.blast(x, y, power, owner)
    world.blast("flame", x, y, power, { owner = owner })
    sim.tick()
end

---Where an entity is, fractions included.
function helpers.position(entity)
    return { grid.position(entity) }
end

---Makes every destroyed block or monster leave this kind, or nothing.
function helpers.always_drop(kind)
    override("bomberman.drops", "chance", function(chance, victim)
        return kind and chance(victim) > 0 and 1 or 0
    end)
    override("bomberman.drops", "draw", function()
        return kind
    end)
end

---Starts a battle and waits for play to begin.
function helpers.battle(roles, wins)
    game.start({ mode = "battle", roles = roles, wins = wins })
    helpers.reach("play")
end

---Starts the stages and waits for play to begin.
function helpers.stages(roles)
    game.start({ mode = "stages", roles = roles or { "player" } })
    helpers.reach("play")
end

function helpers.bomber(seat)
    return state.players[seat].bomber
end

function helpers.destroy_all(selector)
    for _, entity in ipairs(world.all(selector)) do
        health.destroy(entity)
    end
    sim.tick()
end

---Ends a round in favour of one seat, or of none.
function helpers.win_round(seat)
    for _, bomber in ipairs(world.all("bomber")) do
        if bomber.seat ~= seat then
            health.destroy(bomber)
        end
    end
    sim.tick_until(function()
        return state.screen ~= "play"
    end, 60)
end

---Clears a stage's monsters, and puts seat 1 on its exit.
function helpers.clear_stage()
    local exit = world.first("exit")
    helpers.destroy_all("monster")
    world.at(exit.x, exit.y, "soft_block"):remove()
    helpers.bomber(1):place(exit.x, exit.y)
    sim.tick()
end

return helpers
