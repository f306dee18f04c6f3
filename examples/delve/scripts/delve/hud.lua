-- The lantern's light, the bar under the board, and the box in which scenes speak.
local captions = require("lib.captions")
local menu = require("lib.menu")

override("lib.sequence", "draw", function(_, line)
    draw.layer(200)
    draw.sprite("speech", 0, 202)
    draw.sprite(line.who, 6, 205, { scale = 2 })
    draw.text(language.text(line.text), 44, 208, { width = 320 })
end)

---@param hero Entity
return function(hero)
    local hud, held = content.hud, state.bag[state.slot]
    local x, y = draw.position(hero)
    draw.sprite("lantern", x - 392, y - 392, { width = 800 })
    captions.draw(hud.captions)
    draw.text(state.news, 6, 3, hud.news)
    draw.sprite("panel", 0, 202)
    draw.rect(22, 210, 70 * hero.health / hero.most_health, 12, "#c4384a")
    draw.text(hero.health .. " / " .. hero.most_health, 57, 210, { align = "center" })
    for index, number in ipairs({ hero.power, hero.armour, hero.gold, state.depth }) do
        draw.text(number, 78 + 40 * index, 210)
    end
    menu.draw({ selected = state.slot }, hud.slots, hud.bag)
    for index, item in ipairs(state.bag) do
        draw.sprite(item.sprite, hud.slots[index].x + 2, hud.slots[index].y + 2)
    end
    local values = { count = held and held.charges }
    for action in pairs(content.game.actions) do
        values[action] = input.label(action) or "-"
    end
    draw.text(language.text(held and "help." .. held.kind or "help.moves", values), 6, 227, hud.help)
end
