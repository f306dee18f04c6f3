-- What the player can press. Each button has an action, so none needs a cursor.
local glass = require("bridge.glass")
local menu = require("lib.menu")
local phases = require("bridge.phases")
local seats = require("lib.seats")

local buttons = {}

---@class BridgeButton: MenuItem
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
        action = id,
        label = label,
        side = side,
        x = side == glass.LEFT and 44 or 161,
        y = 114,
        width = 115,
        height = 28,
        disabled = state.phase ~= "Play" or seats.is_bot(),
        press = function()
            phases.choose(side)
        end,
    }
end

---The buttons of this moment. The first that is pressed wins.
---@return BridgeButton[]
function buttons.list()
    local list = {
        {
            id = "restart",
            action = "restart",
            label = "Restart",
            x = 260,
            y = 182,
            width = 54,
            height = 13,
            press = restart,
        },
    }
    if state.phase == "Win" then
        list[2] = {
            id = "confirm",
            action = "confirm",
            label = "New game",
            x = 224,
            y = 118,
            width = 76,
            height = 16,
            press = restart,
        }
    else
        list[2] = pane("left", "◄ Left", glass.LEFT)
        list[3] = pane("right", "Right ►", glass.RIGHT)
    end
    return list
end

on("tick", function()
    local button = menu.pressed(buttons.list()) --[[@as BridgeButton?]]
    if button then
        button.press()
    end
end)

return buttons
