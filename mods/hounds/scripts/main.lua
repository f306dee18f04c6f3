-- A hound is a guard who goes by his nose. The light on the floor, the hints and the bot all ask
-- `sight.cells`, so this one override teaches them all.
local lists = require("lib.lists")

override("stealth.sight", "cells", function(cells, guard)
    if not guard.smell_steps then
        return cells(guard)
    end
    local shut_doors = lists.filter(world.all("door"), function(door)
        return not door.open
    end)
    local walk = { blocked_by = guard.blocked_by, avoid = shut_doors, limit = guard.smell_steps }
    return world.distance_map({ x = guard.x, y = guard.y }, walk):cells()
end)
