-- What is true after every tick of any game. `gridwright check bridge` tries these.
local glass = require("bridge.glass")
local phases = require("bridge.phases")

invariant("the game is in one of its states", function()
    return phases.states[state.phase] ~= nil, state.phase
end)

invariant("each row has one pane that holds", function()
    for row, side in ipairs(state.panes) do
        if side ~= glass.LEFT and side ~= glass.RIGHT then
            return false, ("row %s has %s"):format(row, side)
        end
    end
end)

invariant("the player is on the bridge, and past its end only to win", function()
    local may_be_across = state.phase == "RestartForPlayer" or state.phase == "Win"
    local last_level = may_be_across and #state.panes or #state.panes - 1
    return state.level >= 0 and state.level <= last_level, ("level %s in %s"):format(state.level, state.phase)
end)

invariant("the lives run out only at the end", function()
    local fewest = (state.phase == "Failed" or state.phase == "Lost") and 0 or 1
    return state.lives >= fewest, ("%s lives in %s"):format(state.lives, state.phase)
end)

invariant("a win needs the whole bridge, and a loss the last life", function()
    local outcome = world.outcome()
    if outcome == "win" then
        return state.phase == "Win" and state.level == #state.panes
    elseif outcome == "loss" then
        return state.phase == "Lost" and state.lives == 0
    end
    return state.phase ~= "Win" and state.phase ~= "Lost"
end)

invariant("a jump is made from the player's own level, and no other landing is pending", function()
    if state.phase == "Played" then
        return state.choice.level == state.level
    end
    return ticks_left("landed") == nil
end)
