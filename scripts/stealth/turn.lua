-- A turn, as five states on `state.phase`. It takes several ticks, so that the thief's noise has
-- reached the guards before they decide.
local doors = require("stealth.doors")
local guards = require("stealth.guards")
local machine = require("lib.machine")
local moves = require("stealth.moves")
local noise = require("stealth.noise")

local turn = {}

---@type table<string, MachineState>
local phases = {}
local flow = machine.new("phase", phases)

---Whether the thief may move now: not in the tick that ends a turn, whose checkpoint is yet to be made.
---@return boolean
function turn.is_ready()
    return state.screen == "play" and state.phase == "choose" and world.tick() > state.finished_tick
end

---Plays a turn.
---@param name string A key of `moves.types`
---@param direction? Direction The way that he faces if not given
---@return boolean taken An impossible move costs no turn
function turn.take(name, direction)
    local thief = state.thief
    local move = turn.is_ready() and moves.of(thief, name, direction or thief.facing)
    if not move then
        return false
    end
    state.move, state.turns, thief.steps_left = move, state.turns + 1, #move.cells
    thief.facing = move.direction or thief.facing
    emit("turn_started", thief, move)
    flow.go("act")
    return true
end

---Ends the turn where it stands, as a point that `turn.take_back` can return to.
function turn.finish()
    state.finished_tick = world.tick()
    flow.go("choose")
    world.checkpoint()
end

---@return boolean
function turn.can_take_back()
    return world.checkpoints() > 1
end

---@return boolean taken
function turn.take_back()
    local able = state.phase == "choose" and turn.can_take_back()
    if able then
        world.go_back(1)
    end
    return able
end

local function look()
    for _, guard in ipairs(world.all("guard")) do
        guards.look(guard, state.thief)
    end
end

phases.choose = {}

phases.act = {
    enter = function()
        local thief, move, ticks = state.thief, state.move, content.rules.step_ticks
        if thief.steps_left > 0 then
            thief.steps_left = thief.steps_left - 1
            thief:step(move.direction)
        elseif move.door then
            doors.use(move.door, thief)
        elseif move.stone then
            thief.stones, ticks = thief.stones - 1, content.rules.throw.flight_ticks
        end
        flow.after(ticks, thief.steps_left > 0 and "act" or "listen")
    end,
}

phases.listen = {
    enter = function()
        local move = state.move
        if move.stone then
            world.spawn("stone", move.stone.x, move.stone.y)
        end
        if move.noise then
            noise.make(move.noise)
        end
        look()
        flow.after(1, "decide")
    end,
}

phases.decide = {
    enter = function()
        for _, guard in ipairs(world.all("guard")) do
            guards.decide(guard)
        end
        flow.go("march")
    end,
}

phases.march = {
    enter = function()
        local marching = false
        for _, guard in ipairs(world.all("guard")) do
            if guard.steps_left > 0 then
                guards.step(guard)
                marching = true
            end
        end
        if marching then
            flow.after(content.rules.step_ticks, "march")
        else
            look()
            emit("turn_ended")
            turn.finish()
        end
    end,
}

return turn
