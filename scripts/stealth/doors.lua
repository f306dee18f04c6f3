-- A shut door damps sound and blocks sight. An open one does neither.
local doors = {}

---@param x integer
---@param y integer
---@return Entity? door
function doors.shut_at(x, y)
    local door = world.at(x, y, "door")
    return door and not door.open and door or nil
end

---Changes a door with no event, so the planner can try it and put it back.
---@param door Entity
---@param open boolean
function doors.set(door, open)
    if open then
        door.open, door.opaque, door.damping, door.sprite = true, false, 0, door.open_sprite
    else
        door.open, door.opaque, door.damping, door.sprite = nil, nil, nil, nil
    end
end

---Opens a shut door, or shuts an open one.
---@param door Entity
---@param user Entity
function doors.use(door, user)
    doors.set(door, not door.open)
    emit("door_used", door, user)
end

return doors
