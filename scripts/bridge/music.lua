-- Which tune of sounds.ron loops.
local follow = require("lib.music").follow

local music = {}

---@return string?
function music.tune()
    return state.phase ~= "Win" and state.phase ~= "Lost" and "theme" or nil
end

follow(music, { "phase_changed" })

return music
