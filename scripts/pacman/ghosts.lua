-- How a ghost moves through the maze. Its `status` goes round: "waiting" and "leaving" in the house,
-- "roaming", then once eaten "returning" to the door and "entering".
local directions = require("lib.directions")
local freeze = require("pacman.freeze")
local fright = require("pacman.fright")
local levels = require("pacman.levels")
local lists = require("lib.lists")
local maze = require("pacman.maze")
local modes = require("pacman.modes")
local targeting = require("pacman.targeting")

local ghosts = {}

---@param ghost Entity
---@return number
function ghosts.speed_percent(ghost)
    local percent = levels.speed_percent()
    if modes.of(ghost) == "eaten" then
        return content.rules.eyes_speed_percent
    elseif ghost.status ~= "roaming" then
        return content.rules.house_speed_percent
    elseif maze.in_tunnel(ghost.x, ghost.y) then
        return percent.tunnel
    elseif ghost.frightened then
        return percent.frightened or percent.ghost
    end
    return percent.boosts[modes.boost(ghost)] or percent.ghost
end

---The ways that a ghost may take from its cell, in the order that breaks ties.
---@param ghost Entity
---@param heading Direction The way that it came in
---@return Direction[]
function ghosts.ways(ghost, heading)
    local back, ways = directions.opposite(heading), {}
    local barred = ghost.status == "roaming" and not ghost.frightened and maze.bars_turning_up(ghost.x, ghost.y)
    for _, way in ipairs(directions.four) do
        if way ~= back and not (barred and way == "up") and ghost:can_step(way) then
            ways[#ways + 1] = way
        end
    end
    return ways
end

---@param ghost Entity
---@param heading Direction The way that it came in
---@return Direction
function ghosts.choose(ghost, heading)
    local ways = ghosts.ways(ghost, heading)
    if #ways < 2 then
        -- Only a mod's maze has dead ends.
        return ways[1] or directions.opposite(heading)
    end
    local target_x, target_y = targeting.target(ghost)
    if not target_x then
        return ways[random(#ways)]
    end
    return lists.least(ways, function(way)
        local x, y = directions.ahead(ghost.x, ghost.y, way)
        return (x - target_x) ^ 2 + (y - target_y) ^ 2
    end) or heading
end

---@param ghost Entity
---@return string? sprite `nil` for its kind's own
function ghosts.sprite(ghost)
    local mode = modes.of(ghost)
    if mode == "frightened" then
        return fright.flashing() and "ghosts.flashing" or "ghosts.frightened"
    end
    return mode == "eaten" and "ghosts.eyes" or nil
end

on("play_started", function()
    for _, ghost in ipairs(world.all("ghost")) do
        if ghost.status == "roaming" then
            ghost:go(ghost.facing)
        end
    end
end)

on("tick", "ghost", function(ghost)
    if state.phase == "playing" then
        ghost.speed = freeze.holds(ghost) and 0 or levels.cells_per_tick(ghosts.speed_percent(ghost))
        ghost.sprite = ghosts.sprite(ghost)
    end
end)

on("arrive", "ghost", function(ghost, arrival)
    if state.phase ~= "playing" then
        return
    elseif ghost.status == "returning" and world.at(ghost.x, ghost.y + 1, "door") then
        ghost.status = "entering"
        ghost:stop()
    elseif ghost.turns_back and ghost:can_step(directions.opposite(arrival.direction)) then
        ghost.turns_back = nil
        ghost:go(directions.opposite(arrival.direction))
    else
        ghost:go(ghosts.choose(ghost, arrival.direction))
    end
end)

return ghosts
