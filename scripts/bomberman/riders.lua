-- Whoever is out of a round rides the edge and throws bombs in. One who hits a bomber takes his place.
local bombs = require("bomberman.bombs")
local edge = require("bomberman.edge")
local pace = require("bomberman.pace")
local tries = require("bomberman.tries")

local riders = {}

---@class BombermanRider
---@field seat integer
---@field place integer On the track of `bomberman.edge`
---@field step integer The way of his last move: 1, -1 or 0
---@field arrives_tick integer When that move ends
---@field ready_tick integer When he may throw
---@field has_thrown? boolean
---@field aim_tick? integer When the bomb key went down
---@field target? Cell What a click or the bot sent him to hit

---The riders of this round, by seat.
---@return table<integer, BombermanRider>
function riders.all()
    return state.battle and state.battle.riders or {}
end

---Puts a seat on the edge, near where its bomber fell.
---@param bomber Entity
function riders.mount(bomber)
    local now = world.tick()
    state.battle.riders = riders.all()
    state.battle.riders[bomber.seat] = {
        seat = bomber.seat,
        place = edge.facing(0, { x = bomber.x, y = bomber.y }, math.floor(world.height() / 2)) or 0,
        step = 0,
        arrives_tick = now,
        ready_tick = now + content.rules.riders.reload_ticks,
    }
end

---Starts a move of one cell, unless one is under way.
---@param rider BombermanRider
---@param step integer 1 for clockwise, -1 for anticlockwise, or 0
function riders.move(rider, step)
    if step ~= 0 and world.tick() >= rider.arrives_tick then
        rider.place, rider.step = (rider.place + step) % edge.length(), step
        rider.arrives_tick = world.tick() + content.rules.riders.ticks_per_cell
    end
end

---He has one bomb at a time, and cannot throw from a corner.
---@param rider BombermanRider
---@return boolean
function riders.can_throw(rider)
    local _, _, inward = edge.cell(rider.place)
    return inward ~= nil and world.tick() >= rider.ready_tick and #bombs.of(state.players[rider.seat].bomber) == 0
end

---How far a throw would go now. It grows while the bomb key is held.
---@param rider BombermanRider
---@return integer cells
function riders.aim(rider)
    local rules, held = content.rules.riders, world.tick() - (rider.aim_tick or world.tick())
    return math.min(rules.most_cells, rules.least_cells + math.floor(held / rules.aim_ticks_per_cell))
end

---@param rider BombermanRider
---@param cells integer
function riders.throw(rider, cells)
    local rules, x, y, inward = content.rules.riders, edge.cell(rider.place)
    if not inward or not riders.can_throw(rider) then
        return
    end
    local owner = state.players[rider.seat].bomber
    local bomb = world.spawn("bomb", x, y, { owner = owner, range = rules.range, fuse_ticks = rules.fuse_ticks })
    bomb.tags, bomb.blast, bomb.blocked_by, bomb.hidden = { "flying_bomb" }, "PassThrough", {}, true
    bomb.speed, bomb.cells_flown, bomb.throw_cells = rules.throw_cells_per_tick, 0, cells
    bomb.from_edge = true
    bomb:go(inward)
    rider.ready_tick, rider.has_thrown = world.tick() + rules.reload_ticks, true
    emit("thrown", bomb, owner, { direction = inward })
end

---Brings a rider back into the round, where his victim stood.
---@param rider BombermanRider
---@param victim Entity
function riders.come_back(rider, victim)
    local player = state.players[rider.seat]
    state.battle.riders[rider.seat] = nil
    player.kit = tries.kit_with(pace.rule("kit_adds"))
    player.kit.tries, player.kit.spawn_invincible_ticks = 1, content.rules.riders.invincible_ticks
    emit("returned", tries.enter(player, victim.x, victim.y))
end

on("game_over", "bomber", function(bomber)
    if state.battle and state.setup.riders and bomber.seat and state.players[bomber.seat].out then
        riders.mount(bomber)
    end
end)

-- The fuse was lit as the bomb spawned, and waits until it has landed.
on("thrown", "bomb", function(bomb)
    if bomb.alive and bomb.from_edge then
        bomb:pause("fuse_ended")
    end
end)

-- It has found no empty cell on its way across.
on("collide", "flying_bomb", function(bomb, hit)
    if hit.edge and bomb.from_edge then
        bomb:remove()
    end
end)

-- Only a bomb from the edge counts, and not one that he left behind as he fell.
on("hurt", "bomber", "bomber", function(victim, culprit)
    local rider = riders.all()[culprit.seat]
    local is_open = state.screen == "play" and not ticks_left("round_settled")
    if rider and rider.has_thrown and is_open and not victim.alive then
        riders.come_back(rider, victim)
    end
end)

return riders
