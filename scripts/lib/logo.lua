-- Gives lettering that is drawn as rows of text a gradient, an outline, depth and a passing shine.
local typos = require("lib.typos")

local logo = {}

local STYLE_KEYS = {
    scale = { "size" },
    colors = { "color", "gradient" },
    outline = { "border" },
    depth = {},
    depth_color = { "shadow" },
    shine = {},
}
local SHINE_SECONDS, SHINE_WIDTH, SHINE_PIXELS_PER_SECOND = 4, 5, 90

---@class Logo
---@field width integer In the letters of its rows
---@field height integer
---@field runs { x: integer, y: integer, length: integer }[] The unbroken stretches of each row

---@class LogoStyle
---@field scale? number Screen pixels for each letter of the rows: 1
---@field colors? Color[] A gradient from the top row to the bottom one
---@field outline? Color
---@field depth? integer How many rows thick its lower side is: 0
---@field depth_color? Color
---@field shine? Color A slanted gleam that passes every few seconds

---Reads a logo from rows of text, in which `.` and space are clear. Call it once, while scripts load.
---@param rows string[]
---@return Logo
function logo.new(rows)
    if type(rows) ~= "table" or type(rows[1]) ~= "string" then
        error("logo.new: give a list of rows of text", 2)
    end
    local shape = { width = 0, height = #rows, runs = {} }
    for y, row in ipairs(rows) do
        shape.width = math.max(shape.width, #row)
        for x, run in row:gmatch("()([^. ]+)") do
            table.insert(shape.runs, { x = x - 1, y = y - 1, length = #run })
        end
    end
    return shape
end

---The colour of a gradient at a share of its length.
---@param colors Color[]
---@param share number From 0 to 1
---@return Color
function logo.gradient(colors, share)
    local place = 1 + share * (#colors - 1)
    local index = math.floor(place)
    return draw.mix(colors[index], colors[math.min(index + 1, #colors)], place - index)
end

---Draws a logo with the middle of its top edge at a position.
---@param shape Logo
---@param x number
---@param y number
---@param style? LogoStyle
function logo.draw(shape, x, y, style)
    style = style or {}
    typos.check("the style of logo.draw", style, STYLE_KEYS)
    local scale, depth = style.scale or 1, style.depth or 0
    local left = math.floor(x - shape.width * scale / 2)

    ---Fills a rectangle that is given in the letters of the rows.
    local function fill(column, row, width, height, color)
        draw.rect(left + column * scale, y + row * scale, width * scale, height * scale, color)
    end

    local rim = 1 / scale
    for _, run in ipairs(style.outline and shape.runs or {}) do
        fill(run.x - rim, run.y - rim, run.length + 2 * rim, 1 + depth + 2 * rim, style.outline)
    end
    for _, run in ipairs(depth > 0 and shape.runs or {}) do
        fill(run.x, run.y + 1, run.length, depth, style.depth_color or "#14141e")
    end
    local row_colors = {}
    for row = 1, shape.height do
        row_colors[row] = logo.gradient(style.colors or { "#ffffff" }, (row - 1) / math.max(1, shape.height - 1))
    end
    local seconds = draw.time() / content.game.ticks_per_second
    local gleam = math.floor(seconds % SHINE_SECONDS * SHINE_PIXELS_PER_SECOND) - SHINE_WIDTH
    for _, run in ipairs(shape.runs) do
        fill(run.x, run.y, run.length, 1, row_colors[run.y + 1])
        local from = math.max(run.x, gleam - run.y)
        local to = math.min(run.x + run.length, gleam - run.y + SHINE_WIDTH)
        if style.shine and to > from then
            fill(from, run.y, to - from, 1, style.shine)
        end
    end
end

return logo
