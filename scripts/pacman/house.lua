-- When ghosts leave the house, and their way out and in.
local directions = require("lib.directions")
local freeze = require("pacman.freeze")
local ghosts = require("pacman.ghosts")
local grid = require("lib.grid")
local levels = require("pacman.levels")

local house = {}

---How many dots, counted from the start of this life, let a ghost out.
---@param ghost Entity
---@return integer
function house.dot_limit(ghost)
    local limit = levels.value(ghost.leave_dots)
    if not state.lost_life_in_level then
        return limit
    end
    local share = math.ceil(limit * levels.value(content.levels.house_after_loss_percent) / 100)
    return math.min(share, ghost.leave_dots_after_loss or share)
end

---@return integer
function house.idle_ticks()
    return levels.ticks(levels.value(content.levels.idle_seconds))
end

---@return Entity?
function house.next_ghost()
    for _, ghost in ipairs(world.all("ghost")) do
        if ghost.status == "waiting" then
            return ghost
        end
    end
end

---@param ghost Entity
function house.release(ghost)
    ghost.status = "leaving"
    emit("ghost_released", ghost)
end

---@param ghost Entity
function house.revive(ghost)
    ghost.status = "leaving"
    emit("ghost_revived", ghost)
end

local function release_those_due()
    for _, ghost in ipairs(world.all("ghost")) do
        if ghost.status == "waiting" then
            if state.house_dots < house.dot_limit(ghost) then
                return
            end
            house.release(ghost)
        end
    end
end

local function restart_idle_timer()
    cancel("house_idle")
    after(house.idle_ticks(), "house_idle")
end

---One tick's move, across first and then up or down. The door's lane lies between two columns,
---where `go` would pull a ghost aside.
---@param ghost Entity
---@param goal { x: number, y: number }
---@return boolean arrived
local function glide(ghost, goal)
    local x, y = grid.position(ghost)
    local reach = levels.cells_per_tick(ghosts.speed_percent(ghost))
    local dx = math.max(-reach, math.min(reach, goal.x - x))
    local dy = math.abs(dx) < 0.001 and math.max(-reach, math.min(reach, goal.y - y)) or 0
    ghost.facing = directions.of(dy == 0 and dx or 0, dy) or ghost.facing
    grid.place(ghost, x + dx, y + dy)
    return math.abs(goal.x - x - dx) + math.abs(goal.y - y - dy) < 0.002
end

on("play_started", function()
    state.house_dots = 0
    release_those_due()
    restart_idle_timer()
end)

on("dot_eaten", function()
    state.house_dots = state.house_dots + 1
    release_those_due()
    restart_idle_timer()
end)

on("house_idle", function()
    local ghost = house.next_ghost()
    if ghost then
        house.release(ghost)
        restart_idle_timer()
    end
end)

on("play_stopped", function()
    cancel("house_idle")
end)

on("tick", "ghost", function(ghost)
    local status = ghost.status
    if status == "roaming" or state.phase ~= "playing" or freeze.holds(ghost) then
        return
    elseif status == "leaving" and glide(ghost, content.maze.doorstep) then
        ghost.status = "roaming"
        ghost:go("left")
    elseif status == "entering" and glide(ghost, content.maze.house_centre) then
        house.revive(ghost)
    end
end)

return house
