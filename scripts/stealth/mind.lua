-- How a guard decides. The planner calls these on copies of guards, so they change nothing but the
-- fields in `mind.fields`, and never set one to `nil`.
local directions = require("lib.directions")
local lists = require("lib.lists")

local mind = {}

---All that one guard's next move depends on. A mod that gives guards more memory adds to it.
mind.fields = { "x", "y", "facing", "mode", "goal_x", "goal_y", "waypoint", "turns_left", "saw_thief" }

---@param guard Entity
---@param mode string
---@param x integer
---@param y integer
local function head_for(guard, mode, x, y)
    guard.mode, guard.goal_x, guard.goal_y, guard.turns_left = mode, x, y, 0
end

---@param guard Entity
---@param mode string
local function head_for_waypoint(guard, mode)
    local cell = guard.route[guard.waypoint]
    head_for(guard, mode, cell[1], cell[2])
end

---@param guard Entity
---@return Direction? direction `nil` when he is as near his goal as he can get
local function way(guard)
    local x, y = guard.goal_x, guard.goal_y
    if guard.x == x and guard.y == y then
        return nil
    end
    local steps = world.path(guard.x, guard.y, x, y, { blocked_by = guard.blocked_by })
    return steps and (#steps > 1 or not world.at(x, y, "solid")) and steps[1] or nil
end

---Starts him on his route. With none, he keeps the cell where he stands.
---@param guard Entity
function mind.start(guard)
    guard.route = guard.route or { { guard.x, guard.y } }
    guard.post_facing, guard.waypoint, guard.saw_thief = guard.facing, 1, false
    head_for_waypoint(guard, "patrol")
end

---@param guard Entity
---@param thief Cell|Entity
function mind.see(guard, thief)
    head_for(guard, "chase", thief.x, thief.y)
    guard.saw_thief = true
end

---Whether he has seen the thief on that cell since he last decided.
---@param guard Entity
---@param thief Cell|Entity
---@return boolean
function mind.has_seen(guard, thief)
    return guard.saw_thief and guard.goal_x == thief.x and guard.goal_y == thief.y
end

---Whether a sound matters to him. Talk and his own voice do not.
---@param guard Entity
---@param sound Sound
---@return boolean
function mind.heeds(guard, sound)
    local data = sound.data
    return type(data) ~= "table" or data.type ~= "talk" and data.speaker ~= guard.id
end

---@param sound Sound
---@return boolean
local function is_shout(sound)
    return type(sound.data) == "table" and sound.data.type == "shout"
end

---He trusts his eyes first, then the latest shout, then the loudest noise.
---@param guard Entity
---@param sounds Sound[] Those that he heeds, since he last decided
function mind.hear(guard, sounds)
    if guard.saw_thief then
        guard.saw_thief = false
    elseif #sounds > 0 then
        local shouts = lists.filter(sounds, is_shout)
        local shout = shouts[#shouts]
        local loudest = lists.least(sounds, function(sound)
            return -sound.volume
        end)
        if shout then
            head_for(guard, "chase", shout.data.x, shout.data.y)
        elseif loudest then
            head_for(guard, guard.mode == "chase" and "chase" or "investigate", loudest.x, loudest.y)
        end
    end
end

---How many steps he takes in this turn.
---@param guard Entity
---@return integer
function mind.pace(guard)
    return guard.mode == "chase" and guard.chase_cells or guard.walk_cells
end

---What he does with one step in each mode: a direction to walk, or `nil` to stay.
---@type table<string, fun(guard: Entity): Direction?>
mind.modes = {}

function mind.modes.patrol(guard)
    if guard.x == guard.goal_x and guard.y == guard.goal_y then
        guard.waypoint = guard.waypoint % #guard.route + 1
        head_for_waypoint(guard, "patrol")
    end
    local direction = way(guard)
    if not direction then
        guard.facing = guard.post_facing
    end
    return direction
end

function mind.modes.investigate(guard)
    local direction = way(guard)
    if not direction then
        guard.facing = directions.nearest(guard.goal_x - guard.x, guard.goal_y - guard.y) or guard.facing
        guard.mode, guard.turns_left = "search", guard.search_turns
    end
    return direction
end

mind.modes.chase = mind.modes.investigate

function mind.modes.search(guard)
    if guard.turns_left == 0 then
        head_for_waypoint(guard, "return")
        return mind.step(guard)
    end
    guard.facing, guard.turns_left = directions.turn(guard.facing, 2), guard.turns_left - 1
    return nil
end

mind.modes["return"] = function(guard)
    local direction = way(guard)
    if direction then
        return direction
    end
    guard.mode = "patrol"
    return mind.step(guard)
end

---@param guard Entity
---@return Direction?
function mind.step(guard)
    return mind.modes[guard.mode](guard)
end

return mind
