-- An order sends a soldier to a cell, which he then holds. Orders are few, and come back with time.
local campaign = require("dragon.campaign")
local cells = require("dragon.cells")
local lines = require("dragon.tactics.lines")
local turns = require("dragon.turns")

local orders = {}

---@return number orders How many are in hand. The fraction is that of the next one
function orders.left()
    local rules = content.tactics.orders
    return math.max(0, rules.most - (state.orders_due_ticks or 0) / rules.regain_ticks)
end

---@param soldier Entity
---@param cell Cell
---@return Direction[]? route
function orders.route(soldier, cell)
    return world.path(soldier.x, soldier.y, cell.x, cell.y, { blocked_by = soldier.blocked_by, diagonal = true })
end

---@param soldier Entity
---@param cell Cell?
---@return string? refusal A key of `refusals` in texts.ron
function orders.why_not(soldier, cell)
    if not lines.figures(soldier.kind).march_ticks then
        return "cannot_march"
    elseif orders.left() < 1 then
        return "no_orders"
    elseif not cell then
        return "not_a_cell"
    elseif not world.inside(cell.x, cell.y) then
        return "off_board"
    elseif world.at(cell.x, cell.y, "station") then
        return "station"
    elseif not cells.free(cell.x, cell.y) then
        return "occupied"
    elseif not orders.route(soldier, cell) then
        return "no_route"
    end
end

---@param soldier Entity
---@param name string A cell's name, or whatever was typed
---@return string? refusal
function orders.give(soldier, name)
    local cell = cells.parse(name)
    local refusal = orders.why_not(soldier, cell)
    if refusal then
        emit("refused", { reason = refusal, cell = name })
        return refusal
    end
    soldier.goal = cell
    state.orders_due_ticks = (state.orders_due_ticks or 0) + content.tactics.orders.regain_ticks
    emit("ordered", soldier, { cell = name })
end

---Takes a step. A soldier who is there, or finds the way shut, holds where he is.
---@param soldier Entity
function orders.march(soldier)
    local direction = (orders.route(soldier, soldier.goal) or {})[1]
    if direction and soldier:can_step(direction) then
        soldier:step(direction)
        soldier.ready_tick = world.tick() + lines.figures(soldier.kind).march_ticks
    else
        soldier.goal = nil
    end
end

on("level_loaded", function()
    state.orders_due_ticks = nil
end)

on("tick", function()
    if not campaign.in_mission() or state.halt then
        return
    end
    state.orders_due_ticks = math.max(0, (state.orders_due_ticks or 0) - 1)
    for _, soldier in ipairs(world.all("soldier")) do
        if soldier.goal and world.tick() >= (soldier.ready_tick or 0) and turns.can_act(soldier) then
            orders.march(soldier)
        end
    end
end)

return orders
