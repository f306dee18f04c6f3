-- The four lines of text, the buttons, the logo and the endings.
local banner = require("lib.banner")
local buttons = require("bridge.ui.buttons")
local camera = require("bridge.ui.camera")
local glass = require("bridge.glass")
local menu = require("lib.menu")
local modes = require("bridge.modes")
local money = require("bridge.money")
local panels = require("bridge.ui.panels")
local phases = require("bridge.phases")
local prompts = require("lib.prompts")
local storm = require("bridge.storm")
local style = require("bridge.ui.style")
local ui = require("lib.ui")

local hud = {}

local STORY_BOX = { x = 0, y = 0, width = 320, height = 22 }

---The key in texts.ron of what is happening.
---@return string
local function happening()
    if state.storm and not storm.is_passing() then
        return "watching"
    elseif state.phase == "Played" and modes.bridge() and ticks_left("landed") then
        return "Play"
    elseif state.phase == "Played" then
        return state.choice.hurried and "hurried" or state.choice.holds and "held" or "broke"
    end
    return phases.is_deciding() and "deciding" or state.phase
end

---The two status lines.
---@return string standing
---@return string happening
function hud.status()
    local is_across = state.level >= #state.panes
    local place = "Level: " .. (is_across and "across" or state.level)
    if modes.bridge() then
        place = is_across and "Across" or ("Row: %d of %d"):format(state.level + 1, #state.panes)
    end
    return ("Lives: %d   %s"):format(state.lives, place), content.texts.status[happening()]
end

---The logo and a word about the other modes, which slide away as the jumper sets out.
function hud.title()
    local gone = math.min(1, camera.z() * 2)
    if gone == 1 or state.phase == "Lost" or modes.bridge() then
        return
    end
    local x = 52 - 110 * gone * gone
    style.logo(x, 29, 1)
    local hint = input.device() == "touch" and "Tap Modes for more games" or "{modes}: modes of skill"
    style.text(prompts.fill(hint), x, 64, style.GOLD)
end

function hud.ending()
    if phases.is_deciding() then
        panels.offer()
    elseif state.phase == "Win" or state.phase == "Lost" then
        panels.result()
    end
end

function hud.buttons()
    local list = buttons.list()
    local pointed = menu.pointed(list)
    for _, button in ipairs(list) do
        local cursor = (button == pointed or button.id == "confirm") and {} or nil
        if not button.side and not button.hidden then
            menu.draw(cursor, prompts.buttons({ button }), style.BUTTONS)
        elseif not button.hidden and state.phase == "Play" and not state.storm then
            -- The pane itself shows the rest of the button.
            button.x = button.side == glass.LEFT and button.x or button.x + button.width - 48
            button.y, button.width, button.height = button.y + 6, 48, 16
            menu.draw(cursor, { button }, style.BUTTONS)
            -- The arrow keys need no word, since they are called as the buttons are.
            local key = button.action and input.device() ~= "touch" and input.label(button.action)
            if key and not key:lower():find(button.id, 1, true) then
                style.text(key, button.x + 24, button.y + 17, style.PALE)
            end
        end
    end
end

local function draw_strips()
    draw.rect(0, 0, 320, 22, style.SHADOW)
    draw.rect(0, 177, 320, 23, style.SHADOW)
    draw.rect(0, 177, 320, 0.5, style.DIM)
    for line, text in ipairs(modes.current().story or content.texts.story) do
        ui.centered(prompts.fill(text), 160, line * 9 - 7, { color = style.WHITE })
    end
    local standing, news = hud.status()
    ui.centered(standing, 160, 179, { size = 10, color = style.RED })
    ui.centered(news, 160, 190, { color = style.RED })
    ui.icons("heart", 6, 180, state.lives, modes.lives())
    draw.text("Prize " .. money.text(money.prize()), 6, 189, { size = 9, color = style.GOLD })
end

on("draw", function()
    if state.menu then
        return
    end
    draw_strips()
    banner.draw({ box = STORY_BOX, fill = style.SHADOW })
    if modes.bridge() then
        panels.run()
    end
    if state.riddle and state.phase ~= "Win" and state.phase ~= "Lost" then
        panels.notes()
    elseif storm.can_look_again() then
        style.panel(236, 41, 80, 12)
        style.text("for half of the prize", 276, 43, style.PALE)
    end
    hud.title()
    hud.ending()
    hud.buttons()
end)

return hud
