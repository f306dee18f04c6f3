-- Which tune of sounds.ron loops.
local follow = require("lib.music").follow

local music = {}

---@return string?
function music.tune()
    if state.screen == "caught" or state.screen == "escaped" then
        return nil
    end
    for _, guard in ipairs(state.screen == "play" and world.all("guard") or {}) do
        if guard.mode == "chase" then
            return "alarm"
        end
    end
    return state.screen ~= "title" and state.night_job and "night_job_tune" or "tiptoe"
end

follow(music, { "screen_changed", "turn_ended", "went_back" })

return music
