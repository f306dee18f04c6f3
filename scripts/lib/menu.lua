-- Buttons that work by keys, pad and pointer. The game needs the actions up, down, left, right and
-- confirm. Build the same items for `update` and `draw`, and keep the cursor table in `state`.
local directions = require("lib.directions")
local typos = require("lib.typos")

local menu = {}

---@class MenuItem
---@field id any What `update` returns
---@field label string
---@field value? string|number Makes it a setting, which left and right change
---@field action? string An action that chooses it wherever the cursor is
---@field disabled? boolean
---@field x? number
---@field y? number
---@field width? number
---@field height? number

---@class MenuCursor
---@field selected? integer

---@class MenuStyle
---@field size? number
---@field text? Color
---@field fill? Color
---@field selected_text? Color
---@field selected_fill? Color
---@field disabled_text? Color
---@field border? Color

local STYLE = {
    size = 10,
    text = "#e8e8f0",
    fill = "#262640",
    selected_text = "#14141e",
    selected_fill = "#ffd23f",
    disabled_text = "#707088",
}

-- The keys that are read, each with the words that people write for it.
local STYLE_KEYS = {
    size = { "font_size" },
    text = { "color", "text_color" },
    fill = { "background", "fill_color" },
    border = { "outline", "border_color" },
    selected_text = { "selected_color" },
    selected_fill = { "selected_background", "highlight" },
    disabled_text = { "disabled_color" },
}
local BOX_KEYS = { x = {}, y = {}, width = {}, height = {}, gap = { "spacing", "gaps" }, columns = { "cols" } }
local ITEM_KEYS = {
    id = {},
    label = {},
    value = {},
    action = { "shortcut", "hotkey" },
    disabled = { "is_disabled", "enabled" },
    x = {},
    y = {},
    width = {},
    height = {},
}

---It runs when a menu is drawn or worked, and not in every tick, so that play without a window stays fast.
---@param items MenuItem[]
local function check_items(items)
    for _, item in ipairs(items) do
        typos.check("a menu's item", item, ITEM_KEYS)
    end
end

---Is called when a menu has used a press or a click of this tick. `lib.drag` and `lib.presses` then forget it.
---@param _player? integer
function menu.consume(_player) end

---Lays items out in a grid of equal boxes, row by row. One column makes a list.
---@param items MenuItem[]
---@param box { x: number, y: number, width: number, height: number, gap?: number, columns?: integer } The first box
---@return MenuItem[] items
function menu.layout(items, box)
    if items[1] and not (box and box.x and box.y and box.width and box.height) then
        error("menu.layout: the box needs x, y, width and height", 2)
    end
    typos.check("the box of menu.layout", box, BOX_KEYS)
    local gap, columns = box.gap or 4, box.columns or 1
    for index, item in ipairs(items) do
        item.x = box.x + (index - 1) % columns * (box.width + gap)
        item.y = box.y + math.floor((index - 1) / columns) * (box.height + gap)
        item.width, item.height = box.width, box.height
    end
    return items
end

---The enabled item under the pointer.
---@param items MenuItem[]
---@param player? integer
---@return MenuItem? item
---@return integer? index
function menu.pointed(items, player)
    local pointer = input.pointer(player)
    for index, item in ipairs(pointer and items or {}) do
        ---@cast pointer Pointer
        local x, y = pointer.x - item.x, pointer.y - item.y
        if not item.disabled and x >= 0 and x < item.width and y >= 0 and y < item.height then
            return item, index
        end
    end
end

---For buttons with no cursor: the first enabled item that was clicked, or whose `action` was pressed.
---@param items MenuItem[]
---@param player? integer
---@return MenuItem?
function menu.pressed(items, player)
    local pointer = input.pointer(player)
    local clicked = pointer and pointer.pressed and menu.pointed(items, player)
    for _, item in ipairs(items) do
        if item == clicked or item.action and not item.disabled and input.pressed(item.action, player) then
            check_items(items)
            menu.consume(player)
            return item
        end
    end
end

---For a screen with no buttons: whether `confirm` was pressed, or anywhere was clicked.
---@param player? integer
---@return boolean
function menu.confirmed(player)
    local pointer = input.pointer(player)
    local is_confirmed = input.pressed("confirm", player) or pointer ~= nil and pointer.pressed
    if is_confirmed then
        menu.consume(player)
    end
    return is_confirmed
end

