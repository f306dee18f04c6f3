-- The bomber bot. It thinks at each cell's centre and whenever the danger changes, and keeps its plan in `actor.mind`.
local bombs = require("bomberman.bombs")
local directions = require("lib.directions")
local forecast = require("bomberman.bot.forecast")
local glove = require("bomberman.glove")
local goals = require("bomberman.bot.goals")
local movement = require("bomberman.movement")
local pace = require("bomberman.pace")
local remote = require("bomberman.remote")
local routes = require("bomberman.bot.routes")
local terrain = require("bomberman.bot.terrain")

local bot = {}

local roll = random_stream("bots")

---The way out that an actor would have after dropping a bomb where it stands.
---@param actor Entity
---@return BombermanRoute? route `nil` if there is none
function bot.way_out(actor)
    local fields = bombs.fields(actor)
    local fuse = fields.remote and content.bot.remote_guess_ticks or fields.fuse_ticks or content.kinds.bomb.fuse_ticks
    local cell = terrain.cell(terrain.current(), actor)
    local view = forecast.make({ cell = cell, power = fields.range, due = world.tick() + fuse })
    local route = routes.best(view, actor, content.bot.way_out_margin_ticks)
    return route.safe and route or nil
end

---What an actor that is shut in can still do: throw or kick a bomb out of the way.
---@param actor Entity
---@return Direction? direction
---@return string? action
function bot.last_resort(actor)
    if actor.has_glove and glove.within_reach(actor) then
        return nil, "glove"
    end
    for _, direction in ipairs(directions.four) do
        local x, y = directions.ahead(actor.x, actor.y, direction)
        local bomb = world.inside(x, y) and world.at(x, y, "grounded_bomb")
        if bomb and (actor.has_glove or actor.can_kick and bomb:can_step(direction)) then
            return direction, nil
        end
    end
    return nil, nil
end

---@param actor Entity
---@return BombermanRoute route
---@return string? action
function bot.think(actor)
    local view, mind = forecast.current(), actor.mind
    local cell, wishes = terrain.cell(view.land, actor), goals.wishes(view, actor)
    local route = routes.best(view, actor, content.bot.margin_ticks, wishes, mind.turn)
    if not route.safe then
        route = routes.best(view, actor, 0)
    end
    -- With monsters about, the bomb that shuts it in may be what keeps them out.
    if not route.safe and world.count("monster") == 0 then
        local direction, action = bot.last_resort(actor)
        if direction or action then
            return { cell = cell, safe = false, direction = direction }, action
        end
    end
    local staying = route.cell == cell and route.safe
    if staying and actor.has_remote and remote.next_bomb(actor) then
        return route, "remote"
    end
    local worth = wishes.bomb_worth(cell)
    local tempted = worth > 0 and (staying or worth >= content.bot.worth_ticks.any_goal + content.bot.worth_ticks.prey)
    if tempted and not movement.to_centre(actor) then
        local way_out = bombs.can_drop(actor) and bot.way_out(actor)
        if way_out then
            mind.turn = roll(4) - 1
            return way_out, "bomb"
        end
        mind.shunned[cell] = world.tick() + content.bot.shun_ticks
        route.waits = route.waits or staying
    elseif actor.has_remote and route.safe and remote.next_bomb(actor) then
        -- Shelter comes before any errand, since its bombs go off only from there.
        route = routes.best(view, actor, content.bot.margin_ticks)
        return route, route.cell == cell and "remote" or nil
    end
    return route, nil
end

---@param mind table
---@return boolean
local function dozes_off(mind)
    local skill = goals.skill()
    if skill and roll() < skill.doze_chance then
        mind.doze_tick = world.tick() + skill.doze_ticks
        return true
    end
    return false
end

---This tick's command.
---@param actor Entity
---@return Direction? direction
---@return string? action
function bot.command(actor)
    local now, mind = world.tick(), actor.mind
    if not mind then
        mind = { shunned = {}, turn = roll(4) - 1, wake_tick = now, doze_tick = now + pace.rule("bot_start_ticks") }
        actor.mind = mind
    end
    if now < mind.doze_tick then
        return nil, nil
    elseif actor.carrying then
        return nil, "glove"
    end
    local settling, x, y = movement.to_centre(actor), actor.x, actor.y
    local arrived = not settling and (x ~= mind.x or y ~= mind.y)
    if not arrived and now < mind.wake_tick and mind.alarms == state.alarms then
        return mind.direction or settling, nil
    elseif not settling and dozes_off(mind) then
        return nil, nil
    end

    local route, action = bot.think(actor)
    local watchful = route.waits or not route.safe or action == "remote" or world.count("monster") > 0
    mind.direction = not route.waits and route.direction or nil
    mind.wake_tick = now + (watchful and content.bot.watchful_rest_ticks or content.bot.rest_ticks)
    mind.alarms = state.alarms
    -- One that stops short of the centre thinks again when it gets there.
    mind.x, mind.y = (mind.direction or not settling) and x or nil, y
    return mind.direction or settling, action
end

return bot
