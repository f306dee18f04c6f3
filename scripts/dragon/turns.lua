-- The clocks on which units act. They start with `roused`, and stop with the battle.
local turns = {}

---The events that have been given to `every`.
---@type string[]
turns.events = {}

---@param unit Entity
---@param event string
---@param field string
local function wind(unit, event, field)
    local ticks = unit[field]
    if type(ticks) == "number" then
        unit:after(ticks, event)
    elseif ticks then
        local turn = (unit[field .. "_turn"] or 0) % #ticks + 1
        unit[field .. "_turn"] = turn
        unit:after(ticks[turn], event)
    end
end

---Whether a unit takes the turn that has come. Its clocks run on either way.
---@param unit Entity
---@return boolean
function turns.can_act(unit)
    return unit.alive and not unit.frozen
end

---Emits an event again and again for each unit that has a field. Call it while scripts load.
---@param event string
---@param field string It holds the ticks between turns, or a list of them to take in turn
---@param at_once? boolean The first turn is in the battle's first tick
function turns.every(event, field, at_once)
    table.insert(turns.events, event)
    on("roused", "unit", function(unit)
        if at_once and unit[field] then
            unit:after(1, event)
        else
            wind(unit, event, field)
        end
    end)
    before(event, "unit", function(unit)
        if state.screen ~= "battle" or not unit.alive then
            return false
        end
        wind(unit, event, field)
        return turns.can_act(unit)
    end)
end

return turns
