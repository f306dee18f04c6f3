-- Perspective. A point is `x` pixels across from the bridge's middle and `z` rows along it: the
-- near cliff is at 0, and the panes of a level are at that level plus 1.
local phases = require("bridge.phases")
local storm = require("bridge.storm")

local camera = {}

local MIDDLE, HORIZON, HEIGHT, DISTANCE = 160, 14, 150, 3
local SLIDE_TICKS = 70
-- From above: where the two cliffs are on the screen, and how large things are there.
local NEAR_Y, FAR_Y, NEAR_SCALE, FAR_SCALE = 168, 62, 0.8, 0.32

camera.MIDDLE = MIDDLE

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
        local ticks = phases.verdict_ticks(state.choice)
        -- It must not give the verdict away, so it waits for the landing of any jump that might have failed.
        local earliest = state.choice.hurried and 0 or math.min(rules.jump_ticks, ticks - 1)
        return state.level + camera.progress(math.max(earliest, ticks - SLIDE_TICKS), ticks)
    elseif state.phase == "ResetGame" then
        return state.level * (1 - camera.progress(0, rules.reset_ticks * 0.7))
    elseif state.phase == "Win" then
        return state.level + camera.progress(0, SLIDE_TICKS)
    end
    return state.level
end

---How far the camera has risen to show the whole bridge, from 0 to 1.
---@return number
function camera.height()
    if state.riddle then
        return state.phase == "Win" and 1 - camera.progress(0, SLIDE_TICKS) or 1
    end
    local part = storm.height()
    return part * part * (3 - 2 * part)
end

---Where a point along the bridge shows from above, where all rows are equally deep.
---@param z number
---@return number scale
---@return number y
function camera.from_above(z)
    local length = #state.panes + 1
    local part = math.clamp(z, 0, length) / length + math.min(z, 0) * 0.2 + math.max(z - length, 0) * 0.08
    return NEAR_SCALE + (FAR_SCALE - NEAR_SCALE) * part, NEAR_Y + (FAR_Y - NEAR_Y) * part
end

---@param x number
---@param ahead number Rows ahead of the camera
---@return number x
---@return number y
---@return number scale
function camera.project(x, ahead)
    local scale = DISTANCE / (DISTANCE + math.max(ahead, -1))
    local y, height = HORIZON + HEIGHT * scale, camera.height()
    if height > 0 then
        local high_scale, high_y = camera.from_above(ahead + camera.z())
        scale, y = scale + (high_scale - scale) * height, y + (high_y - y) * height
    end
    return MIDDLE + x * scale, y, scale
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

---Where on the screen a jump comes down. Unlike `project`, it can be called outside a `draw` handler.
---@param choice { level: integer, side: integer, hurried: boolean? }
---@return number x
---@return number y
function camera.landing(choice)
    -- On a hurried jump the camera has already come most of the way.
    local scale = DISTANCE / (DISTANCE + (choice.hurried and 0.25 or 1))
    local y = HORIZON + HEIGHT * scale
    if state.riddle then
        scale, y = camera.from_above(choice.level + 1)
    end
    return MIDDLE + camera.lane(choice.side) * scale, y
end

---The `x` of the middle of a side's panes.
---@param side integer
---@return number
function camera.lane(side)
    return side * 64 - 32
end

return camera
