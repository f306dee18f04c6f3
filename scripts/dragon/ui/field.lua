-- The board's ground and labels, and what is drawn on the units.
local battle = require("dragon.battle")
local campaign = require("dragon.campaign")
local captions = require("lib.captions")
local cells = require("dragon.cells")
local life = require("dragon.life")
local mission_field = require("dragon.ui.mission_field")
local style = require("dragon.ui.style")

local field = {}

local CELL, GROUND_FRAMES, HALO_TICKS = content.game.cell_pixels, 6, 14
local colors = content.look.colors

---A ground sprite covers two cells each way.
function field.draw_ground()
    local ground = campaign.level().ground
    draw.layer(-10)
    for y = 0, world.height() - 1, 2 do
        for x = 0, world.width() - 1, 2 do
            local left, top = draw.cell(x, y)
            local scatter = (x + 3) * (x + 5 * y + 11) * (y + 7) % 53
            draw.sprite(ground, left, top, { frame = scatter % GROUND_FRAMES + 1 })
        end
    end
end

---@param lit? Cell The cell whose column and row stand out
function field.draw_labels(lit)
    local left, top = draw.cell(0, 0)
    draw.layer(100)
    draw.rect(left - 1, top - 1, world.width() * CELL + 2, world.height() * CELL + 2, colors.edge, 1)
    for x = 0, world.width() - 1 do
        local color = lit and lit.x == x and colors.gold or colors.dim
        draw.text(cells.name(x, 0):sub(1, 1), left + (x + 0.5) * CELL, top - 11, { color = color, align = "center" })
    end
    for y = 0, world.height() - 1 do
        local color = lit and lit.y == y and colors.gold or colors.dim
        draw.text(y + 1, left - 4, top + y * CELL + 4, { color = color, align = "right" })
    end
end

---@param unit Entity
function field.draw_marks(unit)
    local x, y = draw.position(unit)
    local width, share = cells.size(unit) * CELL, unit.life / life.full(unit)
    if unit:is("princess") then
        draw.layer(1)
        draw.circle(x + 8, y + 9, 11 + math.sin(draw.time() / 6), "#ffc0e060")
        if unit.goal and state.screen == "battle" then
            local left, top = draw.cell(unit.goal.x, unit.goal.y)
            draw.sprite("land.cursor", left - 2, top - 2, { tint = unit.color })
        end
    elseif unit.tended_tick and draw.time() - unit.tended_tick < HALO_TICKS then
        local grown = math.max(0, draw.time() - unit.tended_tick) / HALO_TICKS
        draw.layer(1)
        draw.circle(x + 8, y + 8, grown * unit.heal_cells * CELL, draw.mix("#e0ffc0c0", "#e0ffc000", grown), 2)
    end
    draw.layer(6)
    if unit.frozen then
        draw.sprite("shots.ice", x, y, { scale = width / CELL })
    end
    if unit.poisoned then
        draw.sprite("shots.bubbles", x + width / 2 - 8, y - 4)
    end
    if share < 1 then
        style.bar(x + 2, y + width - 1, width - 4, 1, share, share > 0.4 and colors.good or colors.bad)
    end
end

---A red glow tells a dragon's shots from the army's, on any ground.
function field.draw_threats()
    draw.layer(1)
    for _, shot in ipairs(world.all("shot")) do
        if shot.shooter:is("dragon") then
            local x, y = draw.position(shot)
            draw.circle(x + 8 + shot.shift[1], y + 8 + shot.shift[2], 8, "#e0102058")
        end
    end
end

---The light that fails as a time limit runs out.
function field.draw_dusk()
    local ticks = battle.ticks_to_dusk()
    if not ticks then
        return
    end
    local left, top = draw.cell(0, 0)
    local width, gloom = world.width() * CELL, math.max(0, 1 - ticks / content.look.twilight_ticks)
    draw.layer(-4)
    draw.rect(left, top, width, world.height() * CELL, draw.mix("#c0402000", "#200838a0", gloom))
end

---Leaves the layer at 100, for panels.
---@param lit? Cell
function field.draw(lit)
    field.draw_ground()
    field.draw_dusk()
    for _, unit in ipairs(world.all("unit")) do
        field.draw_marks(unit)
    end
    field.draw_threats()
    mission_field.draw_perches()
    if campaign.in_mission() then
        mission_field.draw_battle()
    end
    draw.layer(7)
    captions.draw({ rise_pixels = 14, shadow = colors.ink })
    field.draw_labels(lit)
end

return field
