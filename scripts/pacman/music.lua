-- Which tune of sounds.ron loops.
local fright = require("pacman.fright")
local modes = require("pacman.modes")

local music = {}

---@return string?
function music.tune()
    if state.screen ~= "play" then
        return state.screen ~= "loading" and "menu" or nil
    elseif state.phase ~= "playing" then
        return nil
    elseif fright.active() then
        return "fright"
    end
    local blinky = world.first("blinky")
    return blinky and modes.boost(blinky) > 0 and "boosted" or "maze"
end

local function play()
    audio.music(state.options.sound and music.tune() or nil)
end

on("tick_end", play)

return music
