-- Stages: clear the monsters, then take the exit that is hidden under a soft block.
local board = require("bomberman.board")
local lists = require("lib.lists")
local players = require("bomberman.players")
local screens = require("bomberman.screens")
local tries = require("bomberman.tries")

local stages = {}

---@param setup? BombermanSetup
function stages.start(setup)
    stages.load(setup and setup.stage or 1)
end

---@param player BombermanPlayer
local function enter(player)
    local start = state.board.starts[player.seat]
    if player.seat > content.rules.stages.seats or not start then
        player.role = "off"
    elseif not player.out then
        tries.enter(player, start.x, start.y)
    end
end

function stages.hide_exit()
    local block = lists.pick(world.all("soft_block"))
    if block and not world.first("exit") then
        world.spawn("exit", block.x, block.y)
    end
end

---@param number integer
function stages.load(number)
    state.stage = number
    board.load(content.stages[number])
    stages.hide_exit()
    for _, player in ipairs(players.playing()) do
        enter(player)
    end
    emit("stage_started", { stage = number })
    screens.go("ready")
end

---@param exit Entity
---@return boolean
function stages.is_open(exit)
    return world.count("monster") == 0 and not world.at(exit.x, exit.y, "soft_block")
end

---Everyone's points together.
---@return integer
function stages.score()
    local total = 0
    for _, player in ipairs(state.players) do
        total = total + player.score
    end
    return total
end

---@param outcome string
function stages.finish(outcome)
    world.finish(outcome, { stage = state.stage, score = stages.score() })
    screens.go("stages_over")
end

function stages.clear()
    cancel("return_due")
    tries.keep_kits()
    emit("stage_cleared", { stage = state.stage })
    if state.stage >= #content.stages then
        stages.finish("win")
    else
        screens.go("stage_clear")
    end
end

on("tick_end", "exit", function(exit)
    if not stages.is_open(exit) then
        return
    elseif not exit.open then
        exit.open = true
        emit("exit_opened", exit)
    end
    if state.stage and state.screen == "play" and world.at(exit.x, exit.y, "bomber") then
        stages.clear()
    end
end)

on("player_joined", function(joined)
    local player = state.players[joined.seat]
    if state.stage and not player.bomber then
        enter(player)
    end
end)

on("game_over", function()
    if state.stage and players.all_are_out() then
        after(content.rules.stages.game_over_ticks, "stages_lost")
    end
end)

on("stages_lost", function()
    if state.screen == "play" and players.all_are_out() then
        stages.finish("loss")
    end
end)

return stages
