-- Hiring and dismissing soldiers. A refusal is a key of `refusals` in texts.ron, and changes nothing.
local campaign = require("dragon.campaign")
local cells = require("dragon.cells")
local kinds = require("lib.kinds")
local lists = require("lib.lists")

local army = {}

---The kinds on offer in this level, cheapest first.
---@return string[]
function army.roster()
    local without = campaign.level().without or {}
    local roster = lists.filter(kinds.all("soldier"), function(name)
        return content.kinds[name].cost and not lists.find(without, name)
    end)
    table.sort(roster, function(a, b)
        return content.kinds[a].cost < content.kinds[b].cost
    end)
    return roster
end

---@param x integer
---@param y integer
---@return boolean
function army.is_forbidden(x, y)
    for _, zone in ipairs(campaign.level().forbidden) do
        local from, to = assert(cells.parse(zone.from)), assert(cells.parse(zone.to))
        if x >= from.x and x <= to.x and y >= from.y and y <= to.y then
            return true
        end
    end
    return false
end

---@param kind string
---@param cell Cell?
---@return string? refusal
function army.why_not_add(kind, cell)
    if not cell then
        return "not_a_cell"
    elseif not world.inside(cell.x, cell.y) then
        return "off_board"
    elseif army.is_forbidden(cell.x, cell.y) then
        return world.at(cell.x, cell.y, "station") and "station" or "forbidden"
    elseif not cells.free(cell.x, cell.y) then
        return "occupied"
    elseif content.kinds[kind].cost > state.points then
        return "too_few_points"
    end
end

---@param cell Cell?
---@return string? refusal
function army.why_not_remove(cell)
    if not cell then
        return "not_a_cell"
    elseif not world.inside(cell.x, cell.y) then
        return "off_board"
    elseif world.count("soldier") == 0 then
        return "nothing_placed"
    elseif not world.at(cell.x, cell.y, "soldier") then
        return world.at(cell.x, cell.y, "unit") and "not_a_soldier" or "nobody_there"
    end
end

---@param kind string
---@param name string A cell's name, or whatever was typed
---@return string? refusal
function army.add(kind, name)
    local cell = cells.parse(name)
    local refusal = army.why_not_add(kind, cell)
    if refusal or not cell then
        emit("refused", { reason = refusal, cell = name })
        return refusal
    end
    local soldier = world.spawn(kind, cell.x, cell.y)
    state.points = state.points - soldier.cost
    emit("hired", soldier)
end

---@param name string A cell's name, or whatever was typed
---@return string? refusal
function army.remove(name)
    local cell = cells.parse(name)
    local refusal = army.why_not_remove(cell)
    if refusal or not cell then
        emit("refused", { reason = refusal, cell = name })
        return refusal
    end
    army.dismiss(assert(world.at(cell.x, cell.y, "soldier")))
end

---@param soldier Entity
function army.dismiss(soldier)
    state.points = state.points + soldier.cost
    soldier:remove()
    emit("dismissed", soldier)
end

function army.clear()
    for _, soldier in ipairs(world.all("soldier")) do
        army.dismiss(soldier)
    end
end

---Keeps the placing, so that another try starts from it.
function army.remember()
    local places = {}
    for index, soldier in ipairs(world.all("soldier")) do
        places[index] = { kind = soldier.kind, x = soldier.x, y = soldier.y }
    end
    state.armies[state.level] = places
end

---Places what was remembered, as far as today's rules and mods allow.
function army.recall()
    local roster = army.roster()
    for _, place in ipairs(state.armies[state.level] or {}) do
        if lists.find(roster, place.kind) and not army.why_not_add(place.kind, place) then
            army.add(place.kind, cells.name(place.x, place.y))
        end
    end
end

return army
