-- The seven screens, in `state.screen`. Their buttons are listed in `pacman.buttons`.
local art = require("pacman.art")
local buttons = require("pacman.buttons")
local entry = require("lib.entry")
local game = require("pacman.game")
local machine = require("lib.machine")
local menu = require("lib.menu")
local options = require("pacman.options")
local scores = require("lib.scores")

local theme = content.theme
local WIDTH = content.game.screen[1]
local KEYS = entry.keys(22, 136, 180)

local states = {}
local screens = machine.new("screen", states)

---A screen of buttons. A button with a value is a setting, and any other names the screen that it opens.
---@param name string Its function in `pacman.buttons`
---@param paint fun()
---@return MachineState
local function with_buttons(name, paint)
    return {
        enter = function()
            state.cursor = {}
        end,
        tick = function()
            local id, change = menu.update(state.cursor, buttons[name]())
            id = id or name ~= "menu" and input.pressed("back") and "menu"
            if id then
                emit("menu_chosen", { id = id })
                if states[id] then
                    screens.go(id)
                else
                    buttons.change(id, change)
                end
            end
        end,
        draw = function()
            art.frame()
            paint()
            menu.draw(state.cursor, buttons[name](), theme.button)
        end,
    }
end

---@return string
local function first_screen()
    return state.options.name and "menu" or "name"
end

states.loading = {
    enter = function()
        screens.after(content.rules.loading_ticks, first_screen())
    end,
    tick = function()
        local pointer = input.pointer()
        if input.pressed("confirm") or pointer and pointer.pressed then
            screens.go(first_screen())
        end
    end,
    draw = function()
        local eaten = 24 + 160 * math.min(1, draw.time() / content.rules.loading_ticks)
        art.title(100)
        for x = 40, 184, 12 do
            if x > eaten then
                draw.sprite("maze.dot", x, 155)
            end
        end
        draw.sprite("pacman.running", eaten - 4, 152, { facing = "right" })
        art.text("LOADING", 176, 12, theme.dim)
    end,
}

states.name = {
    enter = function()
        state.cursor = entry.new(state.options.name or "", content.rules.name_letters)
    end,
    tick = function()
        if entry.update(state.cursor, KEYS) then
            local renaming, name = state.options.name ~= nil, state.cursor.text:match("^ *(.-) *$")
            options.set("name", name ~= "" and name or content.rules.default_name)
            emit("menu_chosen", { id = "ok" })
            screens.go(renaming and "settings" or "menu")
        end
    end,
    draw = function()
        art.frame()
        art.heading("YOUR NAME")
        draw.rect(23, 84, 178, 36, theme.panel)
        draw.rect(23, 84, 178, 36, theme.line, 1)
        entry.draw(state.cursor, WIDTH / 2, 90, 24, theme.text)
        menu.draw(state.cursor, KEYS, theme.button)
        art.text("Type it, or pick the letters", 240, 10, theme.dim)
    end,
}

states.menu = with_buttons("menu", function()
    art.title(22)
    art.parade(80)
    art.introduction(120)
    art.text("Eat every dot. Big ones turn the tables.", 142, 8, theme.text)
    art.text("Steer by arrows, WASD or pad,", 244, 8, theme.dim)
    art.text("or press that side of the screen.", 253, 8, theme.dim)
    art.text((input.key("targets") or "") .. " shows the ghosts' targets.", 265, 8, theme.dim)
end)

states.settings = with_buttons("settings", function()
    art.heading("SETTINGS")
    art.text("Left and right change a setting", 190, 8, theme.dim)
end)

states.records = with_buttons("records", function()
    art.heading("RECORDS")
    local style = { size = 12, color = theme.text, highlight = state.place, highlight_color = theme.accent }
    scores.draw(32, 62, WIDTH - 64, style)
end)

states.game = {
    enter = function()
        state.best_score, state.place = scores.best(), nil
        game.start()
    end,
    leave = function()
        game.phases.go("ended")
        world.reset(world.width(), world.height())
    end,
}

states.closing = with_buttons("closing", function()
    art.title(22)
    if world.outcome() == "win" then
        art.text(("LEVEL %d CLEARED. YOU WIN!"):format(state.level), 78, 12, theme.cool)
    else
        art.text("Caught on level " .. state.level, 78, 12, theme.dim)
    end
    art.text("YOUR SCORE", 108, 16, theme.text)
    art.text(state.score, 126, 32, theme.accent)
    if state.place then
        art.text(
            state.place == 1 and "A NEW RECORD!" or "PLACE " .. state.place .. " IN THE RECORDS",
            166,
            12,
            theme.cool
        )
    end
end)

on("start", function()
    options.load()
    screens.go(input.seat(1) == "bot" and "game" or "loading")
end)

on("game_ended", function()
    if not state.bot_played then
        state.place = scores.add(options.name(), state.score)
    end
    screens.go("closing")
end)

return screens
