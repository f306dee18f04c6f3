-- Symptoms change commands and new bombs, never the bomber's own fields, so a cure has nothing to undo.
local bombs = require("bomberman.bombs")
local directions = require("lib.directions")

local HEALTHY = {}

---@param bomber Entity
---@return table
local function symptoms(bomber)
    return bomber.disease and content.kinds[bomber.disease] or HEALTHY
end

before("move_command", "bomber", function(bomber, command)
    local sick = symptoms(bomber)
    if sick.reverses and command.direction then
        command.direction = directions.opposite(command.direction)
    end
    if sick.moves_every_ticks and world.tick() % sick.moves_every_ticks ~= 0 then
        command.direction = nil
    end
    if sick.drops_every_ticks and world.tick() % sick.drops_every_ticks == 0 then
        bombs.drop(bomber)
    end
end)

override("bomberman.bombs", "can_drop", function(can_drop, actor)
    return not symptoms(actor).stops_bombs and can_drop(actor)
end)

override("bomberman.bombs", "fields", function(fields, actor)
    local bomb = fields(actor)
    for name, value in pairs(symptoms(actor).bomb_fields or HEALTHY) do
        bomb[name] = value
    end
    return bomb
end)
