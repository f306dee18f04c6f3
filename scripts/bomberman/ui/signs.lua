-- Signs on the board: whose bomber is whose, who is invincible, where a click leads, where the exit is,
-- and where blocks will fall.
local banner = require("lib.banner")
local pace = require("bomberman.pace")
local players = require("bomberman.players")
local style = require("bomberman.ui.style")

local look, colors = content.look, content.look.colors
local ON_FLOOR, OVER_BLOCKS, UNDER_ACTORS, OVER_ACTORS, ABOVE_HUD = -5, 2, 4, 9, 110
local FAINT = "#ffffffa0"

on("draw", "bomber", function(bomber)
    if bomber.seat and bomber:age() < look.marker_ticks and players.is_human(bomber.seat) then
        local x, y = draw.position(bomber)
        local color, top = look.seats[bomber.seat].color, y - 19 + math.sin(draw.time() / 3)
        draw.rect(x + 2, top, 12, 9, color)
        draw.polygon({ x + 5, top + 9, x + 11, top + 9, x + 8, top + 12 }, color)
        draw.text("P" .. bomber.seat, x + 8, top + 0.5, { color = colors.ink, align = "center" })
    end
end)

-- The sign is above flames, bombs and actors, so that nothing can hide an exit once it is found.
on("draw", function()
    local exit = world.first("exit")
    if not exit or exit.hidden then
        return
    end
    local x, y = draw.cell(exit.x, exit.y)
    local color, top = exit.open and colors.open or colors.gold, y - 12 + (exit.open and math.sin(draw.time() / 3) or 0)
    draw.layer(OVER_ACTORS)
    draw.rect(x, y, 16, 16, color, 1)
    draw.rect(x - 3, top, 22, 9, color)
    draw.polygon({ x + 5, top + 9, x + 11, top + 9, x + 8, top + 12 }, color)
    draw.text("EXIT", x + 8, top + 0.5, { color = colors.ink, align = "center" })
end)

-- A bubble and a faint figure stay while a bomber blinks, so that nobody loses sight of him.
-- The bubble shrinks as time runs out.
on("draw", "actor", function(actor)
    local left = actor:ticks_left("invincibility_ended")
    if left then
        local x, y = draw.position(actor)
        local color = actor.seat and look.seats[actor.seat].color or colors.text
        local radius = 4 + 7 * math.min(1, left / look.bubble_shrink_ticks) + math.sin(draw.time() / 4) / 2
        draw.layer(UNDER_ACTORS)
        draw.circle(x + 8, y + 6, radius, draw.mix(color, "#ffffff00", 0.5))
        draw.circle(x + 8, y + 6, radius, draw.mix(color, colors.text, 0.6), 0.75)
        if actor.seat and actor.blink_ticks and math.floor(world.tick() / actor.blink_ticks) % 2 == 1 then
            style.bomber(actor.seat, x + 8, y + 15, { frame = 1, facing = actor.facing, tint = FAINT })
        end
    end
end)

on("draw", function()
    draw.layer(ON_FLOOR)
    for _, player in ipairs(state.screen == "play" and state.players or {}) do
        if player.goal and player.bomber.alive then
            local x, y = draw.cell(player.goal.x, player.goal.y)
            draw.rect(x + 2, y + 2, 12, 12, look.seats[player.seat].color, 1)
        end
    end
end)

on("draw", function()
    local closing = state.closing
    if not closing or state.screen ~= "play" then
        return
    end
    if state.battle.ticks - pace.rule("closing_from_tick") < look.hurry_ticks then
        draw.layer(ABOVE_HUD)
        banner.strip("Hurry!", { fill = colors.panel, color = colors.alarm, size = 18 })
    end
    draw.layer(OVER_BLOCKS)
    for ahead = 0, look.falling_shadows - 1 do
        local cell = closing.cells[closing.next + ahead]
        if cell then
            local wait = ahead + math.max(0, closing.due_tick - draw.time()) / pace.rule("closing_block_ticks")
            local inset, x, y = 6 * wait / look.falling_shadows, draw.cell(cell.x, cell.y)
            draw.rect(x + inset, y + inset, 16 - 2 * inset, 16 - 2 * inset, colors.falling)
        end
    end
end)
