-- Where the score attack departs from the classic game. It is on while there is a `state.attack`.
local clock = require("pacman.attack.clock")
local fright = require("pacman.fright")
local halves = require("pacman.attack.halves")
local levels = require("pacman.levels")
local lists = require("lib.lists")
local streak = require("pacman.attack.streak")

local rules = {}

---A new value for `state.attack`.
---@param first_maze integer The place in score_attack_mazes.ron at which both halves start
---@return table
function rules.new_run(first_maze)
    return {
        left = { maze = first_maze },
        right = { maze = first_maze },
        has_begun = false,
        ticks = 0,
        streak = 0,
        fruits = 0,
        catches = 0,
        longest_chain = 0,
        splits = {},
    }
end

---As `override`, but only for the score attack.
---@param module string
---@param name string
---@param replacement function It receives the classic function, and then the arguments
local function in_attack(module, name, replacement)
    override(module, name, function(classic, ...)
        if state.attack then
            return replacement(classic, ...)
        end
        return classic(...)
    end)
end

local function never() end

in_attack("pacman.game", "lose_life", never)
in_attack("pacman.score", "earns_life", never)
in_attack("pacman.dots", "clears_level", never)
in_attack("pacman.fruit", "appear", never)

in_attack("pacman.game", "first_level", function()
    return 1
end)

in_attack("pacman.maze", "load", function()
    local screen, cell = content.game.screen, content.game.cell_pixels
    world.reset(screen[1] / cell, screen[2] / cell)
    for _, side in ipairs(halves.SIDES) do
        halves.build(side)
    end
end)

in_attack("pacman.dots", "points", function(classic, food)
    return classic(food) * streak.multiplier()
end)

in_attack("pacman.catching", "points", function(_, count)
    state.attack.longest_chain = math.max(state.attack.longest_chain, count)
    return lists.at_most(content.attack.ghost_points, count)
end)

in_attack("pacman.fright", "ticks", function()
    return levels.ticks(levels.value(content.attack.fright_seconds))
end)

in_attack("pacman.fright", "start", function(classic)
    local chain = fright.active() and state.ghosts_eaten or 0
    classic()
    state.ghosts_eaten = chain
end)

in_attack("pacman.modes", "boost", function(_, ghost)
    if not ghost.boosts then
        return 0
    end
    local left, from = clock.seconds_left(), content.attack.boost_seconds_left
    return left <= from[2] and 2 or left <= from[1] and 1 or 0
end)

-- Aiming straight at the door gets eyes home in the classic maze, but in others they could circle for ever.
in_attack("pacman.ghosts", "choose", function(classic, ghost, heading)
    if ghost.status == "returning" then
        return world.distance_map(content.maze.eyes_target, ghost):toward(ghost.x, ghost.y) or classic(ghost, heading)
    end
    return classic(ghost, heading)
end)

in_attack("pacman.bot", "goals", function()
    local goals = world.all("food")
    for _, prize in ipairs(world.all("attack_fruit")) do
        goals[#goals + 1] = prize
    end
    return goals
end)

return rules
