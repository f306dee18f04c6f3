-- The screens, in `state.screen`. Their buttons are listed in `pacman.ui.buttons`.
local attack_pages = require("pacman.ui.attack_pages")
local attack_records = require("pacman.attack.records")
local attack_rules = require("pacman.attack.rules")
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
            menu.draw(state.cursor, prompts.buttons(buttons[name]()), content.look.button)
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
    style.line(prompts.fill("Steer by {steering},"), 238, 8, colors.dim)
    style.line("or press that side of the screen.", 247, 8, colors.dim)
    style.line(prompts.fill("{targets} shows the ghosts' targets."), 261, 8, colors.dim)
end)

states.settings = with_buttons("settings", function()
    style.heading("SETTINGS")
    style.line(prompts.fill("{left} and {right} change a setting"), 208, 8, colors.dim)
end)

states.scores = with_buttons("scores", function()
    style.heading("RECORDS")
    local place = not state.attack and state.place or nil
    local lettering = { size = 12, color = colors.text, highlight = place, highlight_color = colors.accent }
    scores.draw(32, 62, WIDTH - 64, lettering)
end)

states.attack = with_buttons("attack", function()
    attack_pages.draw_briefing()
end)

states.attack_start = {
    enter = function()
        screens.go("play", { attack_maze = 1 })
    end,
}

states.play = {
    enter = function(data)
        state.attack = data and data.attack_maze and attack_rules.new_run(data.attack_maze)
        state.best_score, state.place = scores.best(), nil
        game.start()
    end,
    leave = function()
        game.phases.go("ended")
        world.reset(world.width(), world.height())
    end,
}

states.closing = with_buttons("closing", function()
    if state.attack then
        return attack_pages.draw_result()
    end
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
    if seats.is_bot() then
        screens.go(content.bot.plays == "attack" and "attack_start" or "play")
    else
        screens.go("loading")
    end
end)

on("play_board", function(painted)
    local path = painted and painted.path or {}
    screens.go("play", { attack_maze = path[1] == "score_attack_mazes" and path[2] or nil })
end)

on("game_ended", function()
    if not state.bot_played and state.attack then
        state.place = attack_records.add()
    elseif not state.bot_played and state.score > 0 then
        state.place = scores.add(options.name(), state.score)
    end
    screens.go("closing")
end)

return screens
