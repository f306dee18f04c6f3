-- Perspective. A point is `x` pixels across from the bridge's middle and `z` rows along it: the
-- near cliff is at 0, and the panes of a level are at that level plus 1.
local phases = require("bridge.phases")

local camera = {}

local MIDDLE, HORIZON, HEIGHT, DISTANCE = 160, 14, 150, 3
local SLIDE_TICKS = 70

---How far the current state is between two of its ticks, eased, from 0 to 1.
---@param from number
---@param to number
---@return number
function camera.progress(from, to)
    local part = math.max(0, math.min(1, (phases.age(draw.time()) - from) / (to - from)))
    return part * part * (3 - 2 * part)
end

---Where the camera is along the bridge. It follows the jumper, so the next row is always in one place.
---@return number z
function camera.z()
    local rules = content.rules
    if state.phase == "Played" and state.choice.holds then
        return state.level + camera.progress(rules.verdict_ticks - SLIDE_TICKS, rules.verdict_ticks)
    elseif state.phase == "ResetGame" then
        return state.level * (1 - camera.progress(0, rules.reset_ticks * 0.7))
    elseif state.phase == "Win" then
        return state.level + camera.progress(0, SLIDE_TICKS)
    end
    return state.level
end

---@param x number
---@param ahead number Rows ahead of the camera
---@return number x
---@return number y
---@return number scale
function camera.project(x, ahead)
    local scale = DISTANCE / (DISTANCE + math.max(ahead, -1))
    return MIDDLE + x * scale, HORIZON + HEIGHT * scale, scale
end

---The corners of a level rectangle, for `draw.polygon`.
---@param left number
---@param right number
---@param near number Rows ahead of the camera
---@param far number
---@return number[]
function camera.slab(left, right, near, far)
    local x1, y1 = camera.project(left, near)
    local x2 = camera.project(right, near)
    local x3, y3 = camera.project(right, far)
    local x4 = camera.project(left, far)
    return { x1, y1, x2, y1, x3, y3, x4, y3 }
end

---The `x` of the middle of a side's panes.
---@param side integer
---@return number
function camera.lane(side)
    return side * 64 - 32
end

return camera
