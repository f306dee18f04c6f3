-- Practice: one bomber must clear the usual arena of soft blocks, unhurt and in time. It measures the bot.
local board = require("bomberman.board")
local screens = require("bomberman.screens")
local tries = require("bomberman.tries")

local practice = {}

function practice.start()
    board.load(content.arenas[1])
    local player, start = state.players[1], state.board.starts[1]
    player.kit = { tries = content.rules.practice.tries }
    tries.enter(player, start.x, start.y)
    after(content.rules.practice.limit_ticks, "practice_ran_out")
    screens.go("ready")
end

---@param outcome string
local function finish(outcome)
    if state.mode == "practice" and state.screen == "play" then
        world.finish(outcome, { blocks_left = world.count("soft_block") })
        screens.go("practice_over")
    end
end

on("hurt", "bomber", function()
    finish("loss")
end)

on("tick_end", function()
    if state.mode == "practice" and world.count("soft_block") == 0 and world.count("flame") == 0 then
        finish("win")
    end
end)

on("practice_ran_out", function()
    finish("loss")
end)

return practice
