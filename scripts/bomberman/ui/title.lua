-- The title screen.
local game = require("bomberman.game")
local menu = require("lib.menu")
local rush = require("bomberman.boss_rush")
local scores = require("lib.scores")
local screens = require("bomberman.screens")
local style = require("bomberman.ui.style")

local title = {}

local WIDTH, HEIGHT = content.game.screen[1], content.game.screen[2]
local GROUND_Y = HEIGHT - 48
local BOMBER_X = { 30, 290, 248, 72 }
local PARADE = { "slime", "beetle", "bat", "ghost", "golem" }

---An id is a screen to open, a number of players for the stages, `"rush"` or `"gentle"`.
---@return MenuItem[]
function title.items()
    return {
        { id = "setup", label = "Battle" },
        { id = 1, label = "Stages: 1 player" },
        { id = 2, label = "Stages: 2 players" },
        { id = "help", label = "How to play" },
        { id = "scores", label = "High scores" },
        { id = "rush", label = "Boss rush" },
        { id = "gentle", label = "Speed-ups", value = profile.get("gentle") == true and "Gentle" or "Classic" },
    }
end

---@return MenuItem[]
local function laid_out()
    return menu.layout(title.items(), { x = style.middle - 62, y = 82, width = 124, height = 14, gap = 2 })
end

---A board that a test or the console has loaded plays as it is, with no mode.
---@return boolean
local function gives_way()
    return world.count("*") > 0
end

local function draw_ground()
    local theme = content.look.themes[content.look.default_theme]
    for x = 0, WIDTH - 1, 32 do
        draw.sprite(theme.floor, x, GROUND_Y)
    end
    for x = 0, WIDTH - 1, 16 do
        draw.sprite(content.kinds.hard_block.sprite, x, HEIGHT - 16)
        if math.abs(x + 8 - style.middle) > 64 then
            draw.sprite(content.kinds.soft_block.sprite, x, GROUND_Y - 16)
            draw.rect(x, GROUND_Y, 16, 4, content.look.colors.shadow)
        end
    end
    local lead = (draw.time() * 1.2 + 220) % (WIDTH + 160)
    draw.sprite("bombs.bomb", lead, GROUND_Y + 11)
    for place, kind in ipairs(PARADE) do
        if content.kinds[kind] then
            draw.sprite(content.kinds[kind].sprite, lead - 8 - place * 22, GROUND_Y + 11, { facing = "right" })
        end
    end
end

local function draw_records()
    local records, ticks = {}, rush.best_ticks()
    if scores.best() > 0 then
        table.insert(records, "Best " .. scores.best())
    end
    if ticks then
        table.insert(records, "Boss rush " .. style.clock(ticks))
    end
    style.text(table.concat(records, "     "), style.middle, 71, 8, content.look.colors.dim)
end

screens.states.title = {
    enter = function()
        game.stop()
        state.cursor = {}
    end,
    tick = function()
        local id = not gives_way() and style.choose(laid_out())
        local gentle = id and profile.get("gentle") == true
        if type(id) == "number" then
            game.start({ mode = "stages", roles = { "player", id > 1 and "player" or "off" }, gentle = gentle })
        elseif id == "rush" then
            game.start({ mode = "rush", roles = { "player" }, gentle = gentle })
        elseif id == "gentle" then
            profile.set("gentle", not gentle)
        elseif screens.states[id] then
            screens.go(id)
        end
    end,
    draw = function()
        if gives_way() then
            return
        end
        style.backdrop()
        draw_ground()
        draw.sprite("title.logo", style.middle - 123, 14 + 2 * math.sin(draw.time() / 14), { scale = 2 })
        draw_records()
        for seat, x in ipairs(BOMBER_X) do
            style.bomber(seat, x, GROUND_Y - 13, { scale = 2, frame = style.marching() })
        end
        style.menu(laid_out())
    end,
}

return title
