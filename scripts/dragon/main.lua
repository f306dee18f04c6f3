local bot = require("dragon.bot")
local screens = require("dragon.screens")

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

screens.states.title = require("dragon.ui.title")
screens.states.help = require("dragon.ui.help")
screens.states.map = require("dragon.ui.map")
screens.states.placing = require("dragon.ui.placing")
screens.states.battle = require("dragon.ui.fighting")
screens.states.ending = require("dragon.ui.verdict")

on("start", function()
    state.armies = {}
    state.sounded = {}
    if bot.playing() then
        bot.play(content.bot.level)
    else
        screens.go("title")
    end
end)
