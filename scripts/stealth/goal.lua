-- Winning and losing.
local levels = require("stealth.levels")
local screens = require("stealth.screens")
local seats = require("lib.seats")
local stars = require("stealth.stars")
local turn = require("stealth.turn")

local goal = {}

---@param thief Entity
---@param guard Entity
function goal.catch(thief, guard)
    if state.screen == "play" then
        emit("thief_caught", thief, guard)
        world.finish("loss", { level = levels.number(), turns = state.turns })
        screens.go("caught")
        turn.finish()
    end
end

---@param thief Entity
function goal.escape(thief)
    local number = levels.number()
    emit("escaped", thief)
    if not seats.is_bot() then
        stars.record()
        levels.record(number, state.turns)
    end
    if number == #content.levels or number == levels.count() then
        world.finish("win", { level = number, turns = state.turns })
    end
    screens.go("escaped")
    turn.finish()
end

on("collide", "thief", "guard", function(thief, guard)
    goal.catch(thief, guard)
end)

on("collide", "guard", "thief", function(guard, thief)
    goal.catch(thief, guard)
end)

on("arrive", "thief", function(thief)
    if state.screen ~= "play" or world.at(thief.x, thief.y, "guard") then
        return
    end
    local prize = world.at(thief.x, thief.y, "prize")
    if prize then
        prize:remove()
        thief.has_prize = true
        emit("prize_taken", thief)
    end
    if thief.has_prize and world.at(thief.x, thief.y, "exit") then
        goal.escape(thief)
    end
end)

return goal
