-- Choosing a cell by pointer, by the direction keys, or by typing its name.
local cells = require("dragon.cells")
local directions = require("lib.directions")
local entry = require("lib.entry")

local cursor = {}

---@class DragonCursor: Cell
---@field typed EntryField
---@field direction? Direction The key that is held
---@field repeat_tick? integer

---@param x integer
---@param y integer
---@return DragonCursor
function cursor.new(x, y)
    return { x = x, y = y, typed = entry.new("", content.look.typed_letters) }
end

---@param self DragonCursor
---@param x integer
---@param y integer
local function move(self, x, y)
    if world.inside(x, y) then
        self.x, self.y = x, y
    end
end

---@param self DragonCursor
local function follow_keys(self)
    local pressed, now = directions.pressed(), world.tick()
    if pressed then
        self.typed.text = ""
        self.direction, self.repeat_tick = pressed, now + content.look.repeat_after_ticks
    elseif not self.direction or not input.held(self.direction) then
        self.direction = nil
        return
    elseif now >= self.repeat_tick then
        self.repeat_tick = now + content.look.repeat_ticks
    else
        return
    end
    move(self, directions.ahead(self.x, self.y, self.direction))
end

---Takes one tick's input.
---@param self DragonCursor
function cursor.update(self)
    local typed, pointer = input.text():gsub(" ", ""), input.pointer()
    -- A typed A or D is a column here, though it also steers the princess.
    if typed ~= "" then
        entry.type(self.typed, typed:upper())
        self.direction = nil
        local cell = cells.parse(self.typed.text)
        if cell then
            move(self, cell.x, cell.y)
        end
    elseif pointer and pointer.cell_x and (pointer.pressed or pointer.moved) then
        self.typed.text = ""
        move(self, pointer.cell_x, assert(pointer.cell_y))
    else
        follow_keys(self)
    end
end

---What was typed, else the name of the cell under the cursor. Typing then starts afresh.
---@param self DragonCursor
---@return string
function cursor.take(self)
    local typed = self.typed.text
    self.typed.text = ""
    return typed ~= "" and typed or cells.name(self.x, self.y)
end

return cursor
