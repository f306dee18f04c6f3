-- Keys, pad and pointer during play. `state.tool` is the type of move that a direction makes.
local directions = require("lib.directions")
local lists = require("lib.lists")
local menu = require("lib.menu")
local moves = require("stealth.moves")
local noise = require("stealth.noise")
local screens = require("stealth.screens")
local seats = require("lib.seats")
local turn = require("stealth.turn")
local walking = require("stealth.walking")
local waves = require("stealth.ui.waves")

local controls = {}

local TOOLS = { "sneak", "run", "throw" }
local BUTTONS = {
    { "sneak", "Sneak" },
    { "run", "Run" },
    { "throw", "Throw" },
    { "door", "Door" },
    { "wait", "Wait" },
    { "back", "Undo" },
    { "hint", "Hint" },
    { "numbers", "Numbers" },
    { "menu", "Menu" },
}

---The way to a door beside the thief, trying first the way that he aims.
---@return Direction?
local function door_side()
    for _, eighths in ipairs({ 0, 4, 2, 6 }) do
        local direction = directions.turn(state.aim, eighths)
        if moves.of(state.thief, "door", direction) then
            return direction
        end
    end
end

---@param name string
---@param direction? Direction
local function take(name, direction)
    state.aim = direction or state.aim
    if not turn.take(name, direction) then
        audio.play("refuse")
    end
end

---@param tool string
local function pick(tool)
    state.tool = tool ~= state.tool and (tool ~= "throw" or state.thief.stones > 0) and tool or "sneak"
    audio.play("select")
end

---What each action does between turns, in the order in which they are tried.
---@type { [1]: string, [2]: fun() }[]
local COMMANDS = {}

---@param action string
---@param run fun()
local function command(action, run)
    table.insert(COMMANDS, { action, run })
end

for _, tool in ipairs(TOOLS) do
    command(tool, function()
        pick(tool)
    end)
end

for _, direction in ipairs(directions.four) do
    command(direction, function()
        -- A loud move is shown before it is made.
        if input.held("aim") or state.tool ~= "sneak" and direction ~= state.aim then
            state.aim = direction
        else
            take(state.tool, direction)
        end
    end)
end

command("next_tool", function()
    pick(TOOLS[(lists.find(TOOLS, state.tool) or 0) % #TOOLS + 1])
end)
command("wait", function()
    take("wait")
end)
command("confirm", function()
    take(state.tool, state.aim)
end)
command("door", function()
    take("door", door_side())
end)
command("back", function()
    if not turn.take_back() then
        audio.play("refuse")
    end
end)
command("hint", function()
    emit("hint_asked")
end)
command("numbers", function()
    waves.toggle_numbers()
end)
command("menu", function()
    screens.go("menu")
end)

---The buttons under the board. Each id is an action.
---@return MenuItem[]
function controls.buttons()
    local items = {}
    for index, button in ipairs(BUTTONS) do
        items[index] = { id = button[1], label = button[2] }
    end
    items[3].disabled = state.thief.stones < 1
    items[3].label = items[3].disabled and "Throw" or "Throw " .. state.thief.stones
    items[4].disabled = not door_side()
    items[6].disabled = not turn.can_take_back()
    return menu.layout(items, { x = 4, y = 220, width = 40, height = 18, gap = 2, columns = #items })
end

---@param pointer Pointer
---@return Direction? direction `nil` on the thief himself
local function pointed_side(pointer)
    return directions.nearest(pointer.cell_x - state.thief.x, pointer.cell_y - state.thief.y)
end

---A press beside the thief is always obeyed. One farther off, or a drag, starts a careful walk.
---@param pointer Pointer Over a cell
local function point(pointer)
    local side, is_sneaking = pointed_side(pointer), state.tool == "sneak"
    local x, y = pointer.cell_x, pointer.cell_y
    ---@cast x integer
    ---@cast y integer
    local route = is_sneaking and walking.route(x, y) or {}
    state.aim, state.aims_by_pointer = route[1] or side or state.aim, true
    if route[2] and (pointer.pressed or pointer.held and state.walk_goal) then
        walking.start(x, y)
        state.queued = nil
    elseif pointer.pressed then
        walking.stop()
        state.queued, state.pressed_tick = side and "confirm" or "wait", world.tick()
    end
end

---Sneaks on while a direction is held.
local function repeat_sneak()
    local direction = input.held(state.aim) and state.aim
    local held_long = world.tick() - state.pressed_tick >= content.rules.repeat_ticks
    -- Not into a door, and not where the preview would have given a warning.
    local move = direction and held_long and moves.types.sneak(state.thief, direction)
    if move and #noise.listeners(move.noise) == 0 then
        state.queued = direction
    end
end

-- What is pressed during a turn waits in `state.queued`, so quick fingers lose nothing.
local function read_input()
    for _, entry in ipairs(COMMANDS) do
        if input.pressed(entry[1]) then
            state.queued, state.pressed_tick, state.aims_by_pointer = entry[1], world.tick(), nil
            walking.stop()
            return
        end
    end
    local pointer = input.pointer()
    if pointer and pointer.cell_x and (pointer.moved or pointer.pressed) then
        point(pointer)
    elseif pointer and pointer.pressed then
        local button = menu.pressed(controls.buttons())
        state.queued = button and button.id
        walking.stop()
    end
    if state.phase == "choose" and not state.queued and state.tool == "sneak" then
        repeat_sneak()
    end
end

-- Ahead of the screens, so that the press which closes a menu is not also a move.
before("tick", function()
    if state.screen ~= "play" or seats.is_bot() then
        return
    end
    read_input()
    if state.queued and turn.is_ready() then
        emit("command_given", { action = state.queued })
        state.queued = nil
    else
        walking.advance()
    end
end)

on("command_given", function(given)
    for _, entry in ipairs(COMMANDS) do
        if entry[1] == given.action then
            entry[2]()
        end
    end
end)

on("hint_given", function(step)
    state.tool, state.aim = lists.find(TOOLS, step.type) and step.type or "sneak", step.direction or state.aim
end)

on("turn_started", "thief", function(_, move)
    state.aim = move.direction or state.aim
    if move.stone then
        state.tool = "sneak"
    end
end)

on("level_started", function()
    state.tool, state.aim, state.queued, state.pressed_tick = "sneak", "right", nil, world.tick()
end)

on("went_back", function()
    state.queued, state.pressed_tick = nil, world.tick()
end)

return controls
