-- A brain drives any actor whose `brain` field names it. Each tick it returns a direction, or `nil` to
-- stand, and perhaps an action. A mod adds a brain by adding a function here.
local bot = require("bomberman.bot.bomber")
local directions = require("lib.directions")
local lists = require("lib.lists")
local movement = require("bomberman.movement")

local brains = {}

local roll = random_stream("bots")

---@param actor Entity
---@param except? Direction
---@return Direction?
local function any_open_way(actor, except)
    local ways = {}
    for _, direction in ipairs(directions.four) do
        if direction ~= except and actor:can_step(direction) then
            ways[#ways + 1] = direction
        end
    end
    return lists.pick(ways, roll)
end

---Goes straight while it can, and picks a new way when it has met something.
---@param actor Entity
---@return Direction?
function brains.straight(actor)
    return actor:going() or actor:can_step(actor.facing) and actor.facing or any_open_way(actor)
end

---Also takes side turnings, by its `turn_chance`.
---@param actor Entity
---@return Direction?
function brains.wandering(actor)
    local going = actor:going()
    local turns = going and not movement.to_centre(actor) and roll() < (actor.turn_chance or 0)
    return going and turns and any_open_way(actor, directions.opposite(going)) or brains.straight(actor)
end

---Makes for the nearest bomber within a walk of `chase_cells`, and otherwise wanders.
---@param actor Entity
---@return Direction?
function brains.chasing(actor)
    if actor:going() and movement.to_centre(actor) then
        return actor:going()
    end
    local prey = lists.filter(world.all("bomber"), function(bomber)
        return bomber ~= actor and not bomber.invincible
    end)
    local walk = { blocked_by = actor.blocked_by, limit = actor.chase_cells }
    local way = #prey > 0 and world.distance_map(prey, walk):toward(actor.x, actor.y)
    return way and actor:can_step(way) and way or brains.wandering(actor)
end

---Stands where it is.
function brains.still() end

---Moves and bombs at random.
---@param actor Entity
---@return Direction?
---@return string?
function brains.random(actor)
    local chances, going = content.bot.random, actor:going()
    local direction = (not going or roll() < chances.turn_chance) and lists.pick(directions.four, roll) or going
    return direction, roll() < chances.bomb_chance and "bomb" or nil
end

---The bomber bot.
---@param actor Entity
---@return Direction?
---@return string?
function brains.bomber(actor)
    return bot.command(actor)
end

return brains
