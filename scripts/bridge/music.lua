-- Which tune of sounds.ron loops.
local follow = require("lib.music").follow
local modes = require("bridge.modes")

local music = {}

---@return string?
function music.tune()
    if state.menu then
        return "theme"
    end
    -- The tune goes on from one bridge of a run to the next.
    return not world.outcome() and modes.current().tune or nil
end

follow(music, { "phase_changed", "paid", "menu_toggled" }, { fade_seconds = 0.4 })

return music
