-- The seven screens, in `state.screen`. Their buttons are listed in `pacman.ui.buttons`.
local buttons = require("pacman.ui.buttons")
local entry = require("lib.entry")
local game = require("pacman.game")
local machine = require("lib.machine")
local menu = require("lib.menu")
local options = require("pacman.options")
local prompts = require("lib.prompts")
local scores = require("lib.scores")
local seats = require("lib.seats")
local style = require("pacman.ui.style")
local ui = require("lib.ui")

local colors = content.look.colors
local WIDTH = content.game.screen[1]
local KEYS = entry.keys(22, 136, 180)

local states = {}
local screens = machine.new("screen", states)

---A screen of buttons. A button with a value is a setting, and any other names the screen that it opens.
---@param name string Its function in `pacman.ui.buttons`
---@param paint fun()
---@return MachineState
local function with_buttons(name, paint)
    return {
        enter = function()
            state.cursor = {}
        end,
        tick = function()
            local id, change = menu.update(state.cursor, buttons[name]())
            if states[id] then
                screens.go(id)
            elseif id then
                buttons.change(id, change)
            end
        end,
        draw = function()
            style.frame()
            paint()
            menu.draw(state.cursor, buttons[name](), content.look.button)
        end,
    }
end

---@return string
local function first_screen()
    return state.options.name and "title" or "name"
end

states.loading = {
    enter = function()
        screens.after(content.rules.loading_ticks, first_screen())
    end,
    tick = function()
        if menu.confirmed() then
            screens.go(first_screen())
        end
    end,
    draw = function()
        local eaten = 24 + 160 * math.min(1, draw.time() / content.rules.loading_ticks)
        style.title(100)
        for x = 40, 184, 12 do
            if x > eaten then
                draw.sprite("maze.dot", x, 155)
            end
        end
        draw.sprite("pacman.running", eaten - 4, 152, { facing = "right" })
        style.line("LOADING", 176, 12, colors.dim)
    end,
}

states.name = {
    enter = function()
        state.cursor = entry.new(state.options.name or "", content.rules.name_letters)
    end,
    tick = function()
        if entry.update(state.cursor, KEYS) then
            local renaming = state.options.name ~= nil
            options.set("name", entry.text(state.cursor, content.rules.default_name))
            screens.go(renaming and "settings" or "title")
        end
    end,
    draw = function()
        style.frame()
        style.heading("YOUR NAME")
        ui.panel(23, 84, 178, 36, { fill = colors.panel, border = colors.line })
        entry.draw(state.cursor, WIDTH / 2, 90, 24, colors.text)
        menu.draw(state.cursor, KEYS, content.look.button)
        style.line("Type it, or pick the letters", 240, 10, colors.dim)
    end,
}

states.title = with_buttons("title", function()
    style.title(22)
    style.parade(80)
    style.introduction(120)
    style.line("Eat every dot. Big ones turn the tables.", 142, 8, colors.text)
    style.line(prompts.fill("Steer by {steering},"), 244, 8, colors.dim)
    style.line("or press that side of the screen.", 253, 8, colors.dim)
    style.line(prompts.fill("{targets} shows the ghosts' targets."), 265, 8, colors.dim)
end)

states.settings = with_buttons("settings", function()
    style.heading("SETTINGS")
    style.line(prompts.fill("{left} and {right} change a setting"), 190, 8, colors.dim)
end)

states.scores = with_buttons("scores", function()
    style.heading("RECORDS")
    local lettering = { size = 12, color = colors.text, highlight = state.place, highlight_color = colors.accent }
    scores.draw(32, 62, WIDTH - 64, lettering)
end)

states.play = {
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
    style.title(22)
    if world.outcome() == "win" then
        style.line(("LEVEL %d CLEARED. YOU WIN!"):format(state.level), 78, 12, colors.cool)
    else
        style.line("Caught on level " .. state.level, 78, 12, colors.dim)
    end
    style.line("YOUR SCORE", 108, 16, colors.text)
    style.line(state.score, 126, 32, colors.accent)
    if state.place then
        style.line(
            state.place == 1 and "A NEW RECORD!" or "PLACE " .. state.place .. " IN THE RECORDS",
            166,
            12,
            colors.cool
        )
    end
end)

on("start", function()
    options.load()
    screens.go(seats.is_bot() and "play" or "loading")
end)

on("play_board", function()
    screens.go("play")
end)

on("game_ended", function()
    if not state.bot_played then
        state.place = scores.add(options.name(), state.score)
    end
    screens.go("closing")
end)

return screens
