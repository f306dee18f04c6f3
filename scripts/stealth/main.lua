local screens = require("stealth.screens")
local seats = require("lib.seats")
require("stealth.goal")
require("stealth.controls")
require("stealth.hints")
require("stealth.bot")
require("stealth.effects")
require("stealth.music")
require("stealth.ui.overlay")
require("stealth.ui.waves")
require("stealth.ui.speech")
require("stealth.ui.hud")

on("start", function()
    if seats.is_bot() then
        screens.go("play", { level = content.bot.first_level })
    else
        screens.go("title")
    end
end)

on("play_board", function(painted)
    screens.go("play", { level = painted.path[2] })
end)
