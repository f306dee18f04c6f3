-- Which tune of sounds.ron loops.
local follow = require("lib.music").follow

local music = {}

---@return string?
function music.tune()
    if state.screen == "play" then
        local usual = state.battle and "battle_tune" or state.rush and "lair_tune" or "stage_tune"
        return state.closing and "hurry_tune" or usual
    end
    return not state.mode and "title_tune" or nil
end

follow(music, { "screen_changed", "closing_started" })

return music
