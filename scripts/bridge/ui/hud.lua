-- The four lines of text, the buttons and the endings.
local buttons = require("bridge.ui.buttons")
local camera = require("bridge.ui.camera")
local glass = require("bridge.glass")
local menu = require("lib.menu")
local prompts = require("lib.prompts")

local hud = {}

local WHITE, RED, GOLD, PALE, SHADOW = "#ffffff", "#ff4040", "#ffd23f", "#b9b0f0", "#0b0a1f"
local TICKS_PER_SECOND = content.game.ticks_per_second
local STYLE = { size = 8, fill = "#262050", border = "#8f8bb5" }

---The two status lines.
---@return string standing
---@return string happening
function hud.status()
    local key = state.phase
    if key == "Played" then
        key = state.choice.holds and "held" or "broke"
    end
    local level = state.level < #state.panes and state.level or "across"
    return ("Lives: %d   Level: %s"):format(state.lives, level), content.texts.status[key]
end

---The name and the controls, which fade as the jumper sets out.
function hud.title()
    local gone = math.min(1, camera.z() * 2)
    if gone == 1 or state.phase == "Lost" then
        return
    end
    local shadow = draw.mix(SHADOW, SHADOW .. "00", gone)
    draw.text("THE GLASS", 10, 28, { size = 12, color = draw.mix(PALE, PALE .. "00", gone), shadow = shadow })
    draw.text("BRIDGE", 9, 37, { size = 24, color = draw.mix("#b5f1ff", "#b5f1ff00", gone), shadow = shadow })
end

function hud.ending()
    if state.phase == "Win" then
        draw.text("YOU WIN", 58, 92, { size = 24, color = GOLD, align = "center", shadow = SHADOW })
        draw.text("The Gorge Cup is yours", 58, 120, { align = "center", shadow = SHADOW })
        draw.text(prompts.fill("{confirm} or click"), 262, 137, { color = PALE, align = "center", shadow = SHADOW })
    elseif state.phase == "Lost" then
        local seconds = math.ceil((ticks_left("closing") or 0) / TICKS_PER_SECOND)
        draw.rect(0, 22, 320, 155, draw.mix("#0b0a1f00", "#0b0a1f70", camera.progress(0, 40)))
        draw.rect(0, 22, 320, 40, draw.mix("#0b0a1f00", "#0b0a1fc0", camera.progress(0, 40)))
        draw.text("GAME OVER", 160, 23, { size = 28, color = WHITE, align = "center", shadow = "#a82440" })
        local advice = ("Closing in %d. Restart for a new bridge."):format(seconds)
        draw.text(advice, 160, 51, { color = PALE, align = "center" })
    end
end

function hud.buttons()
    local list = buttons.list()
    local pointed = menu.pointed(list)
    for _, button in ipairs(list) do
        local lit = button == pointed or button.id == "confirm"
        if button.side then
            -- The pane itself shows the rest of the button.
            button.x = button.side == glass.LEFT and button.x or button.x + button.width - 48
            button.y, button.width, button.height = button.y + 6, 48, 16
        end
        if not button.side or state.phase == "Play" then
            menu.draw(lit and {} or nil, button.id == "restart" and prompts.buttons({ button }) or { button }, STYLE)
        end
    end
end

on("draw", function()
    draw.rect(0, 0, 320, 22, SHADOW)
    draw.rect(0, 177, 320, 23, SHADOW)
    draw.rect(0, 177, 320, 0.5, "#5f5b87")
    for line, text in ipairs(content.texts.story) do
        draw.text(text, 160, line * 9 - 7, { color = WHITE, align = "center" })
    end
    local standing, happening = hud.status()
    draw.text(standing, 160, 179, { size = 10, color = RED, align = "center" })
    draw.text(happening, 160, 190, { color = RED, align = "center" })
    for life = 1, math.max(content.rules.lives, state.lives) do
        draw.sprite("heart", life * 10 - 3, 184, { scale = 1.25, tint = life > state.lives and "#404060" or nil })
    end
    hud.title()
    hud.ending()
    hud.buttons()
end)

return hud
