-- The five screens on `state.screen`. All but `play` are a menu.
local levels = require("stealth.levels")
local machine = require("lib.machine")
local menu = require("lib.menu")
local panels = require("stealth.ui.panels")
local seats = require("lib.seats")
local stars = require("stealth.stars")
local turn = require("stealth.turn")
local waves = require("stealth.ui.waves")

local screens = {}

---@type table<string, MachineState>
screens.states = {}

local states = screens.states
local flow = machine.new("screen", states)

local LEVELS_PER_PAGE = 6

---@param name string
---@param data? { level?: integer } For `play`: the level to start, or none to play on
function screens.go(name, data)
    state.cursor = {}
    flow.go(name, data)
end

---@param number integer
local function play(number)
    screens.go("play", { level = number })
end

---What each menu item does, by its id.
local CHOICES = {
    undo = function()
        turn.take_back()
    end,
    retry = function()
        play(levels.number())
    end,
    next = function()
        play(levels.number() + 1)
    end,
    resume = function()
        screens.go("play")
    end,
    hint = function()
        screens.go("play")
        emit("hint_asked")
    end,
    numbers = function()
        waves.toggle_numbers()
    end,
    title = function()
        screens.go("title")
    end,
    page = function(change)
        state.page = menu.cycle(state.page, change, 1, math.ceil(levels.count() / LEVELS_PER_PAGE))
    end,
    quit = function()
        world.quit()
    end,
}

---@param items MenuItem[]
local function run_menu(items)
    local id, change = menu.update(state.cursor, items)
    if type(id) == "number" then
        play(id)
    elseif id then
        CHOICES[id](change)
    end
end

---A menu in a box over the board.
---@param describe fun(): StealthPanel
---@return MachineState
local function dialog(describe)
    return {
        tick = function()
            if not seats.is_bot() then
                run_menu(panels.layout(describe()))
            end
        end,
        draw = function()
            panels.dialog(describe())
        end,
    }
end

---A menu under the board, which leaves the end of the level in view. It opens after a moment, so that
---a press which was meant as a move chooses nothing.
---@param describe fun(): StealthPanel
---@return MachineState
local function verdict(describe)
    ---@return boolean
    local function is_open()
        return flow.age() >= content.rules.verdict_ticks
    end
    return {
        tick = function()
            if not seats.is_bot() and (is_open() or input.pressed("back")) then
                run_menu(panels.row(describe()))
            end
        end,
        draw = function()
            panels.verdict(describe(), is_open())
        end,
    }
end

---@return MenuItem[]
local function title_items()
    local items, pages = {}, math.ceil(levels.count() / LEVELS_PER_PAGE)
    local before = (math.min(state.page, pages) - 1) * LEVELS_PER_PAGE
    for number = before + 1, math.min(before + LEVELS_PER_PAGE, levels.count()) do
        table.insert(items, { id = number, label = number .. ". " .. levels.get(number).title })
    end
    menu.layout(items, { x = 10, y = 140, width = 180, height = 18, columns = 2 })
    -- First in the list, so that it stays selected when a page has fewer levels.
    local pager = { id = "page", label = "Page", value = state.page, x = 42, y = 206, width = 148, height = 14 }
    if pages > 1 then
        table.insert(items, 1, pager)
    end
    table.insert(
        items,
        { id = "quit", label = "Quit", x = pages > 1 and 194 or 118, y = 206, width = 148, height = 14 }
    )
    return items
end

states.title = {
    enter = function()
        -- The search for a level not yet won begins on the page of the last one played.
        local last_played = math.min(levels.number() or 1, levels.count())
        local number = last_played - (last_played - 1) % LEVELS_PER_PAGE
        while number < levels.count() and levels.best(number) do
            number = number + 1
        end
        levels.select(number)
        state.page = math.ceil(number / LEVELS_PER_PAGE)
        for index, item in ipairs(title_items()) do
            state.cursor.selected = item.id == number and index or state.cursor.selected
        end
    end,
    tick = function()
        if seats.is_bot() then
            play(levels.number())
        else
            run_menu(title_items())
        end
    end,
    draw = function()
        panels.title(title_items())
    end,
}

states.play = {
    enter = function(data)
        if data.level then
            levels.start(data.level)
        end
    end,
}

states.menu = dialog(function()
    return {
        heading = "PAUSED",
        text = "{next_tool}: tool, {door}: door, {wait}: wait, {aim}: aim, {back}: undo",
        items = {
            { id = "resume", action = "back", label = "Play on" },
            { id = "hint", label = "Hint" },
            { id = "numbers", label = "Numbers", value = waves.shows_numbers() and "on" or "off" },
            { id = "retry", label = "Start again" },
            { id = "title", label = "Levels" },
        },
    }
end)

states.caught = verdict(function()
    return {
        heading = "CAUGHT!",
        color = "#ff6b6b",
        text = "A heavy hand falls on your shoulder.",
        items = {
            { id = "undo", action = "back", label = "Take back a turn" },
            { id = "retry", label = "Start again" },
            { id = "title", label = "Levels" },
        },
    }
end)

states.escaped = verdict(function()
    local last = levels.number() >= levels.count()
    local items = { { id = "retry", label = "Play again" }, { id = "title", action = "back", label = "Levels" } }
    table.insert(items, 1, last and table.remove(items) or { id = "next", label = "Next level" })
    return {
        heading = last and "MASTER THIEF" or "CLEAN AWAY",
        color = "#7dffb0",
        text = "",
        stars = stars.in_reach(),
        items = items,
    }
end)

return screens
