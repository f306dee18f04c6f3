-- Play stands still for a moment when a ghost is eaten, and its points show in place of the two.
-- Only the eyes of ghosts eaten earlier move on, as on the cabinet.
local fright = require("pacman.fright")
local modes = require("pacman.modes")
local seats = require("lib.seats")

local freeze = {}

---A bot has no points to read, so it plays on at once.
---@return integer
function freeze.ticks()
    return (state.options.skips_freeze or seats.is_bot()) and 0 or content.rules.freeze_ticks
end

---@return boolean
function freeze.active()
    return state.freeze ~= nil
end

---Whether Pac-Man or a ghost has to stand still in this tick.
---@param mover Entity
---@return boolean
function freeze.holds(mover)
    return freeze.active() and (mover == state.freeze.ghost or modes.of(mover) ~= "eaten")
end

---@param hidden true?
local function hide_the_two(hidden)
    for _, mover in ipairs({ state.freeze.ghost, state.freeze.pacman }) do
        if mover.alive then
            mover.hidden = hidden
        end
    end
end

---Ends the freeze, if there is one.
function freeze.stop()
    if not freeze.active() then
        return
    end
    hide_the_two(nil)
    state.freeze = nil
    cancel("freeze_due")
    resume("fright_ended")
    resume("house_idle")
    if not fright.active() then
        resume("wave_ended")
    end
    for _, prize in ipairs(world.all("fruit")) do
        prize:resume("fruit_spoiled")
    end
    emit("freeze_ended")
end

---@param ghost Entity The one that was eaten
---@param ticks integer
function freeze.start(ghost, ticks)
    freeze.stop()
    state.freeze = { ghost = ghost, pacman = world.first("pacman") }
    hide_the_two(true)
    pause("fright_ended")
    pause("house_idle")
    pause("wave_ended")
    for _, prize in ipairs(world.all("fruit")) do
        prize:pause("fruit_spoiled")
    end
    after(ticks, "freeze_due")
    emit("freeze_started", ghost, { ticks = ticks })
end

on("ghost_eaten", "ghost", function(ghost)
    local ticks = freeze.ticks()
    if ticks > 0 and state.phase == "playing" then
        freeze.start(ghost, ticks)
    end
end)

for _, event in ipairs({ "freeze_due", "play_stopped" }) do
    on(event, function()
        freeze.stop()
    end)
end

return freeze
