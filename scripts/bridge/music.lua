-- Which tune of sounds.ron loops.
local music = {}

---@return string?
function music.tune()
    return state.phase ~= "Win" and state.phase ~= "Lost" and "theme" or nil
end

local function play()
    audio.music(music.tune())
end

on("phase_changed", play)

return music
