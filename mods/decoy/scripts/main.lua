local sound = require("pacman.sound")

---@return { ducks: integer, dots: integer }
local function pocket()
    local own = state.mods.decoy
    own.ducks, own.dots = own.ducks or content.decoy.ducks_at_start, own.dots or 0
    return own
end

local function earn()
    local own = pocket()
    own.dots = own.dots + 1
    if own.dots % content.decoy.dots_per_duck == 0 then
        own.ducks = math.min(own.ducks + 1, content.decoy.most_ducks)
    end
end

---@param pacman Entity
local function drop(pacman)
    local own = pocket()
    local can_act = state.phase == "playing" and not state.freeze
    if can_act and input.pressed("decoy") and own.ducks > 0 and not world.first("duck") then
        own.ducks = own.ducks - 1
        world.spawn("duck", pacman.x, pacman.y):after(content.decoy.lure_ticks, "duck_ran_down")
        sound.play("quack")
    end
end

---@param ghost Entity
---@return boolean
local function is_hunting(ghost)
    return ghost.status == "roaming" and not ghost.frightened
end

---@param ghost Entity
---@param duck Entity
local function stare(ghost, duck)
    if is_hunting(ghost) then
        ghost.stares_until = world.tick() + content.decoy.stare_ticks
        fx.particles(duck.x, duck.y, { color = content.decoy.pocket.color, count = 6 })
        sound.play("quack")
    end
end

local function draw_pocket()
    if state.screen ~= "play" or state.phase == "interlude" then
        return
    end
    local look = content.decoy.pocket
    local ducks = state.mods.decoy.ducks or content.decoy.ducks_at_start
    if ducks > 0 then
        draw.text(input.label("decoy") or "", look.x - 3, look.y, { align = "right", color = look.color })
    end
    for i = 1, ducks do
        draw.sprite("decoy.duck", look.x + (i - 1) * look.step_pixels, look.y, { frame = 1 })
    end
end

override("pacman.targeting", "target", function(target, ghost)
    local duck = world.first("duck")
    if duck and is_hunting(ghost) then
        return duck.x, duck.y
    end
    return target(ghost)
end)

override("pacman.ghosts", "speed_percent", function(speed_percent, ghost)
    if is_hunting(ghost) and world.tick() < (ghost.stares_until or 0) then
        return content.decoy.stare_speed_percent
    end
    return speed_percent(ghost)
end)

on("game_started", function()
    state.mods.decoy = {}
end)
on("play_stopped", function()
    for _, duck in ipairs(world.all("duck")) do
        duck:remove()
    end
end)
on("freeze_started", function()
    for _, duck in ipairs(world.all("duck")) do
        duck:pause("duck_ran_down")
    end
end)
on("freeze_ended", function()
    for _, duck in ipairs(world.all("duck")) do
        duck:resume("duck_ran_down")
    end
end)
on("duck_ran_down", "duck", function(duck)
    duck:remove()
end)
on("dot_eaten", "food", earn)
on("tick", "pacman", drop)
on("collide", "ghost", "duck", stare)
on("draw", draw_pocket)
