-- The two differences that are rules. The rest are numbers, in content/.
local levels = require("pacman.levels")

override("pacman.house", "dot_limit", function(previous, ghost)
    return state.lost_life_in_level and ghost.leave_dots_after_loss or previous(ghost)
end)

override("pacman.fruit", "stay_ticks", function(previous)
    return previous() + random(0, levels.ticks(content.rules.fruit_extra_seconds))
end)
