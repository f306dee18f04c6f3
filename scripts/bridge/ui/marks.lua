-- Signs on the glass: the presses that wait, and a riddle's row numbers and pencil marks.
local camera = require("bridge.ui.camera")
local early = require("bridge.early")
local riddle = require("bridge.riddle")
local style = require("bridge.ui.style")

local BESIDE_RAIL = 84

---@param level integer
---@param side integer
---@param color Color
local function diamond(level, side, color)
    local ahead = level + 1 - camera.z()
    local x, near = camera.project(camera.lane(side), ahead - 0.22)
    local middle, y, scale = camera.project(camera.lane(side), ahead)
    local far_x, far = camera.project(camera.lane(side), ahead + 0.22)
    draw.polygon({ x, near, middle - 9 * scale, y, far_x, far, middle + 9 * scale, y }, color)
end

local function draw_riddle()
    local current = riddle.pencil_level() or state.level
    for level = 0, #state.panes - 1 do
        local side = state.riddle.marks[level]
        if side and level >= state.level then
            diamond(level, side, "#ecdcb0")
        end
        local lit = level == current and state.phase == "Play"
        for across = -BESIDE_RAIL, BESIDE_RAIL, 2 * BESIDE_RAIL do
            local x, y = camera.project(across, level + 1 - camera.z())
            style.text(level + 1, x + math.sign(across) * 2, y - 5, lit and style.GOLD or style.WHITE, 9)
            if lit then
                style.text(across < 0 and "►" or "◄", x + math.sign(across) * 10, y - 5, style.GOLD, 9)
            end
        end
    end
end

on("draw", function()
    if state.menu then
        return
    elseif state.riddle and state.phase ~= "Win" then
        draw_riddle()
    end
    for index, side in ipairs(state.early or {}) do
        diamond(early.level() + index - 1, side, style.GOLD)
    end
end)
