-- Which tune of sounds.ron loops.
local clock = require("pacman.attack.clock")
local follow = require("lib.music").follow
local fright = require("pacman.fright")
local modes = require("pacman.modes")

local music = {}

---@return string?
function music.tune()
    if state.screen ~= "play" then
        return state.screen ~= "loading" and "menu" or nil
    elseif state.phase == "interlude" then
        return "interlude_tune"
    elseif state.attack then
        -- One tune runs through frights and catches, which come too often to start it afresh.
        local is_late = clock.seconds_left() <= content.attack.boost_seconds_left[1]
        return state.attack.has_begun and (is_late and "boosted" or "attack_tune") or nil
    elseif state.phase ~= "playing" then
        return nil
    elseif fright.active() then
        return "fright"
    end
    local blinky = world.first("blinky")
    return blinky and modes.boost(blinky) > 0 and "boosted" or "maze"
end

follow(music, { "tick_end" }, {
    enabled = function()
        return state.options.sound
    end,
})

return music
