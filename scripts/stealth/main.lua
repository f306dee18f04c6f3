local screens = require("stealth.screens")
local seats = require("lib.seats")
require("stealth.goal")
require("stealth.controls")
require("stealth.hints")
require("stealth.bot")
require("stealth.effects")
require("stealth.music")
require("stealth.ui.overlay")
require("stealth.ui.outlook")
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
    local levels_before = painted.path[1] == "night_jobs" and #content.levels or 0
    screens.go("play", { level = levels_before + painted.path[2] })
end)
