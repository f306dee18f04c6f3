-- What a mission shows in the panel: the dragon's routine, the orders in hand and the ballista.
local attacks = require("dragon.tactics.attacks")
local orders = require("dragon.tactics.orders")
local panel = require("dragon.ui.panel")
local prompts = require("lib.prompts")
local routine = require("dragon.tactics.routine")
local style = require("dragon.ui.style")
local ui = require("lib.ui")

local mission_panel = {}

local LEFT, WIDTH, CARD_HEIGHT = panel.LEFT, panel.WIDTH, 32
local colors = content.look.colors

---A card for each attack. In battle, that of the next one is lit, and fills up during its warning.
---@param dragon Entity
---@param y number
---@return number bottom
function mission_panel.draw_routine(dragon, y)
    local names = routine.of(dragon)
    local pitch = math.floor((WIDTH + 2) / #names)
    for index, name in ipairs(names) do
        local attack, x = attacks.named(name), LEFT + (index - 1) * pitch
        local is_next = state.screen == "battle" and dragon.alive and index == routine.place(dragon)
        draw.rect(x, y, pitch - 2, CARD_HEIGHT, colors.raised)
        if is_next and dragon.warning then
            local share = 1 - dragon.warning.ticks_left / attack.warning_ticks
            ui.bar(x, y, pitch - 2, CARD_HEIGHT, share, { color = "#a01828" })
        end
        draw.rect(x, y, pitch - 2, CARD_HEIGHT, is_next and colors.gold or colors.edge, 1)
        draw.sprite(attack.sprite, x + pitch / 2 - 17, y + 3, { frame = 1, facing = "right" })
        draw.text(attack.damage, x + pitch / 2, y + 7, { color = colors.bad })
        ui.label(attack.title, { x = x + 1, y = y + 20, width = pitch - 4, height = 10 }, { color = colors.text })
    end
    return y + CARD_HEIGHT + 5
end

---@param y number
---@return number bottom
function mission_panel.draw_supplies(y)
    local most, left = content.tactics.orders.most, orders.left()
    local pitch = (WIDTH - 70) / most
    draw.sprite("siege.flag", LEFT, y)
    draw.text("Orders", LEFT + 19, y + 4, { color = colors.text })
    for index = 1, most do
        local x, color = LEFT + 72 + (index - 1) * pitch, left >= index and colors.good or colors.dim
        style.bar(x, y + 6, pitch - 4, 5, left - index + 1, color)
    end
    local due = state.bolts.due_ticks / content.tactics.ballista.supply_ticks
    draw.sprite("siege.bolt", LEFT, y + 18)
    draw.text("Next bolt", LEFT + 19, y + 22, { color = colors.text })
    style.bar(LEFT + 72, y + 24, WIDTH - 74, 5, 1 - due, due == 0 and state.princess.color or colors.dim)
    return y + 40
end

---@return string key The line of `tactics` in texts.ron that says what to do now
local function advice()
    if state.halt then
        return state.halt.soldier and "send" or "choose"
    elseif attacks.threatens(state.princess.x, state.princess.y) then
        return "flee"
    end
    for _, soldier in ipairs(orders.left() >= 1 and world.all("soldier") or {}) do
        if soldier.march_ticks and not soldier.goal and attacks.threatens(soldier.x, soldier.y) then
            return "rescue"
        end
    end
    return state.princess.has_bolt and "load" or world.first("siege_bolt") and "fetch" or "wait"
end

function mission_panel.draw_advice()
    local key, typed = advice(), state.halt and state.cursor.typed.text or ""
    local text = typed ~= "" and "Cell: " .. typed .. "_" or prompts.fill(content.texts.tactics[key])
    draw.text(prompts.fill(content.texts.tactics.keys), LEFT, 318, { color = colors.good })
    panel.draw_notice(text, key == "flee" and colors.bad or state.halt and colors.gold or colors.text)
end

return mission_panel
