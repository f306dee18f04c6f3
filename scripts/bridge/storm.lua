-- A bridge with a flash: the camera rises, lightning shows the way, and the dark returns.
-- `state.storm` is there for as long as that takes, and no choice counts meanwhile.
local modes = require("bridge.modes")

local storm = {}

---@return table? flash
local function flash()
    return (modes.bridge() or {}).flash
end

---For how long the storm gathers before it breaks.
---@return integer
function storm.wait_ticks()
    return (flash() or {}).wait_ticks or content.rules.storm.wait_ticks
end

---The age of the storm at which a level lights up.
---@param level integer
---@return integer
local function strike_age(level)
    local turn = flash().backwards and #state.panes - 1 - level or level
    return storm.wait_ticks() + turn * flash().row_ticks
end

---@return integer
local function dark_age()
    return storm.wait_ticks() + #state.panes * flash().row_ticks + flash().hold_ticks
end

---Whether the light has gone, and the camera is on its way down.
---@return boolean
function storm.is_passing()
    return state.storm ~= nil and flash() ~= nil and state.storm.age >= dark_age()
end

---For how many ticks a level has been lit.
---@param level integer
---@return integer? ticks `nil` while it is dark
function storm.lit_ticks(level)
    if not state.storm or not flash() or storm.is_passing() then
        return nil
    end
    local ticks, glow_rows = state.storm.age - strike_age(level), flash().glow_rows
    local has_faded = glow_rows and ticks >= glow_rows * flash().row_ticks
    return ticks >= 0 and not has_faded and ticks or nil
end

---How far the camera has risen, from 0 to 1.
---@return number
function storm.height()
    if not state.storm or not flash() then
        return 0
    end
    local age, ticks = state.storm.age, content.rules.storm.camera_ticks
    return math.clamp(math.min(age / ticks, 1 - (age - dark_age()) / ticks), 0, 1)
end

---@return boolean
function storm.can_look_again()
    return flash() ~= nil and not state.storm and state.phase == "Play"
end

---Shows the way once more, at the cost of a share of this bridge's prize.
function storm.look_again()
    if storm.can_look_again() then
        state.run.share = state.run.share * content.rules.storm.second_look_share
        state.storm = { age = 0 }
    end
end

on("new_bridge", function()
    state.storm = flash() and { age = 0 }
end)

on("tick", function()
    if not state.storm or state.menu then
        return
    elseif not flash() or state.storm.age >= dark_age() + content.rules.storm.camera_ticks then
        state.storm = nil
        return
    end
    state.storm.age = state.storm.age + 1
    if state.storm.age == storm.wait_ticks() then
        emit("storm_broke")
    end
    for level = 0, #state.panes - 1 do
        if state.storm.age == strike_age(level) then
            emit("row_lit", { level = level, side = state.panes[level + 1] })
        end
    end
end)

return storm
