-- A bomber who enters a teleport comes out of the next one of its kind.
local lists = require("lib.lists")

local teleports = {}

---@param pad Entity
---@return Entity? far `nil` if it is the only one of its kind
function teleports.far_end(pad)
    local pads = world.all(pad.kind)
    return #pads > 1 and pads[(lists.find(pads, pad) or 0) % #pads + 1] or nil
end

---A bomb or a block on the far end shuts the way.
---@param bomber Entity
---@param pad Entity
function teleports.send(bomber, pad)
    local far = teleports.far_end(pad)
    if far and not world.at(far.x, far.y, "grounded_bomb") and not world.at(far.x, far.y, "block") then
        bomber:place(far.x, far.y)
        emit("teleported", bomber, pad)
    end
end

on("collide", "bomber", "arena_teleport", function(bomber, pad, hit)
    if not hit.blocked then
        teleports.send(bomber, pad)
    end
end)

on("conveyed", "bomber", function(bomber)
    local pad = bomber.alive and world.at(bomber.x, bomber.y, "arena_teleport")
    if pad then
        teleports.send(bomber, pad)
    end
end)

return teleports
