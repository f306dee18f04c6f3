-- Which tune of sounds.ron loops.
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
    return "tiptoe"
end

local function play()
    audio.music(music.tune())
end

on("screen_changed", play)
on("turn_ended", play)
on("went_back", play)

return music
