-- What the next turn will bring. Working that out tries doors on the real board, which a `draw`
-- handler may not do, so the answer waits in `state.foresight`.
local forecast = require("stealth.forecast")
local moves = require("stealth.moves")
local noise = require("stealth.noise")
local seats = require("lib.seats")
local survey = require("stealth.survey")
local turn = require("stealth.turn")

local foresight = {}

---@type StealthMove
local WAIT = { type = "wait", cells = {} }

---@class StealthOutlook
---@field guards { x: integer, y: integer, facing: Direction }[] Where each will stand
---@field seen table<integer, boolean> The cells that they will see from there, by `survey.number`
---@field danger? "caught"|"seen"|"heard" The worst that the move does to the thief

---@param scene StealthScene
---@param cell integer
---@return boolean
local function is_in_view(scene, cell)
    for _, view in ipairs(scene.views) do
        if view[cell] then
            return true
        end
    end
    return false
end

---@param move StealthMove
---@param cell integer Where it leaves the thief
---@param before_march StealthScene
---@param after_march StealthScene
---@return "caught"|"seen"|"heard"|nil
local function danger_of(move, cell, before_march, after_march)
    local has_prize = state.thief.has_prize
    for _, step in ipairs(move.cells) do
        has_prize = has_prize or world.at(step.x, step.y, "prize") ~= nil
        if world.at(step.x, step.y, "guard") then
            return "caught"
        elseif has_prize and world.at(step.x, step.y, "exit") then
            return nil
        end
    end
    if before_march.trodden[cell] then
        return "caught"
    elseif is_in_view(before_march, cell) or is_in_view(after_march, cell) then
        return "seen"
    elseif move.noise and not move.stone and #noise.listeners(move.noise) > 0 then
        return "heard"
    end
end

---How things will stand after a move. Call it between turns, and not in a `draw` handler.
---@param move StealthMove
---@return StealthOutlook
function foresight.after(move)
    local board, scenes = survey.new({}), {}
    local cell = survey.number(move.cells[#move.cells] or state.thief)
    local future = forecast.new(board, scenes, {})
    local before_march, after_march = future.halves(scenes[1], move, cell)
    board.restore()
    local outlook = { guards = {}, seen = {}, danger = danger_of(move, cell, before_march, after_march) }
    for index, guard in ipairs(after_march.guards) do
        outlook.guards[index] = { x = guard.x, y = guard.y, facing = guard.facing }
        for number in pairs(after_march.views[index]) do
            outlook.seen[number] = true
        end
    end
    return outlook
end

---@return boolean
local function is_fresh()
    local known = state.foresight
    return known ~= nil and known.tick == state.finished_tick and known.tool == state.tool and known.aim == state.aim
end

---What the board shows of the next turn, or `nil` while no person is choosing a move.
---@return StealthOutlook?
function foresight.shown()
    return turn.is_ready() and is_fresh() and state.foresight.outlook or nil
end

on("tick_end", function()
    if seats.is_bot() or not turn.is_ready() or is_fresh() then
        return
    end
    local aimed = moves.of(state.thief, state.tool, state.aim)
    local outlook = foresight.after(aimed or WAIT)
    -- A sneak needs no aiming, so the player may well go another way, and unnoticed.
    if aimed and state.tool == "sneak" and outlook.danger then
        local danger = outlook.danger
        outlook = foresight.after(WAIT)
        outlook.danger = danger
    end
    state.foresight = { tick = state.finished_tick, tool = state.tool, aim = state.aim, outlook = outlook }
end)

on("level_started", function()
    state.foresight = nil
end)

return foresight
