-- A run from beginning to end. `state.page` is "title", "win" or "death", and nil during play.
local draw_hud = require("delve.hud")
local fog = require("lib.fog")
local menu = require("lib.menu")
local play = require("delve.hero")
local sequence = require("lib.sequence")
require("delve.dungeon")

---@return table[]
local function buttons()
    return menu.layout({
        { id = "continue", label = language.text("continue"), disabled = not table.find(saves.list(), "run") },
        { id = "new", label = language.text("new") },
    }, content.hud.first_button)
end

---@param page string?
local function set_out(page)
    world.load(content.maps[content.floors[1].map])
    world.finish(nil)
    fog.clear()
    state.hero, state.depth, state.floors, state.bag = world.first("hero"), 1, {}, {}
    state.page, state.cursor, state.slot, state.busy_until = page, {}, 1, 0
    state.news = language.text("floor.1")
end

on("start", function()
    set_out("title")
    audio.music("theme")
end)

on("tick", function()
    local choice = state.page and menu.update(state.cursor, buttons())
    if choice == "continue" then
        saves.load("run")
    elseif choice == "new" then
        set_out(nil)
        emit("moved", state.hero)
        sequence.start(content.scenes.opening)
    elseif not state.page and not sequence.running() then
        play(state.hero)
    end
end)

on("draw", function()
    draw.board({ follow = state.hero, height = state.page and content.game.screen[2] })
    if state.page then
        draw.sprite("page." .. state.page, 0, 0)
        local values = { depth = state.depth, count = state.hero.gold }
        draw.text(language.text(state.page .. ".heading"), 192, 84, content.hud.heading)
        draw.text(language.text(state.page .. ".story", values), 192, 124, content.hud.story)
        menu.draw(state.cursor, buttons(), content.hud.buttons)
    else
        draw_hud(state.hero)
    end
end)

on("use", "ember", function()
    sequence.start(content.scenes.theft)
end)

on("bump", "hero", "home", function(hero)
    sequence.start(hero.embers > 0 and content.scenes.homecoming or content.scenes.reminder)
end)

on("died", "hero", function()
    sequence.start(content.scenes.death)
end)

on("sequence_done", function()
    world.forget_checkpoints()
    world.checkpoint()
end)

on("ended", function(ending)
    state.page = ending.outcome
    -- The record of the run goes to the terminal, with an X where it ended.
    local hero, map = state.hero, world.rows()
    map[hero.y + 1] = map[hero.y + 1]:sub(1, hero.x) .. "X" .. map[hero.y + 1]:sub(hero.x + 2)
    print(table.concat(map, "\n"))
    print({ outcome = ending.outcome, depth = state.depth, hero = world.fields(hero) })
    world.finish(ending.outcome, { gold = hero.gold, depth = state.depth })
    saves.remove("run")
    audio.play(ending.outcome)
end)

on("closing", function()
    if not state.page then
        saves.write("run")
    end
end)
