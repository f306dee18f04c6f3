-- The player's moves, and the bag. Items are lifted off the board, so a wand keeps its charges.
local creatures = require("delve.creatures")
local directions = require("lib.directions")
local fog = require("lib.fog")
local hotbar = require("lib.hotbar")
local presses = require("lib.presses")
local sequence = require("lib.sequence")
local travel = require("lib.travel")

---A key, or else the next step to the cell that was clicked. With a monster in sight, a click lasts one step.
---@param hero Entity
---@return string? move
local function choose_move(hero)
    local click = presses.take_click()
    if click and click.cell_x and fog.knows(click.cell_x, click.cell_y) then
        travel.start(hero, click.cell_x, click.cell_y)
    end
    local key = presses.take(content.game.moves) or presses.repeated(directions.four, content.game.key_repeat)
    local move = key or travel.next(hero, hero.walk)
    if key or fog.in_sight("monster")[1] then
        travel.stop(hero)
    end
    return move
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

on("use", "scroll", function()
    sequence.start({ { say = "scene.scroll", who = "scroll", key = true }, { call = fog.reveal } })
end)

on("use", "wand", function(wand)
    for _, monster in ipairs(fog.in_sight("monster")) do
        creatures.hurt(monster, wand.power)
    end
end)

---@param hero Entity Plays a tick. Each move of the hero gives every monster a turn
return function(hero)
    if presses.repeated("undo") and world.checkpoints() > 1 then
        return world.go_back(1)
    end
    local wish
    state.slot, wish = hotbar.update(state.slot, content.hud.slots)
    local move = wish or world.tick() >= state.busy_until and choose_move(hero)
    local item, is_for_bag = state.bag[state.slot], move == "use" or move == "drop"
    if not move or is_for_bag and not item then
        return
    elseif move == "use" then
        emit("use", item, hero)
    elseif move == "drop" then
        world.put(table.remove(state.bag, state.slot), hero.x, hero.y)
    elseif move ~= "wait" then
        creatures.move(hero, move --[[@as Direction]])
    end
    state.busy_until = world.tick() + hero.glide_ticks
    emit("moved", hero)
    world.checkpoint()
end
