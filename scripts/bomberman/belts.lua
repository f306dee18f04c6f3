-- Belts carry bombers and resting bombs. Whoever walks along one is sped up or held back.
local directions = require("lib.directions")

local belts = {}

---How far an entity is beyond the centre of its cell in a direction, and how far to one side.
---@param entity Entity
---@param direction Direction
---@return number along
---@return number aside
local function offsets(entity, direction)
    local dx, dy = directions.offset(direction)
    local x, y = entity:offset()
    return x * dx + y * dy, x * math.abs(dy) + y * math.abs(dx)
end

---The way that an entity is carried now. One that a belt has pushed into a cell goes on to its centre.
---@param entity Entity
---@return Direction?
function belts.direction(entity)
    local going, belt = entity:going(), world.at(entity.x, entity.y, "arena_belt")
    if not going and entity.drift and offsets(entity, entity.drift) < 0 then
        return entity.drift
    elseif belt and not going then
        return belt.carries
    elseif belt and entity:is("bomber") and (going == belt.carries or going == directions.opposite(belt.carries)) then
        return belt.carries
    end
end

---Moves an entity by one tick's worth: into the belt's lane first, and then along it.
---@param entity Entity
---@param direction Direction
function belts.carry(entity, direction)
    local step, x, y = content.rules.belt_cells_per_tick, entity.x, entity.y
    local dx, dy = directions.offset(direction)
    local along, aside = offsets(entity, direction)
    if aside ~= 0 then
        aside = aside - math.max(-step, math.min(step, aside))
    elseif along < 0 or not entity:can_step(direction) then
        along = math.min(along + step, 0)
    else
        along = along + step
    end
    local crosses = along > 0.5
    if crosses then
        x, y, along = x + dx, y + dy, along - 1
    end
    entity:place(x, y, along * dx + aside * math.abs(dy), along * dy + aside * math.abs(dx))
    if crosses then
        emit("conveyed", entity)
    end
end

on("tick_end", function()
    if state.frozen or not world.first("arena_belt") then
        return
    end
    for _, selector in ipairs({ "grounded_bomb", "bomber" }) do
        for _, entity in ipairs(world.all(selector)) do
            entity.drift = belts.direction(entity)
            if entity.drift then
                belts.carry(entity, entity.drift)
            end
        end
    end
end)

return belts
