-- What a mission draws on the board: perches, lines of fire, warnings, orders and the princess's errand.
local attacks = require("dragon.tactics.attacks")
local ballista = require("dragon.tactics.ballista")
local cells = require("dragon.cells")
local directions = require("lib.directions")
local grid = require("lib.grid")
local lines = require("dragon.tactics.lines")
local orders = require("dragon.tactics.orders")
local perches = require("dragon.tactics.perches")
local style = require("dragon.ui.style")

local mission_field = {}

local CELL, FLAME_TICKS, HARPOON_TICKS = content.game.cell_pixels, 18, 14
local colors = content.look.colors

---@param entity Entity
---@return number x
---@return number y
local function middle(entity)
    local x, y = cells.center(entity)
    return draw.cell(x + 0.5, y + 0.5)
end

function mission_field.draw_perches()
    draw.layer(0)
    for index, perch in ipairs(perches.all()) do
        local x, y = middle(perch)
        style.text(tostring(index), x, y - 7, 12, colors.text)
    end
end

---Lights the free cells from which a kind of soldier reaches a perch, with a pip for each perch.
---@param kind string
function mission_field.draw_coverage(kind)
    draw.layer(-3)
    for key, count in pairs(lines.coverage(kind)) do
        local x, y = grid.cell(key)
        if cells.free(x, y) and not world.at(x, y, "station") then
            local left, top = draw.cell(x, y)
            draw.rect(left + 1, top + 1, CELL - 2, CELL - 2, count > 1 and "#ffd24a70" or "#ffffff20")
            for pip = 1, count do
                local pip_x = left + CELL / 2 + (pip - 1 - count / 2) * 4
                draw.rect(pip_x, top + 6, 4, 4, count > 1 and colors.ink or "#1a142360")
                draw.rect(pip_x + 1, top + 7, 2, 2, count > 1 and colors.gold or colors.text)
            end
        end
    end
end

---Lines from a cell to the perches that a kind of soldier would reach from there.
---@param kind string
---@param cell Cell
function mission_field.draw_lines(kind, cell)
    local x, y = draw.cell(cell.x + 0.5, cell.y + 0.5)
    for _, perch in ipairs(world.all("perch")) do
        local direction = lines.toward(kind, cell.x, cell.y, perch)
        if direction then
            local to_x, to_y = directions.ahead(cell.x, cell.y, direction, cells.distance(perch, cell.x, cell.y))
            local end_x, end_y = draw.cell(to_x + 0.5, to_y + 0.5)
            draw.line(x, y, end_x, end_y, colors.ink, 3)
            draw.line(x, y, end_x, end_y, colors.gold, 1)
            draw.circle(end_x, end_y, 3, colors.gold)
        end
    end
end

---The marked cells have an outline, and each fills up as the attack draws near.
---@param dragon Entity
function mission_field.draw_warning(dragon)
    local warning = dragon.warning
    local attack = attacks.named(warning.attack)
    local side = (CELL - 2) * math.max(0, 1 - warning.ticks_left / attack.warning_ticks)
    draw.layer(-2)
    for key in pairs(warning.cells) do
        local x, y = grid.cell(key)
        local left, top = draw.cell(x, y)
        draw.rect(left, top, CELL, CELL, "#d0102080")
        draw.rect(left + (CELL - side) / 2, top + (CELL - side) / 2, side, side, attack.color .. "a0")
        for _, direction in ipairs(directions.four) do
            local dx, dy = directions.offset(direction)
            if not world.inside(x + dx, y + dy) or not warning.cells[grid.key(x + dx, y + dy)] then
                local edge_x, edge_y = left + math.max(0, dx) * (CELL - 1), top + math.max(0, dy) * (CELL - 1)
                draw.rect(edge_x, edge_y, dx == 0 and CELL or 1, dy == 0 and CELL or 1, "#ffe0d0")
            end
        end
    end
    draw.layer(7)
    for _, unit in ipairs(attacks.victims(warning.cells)) do
        local x, y = draw.position(unit)
        style.text("!", x + CELL - 1, y - 5, 12, unit.life <= attack.damage and colors.text or colors.gold)
    end
end

function mission_field.draw_blows()
    local strike, harpoon = state.strike, state.harpoon
    draw.layer(5)
    if strike and draw.time() - strike.tick < FLAME_TICKS then
        local tint = draw.mix("#ffffffff", "#ffffff00", math.max(0, draw.time() - strike.tick) / FLAME_TICKS)
        for key in pairs(strike.cells) do
            local left, top = draw.cell(grid.cell(key))
            draw.sprite(attacks.named(strike.attack).sprite, left, top, { tint = tint, facing = "up" })
        end
    end
    if harpoon and draw.time() - harpoon.tick < HARPOON_TICKS then
        local left = 1 - math.max(0, draw.time() - harpoon.tick) / HARPOON_TICKS
        local x, y = middle(harpoon.from)
        local to_x, to_y = middle(harpoon.to)
        draw.line(x, y, to_x, to_y, colors.gold, 5 * left)
        draw.line(x, y, to_x, to_y, colors.text, 2 * left)
    end
end

---A ring where the princess is needed, and the bolt in her arms.
function mission_field.draw_errand()
    local errand = ballista.errand()
    if errand then
        local x, y = middle(errand)
        draw.layer(0)
        draw.circle(x, y, 12 + 2 * math.sin(draw.time() / 5), state.princess.color, 2)
    end
    if state.princess.has_bolt then
        local x, y = draw.position(state.princess)
        draw.layer(6)
        draw.sprite("siege.bolt", x, y - 9)
    end
end

---@param soldier Entity
---@param goal Cell
---@param color Color
local function draw_route(soldier, goal, color)
    local x, y = soldier.x, soldier.y
    for _, direction in ipairs(orders.route(soldier, goal) or {}) do
        x, y = directions.ahead(x, y, direction)
        local left, top = draw.cell(x + 0.5, y + 0.5)
        draw.circle(left, top, 2, color)
    end
    local left, top = draw.cell(goal.x, goal.y)
    draw.sprite("siege.flag", left, top)
end

function mission_field.draw_halt()
    local soldier, cursor = state.halt.soldier, state.cursor
    local refusal = soldier and orders.why_not(soldier, cursor)
    if soldier then
        mission_field.draw_coverage(soldier.kind)
        local x, y = middle(soldier)
        draw.layer(1)
        draw.circle(x, y, 11, colors.gold, 2)
    end
    draw.layer(8)
    if soldier and not refusal then
        mission_field.draw_lines(soldier.kind, cursor)
        draw_route(soldier, cursor, colors.text)
    end
    local left, top = draw.cell(cursor.x, cursor.y)
    draw.sprite("land.cursor", left - 2, top - 2, { tint = refusal and colors.bad or nil })
    left, top = draw.cell(0, 0)
    draw.rect(left, top, world.width() * CELL, world.height() * CELL, colors.gold, 2)
end

function mission_field.draw_battle()
    mission_field.draw_errand()
    for _, unit in ipairs(world.all("unit")) do
        if unit.warning then
            mission_field.draw_warning(unit)
        elseif unit.goal and unit:is("soldier") then
            draw.layer(1)
            draw_route(unit, unit.goal, colors.good)
        end
    end
    mission_field.draw_blows()
    if state.halt then
        mission_field.draw_halt()
    end
end

return mission_field
