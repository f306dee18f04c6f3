-- What the screens share: lettering, panels, and menus that any seat can work.
local menu = require("lib.menu")
local ui = require("lib.ui")

local style = {}

local look, colors = content.look, content.look.colors
local WIDTH, HEIGHT = content.game.screen[1], content.game.screen[2]
local RAYS = 12

style.middle = WIDTH / 2

---Centred on `x`, with a shadow.
---@param text string|number
---@param x number
---@param y number
---@param size number
---@param color? Color
function style.text(text, x, y, size, color)
    ui.centered(text, x, y, { size = size, color = color or colors.text, shadow = colors.ink })
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param edge? Color
function style.panel(x, y, width, height, edge)
    ui.panel(x, y, width, height, { fill = colors.panel, border = edge or colors.ink })
end

---Fills the screen with slowly turning rays.
---@param title? string
function style.backdrop(title)
    draw.board({ hidden = true })
    draw.rect(0, 0, WIDTH, HEIGHT, colors.sky)
    local x, y, reach = style.middle, 44, WIDTH
    for ray = 1, RAYS do
        local from = ray * 2 * math.pi / RAYS + draw.time() / 240
        local to = from + math.pi / RAYS
        local far_x, far_y = x + reach * math.cos(from), y + reach * math.sin(from)
        draw.polygon({ x, y, far_x, far_y, x + reach * math.cos(to), y + reach * math.sin(to) }, colors.ray)
    end
    if title then
        style.text(title, style.middle, 8, 20, colors.gold)
    end
end

---A seat's bomber, with his feet at a position.
---@param seat integer
---@param x number
---@param y number
---@param options { scale?: number, frame?: integer, tint?: Color, facing?: Direction }
function style.bomber(seat, x, y, options)
    local scale = options.scale or 1
    draw.sprite(look.seats[seat].sprite, x - 8 * scale, y - 20 * scale, options)
end

---Minutes and seconds, rounded up.
---@param ticks number
---@return string
function style.clock(ticks)
    local seconds = math.ceil(ticks / content.game.ticks_per_second)
    return ("%d:%02d"):format(math.floor(seconds / 60), seconds % 60)
end

---A frame of the walk, for a bomber who marches on the spot.
---@return integer
function style.marching()
    return math.floor(draw.time() / 5) % 4 + 1
end

---Takes every seat's input to the menu at `state.cursor`.
---@param items MenuItem[]
---@return any id `"back"` for the back action too
---@return integer change
function style.choose(items)
    for seat = 1, content.game.players do
        local id, change = menu.update(state.cursor, items, seat)
        if id then
            return id, change
        end
    end
    return nil, 1
end

---Whether anyone confirmed or clicked in this tick.
---@return boolean
function style.confirmed()
    for seat = 1, content.game.players do
        if menu.confirmed(seat) then
            return true
        end
    end
    return false
end

---@param items MenuItem[]
function style.menu(items)
    menu.draw(state.cursor, items, look.button)
end

---One button, centred at the foot of the screen.
---@return MenuItem[]
function style.back_button()
    return {
        {
            id = "back",
            action = "back",
            label = "Back",
            x = style.middle - 36,
            y = HEIGHT - 20,
            width = 72,
            height = 15,
        },
    }
end

return style
