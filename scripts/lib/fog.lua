-- Fog of war. It is kept in `state.fog`, and drawn in every frame from the first `fog.look` on.
--
-- A floor's memory is rows of text for `draw.fog`. Only the rows that have been seen are there, and each ends at its
-- last known cell, so the cost follows what has been explored and not the size of the board.
local fog = {}

local IN_SIGHT, REMEMBERED, UNKNOWN = "*", ".", " "
local FIRST_FLOOR = 1
local DIAGONALS = { { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } }
local STYLE = { hides = true, color = true, dim = true, layer = true }

---@class FogOptions: FogStyle
---@field floor? string|integer Each floor has a memory of its own: 1 if not given

---Writes marks over a row from a cell on, and pads the row if it ended before that.
local function write(rows, x, y, marks)
    local row = rows[y + 1] or ""
    rows[y + 1] = row:sub(1, x) .. UNKNOWN:rep(x - #row) .. marks .. row:sub(x + #marks + 1)
end

local function current_rows()
    return state.fog and state.fog.floors[state.fog.floor]
end

---Turns the cells that are in sight into remembered ones.
local function look_away()
    local rows = current_rows()
    if rows then
        for y in pairs(state.fog.rows_in_sight) do
            rows[y + 1] = rows[y + 1]:gsub("%" .. IN_SIGHT, REMEMBERED)
        end
    end
    state.fog.rows_in_sight = {}
end

---Marks cells as in sight, with one write for each run of them.
local function light(rows, cells)
    local run_length = 0
    for index, cell in ipairs(cells) do
        local following = cells[index + 1]
        run_length = run_length + 1
        if not following or following.y ~= cell.y or following.x ~= cell.x + 1 then
            write(rows, cell.x - run_length + 1, cell.y, IN_SIGHT:rep(run_length))
            state.fog.rows_in_sight[cell.y] = true
            run_length = 0
        end
    end
end

local function is_opaque(x, y)
    for _, entity in ipairs(world.all_at(x, y)) do
        if entity.opaque then
            return true
        end
    end
    return false
end

---No line of sight reaches the corner of a room, but the room looks broken without it.
local function hidden_corners(sight, cells)
    local corners = {}
    for _, cell in ipairs(cells) do
        for _, diagonal in ipairs(DIAGONALS) do
            local x, y = cell.x + diagonal[1], cell.y + diagonal[2]
            local is_between_seen = sight:at(x, y) == 0 and sight:at(x, cell.y) == 1 and sight:at(cell.x, y) == 1
            if is_between_seen and is_opaque(x, y) and is_opaque(x, cell.y) and is_opaque(cell.x, y) then
                table.insert(corners, { x = x, y = y })
            end
        end
    end
    return corners
end

local function style_of(options)
    local style = {}
    for name, value in pairs(options) do
        if STYLE[name] then
            style[name] = value
        elseif name ~= "floor" then
            error(("fog.look takes floor, hides, color, dim and layer, not %s"):format(tostring(name)), 3)
        end
    end
    return style
end

---Clears the cells that are in sight now, and leaves those that were before remembered.
---@param viewers Entity|Cell|(Entity|Cell)[] One viewer, or a list of them
---@param range integer In cells
---@param options? FogOptions
function fog.look(viewers, range, options)
    options = options or {}
    local style = style_of(options)
    state.fog = state.fog or { floors = {}, floor = FIRST_FLOOR, rows_in_sight = {} }
    look_away()
    local floor = options.floor or FIRST_FLOOR
    local rows = state.fog.floors[floor] or {}
    state.fog.floors[floor] = rows
    state.fog.floor, state.fog.style = floor, style
    for _, viewer in ipairs(viewers.x and { viewers } or viewers) do
        local sight = world.sight_map(viewer.x, viewer.y, range)
        local cells = sight:cells()
        light(rows, cells)
        light(rows, hidden_corners(sight, cells))
    end
end

local function mark_at(x, y)
    local rows = current_rows()
    if not world.inside(x, y) then
        return UNKNOWN
    elseif not rows then
        return IN_SIGHT
    end
    return (rows[y + 1] or ""):sub(x + 1, x + 1)
end

---Whether a cell was in sight at the last `fog.look`. With no fog, every cell of the board is.
---@param x integer
---@param y integer
---@return boolean
function fog.sees(x, y)
    return mark_at(x, y) == IN_SIGHT
end

---The matching entities whose cells were in sight at the last `fog.look`, oldest first.
---@param selector Selector
---@return Entity[]
function fog.in_sight(selector)
    local seen = {}
    for _, entity in ipairs(world.all(selector)) do
        if fog.sees(entity.x, entity.y) then
            table.insert(seen, entity)
        end
    end
    return seen
end

---Whether a cell is in sight or remembered.
---@param x integer
---@param y integer
---@return boolean
function fog.knows(x, y)
    local mark = mark_at(x, y)
    return mark == IN_SIGHT or mark == REMEMBERED
end

---Makes the whole of this floor remembered, as a magic map does.
function fog.reveal()
    local rows = current_rows()
    if not rows then
        return
    end
    for y = 0, world.height() - 1 do
        local row = (rows[y + 1] or ""):gsub(UNKNOWN, REMEMBERED)
        rows[y + 1] = row .. REMEMBERED:rep(world.width() - #row)
    end
end

---Forgets one floor, or all of them. The fog over a forgotten floor lifts until the next `fog.look`.
---@param floor? string|integer
function fog.clear(floor)
    if floor == nil then
        state.fog = nil
    elseif state.fog then
        state.fog.floors[floor] = nil
    end
end

on("draw", function()
    local rows = current_rows()
    if rows then
        draw.fog(rows, state.fog.style)
    end
end)

return fog
