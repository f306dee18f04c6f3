-- Lines of fire: a soldier reaches a dragon along a row, a column or a diagonal, within his range.
local cells = require("dragon.cells")
local directions = require("lib.directions")
local grid = require("lib.grid")
local kinds = require("lib.kinds")

local lines = {}

---A soldier's figures in a mission. Those of a kind that tactics.ron lacks follow from its classic ones.
---@param name string A kind
---@return table figures As in `soldiers` of tactics.ron
function lines.figures(name)
    local rules, kind = content.tactics, content.kinds[name]
    if rules.soldiers[name] then
        return rules.soldiers[name]
    end
    local other = rules.other_soldiers
    local reload = type(kind.shot_ticks) == "table" and kind.shot_ticks[1] or kind.shot_ticks
    return {
        range_cells = other.range_cells,
        march_ticks = kind.step_ticks and other.march_ticks,
        shot_ticks = reload and reload * other.reload_times,
    }
end

---@param name string A soldier's kind
---@param distance integer
---@return boolean
local function is_in_range(name, distance)
    local figures = lines.figures(name)
    return content.kinds[name].shot ~= nil
        and distance >= (figures.nearest_cells or 1)
        and distance <= (figures.range_cells or 0)
end

---The cells that lie one way from any part of a body, up to some distance from it.
---@param body Entity
---@param direction Direction
---@param length integer
---@param lofted? boolean Barriers do not end the lines
---@return table<integer, boolean> cells By `grid.key`
function lines.band(body, direction, length, lofted)
    local band, dx, dy = {}, directions.offset(direction)
    for _, part in ipairs(cells.of(body)) do
        local x, y = part.x + dx, part.y + dy
        while world.inside(x, y) and (lofted or not world.at(x, y, "barrier")) do
            local distance = cells.distance(body, x, y)
            if distance == 0 or distance > length then
                break
            end
            band[grid.key(x, y)] = true
            x, y = x + dx, y + dy
        end
    end
    return band
end

---@param x integer
---@param y integer
---@param direction Direction
---@param steps integer
---@return boolean
local function is_clear(x, y, direction, steps)
    for step = 1, steps - 1 do
        local ahead_x, ahead_y = directions.ahead(x, y, direction, step)
        if world.at(ahead_x, ahead_y, "barrier") then
            return false
        end
    end
    return true
end

---The way in which a kind of soldier would hit a dragon, or one on a perch, from a cell.
---@param name string
---@param x integer
---@param y integer
---@param body Entity
---@return Direction? direction `nil` if he cannot
function lines.toward(name, x, y, body)
    if not is_in_range(name, cells.distance(body, x, y)) then
        return nil
    end
    local lofted = kinds.is(content.kinds[name].shot, "lofted")
    for _, part in ipairs(cells.of(body)) do
        local across, down = math.abs(part.x - x), math.abs(part.y - y)
        if across == 0 or down == 0 or across == down then
            local direction = assert(directions.of(part.x - x, part.y - y))
            if lofted or is_clear(x, y, direction, math.max(across, down)) then
                return direction
            end
        end
    end
end

---How many perches a kind of soldier reaches from each cell.
---@param name string
---@return table<integer, integer> counts By `grid.key`, without the cells that reach none
function lines.coverage(name)
    local counts, shot = {}, content.kinds[name].shot
    for _, perch in ipairs(shot and world.all("perch") or {}) do
        local reached = {}
        for _, direction in ipairs(directions.eight) do
            local band = lines.band(perch, direction, lines.figures(name).range_cells or 0, kinds.is(shot, "lofted"))
            for key in pairs(band) do
                if not reached[key] and is_in_range(name, cells.distance(perch, grid.cell(key))) then
                    reached[key], counts[key] = true, (counts[key] or 0) + 1
                end
            end
        end
    end
    return counts
end

return lines
