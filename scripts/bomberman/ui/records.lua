-- The high scores of the stages, and entering a name for them.
local entry = require("lib.entry")
local game = require("bomberman.game")
local menu = require("lib.menu")
local scores = require("lib.scores")
local screens = require("bomberman.screens")
local style = require("bomberman.ui.style")

local records = {}

local colors = content.look.colors
local KEYS = entry.keys(style.middle - 110, 108, 220)

---Ends the game, and asks for a name if its score is among the best.
---@param score integer
function records.offer(score)
    game.stop()
    screens.go(scores.qualifies(score) and "name" or "scores", { score = score })
end

screens.states.name = {
    enter = function(data)
        state.cursor = entry.new(profile.get("name") or "", content.rules.stages.name_letters)
        state.cursor.score = data.score
    end,
    tick = function()
        local field = state.cursor
        if entry.update(field, KEYS) then
            profile.set("name", field.text)
            screens.go("scores", { place = scores.add(entry.text(field, "Bomber"), field.score) })
        end
    end,
    draw = function()
        style.backdrop("A high score!")
        style.text(state.cursor.score, style.middle, 34, 16)
        style.text("Enter your name", style.middle, 58, 10, colors.dim)
        style.panel(style.middle - 60, 74, 120, 24, colors.gold)
        entry.draw(state.cursor, style.middle, 78, 16, colors.text)
        menu.draw(state.cursor, KEYS, content.look.button)
    end,
}

screens.states.scores = {
    enter = function(data)
        state.cursor = { place = data.place }
    end,
    tick = function()
        if style.choose(style.back_button()) then
            screens.go("title")
        end
    end,
    draw = function()
        style.backdrop("High scores")
        style.panel(70, 34, 180, 180)
        local lettering =
            { size = 12, color = colors.text, highlight = state.cursor.place, highlight_color = colors.gold }
        scores.draw(80, 42, 160, lettering)
        style.bomber(1, 36, 144, { scale = 2, frame = style.marching() })
        style.bomber(2, 284, 144, { scale = 2, frame = style.marching() })
        style.menu(style.back_button())
    end,
}

return records