---The nearest item that way, else the farthest the other way, so that lists wrap.
---@param items MenuItem[]
---@param from integer
---@param direction Direction
---@return integer index
local function neighbour(items, from, direction)
    local dx, dy = directions.offset(direction)
    local here, best, lowest = items[from], from, math.huge
    for index, item in ipairs(items) do
        local x = item.x + item.width / 2 - here.x - here.width / 2
        local y = item.y + item.height / 2 - here.y - here.height / 2
        local along, aside = x * dx + y * dy, math.abs(x * dy + y * dx)
        local in_line = dx == 0 or aside < (item.height + here.height) / 2
        local cost = along + 2 * aside + (along < 0 and 1e6 or 0)
        if not item.disabled and in_line and math.abs(along) >= 1 and cost < lowest then
            best, lowest = index, cost
        end
    end
    return best
end

---@param cursor MenuCursor
---@param items MenuItem[]
---@return integer index
local function selected(cursor, items)
    local start = math.min(cursor.selected or 1, #items)
    for step = 0, #items - 1 do
        local index = (start + step - 1) % #items + 1
        if not items[index].disabled then
            return index
        end
    end
    return start
end

---@param cursor MenuCursor
---@param items MenuItem[]
---@param player? integer
---@return MenuItem? item
---@return integer? change
local function choose(cursor, items, player)
    local pointer, pointed, pointed_index = input.pointer(player), menu.pointed(items, player)
    if pointer and pointed and (pointer.moved or pointer.pressed) then
        cursor.selected = pointed_index
        if pointer.pressed then
            return pointed, pointed.value ~= nil and pointer.x < pointed.x + pointed.width / 3 and -1 or 1
        end
    end
    local index = selected(cursor, items)
    local item, direction = items[index], directions.pressed(player)
    if not item or item.disabled then
        return nil
    elseif item.value ~= nil and (direction == "left" or direction == "right") then
        return item, direction == "left" and -1 or 1
    elseif direction then
        cursor.selected = neighbour(items, index, direction)
    elseif input.pressed("confirm", player) then
        return item
    end
    return menu.pressed(items, player)
end

---Takes one tick's input. A choice also emits `menu_chosen` with its `id`, for a sound.
---@param cursor MenuCursor
---@param items MenuItem[]
---@param player? integer
---@return any id The item chosen or changed, if any
---@return integer change -1 to lower a setting, else 1
function menu.update(cursor, items, player)
    local item, change = choose(cursor, items, player)
    if item or directions.pressed(player) then
        check_items(items)
        menu.consume(player)
    end
    if item then
        emit("menu_chosen", { id = item.id })
    end
    return item and item.id, change or 1
end

---@param cursor MenuCursor? `nil` to show no item as selected
---@param items MenuItem[]
---@param style? MenuStyle
function menu.draw(cursor, items, style)
    typos.check("the style of menu.draw", style, STYLE_KEYS)
    check_items(items)
    local look = setmetatable({}, {
        __index = function(_, key)
            return style and style[key] or STYLE[key]
        end,
    })
    local _, font_size = draw.measure("")
    local size = style and style.size or math.max(STYLE.size, font_size)
    local current = cursor and selected(cursor, items)
    for index, item in ipairs(items) do
        local lit = index == current and not item.disabled
        local color = item.disabled and look.disabled_text or lit and look.selected_text or look.text
        local y = item.y + (item.height - size) / 2
        draw.rect(item.x, item.y, item.width, item.height, lit and look.selected_fill or look.fill)
        if look.border then
            draw.rect(item.x, item.y, item.width, item.height, look.border, 1)
        end
        local label = item.label
        if item.value ~= nil then
            label = label .. ": " .. item.value
            draw.text("◄", item.x + size / 2, y, { size = size, color = color })
            draw.text("►", item.x + item.width - size, y, { size = size, color = color })
        end
        draw.text(label, item.x + item.width / 2, y, { size = size, color = color, align = "center" })
    end
end

---Steps a number within a range, wrapping at the ends.
---@param value integer
---@param change integer
---@param low integer
---@param high integer
---@return integer
function menu.cycle(value, change, low, high)
    return (value + change - low) % (high - low + 1) + low
end

---A stored setting, if it is still a whole number within its range. Mods come and go.
---@param value any
---@param low integer
---@param high integer
---@return integer?
function menu.within(value, low, high)
    return type(value) == "number" and value % 1 == 0 and value >= low and value <= high and value or nil
end

return menu
