-- Pictures that several screens share.
local ui = require("lib.ui")

local style = {}

local colors = content.look.colors
local WIDTH, HEIGHT = content.game.screen[1], content.game.screen[2]

---A centred line.
---@param text string|number
---@param y number
---@param size number
---@param color Color
function style.line(text, y, size, color)
    ui.centered(text, WIDTH / 2, y, { size = size, color = color, shadow = content.game.background })
end

---A ring of dots that light up in turn, like the bulbs round a sign.
function style.frame()
    local step = math.floor(draw.time() / 6)
    local across, down = WIDTH / 8 - 1, HEIGHT / 8 - 1
    for index = 0, 2 * (across + down) - 1 do
        local along = index % (across + down)
        local x, y = math.min(along, across), math.max(0, along - across)
        if index >= across + down then
            x, y = across - x, down - y
        end
        draw.rect(x * 8 + 3, y * 8 + 3, 2, 2, (index - step) % 4 == 0 and colors.accent or colors.line)
    end
end

---@param y number
function style.title(y)
    draw.sprite("screens.title", WIDTH / 2 - 90, y, { scale = 2 })
end

---@param text string
function style.heading(text)
    style.line(text, 22, 24, colors.accent)
end

---The ghosts run Pac-Man off to the right, and he runs them back.
---@param y number
function style.parade(y)
    local cast = content.maze.ghosts
    local length = WIDTH + 34 * #cast + 40
    local run = (draw.time() * 1.3 + 200) % (2 * length)
    local fleeing = run > length
    local lead = (fleeing and 2 * length - run or run) - 28
    local facing = fleeing and "left" or "right"
    draw.rect(0, y - 6, WIDTH, 40, colors.panel)
    draw.rect(0, y - 6, WIDTH, 1, colors.cool)
    draw.rect(0, y + 33, WIDTH, 1, colors.cool)
    for x = 0, WIDTH, 16 do
        if not fleeing and x > lead + 8 then
            draw.sprite("maze.dot", x, y + 6, { scale = 2 })
        end
    end
    draw.sprite("pacman.running", lead, y, { facing = facing, scale = 2 })
    for index, kind in ipairs(cast) do
        local sprite = fleeing and "ghosts.frightened" or content.kinds[kind].sprite
        draw.sprite(sprite, lead - 14 - 34 * index, y, { facing = facing, scale = 2 })
    end
end

---Introduces the ghosts one at a time.
---@param y number
function style.introduction(y)
    local cast = content.maze.ghosts
    local name = cast[math.floor(draw.time() / 130) % math.max(1, #cast) + 1]
    local kind = name and content.kinds[name]
    if kind then
        style.line(name:upper() .. " " .. (kind.motto or ""), y, 12, kind.color or colors.text)
    end
end

return style
