-- Text entry by typing, or by pad and pointer on drawn keys. Keep the field table in `state`.
local menu = require("lib.menu")

local entry = {}

---@class EntryField: MenuCursor
---@field text string
---@field limit integer The most characters

local LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-. "
local COLUMNS = 10

---@param text string
---@param limit integer
---@return EntryField
function entry.new(text, limit)
    return { text = text, limit = limit }
end

---Adds typed characters to a field. `"\b"` takes one away.
---@param field EntryField
---@param typed string
function entry.type(field, typed)
    for _, code in utf8.codes(typed) do
        if code == 8 then
            field.text = field.text:sub(1, (utf8.offset(field.text, -1) or 1) - 1)
        elseif utf8.len(field.text) < field.limit and (code ~= 32 or field.text ~= "") then
            field.text = field.text .. utf8.char(code)
        end
    end
end

---The text without spaces at its ends, or `default` if that leaves nothing.
---@param field EntryField
---@param default string
---@return string
function entry.text(field, default)
    local text = field.text:match("^ *(.-) *$")
    return text ~= "" and text or default
end

---The drawn keys: four rows of ten, and OK below them. Together they are half as high as wide.
---@param x number
---@param y number
---@param width number
---@return MenuItem[]
function entry.keys(x, y, width)
    local keys, pitch = {}, width / COLUMNS
    for letter in LETTERS:gmatch(".") do
        keys[#keys + 1] = { id = letter, label = letter == " " and "␣" or letter }
    end
    keys[#keys + 1] = { id = "\b", label = "←" }
    menu.layout(keys, { x = x + 1, y = y, width = pitch - 2, height = pitch - 2, gap = 2, columns = COLUMNS })
    -- OK comes first so that it starts selected: typing a name and pressing Enter just works.
    local ok = { id = "ok", label = "OK", x = x + 1, y = y + 4 * pitch, width = width - 2, height = pitch - 2 }
    table.insert(keys, 1, ok)
    return keys
end

---Takes one tick's input.
---@param field EntryField
---@param keys MenuItem[] From `entry.keys`
---@param player? integer
---@return boolean done
function entry.update(field, keys, player)
    local typed = input.text(player)
    -- A typed W or space is a letter here, even where it is also bound to an action.
    if typed ~= "" then
        entry.type(field, typed)
        field.selected = 1
        return false
    end
    local id = menu.update(field, keys, player)
    if id and id ~= "ok" then
        entry.type(field, id)
    end
    return id == "ok"
end

---Draws the text with a blinking caret, centred on `x`. `menu.draw(field, keys)` draws the keys.
---@param field EntryField
---@param x number
---@param y number
---@param size number
---@param color Color
function entry.draw(field, x, y, size, color)
    draw.text(field.text, x, y, { size = size, color = color, align = "center" })
    if world.tick() % 40 < 24 then
        draw.rect(x + draw.measure(field.text, { size = size }) / 2 + 1, y, 1, size, color)
    end
end

return entry
