-- The lantern's light, the bar under the board, and the box in which scenes speak.
local captions = require("lib.captions")
local fog = require("lib.fog")
local hotbar = require("lib.hotbar")
local seats = require("lib.seats")

override("lib.sequence", "draw", function(_, line)
    draw.layer(200)
    draw.sprite("speech", 0, 202)
    draw.sprite(line.who, 6, 205, { scale = 2 })
    draw.text(language.text(line.text), 44, 208, { width = 320 })
end)

---Stairs that the hero has found, and that have scrolled out of the view, show at its edge.
local function draw_far_stairs()
    local left, top, right, bottom = draw.visible_cells()
    for _, stairs in ipairs(world.all("stairs")) do
        local is_in_view = stairs.x >= left and stairs.x <= right and stairs.y >= top and stairs.y <= bottom
        if fog.knows(stairs.x, stairs.y) and not is_in_view then
            local edge, x, y = content.hud.edge, draw.cell(stairs.x, stairs.y)
            draw.sprite(stairs.marker, math.clamp(x, edge.left, edge.right), math.clamp(y, edge.top, edge.bottom))
        end
    end
end

---@param hero Entity
return function(hero)
    local hud, held = content.hud, state.bag[state.slot]
    local x, y = draw.position(hero)
    draw.sprite("lantern", x - 392, y - 392, { width = 800 })
    draw_far_stairs()
    captions.draw(hud.captions)
    draw.text(state.news, 6, 3, hud.news)
    draw.sprite("panel", 0, 202)
    draw.rect(22, 210, 70 * hero.health / hero.most_health, 12, "#c4384a")
    draw.text(hero.health .. " / " .. hero.most_health, 57, 210, { align = "center" })
    for index, number in ipairs({ hero.power, hero.armour, hero.gold, state.depth }) do
        draw.text(number, 78 + 40 * index, 210)
    end
    hotbar.draw(state.slot, hud.slots, state.bag, hud.bag)
    local values = seats.labels()
    values.count = held and held.charges
    draw.text(language.text(held and "help." .. held.kind or "help.moves", values), 6, 227, hud.help)
end
