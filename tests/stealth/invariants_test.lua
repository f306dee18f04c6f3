-- What is true after every tick of any game. `gridwright check stealth` tries these.
local doors = require("stealth.doors")
local mind = require("stealth.mind")

---The thief, while a level is being played.
---@return Entity?
local function thief_in_play()
    return state.screen == "play" and state.thief or nil
end

invariant("nobody stands in a wall or a shut door", function()
    for _, selector in ipairs({ "thief", "guard" }) do
        for _, person in ipairs(world.all(selector)) do
            if world.at(person.x, person.y, "solid") or doors.shut_at(person.x, person.y) then
                return false, person
            end
        end
    end
end)

invariant("a guard on the thief's cell has caught him", function()
    local thief = thief_in_play()
    return not (thief and world.at(thief.x, thief.y, "guard"))
end)

invariant("the prize is either on the board or with the thief", function()
    local thief = thief_in_play()
    if thief then
        return thief.has_prize or world.count("prize") > 0
    end
end)

invariant("only a thief with the prize escapes, and only by the exit", function()
    if state.screen == "escaped" then
        return state.thief.has_prize and world.at(state.thief.x, state.thief.y, "exit") ~= nil
    end
end)

invariant("the thief throws no stone that he does not have", function()
    local thief = thief_in_play()
    return not thief or thief.stones >= 0
end)

invariant("a door blocks sight exactly while it is shut", function()
    for _, door in ipairs(world.all("door")) do
        if door.open == door.opaque then
            return false, door
        end
    end
end)

invariant("a guard is in a mode that he knows, and has walked before the thief may choose", function()
    for _, guard in ipairs(thief_in_play() and world.all("guard") or {}) do
        if not mind.modes[guard.mode] or state.phase == "choose" and guard.steps_left > 0 then
            return false, ("%s is in %s, with %s steps left"):format(tostring(guard), guard.mode, guard.steps_left)
        end
    end
end)

invariant("each turn that was played can be taken back", function()
    if thief_in_play() and state.phase == "choose" and state.turns > 0 then
        return world.checkpoints() > 1
    end
end)

invariant("a guard who has seen the thief has cost him that star", function()
    for _, guard in ipairs(thief_in_play() and state.slips and world.all("guard") or {}) do
        if guard.saw_thief and not state.slips.seen then
            return false, guard
        end
    end
end)

invariant("a walk goes to a cell of the board, and only by sneaking", function()
    local goal = thief_in_play() and state.walk_goal
    return not goal or world.inside(goal.x, goal.y) and state.tool == "sneak"
end)
