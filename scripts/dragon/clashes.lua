-- Shots that meet. The engine's collision order says which of two is the mover.
local clashes = {}

---@param mover Entity
---@param other Entity
---@return Entity? loser `nil` if they pass each other
function clashes.loser(mover, other)
    if mover:is("lofted") or other:is("lofted") then
        return nil
    end
    return mover.damage > other.damage and other or mover
end

on("collide", "shot", "shot", function(mover, other)
    local loser = clashes.loser(mover, other)
    if loser then
        loser:remove()
        emit("clashed", loser == mover and other or mover, loser)
    end
end)

return clashes
