-- What the player can press. Each button has an action or is for the pointer alone, so none needs a cursor.
local camera = require("bridge.ui.camera")
local early = require("bridge.early")
local glass = require("bridge.glass")
local menu = require("lib.menu")
local mode_menu = require("bridge.ui.mode_menu")
local modes = require("bridge.modes")
local phases = require("bridge.phases")
local riddle = require("bridge.riddle")
local seats = require("lib.seats")
local storm = require("bridge.storm")

local buttons = {}

---@class BridgeButton: MenuItem
---@field press fun()
---@field side? integer For a pane of the next row
---@field hidden? boolean The glass itself shows where it is

local LABEL_WIDTH, PANE_WIDTH = 48, 60

local function restart()
    phases.go("StartGame")
end

---A button whose action is its id.
---@param id string
---@param label string
---@param box number[] Its x, y, width and height
---@param press fun()
---@return BridgeButton
local function button(id, label, box, press)
    return {
        id = id,
        action = id,
        label = label,
        x = box[1],
        y = box[2],
        width = box[3],
        height = box[4],
        press = press,
    }
end

---@param side integer
local function jump_or_keep(side)
    if early.is_open() then
        early.keep(side)
    else
        phases.choose(side)
    end
end

---@return boolean
local function takes_choices()
    return not seats.is_bot() and (state.phase == "Play" and not state.storm or early.is_open())
end

---A pane's button covers the pane of the next row and the label beside it. From above, it is only the label.
---@param id string
---@param label string
---@param side integer
---@return BridgeButton
local function pane(id, label, side)
    local box = { side == glass.LEFT and 44 or 161, 114, 115, 28 }
    if state.riddle then
        box = { side == glass.LEFT and 20 or 252, 130, LABEL_WIDTH, 28 }
    end
    local pencil_level = riddle.pencil_level()
    local result = button(id, pencil_level and "Mark " .. id or label, box, function()
        if pencil_level then
            riddle.mark(pencil_level, side)
        else
            jump_or_keep(side)
        end
    end)
    result.side, result.disabled = side, not takes_choices()
    return result
end

---A pane as it is seen from above. A click jumps to it if it is in the next row, and otherwise marks it.
---@param level integer
---@param side integer
---@return BridgeButton
local function pane_from_above(level, side)
    local _, top = camera.from_above(level + 1.5)
    local _, bottom = camera.from_above(level + 0.5)
    local width = PANE_WIDTH * camera.from_above(level + 1)
    return {
        id = "pane",
        label = "",
        hidden = true,
        side = level == state.level and side or nil,
        x = side == glass.LEFT and camera.MIDDLE - width or camera.MIDDLE,
        y = top,
        width = width,
        height = bottom - top,
        disabled = not takes_choices(),
        press = function()
            if level == state.level then
                jump_or_keep(side)
            else
                riddle.mark(level, side)
            end
        end,
    }
end

---@param list BridgeButton[]
local function add_choices(list)
    table.insert(list, pane("left", "◄ Left", glass.LEFT))
    table.insert(list, pane("right", "Right ►", glass.RIGHT))
    if storm.can_look_again() then
        table.insert(list, button("look", "Look again", { 236, 28, 80, 14 }, storm.look_again))
    end
    if state.riddle and state.phase == "Play" then
        for level = state.level, #state.panes - 1 do
            table.insert(list, pane_from_above(level, glass.LEFT))
            table.insert(list, pane_from_above(level, glass.RIGHT))
        end
    end
end

---The buttons of this moment. The first that is pressed wins.
---@return BridgeButton[]
function buttons.list()
    local list = { button("restart", "Restart", { 252, 189, 65, 10 }, restart) }
    if phases.is_deciding() then
        table.insert(list, button("confirm", "Go on", { 224, 104, 88, 16 }, phases.go_on))
        table.insert(list, button("take", "Take the money", { 224, 124, 88, 16 }, phases.take_money))
    elseif state.phase == "Win" or state.phase == "Lost" then
        -- Where Go on was, so that a double click on Take the money starts nothing.
        local label = (state.phase == "Lost" or modes.bridge()) and "Play again" or "New game"
        table.insert(list, button("confirm", label, { 224, 104, 88, 16 }, restart))
    else
        add_choices(list)
    end
    table.insert(list, button("modes", "Modes", { 252, 178, 65, 10 }, mode_menu.open))
    return list
end

on("tick", function()
    if state.menu then
        return mode_menu.tick()
    end
    local pressed = menu.pressed(buttons.list()) --[[@as BridgeButton?]]
    if pressed then
        pressed.press()
    end
end)

return buttons
