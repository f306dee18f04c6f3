-- What the player can press. Each button has an action, so none needs a cursor.
local glass = require("bridge.glass")
local menu = require("lib.menu")
local phases = require("bridge.phases")

local buttons = {}

---@class BridgeButton: MenuItem
---@field id string The action that presses it
---@field press fun()
---@field side? integer For a pane

local function restart()
    phases.go("StartGame")
end

---A pane's button covers the pane of the next row and the label beside it.
---@param id string
---@param label string
---@param side integer
---@return BridgeButton
local function pane(id, label, side)
    return {
        id = id,
        label = label,
        side = side,
        x = side == glass.LEFT and 44 or 161,
        y = 114,
        width = 115,
        height = 28,
        disabled = state.phase ~= "Play" or input.seat() == "bot",
        press = function()
            phases.choose(side)
        end,
    }
end

---The buttons of this moment. The first that is pressed wins.
---@return BridgeButton[]
function buttons.list()
    local restart_label = ("Restart (%s)"):format(input.key("restart"))
    local list = {
        { id = "restart", label = restart_label, x = 260, y = 182, width = 54, height = 13, press = restart },
    }
    if state.phase == "Win" then
        list[2] = { id = "confirm", label = "New game", x = 224, y = 118, width = 76, height = 16, press = restart }
    else
        list[2] = pane("left", "◄ Left", glass.LEFT)
        list[3] = pane("right", "Right ►", glass.RIGHT)
    end
    return list
end

---The enabled button under the pointer.
---@param list BridgeButton[]
---@return BridgeButton?
function buttons.pointed(list)
    return list[menu.under(list, input.pointer()) or 0]
end

on("tick", function()
    local list, pointer = buttons.list(), input.pointer()
    local clicked = pointer and pointer.pressed and buttons.pointed(list)
    for _, button in ipairs(list) do
        if button == clicked or not button.disabled and input.pressed(button.id) then
            button.press()
            return
        end
    end
end)

return buttons
