-- Random floors, made of rooms that are drawn as text. `roll` is `random` unless another stream is given.
local lists = require("lib.lists")

local rooms = {}

---@param designs string[][]
---@return string? mistake
local function mistake_in(designs)
    if type(designs) ~= "table" or type(designs[1]) ~= "table" or type(designs[1][1]) ~= "string" then
        return "give a list of rooms, each a list of rows"
    end
    local width, height = utf8.len(designs[1][1]), #designs[1]
    for number, design in ipairs(designs) do
        local uneven = lists.filter(design, function(row)
            return utf8.len(row) ~= width
        end)
        if #design ~= height or uneven[1] then
            return ("room %d is not %d by %d cells, as the first is"):format(number, width, height)
        end
    end
end

---No design comes twice until all have come once.
---@param designs string[][]
---@param count integer
---@param roll? function
---@return string[][]
local function deal(designs, count, roll)
    local dealt = {}
    while #dealt < count do
        for _, design in ipairs(lists.shuffled(designs, roll)) do
            table.insert(dealt, design)
        end
    end
    return dealt
end

---Joins random rooms into rows for `world.load`, within a closed outer wall. Each room has its own top and left
---walls, and the first letter of the first room is the outer wall's.
---@param designs string[][] Rooms of one size
---@param across integer
---@param down integer
---@param roll? function
---@return string[] rows
function rooms.join(designs, across, down, roll)
    local mistake = mistake_in(designs)
    if mistake then
        error("rooms.join: " .. mistake, 2)
    elseif type(across) ~= "number" or type(down) ~= "number" or across < 1 or down < 1 then
        error("rooms.join: after the rooms, give how many go across and how many down, each from 1", 2)
    end
    local dealt, rows = deal(designs, across * down, roll), {}
    local wall = designs[1][1]:match(utf8.charpattern)
    for band = 0, down - 1 do
        for line = 1, #designs[1] do
            local row = ""
            for column = 1, across do
                row = row .. dealt[band * across + column][line]
            end
            table.insert(rows, wall .. row:sub(utf8.offset(row, 2)) .. wall)
        end
    end
    rows[1] = wall:rep(utf8.len(rows[1]))
    table.insert(rows, rows[1])
    return rows
end

---Spawns things at random, each on another of the entities that match `ground`. It fails if those are too few.
---@param counts table<string, integer> How many of each kind
---@param ground Selector
---@param roll? function
function rooms.scatter(counts, ground, roll)
    local spots = lists.shuffled(world.all(ground), roll)
    for kind, count in pairs(counts) do
        for _ = 1, count do
            local spot = table.remove(spots)
            if not spot then
                error(("rooms.scatter: there is no %s left for a %s"):format(ground, kind), 2)
            end
            world.spawn(kind, spot.x, spot.y)
        end
    end
end

return rooms
