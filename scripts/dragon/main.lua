local bot = require("dragon.bot")
local screens = require("dragon.screens")
local seats = require("lib.seats")

require("dragon.steps")
require("dragon.firing")
require("dragon.shots")
require("dragon.clashes")
require("dragon.volley")
require("dragon.princess")
require("dragon.healing")
require("dragon.frost")
require("dragon.poison")
require("dragon.leap")
require("dragon.effects")
require("dragon.music")

require("dragon.tactics.drill")
require("dragon.tactics.routine")
require("dragon.tactics.orders")
require("dragon.tactics.halt")
require("dragon.tactics.ballista")
require("dragon.tactics.records")
require("dragon.tactics.bot")
require("dragon.tactics.effects")

screens.states.title = require("dragon.ui.title")
screens.states.help = require("dragon.ui.help")
screens.states.briefing = require("dragon.ui.briefing")
screens.states.map = require("dragon.ui.map")
screens.states.placing = require("dragon.ui.placing")
screens.states.battle = require("dragon.ui.battle")
screens.states.ending = require("dragon.ui.ending")

on("start", function()
    state.armies = {}
    state.sounded = {}
    if seats.is_bot() then
        bot.play(content.bot.level)
    else
        screens.go("title")
    end
end)

on("play_board", function(painted)
    screens.go("placing", { level = painted.path[2] })
end)
