-- The bot in a mission. `tactics` in bot.ron says how well it places and plays.
local army = require("dragon.army")
local attacks = require("dragon.tactics.attacks")
local ballista = require("dragon.tactics.ballista")
local campaign = require("dragon.campaign")
local cells = require("dragon.cells")
local classic = require("dragon.bot")
local directions = require("lib.directions")
local grid = require("lib.grid")
local halt = require("dragon.tactics.halt")
local lines = require("dragon.tactics.lines")
local lists = require("lib.lists")
local orders = require("dragon.tactics.orders")
local seats = require("lib.seats")

local bot = {}

---@param place Cell
---@param soldiers Entity[]
---@return integer count Those whom one attack could catch together with a soldier there
local function crowd(place, soldiers)
    local count = 0
    for _, soldier in ipairs(soldiers) do
        if cells.distance(soldier, place.x, place.y) <= content.bot.tactics.apart_cells then
            count = count + 1
        end
    end
    return count
end

---The cell for the next soldier, by the `placing` of bot.ron.
---@param kind string
---@param places Cell[] In a random order
---@return Cell?
function bot.choose(kind, places)
    local style, soldiers, coverage = content.bot.tactics, world.all("soldier"), lines.coverage(kind)
    local free = lists.filter(places, function(place)
        return cells.free(place.x, place.y)
    end)
    if style.placing == "Anywhere" then
        return free[1]
    end
    return lists.least(free, function(place)
        local reached = coverage[grid.key(place.x, place.y)] or 0
        if not content.kinds[kind].shot then
            return -crowd(place, soldiers)
        elseif reached == 0 then
            return math.huge
        elseif style.placing == "Huddled" then
            local in_line = lines.toward(kind, place.x, place.y, state.dragons[1])
            return in_line and -crowd(place, soldiers) or 1
        end
        return crowd(place, soldiers) * style.crowding_perches - reached
    end)
end

function bot.hire()
    local name, roster, places = content.bot.tactics.army, army.roster(), classic.places()
    local wanted = name == "advised" and (campaign.level().advised or roster)
        or content.bot.armies[name]
        or error(("there is no army %q in bot.ron"):format(tostring(name)))
    repeat
        local points = state.points
        for _, kind in ipairs(wanted) do
            local is_on_offer = lists.find(roster, kind) and content.kinds[kind].cost <= state.points
            local place = is_on_offer and bot.choose(kind, places)
            if place then
                army.add(kind, cells.name(place.x, place.y))
            end
        end
    until state.points == points
    if world.count("soldier") == 0 then
        error(("the army %q has nobody to hire in the mission %q"):format(name, state.level))
    end
end

---@param unit Entity
---@param walk Walk
---@return { x: integer, y: integer, value: integer }[] cells Those in reach that no attack marks
local function shelters(unit, walk)
    return lists.filter(world.distance_map(unit, walk):cells(), function(cell)
        return cells.free(cell.x, cell.y) and not attacks.threatens(cell.x, cell.y)
    end)
end

---Out of the marked cells first, and then on her errand.
---@param princess Entity
---@return Direction?
function bot.steer(princess)
    local style = content.bot.tactics
    if not style.steers or world.tick() % style.think_ticks ~= 0 then
        return nil
    end
    local is_threatened = attacks.threatens(princess.x, princess.y)
    local goal = style.fetches and ballista.errand() or nil ---@type Entity|Cell?
    if is_threatened then
        local walk = { blocked_by = princess.blocked_by, limit = style.flee_cells }
        goal = lists.least(shelters(princess, walk), function(cell)
            return cell.value
        end)
    end
    local direction = goal and (world.path(princess.x, princess.y, goal.x, goal.y, princess) or {})[1]
    if direction and (is_threatened or not attacks.threatens(directions.ahead(princess.x, princess.y, direction))) then
        return direction
    end
end

---Orders soldiers out of a warning, the weakest first, to near cells that reach the most perches.
---@param dragon Entity
function bot.rescue(dragon)
    local victims = lists.filter(attacks.victims(dragon.warning.cells), function(unit)
        return unit:is("soldier") and unit.life <= content.bot.tactics.rescue_life
    end)
    table.sort(victims, function(a, b)
        return a.life < b.life or a.life == b.life and a.id < b.id
    end)
    for _, soldier in ipairs(victims) do
        local coverage = lines.coverage(soldier.kind)
        local walk = { blocked_by = soldier.blocked_by, diagonal = true, limit = content.bot.tactics.flee_cells }
        local allowed = lists.filter(shelters(soldier, walk), function(cell)
            return not orders.why_not(soldier, cell)
        end)
        local shelter = lists.least(allowed, function(cell)
            return cell.value / (walk.limit + 1) - (coverage[grid.key(cell.x, cell.y)] or 0)
        end)
        if shelter then
            orders.give(soldier, cells.name(shelter.x, shelter.y))
        end
    end
end

override("dragon.bot", "hire", function(previous)
    if campaign.is_tactics() then
        bot.hire()
    else
        previous()
    end
end)

override("dragon.bot", "dodge", function(previous, princess)
    if campaign.is_tactics() then
        return bot.steer(princess)
    end
    return previous(princess)
end)

on("warned", "dragon", function(dragon)
    if seats.is_bot() and content.bot.tactics.gives_orders and dragon.warning then
        bot.rescue(dragon)
    end
end)

on("tick", function()
    if state.halt and seats.is_bot() then
        halt.finish()
    end
end)

return bot
