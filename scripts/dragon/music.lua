-- Which tune of sounds.ron loops.
local music = {}

local BY_SCREEN = { title = "ballad", help = "ballad", map = "ballad", placing = "muster", battle = "battle" }

---@return string?
function music.tune()
    return BY_SCREEN[state.screen]
end

local function play()
    audio.music(music.tune())
end

on("screen_changed", play)

return music
