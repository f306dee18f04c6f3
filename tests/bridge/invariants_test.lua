-- What is true after every tick of any game. `gridwright check bridge` tries these.
local early = require("bridge.early")
local glass = require("bridge.glass")
local modes = require("bridge.modes")
local money = require("bridge.money")
local notes = require("bridge.notes")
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
    -- A run has no outcome while its player decides whether to go on.
    return state.phase ~= "Win" and state.phase ~= "Lost" or phases.is_deciding()
end)

invariant("a jump is made from the player's own level, and no other landing is pending", function()
    if state.phase == "Played" then
        return state.choice.level == state.level
    end
    return ticks_left("landed") == nil
end)

invariant("a game has been paid exactly when it has an outcome", function()
    return (state.result ~= nil) == (world.outcome() ~= nil)
end)

invariant("a run is on the bridge after those that it has crossed, with no more than they could pay", function()
    local run = state.run
    if not run then
        return modes.name() == "classic"
    end
    local most = 0
    for number = 1, run.crossed do
        most = most + money.full_prize(number) + 10
    end
    local is_counted = run.crossed == run.bridge - (state.phase == "Win" and 0 or 1)
    return is_counted and #state.panes == modes.bridge().rows and run.purse >= 0 and run.purse <= most
end)

invariant("nobody jumps during a flash", function()
    return not state.storm or state.phase == "StartGame" or state.phase == "Play", state.phase
end)

invariant("the notes are true of the bridge", function()
    return not state.riddle or notes.fit(state.panes, state.riddle.notes)
end)

invariant("presses wait only for rows that there are", function()
    return not state.early or early.level() + #state.early <= #state.panes
end)
