-- The player's moves, and the bag. Items are lifted off the board, so a wand keeps its charges.
local creatures = require("delve.creatures")
local directions = require("lib.directions")
local drag = require("lib.drag")
local fog = require("lib.fog")
local menu = require("lib.menu")
local presses = require("lib.presses")

---@type fun(hero: Entity): string? A click sets a goal. With a monster in sight, it lasts one step.
local function step_to_goal(hero)
    local path = state.goal and world.path(hero.x, hero.y, state.goal.cell_x, state.goal.cell_y, hero.walk)
    state.goal = path and path[2] and not creatures.in_sight()[1] and state.goal or nil
    return path and (path[1] or "wait")
end

---@type fun(hero: Entity): string? Takes one tick's input, and returns the player's move, if any.
local function choose_move(hero)
    local slots, pointer, dragged = content.hud.slots, input.pointer(), drag.dropped()
    local clicked, change = menu.pressed(slots), (input.pressed("next") and 1 or 0) - input.wheel()
    state.slot = clicked and clicked.id or menu.cycle(state.slot, change, 1, #slots)
    if pointer and pointer.pressed and pointer.cell_x and fog.knows(pointer.cell_x, pointer.cell_y) then
        state.goal = pointer
    elseif drag.tapped() and menu.pointed(slots) then
        return "use"
    elseif dragged and dragged.from.y >= slots[1].y and dragged.to.cell_x then
        return "drop"
    elseif world.tick() >= state.busy_until then
        local key = presses.take(content.game.moves) or presses.repeated(directions.four, content.game.key_repeat)
        state.goal = not key and state.goal or nil
        return key or step_to_goal(hero)
    end
end

on("tread", "hero", "item", function(hero, item)
    local is_left = item.charges and #state.bag == #content.hud.slots
    state.news = language.text(is_left and "full" or "item." .. item.kind, { count = item.charges })
    if not item.charges then
        emit("use", world.lift(item), hero)
    elseif not is_left then
        table.insert(state.bag, world.lift(item))
        audio.play("take")
    end
end)

on("use", "item", "hero", function(item, hero)
    for field, amount in pairs(item.gives or {}) do
        hero[field] = hero[field] + amount
    end
    hero.health = math.min(hero.health, hero.most_health)
    item.charges = item.charges and item.charges - 1
    if item.charges == 0 then
        table.remove(state.bag, state.slot)
    end
    fx.particles(hero.x, hero.y, { color = item.glitter, gravity = -60 })
    audio.play(item.chime)
end)

on("use", "scroll", fog.reveal)
on("use", "wand", function(wand)
    for _, monster in ipairs(creatures.in_sight()) do
        creatures.hurt(monster, wand.power)
    end
end)

---@param hero Entity Plays a tick. Each move of the hero gives every monster a turn
return function(hero)
    local move = choose_move(hero)
    local item, is_for_bag = state.bag[state.slot], move == "use" or move == "drop"
    if not move or is_for_bag and not item then
        return
    elseif move == "use" then
        emit("use", item, hero)
    elseif move == "drop" then
        world.put(table.remove(state.bag, state.slot), hero.x, hero.y)
    elseif move ~= "wait" then
        creatures.move(hero, move)
    end
    state.busy_until = world.tick() + hero.glide_ticks
    emit("moved", hero)
end
