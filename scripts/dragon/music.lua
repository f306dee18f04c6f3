-- Which tune of sounds.ron loops.
local follow = require("lib.music").follow

local music = {}

local BY_SCREEN = { title = "ballad", help = "ballad", map = "ballad", placing = "muster", battle = "battle" }

---@return string?
function music.tune()
    return BY_SCREEN[state.screen]
end

follow(music, { "screen_changed" })

return music
