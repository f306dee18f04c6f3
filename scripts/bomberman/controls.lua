-- Each tick, every actor's keys or brain become a `move_command` and any `action_command`.
local brains = require("bomberman.brains")
local directions = require("lib.directions")
local players = require("bomberman.players")
local pointer = require("bomberman.pointer")

local controls = {}

---The actions that become an `action_command`. A mod may add its own.
controls.actions = { "bomb", "remote", "glove" }

---The direction last pressed, or another that is also held while that one is blocked.
---@param actor Entity
---@param player BombermanPlayer
---@return Direction?
function controls.direction(actor, player)
    local wanted = directions.held(player.steering, player.seat)
    player.steering = wanted
    if not wanted then
        return pointer.direction(actor, player)
    end
    player.goal = nil
    if not actor:can_step(wanted) then
        for _, other in ipairs(directions.four) do
            if other ~= directions.opposite(wanted) and input.held(other, player.seat) and actor:can_step(other) then
                return other
            end
        end
    end
    return wanted
end

---@param actor Entity
---@param player BombermanPlayer
function controls.from_person(actor, player)
    local clicked = pointer.action(actor, player)
    emit("move_command", actor, { direction = controls.direction(actor, player) })
    for _, action in ipairs(controls.actions) do
        if action == clicked or input.pressed(action, player.seat) then
            emit("action_command", actor, { action = action })
        end
    end
end

---@param actor Entity
function controls.from_brain(actor)
    local brain = brains[actor.brain]
    if not brain then
        error(("the %s's brain %q is not in bomberman.brains"):format(actor.kind, tostring(actor.brain)))
    end
    local direction, action = brain(actor)
    emit("move_command", actor, { direction = direction })
    if action then
        emit("action_command", actor, { action = action })
    end
end

on("tick", "actor", function(actor)
    local seat = actor.seat
    if state.frozen then
        actor:stop()
    elseif seat and players.is_human(seat) then
        controls.from_person(actor, state.players[seat])
    else
        controls.from_brain(actor)
    end
end)

-- A command can outlive its actor, who may be destroyed while it waits in the queue.
for _, command in ipairs({ "move_command", "action_command" }) do
    before(command, "actor", function(actor)
        return actor.alive
    end)
end

return controls
