local screens = require("stealth.screens")
require("stealth.goal")
require("stealth.controls")
require("stealth.hints")
require("stealth.bot")
require("stealth.effects")
require("stealth.overlay")
require("stealth.waves")
require("stealth.speech")
require("stealth.hud")

on("start", function()
    if input.seat() == "bot" then
        screens.go("play", { level = content.rules.bot.first_level })
    else
        screens.go("title")
    end
end)
