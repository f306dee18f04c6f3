-- A row of slots for items, worked by a key, the wheel, clicks and drags. The game needs the action `next`. Require it
-- while scripts load, and keep the number of the selected slot in `state`.
local drag = require("lib.drag")
local menu = require("lib.menu")

local hotbar = {}

local MARGIN_PIXELS = 2

---@class Slot
---@field x number
---@field y number
---@field width number
---@field height number

---@param slots Slot[]
---@param point? { x: number, y: number }
---@return integer? number
local function slot_at(slots, point)
    if not point then
        return nil
    end
    for number, slot in ipairs(slots) do
        local x, y = point.x - slot.x, point.y - slot.y
        if x >= 0 and x < slot.width and y >= 0 and y < slot.height then
            return number
        end
    end
end

---Takes one tick's input.
---@param selected integer
---@param slots Slot[]
---@param player? integer
---@return integer selected
---@return "use"|"drop"|nil wish The selected slot was clicked, or was dragged on to the board
function hotbar.update(selected, slots, player)
    local tapped, dropped = slot_at(slots, drag.tapped(player)), drag.dropped(player)
    local emptied = dropped and dropped.to.cell_x and not slot_at(slots, dropped.to) and slot_at(slots, dropped.from)
    if tapped then
        return tapped, "use"
    elseif emptied then
        return emptied, "drop"
    end
    local pointer = input.pointer(player)
    local pressed = pointer and pointer.pressed and slot_at(slots, pointer)
    local change = (input.pressed("next", player) and 1 or 0) - input.wheel(player)
    return pressed or menu.cycle(selected, change, 1, #slots)
end

---Draws the slots with their items. An item that is being dragged follows the pointer.
---@param selected integer
---@param slots Slot[]
---@param items { sprite: string }[] Entities will do
---@param style? MenuStyle
---@param player? integer
function hotbar.draw(selected, slots, items, style, player)
    local boxes, dragged = {}, drag.current(player)
    for number, slot in ipairs(slots) do
        boxes[number] = { label = "", x = slot.x, y = slot.y, width = slot.width, height = slot.height }
    end
    menu.draw({ selected = selected }, boxes, style)
    for number, slot in ipairs(slots) do
        local x, y = slot.x + MARGIN_PIXELS, slot.y + MARGIN_PIXELS
        if dragged and slot_at(slots, dragged.from) == number then
            x, y = x + dragged.to.x - dragged.from.x, y + dragged.to.y - dragged.from.y
        end
        if items[number] then
            draw.sprite(items[number].sprite, x, y, { width = slot.width - 2 * MARGIN_PIXELS })
        end
    end
end

return hotbar
