-- The rules: eight states on `state.phase`. Those that only do something last one tick.
local glass = require("bridge.glass")
local machine = require("lib.machine")
local modes = require("bridge.modes")
local money = require("bridge.money")

local phases = {}

---@type table<string, MachineState>
phases.states = {}

local states = phases.states
local flow = machine.new("phase", states)
phases.age = flow.age

---Changes state now, and cancels whatever was about to happen.
---@param name string
function phases.go(name)
    flow.go(name)
end

---Starts a new game in an entry of modes.ron.
---@param mode string
function phases.start(mode)
    if not content.modes[mode] then
        error(("there is no mode %q; modes.ron has %s"):format(tostring(mode), table.concat(modes.names(), ", ")), 2)
    end
    flow.go("StartGame", { mode = mode })
end

---Whether a bridge of a run is crossed, and the player has yet to take the money or go on.
---@return boolean
function phases.is_deciding()
    return state.phase == "Win" and not state.result and modes.next_bridge() ~= nil
end

---@param outcome "win"|"loss"
---@param amount integer
local function finish(outcome, amount)
    money.pay(amount, outcome == "win")
    local bridges = state.run and state.run.crossed
    world.finish(outcome, { lives = state.lives, panes = table.concat(state.panes), money = amount, bridges = bridges })
end

---Risks the purse on the next bridge of the run.
function phases.go_on()
    if phases.is_deciding() then
        flow.go("StartGame", { goes_on = true })
    end
end

---Ends the run with the whole purse.
function phases.take_money()
    if phases.is_deciding() then
        finish("win", state.run.purse)
    end
end

---For how long a jump and its verdict show.
---@param choice { holds: boolean, hurried: boolean? }
---@return integer
function phases.verdict_ticks(choice)
    local rules = content.rules
    local ticks = rules.verdict_ticks
    if choice.hurried then
        ticks = math.min(ticks, rules.hurried_ticks)
    elseif choice.holds and modes.bridge() then
        ticks = math.min(ticks, rules.brisk_ticks)
    end
    -- Hurrying must not skip the landing.
    return math.max(ticks, math.min(rules.verdict_ticks, rules.jump_ticks + 1))
end

---Jumps to a pane of the next row.
---@param side integer
---@return boolean counted Choices count only in `Play`
function phases.choose(side)
    if state.phase ~= "Play" or state.storm then
        return false
    end
    state.choice = { level = state.level, side = side, holds = glass.holds(state.level, side) }
    state.choice.hurried = state.choice.holds and state.known[state.level] == side or nil
    phases.go("Played")
    return true
end

---Pays for a run that is being given up, and sets up a new game.
---@param mode string
local function new_game(mode)
    if state.run then
        local is_across = state.run.crossed == state.run.bridge
        money.pay(is_across and state.run.purse or money.kept(), is_across)
    end
    local won_again = mode == modes.name() and state.result and state.result.won
    state.streak = won_again and (state.streak or 0) + 1 or 0
    state.mode, state.result, state.bot_played = mode, nil, nil
    state.run = modes.current().bridges and { bridge = 1, crossed = 0, purse = 0, share = 1 }
    state.lives = modes.lives()
end

states.StartGame = {
    enter = function(data)
        if data and data.goes_on then
            state.run.bridge, state.run.share = state.run.bridge + 1, 1
        else
            new_game(data and data.mode or modes.name())
        end
        local bridge = modes.bridge()
        state.panes = bridge and glass.random_way(bridge.rows) or glass.lay()
        state.level, state.choice = 0, nil
        world.finish(nil)
        emit("new_bridge")
        flow.after(1, "Play")
    end,
}

states.Play = {
    enter = function()
        state.choice = nil
    end,
}

states.Played = {
    enter = function()
        emit("jumped", state.choice)
        after(content.rules.jump_ticks, "landed", state.choice)
        flow.after(phases.verdict_ticks(state.choice), state.choice.holds and "RestartForPlayer" or "Failed")
    end,
    leave = function()
        cancel("landed")
    end,
}

states.RestartForPlayer = {
    enter = function()
        state.level = state.level + 1
        flow.after(1, state.level < #state.panes and "Play" or "Win")
    end,
}

states.Failed = {
    enter = function()
        state.lives = state.lives - 1
        flow.after(1, state.lives > 0 and "ResetGame" or "Lost")
    end,
}

states.ResetGame = {
    enter = function()
        flow.after(content.rules.reset_ticks, "Play")
    end,
    leave = function()
        state.level = 0
    end,
}

states.Win = {
    enter = function()
        local run = state.run
        if not modes.bridge() then
            return finish("win", money.prize())
        end
        run.crossed, run.purse = run.bridge, run.purse + money.prize()
        if not modes.next_bridge() then
            finish("win", run.purse * content.rules.grand_prize_factor)
        end
    end,
}

states.Lost = {
    enter = function()
        finish("loss", money.kept())
        if not modes.bridge() then
            after(content.rules.lost_ticks, "closing")
        end
    end,
    leave = function()
        cancel("closing")
    end,
}

on("closing", function()
    phases.take_money()
    world.quit()
end)

return phases
