-- The bridge, drawn from the far end to the near one.
local buttons = require("bridge.ui.buttons")
local camera = require("bridge.ui.camera")
local glass = require("bridge.glass")
local menu = require("lib.menu")
local phases = require("bridge.phases")
local storm = require("bridge.storm")

local scene = {}

local HALF_WIDTH, HALF_DEPTH, RAIL = 28, 0.36, 66

---How much of a pane is there: 0 when it is broken, and rising to 1 while it mends.
---@param level integer
---@param side integer
---@return number
function scene.wholeness(level, side)
    local choice = state.choice
    if not choice or choice.holds or choice.level ~= level or choice.side ~= side then
        return 1
    elseif state.phase == "Played" then
        return ticks_left("landed") and 1 or 0
    end
    return state.phase == "ResetGame" and camera.progress(0, content.rules.reset_ticks / 2) or 0
end

---@param level integer
---@param side integer
---@return Color
function scene.pane_color(level, side)
    local choice = state.choice
    if state.storm and not storm.is_passing() then
        local ticks = glass.holds(level, side) and storm.lit_ticks(level)
        return ticks and draw.mix("#ffffff", "#ffe98af0", math.min(1, ticks / 12)) or "#28306060"
    elseif state.phase == "Play" and level == state.level then
        local pointed = menu.pointed(buttons.list()) --[[@as BridgeButton?]]
        if pointed and pointed.side == side then
            return "#ffe98ac0"
        end
        return draw.mix("#7fdcf070", "#b5f1ffa8", 0.5 + math.sin(draw.time() / 12) / 2)
    elseif state.phase == "Played" and choice.holds and choice.level == level and choice.side == side then
        return ticks_left("landed") and "#7fdcf070" or draw.mix("#eaffeef0", "#6ff0a880", camera.progress(10, 70))
    elseif state.phase == "Lost" and glass.holds(level, side) then
        -- The way that was missed lights up, row by row.
        local delay = (level - state.level) * 15
        return draw.mix("#62bfe650", "#6ff0a8d0", camera.progress(delay + 30, delay + 60))
    elseif level < state.level and state.phase ~= "ResetGame" and glass.holds(level, side) then
        return "#6ff0a880"
    end
    return "#62bfe650"
end

---@param level integer
---@param side integer
---@param ahead number Rows ahead of the camera
function scene.pane(level, side, ahead)
    local left, right = camera.lane(side) - HALF_WIDTH, camera.lane(side) + HALF_WIDTH
    local near, far = ahead - HALF_DEPTH, ahead + HALF_DEPTH
    local corners, whole = camera.slab(left, right, near, far), scene.wholeness(level, side)
    draw.polygon(corners, draw.mix("#ffffff00", scene.pane_color(level, side), whole))
    if whole < 1 then
        for tooth = 0, 6 do
            local edge, inward = tooth % 2 == 0 and near or far, tooth % 2 == 0 and 1 or -1
            local x1, y1 = camera.project(left + tooth * 7, edge)
            local x2 = camera.project(left + tooth * 7 + 14, edge)
            local x3, y3 = camera.project(left + tooth * 7 + 5, edge + inward * (0.1 + tooth % 3 * 0.07))
            draw.polygon({ x1, y1, x2, y1, x3, y3 }, draw.mix("#b5f1ffb0", "#b5f1ff00", whole))
        end
    end
    for _, glint in ipairs({ { 8, 7 }, { 18, 2 } }) do
        local low = camera.slab(left + glint[1], left + glint[1] + glint[2], near + 0.08, far)
        local high = camera.slab(left + glint[1] + 18, left + glint[1] + glint[2] + 18, near, far - 0.08)
        local streak = { low[1], low[2], low[3], low[4], high[5], high[6], high[7], high[8] }
        draw.polygon(streak, draw.mix("#ffffff00", "#ffffff38", whole))
    end
    for corner = 1, 7, 2 do
        local to = (corner + 1) % 8 + 1
        draw.line(corners[corner], corners[corner + 1], corners[to], corners[to + 1], "#c9f3ffa0", 0.5)
    end
    draw.rect(corners[1], corners[2], corners[3] - corners[1], 1.25, "#3f87ad")
end

---A paved cliff top.
---@param near number
---@param far number
local function terrace(near, far)
    local top = camera.slab(-112, 112, near, far)
    draw.polygon(
        { top[1], top[2], top[3], top[4], top[3] - 16, top[4] + 26, 160, top[2] + 52, top[1] + 14, top[2] + 22 },
        "#171331"
    )
    draw.rect(top[1], top[2], top[3] - top[1], 3, "#2c2850")
    draw.polygon(top, "#353158")
    local depth = (far - near) / 6
    for row = 0, 5 do
        for column = 0, 7 do
            local x, z = column * 28 - 112, near + row * depth
            draw.polygon(
                camera.slab(x + 0.5, x + 27.5, z + 0.015, z + depth),
                (row + column) % 2 == 0 and "#575381" or "#4a4673"
            )
        end
    end
    draw.polygon(camera.slab(-23, 23, near, far), "#d99a1e")
    draw.polygon(camera.slab(-21, 21, near, far), "#a82440")
end

---@param ahead number
function scene.goal(ahead)
    terrace(ahead - 0.5, ahead + 1.3)
    local x, y, scale = camera.project(0, ahead + 0.9)
    scale = scale * 2
    for ring = 1, 3 do
        draw.circle(x, y - 21 * scale, (6 + ring * 5 + math.sin(draw.time() / 20)) * scale, "#ffd23f1c")
    end
    draw.sprite("gate", x - 32 * scale, y - 56 * scale, { scale = scale })
    if state.phase ~= "Win" or phases.age(draw.time()) < content.rules.jump_ticks then
        draw.sprite("prize", x - 12 * scale, y - 32 * scale, { scale = scale })
    end
end

---@param ahead number
local function lanterns(ahead)
    for across = -RAIL, RAIL, 2 * RAIL do
        local x, y, scale = camera.project(across, ahead)
        scale = scale * (1.3 - 0.5 * camera.height())
        draw.circle(x, y - 9 * scale, 9 * scale, "#ffd23f14")
        draw.circle(x, y - 9 * scale, 5 * scale, "#ffd23f28")
        draw.sprite("lantern", x - 3 * scale, y - 13 * scale, { scale = scale })
    end
end

on("draw", function()
    if state.menu then
        return
    end
    local z, rows, is_high = camera.z(), #state.panes, camera.height() > 0
    scene.goal(rows + 1 - z)
    for across = -RAIL, RAIL, RAIL do
        draw.polygon(camera.slab(across - 2, across + 2, 0.4 - z, rows + 0.5 - z), "#3d3a61")
        draw.polygon(camera.slab(across - 2, across - 0.5, 0.4 - z, rows + 0.5 - z), "#8f8bb5")
    end
    for level = rows - 1, is_high and 0 or math.max(0, math.floor(z) - 1), -1 do
        local ahead = level + 1 - z
        draw.polygon(camera.slab(-RAIL, RAIL, ahead + 0.47, ahead + 0.53), "#4a4673")
        scene.pane(level, glass.LEFT, ahead)
        scene.pane(level, glass.RIGHT, ahead)
        lanterns(ahead + 0.5)
    end
    if z < 1 or is_high then
        terrace(-0.8 - z, 0.45 - z)
    end
end)

return scene
