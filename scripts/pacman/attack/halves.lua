-- The score attack's changing maze. Emptying one half puts a fruit in the other, and eating that fruit
-- turns the emptied half into the next maze of score_attack_mazes.ron.
local fruit = require("pacman.fruit")
local ghosts = require("pacman.ghosts")
local lists = require("lib.lists")
local score = require("pacman.score")

local halves = {}

---@alias PacmanSide "left"|"right"

halves.SIDES = { "left", "right" }

local BOARD_SELECTORS = { "wall", "door", "food" }

---@param x integer
---@return PacmanSide
function halves.side_of(x)
    return x < world.width() / 2 and "left" or "right"
end

---The entry of score_attack_mazes.ron that a half has now.
---@param side PacmanSide
---@return { title: string, wall_sprite: string, rows: string[] }
function halves.design(side)
    return content.score_attack_mazes[(state.attack[side].maze - 1) % #content.score_attack_mazes + 1]
end

---@param side PacmanSide
---@param selector Selector
---@return Entity[]
function halves.all(side, selector)
    return lists.filter(world.all(selector), function(entity)
        return halves.side_of(entity.x) == side
    end)
end

---Replaces a half's walls and food with those of its design.
---@param side PacmanSide
function halves.build(side)
    for _, selector in ipairs(BOARD_SELECTORS) do
        for _, entity in ipairs(halves.all(side, selector)) do
            entity:remove()
        end
    end
    local design = halves.design(side)
    for index, row in ipairs(design.rows) do
        local y = content.maze.top_row + index - 1
        for x = 0, #row - 1 do
            local kinds = halves.side_of(x) == side
                and world.inside(x, y)
                and content.game.legend[row:sub(x + 1, x + 1)]
            for _, kind in ipairs(kinds or {}) do
                world.spawn(kind, x, y, { sprite = kind == "wall" and design.wall_sprite or nil })
            end
        end
    end
end

---Sets a ghost that new walls have buried or blocked on the nearest corridor.
---@param ghost Entity
local function dig_out(ghost)
    local heading = ghost:going()
    if heading and ghost:can_step(heading) and not world.at(ghost.x, ghost.y, "wall") then
        return
    end
    local corridors = world.distance_map(content.maze.eyes_target, ghost):cells()
    local nearest = lists.least(corridors, function(cell)
        return (cell.x - ghost.x) ^ 2 + (cell.y - ghost.y) ^ 2
    end) or ghost
    ghost:place(nearest.x, nearest.y)
    ghost:go(ghosts.choose(ghost, ghost.facing))
end

---Turns a half into its next maze.
---@param side PacmanSide
function halves.reshape(side)
    state.attack[side] = { maze = state.attack[side].maze + 1, reshaped_tick = world.tick() }
    halves.build(side)
    for _, ghost in ipairs(world.all("ghost")) do
        if ghost.status == "roaming" or ghost.status == "returning" then
            dig_out(ghost)
        end
    end
    emit("half_reshaped", { side = side })
end

---@param _pacman Entity
---@param prize Entity
function halves.eat_fruit(_pacman, prize)
    prize:remove()
    score.add(prize.points)
    state.attack.fruits = state.attack.fruits + 1
    state.level = math.min(state.level + 1, content.attack.top_level)
    emit("fruit_eaten", prize, { points = prize.points })
    halves.reshape(prize.side)
end

---Puts out a fruit for each half that has no food and no fruit yet.
function halves.offer_fruit()
    for _, side in ipairs(halves.SIDES) do
        if not state.attack[side].is_empty and #halves.all(side, "food") == 0 then
            state.attack[side].is_empty = true
            local cell, prize = content.attack.fruit_cells[side], fruit.of_level()
            world.spawn("attack_fruit", cell.x, cell.y, { side = side, sprite = prize.sprite, points = prize.points })
            emit("half_emptied", { side = side })
        end
    end
end

-- A maze that was painted with an empty half needs its fruit before any dot is eaten.
for _, event in ipairs({ "dot_eaten", "half_reshaped", "play_started" }) do
    on(event, function()
        if state.attack and state.screen == "play" then
            halves.offer_fruit()
        end
    end)
end

on("collide", "pacman", "attack_fruit", function(pacman, prize)
    if state.phase == "playing" then
        halves.eat_fruit(pacman, prize)
    end
end)

return halves
