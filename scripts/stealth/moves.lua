-- What the thief can do in a turn. These functions only work a move out, so the turn, the preview
-- and the planner all agree on it.
local directions = require("lib.directions")
local doors = require("stealth.doors")
local noise = require("stealth.noise")

local moves = {}

---@class StealthMove
---@field type string
---@field direction? Direction
---@field cells Cell[] Those that the thief steps on
---@field noise? StealthNoise
---@field door? Entity The door that it opens or shuts
---@field stone? Cell Where the stone lands

---@param from Cell|Entity
---@param direction Direction
---@param name "sneak"|"run"
---@return StealthMove?
local function walk(from, direction, name)
    local gait, cells = content.rules[name], {}
    for distance = 1, gait.cells do
        local x, y = directions.ahead(from.x, from.y, direction, distance)
        if not moves.is_free(x, y) then
            break
        end
        cells[distance] = { x = x, y = y }
    end
    local last = cells[#cells]
    if not last then
        return nil
    end
    local volume = noise.of_step(gait.volume, last.x, last.y)
    local sound = { x = last.x, y = last.y, volume = volume, data = { type = "step" } }
    return { type = name, direction = direction, cells = cells, noise = sound }
end

---Whether the thief can step on a cell.
---@param x integer
---@param y integer
---@return boolean
function moves.is_free(x, y)
    return world.inside(x, y) and not world.at(x, y, "solid") and not doors.shut_at(x, y)
end

---Each type of move, worked out from a cell. `nil` means that it cannot be made.
---@type table<string, fun(from: Cell|Entity, direction: Direction): StealthMove?>
moves.types = {}

function moves.types.wait()
    return { type = "wait", cells = {} }
end

function moves.types.sneak(from, direction)
    return walk(from, direction, "sneak")
end

function moves.types.run(from, direction)
    return walk(from, direction, "run")
end

function moves.types.door(from, direction)
    local x, y = directions.ahead(from.x, from.y, direction)
    local door = world.inside(x, y) and world.at(x, y, "door")
    if not door then
        return nil
    end
    local sound = { x = x, y = y, volume = content.rules.door.volume, data = { type = "door" } }
    return { type = "door", direction = direction, cells = {}, door = door, noise = sound }
end

function moves.types.throw(from, direction)
    local throw, stone = content.rules.throw, nil
    for distance = 1, throw.cells do
        local x, y = directions.ahead(from.x, from.y, direction, distance)
        if not world.inside(x, y) or world.at(x, y, "barrier") or doors.shut_at(x, y) then
            break
        elseif moves.is_free(x, y) then
            stone = { x = x, y = y }
        end
    end
    if not stone then
        return nil
    end
    local sound = { x = stone.x, y = stone.y, volume = throw.volume, data = { type = "stone" } }
    return { type = "throw", direction = direction, cells = {}, stone = stone, noise = sound }
end

---The move that the thief would make now. Walking into a shut door opens it.
---@param thief Entity
---@param name string A key of `moves.types`
---@param direction Direction
---@return StealthMove?
function moves.of(thief, name, direction)
    local move = moves.types[name](thief, direction)
    if not move and (name == "sneak" or name == "run") then
        move = moves.types.door(thief, direction)
    end
    if move and (move.stone and thief.stones < 1 or move.door and world.at(move.door.x, move.door.y, "guard")) then
        return nil
    end
    return move
end

return moves
