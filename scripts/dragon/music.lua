-- Which tune of sounds.ron loops.
local campaign = require("dragon.campaign")
local follow = require("lib.music").follow

local music = {}

local BY_SCREEN =
    { title = "ballad", help = "ballad", briefing = "ballad", map = "ballad", placing = "muster", battle = "battle" }

---@return string?
function music.tune()
    return campaign.in_mission() and "mission_tune" or BY_SCREEN[state.screen]
end

follow(music, { "screen_changed" }, { fade_seconds = content.look.tune_fade_seconds })

return music
