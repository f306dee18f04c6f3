-- Which tune of sounds.ron loops.
local music = {}

---@return string?
function music.tune()
    if state.screen == "play" then
        return state.closing and "hurry_tune" or state.battle and "battle_tune" or "stage_tune"
    end
    return not state.mode and "title_tune" or nil
end

local function play()
    audio.music(music.tune())
end

on("screen_changed", play)
on("closing_started", play)

return music
