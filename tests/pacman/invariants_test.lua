-- What is true after every tick of any game. `gridwright check pacman` tries these.

local halves = require("pacman.attack.halves")

local food_in_a_maze = 0
for _, row in ipairs(content.maze.rows) do
    food_in_a_maze = food_in_a_maze + select(2, row:gsub("[.o]", ""))
end

local function is_playing()
    return state.phase == "playing"
end

local function is_playing_classic()
    return is_playing() and not state.attack
end

invariant("every dot is either in the maze or counted as eaten", function()
    if is_playing_classic() then
        local left = world.count("food")
        return left > 0 and left + state.dots_eaten == food_in_a_maze,
            ("%s left, %s eaten"):format(left, state.dots_eaten)
    end
end)

invariant("play goes on only with a life, one Pac-Man and all the ghosts", function()
    if is_playing() then
        return state.lives > 0 and world.count("pacman") == 1 and world.count("ghost") >= #content.maze.ghosts
    end
end)

invariant("Pac-Man is never in a wall or the door", function()
    local pacman = world.first("pacman")
    if pacman and (world.at(pacman.x, pacman.y, "wall") or world.at(pacman.x, pacman.y, "door")) then
        return false, pacman
    end
end)

invariant("a ghost outside the house is never in a wall, and never stands still", function()
    for _, ghost in ipairs(is_playing() and world.all("ghost") or {}) do
        local is_outside = ghost.status == "roaming" or ghost.status == "returning"
        if is_outside and (world.at(ghost.x, ghost.y, "wall") or not ghost:going()) then
            return false, ("%s is %s"):format(tostring(ghost), ghost.status)
        end
    end
end)

invariant("a ghost is frightened only while a fright lasts, and never once eaten", function()
    for _, ghost in ipairs(is_playing() and world.all("ghost") or {}) do
        local is_eaten = ghost.status == "returning" or ghost.status == "entering"
        if ghost.frightened and (is_eaten or not ticks_left("fright_ended")) then
            return false, ("%s is %s"):format(tostring(ghost), ghost.status)
        end
    end
end)

invariant("there is at most one fruit, and only in play", function()
    return world.count("fruit") <= (is_playing() and 1 or 0)
end)

invariant("the extra life comes exactly when the score earns it", function()
    if is_playing_classic() then
        return state.extra_life_given == (state.score >= content.rules.extra_life_points), state.score
    end
end)

invariant("Pac-Man leaves no dot behind in his cell", function()
    local pacman = is_playing() and world.first("pacman")
    return not (pacman and world.at(pacman.x, pacman.y, "food"))
end)

invariant("a freeze has an end and lies within play, and nobody stays hidden after it", function()
    if state.freeze then
        return is_playing() and ticks_left("freeze_due") ~= nil
    end
    for _, ghost in ipairs(world.all("ghost")) do
        if ghost.hidden then
            return false, ghost
        end
    end
    return not (is_playing() and world.first("pacman").hidden)
end)

invariant("each half of a score attack has either food or one fruit that renews it", function()
    for _, side in ipairs(is_playing() and state.attack and halves.SIDES or {}) do
        local food, fruits =
            #halves.all(side, "food"), #halves.all(side == "left" and "right" or "left", "attack_fruit")
        if fruits ~= (food == 0 and 1 or 0) then
            return false, ("the %s has %d dots and %d fruits"):format(side, food, fruits)
        end
    end
    return true
end)

invariant("a score attack is played only while it has time left, and never costs or earns a life", function()
    if is_playing() and state.attack then
        local has_time = state.attack.ticks < content.attack.seconds * content.game.ticks_per_second
        return has_time and state.lives == state.options.lives
    end
end)
