-- The player's figure. Its pose follows from the state and its age, so it keeps no data.
local camera = require("bridge.ui.camera")
local phases = require("bridge.phases")
local records = require("bridge.records")
local style = require("bridge.ui.style")

local jumper = {}

local SCALE, WIDTH, HEIGHT, LEAP_PIXELS = 1.25, 16, 24, 22

---@class BridgePose
---@field sprite string
---@field x number Across the bridge
---@field z number Along the bridge
---@field lift? number Pixels above the glass
---@field size? number Less than 1 far down in the gorge
---@field holding? "balloon"|"prize"

---@return number
local function standing_x()
    return state.level == 0 and 0 or camera.lane(state.panes[state.level])
end

---@param to_x number
---@param part number From 0 to 1
---@return BridgePose
local function leap(to_x, part)
    local x = standing_x()
    return {
        sprite = "jump",
        x = x + (to_x - x) * part,
        z = state.level + part,
        lift = LEAP_PIXELS * 4 * part * (1 - part),
    }
end

---@return BridgePose? pose `nil` when out of sight
function jumper.pose()
    local phase, age, rules = state.phase, phases.age(draw.time()), content.rules
    if phase == "Played" then
        local x, z = camera.lane(state.choice.side), state.level + 1
        if age < rules.jump_ticks then
            return leap(x, age / rules.jump_ticks)
        elseif state.choice.holds then
            return { sprite = age < 75 and "cheer" or "stand", x = x, z = z }
        end
        local fallen = camera.progress(rules.jump_ticks + 8, rules.verdict_ticks - 20)
        return fallen < 1 and { sprite = "fall", x = x, z = z, lift = -44 * fallen, size = 1 - fallen } or nil
    elseif phase == "ResetGame" then
        local height = 170 * (1 - camera.progress(0, rules.reset_ticks - 8))
        return {
            sprite = "jump",
            x = math.sin(age / 12) * height / 10,
            z = camera.z(),
            lift = height,
            holding = "balloon",
        }
    elseif phase == "Win" then
        if age < rules.jump_ticks then
            return leap(0, age / rules.jump_ticks)
        end
        return {
            sprite = "cheer",
            x = 0,
            z = state.level + 1,
            lift = 6 * math.abs(math.sin(age / 9)),
            holding = "prize",
        }
    elseif phase ~= "Failed" and phase ~= "Lost" then
        return { sprite = "stand", x = standing_x(), z = state.level }
    end
end

on("draw", function()
    local pose = not state.menu and jumper.pose()
    if not pose then
        return
    end
    local x, ground, perspective = camera.project(pose.x, pose.z - camera.z())
    -- From above he is smaller, so that he hides no pane.
    perspective = perspective * (1 - 0.4 * camera.height())
    local scale, lift = SCALE * perspective * (pose.size or 1), pose.lift or 0
    local top = ground - lift * perspective - HEIGHT * scale
    if not pose.size and lift < 30 then
        draw.rect(x - 6 * scale, ground - scale, 12 * scale, 2 * scale, "#00000050")
    end
    if pose.holding == "balloon" then
        draw.line(x - 7 * scale, top + 4 * scale, x, top - 10 * scale, "#f4efd2", 0.5)
        draw.sprite("balloon", x - 10.5 * scale, top - 30 * scale, { scale = scale * 1.5 })
    elseif pose.holding == "prize" then
        draw.sprite("prize", x - 12 * scale, top - 19 * scale, { scale = scale })
    end
    local tint = draw.mix("#302860", "#ffffff", pose.size or 1)
    draw.sprite(style.dressed(pose.sprite, records.rank()), x - WIDTH / 2 * scale, top, { scale = scale, tint = tint })
end)

return jumper
