-- Draws a text editor under the board, in which a line of this mod's kinds.ron is retyped.
-- `tools/animation/run` then makes that edit, and "Saved" shows once the match has the new value.
local OLD, NEW = "Stopper", "PassThrough"
local TYPING_TICK, LETTER_TICKS = 195, 2
local TYPED_TICK = TYPING_TICK + (#OLD + #NEW) * LETTER_TICKS
local TOP, MARGIN = 232, 8

---The old word loses its letters one by one, and then the new word gains its own.
local function typed_word()
    local strokes = math.max(0, math.floor((world.tick() - TYPING_TICK) / LETTER_TICKS))
    if strokes <= #OLD then
        return OLD:sub(1, #OLD - strokes)
    end
    return NEW:sub(1, strokes - #OLD)
end

local function draw_status()
    local text, color = "Blocks stop flames", "#9aa0b8"
    if content.kinds.soft_block.blast == NEW then
        text, color = "Saved, and the same match goes on", "#7ee787"
    elseif world.tick() > TYPING_TICK then
        text, color = "Editing...", "#ffd23f"
    end
    draw.text(text, content.game.screen[1] - MARGIN, TOP + 2, { color = color, align = "right" })
end

local function draw_line()
    local x = MARGIN
    local pieces = {
        { text = '"soft_block"', color = "#a5d6ff" },
        { text = ": (blast: ", color = "#e6edf3" },
        { text = typed_word(), color = "#ffd23f", has_caret = true },
        { text = "),", color = "#e6edf3" },
    }
    for _, piece in ipairs(pieces) do
        local style = { font = "mono", size = 16, color = piece.color }
        draw.text(piece.text, x, TOP + 18, style)
        x = x + draw.measure(piece.text, style)
        if piece.has_caret then
            draw.rect(x, TOP + 18, 1, 16, "#ffffff")
        end
    end
end

-- A shaking screen changes every pixel, which would make the GIF several times as large.
off("bomberman.effects", "blast_started")

on("tick", function()
    if world.tick() == TYPED_TICK then
        print("typed")
    end
end)

on("draw", function()
    local width, height = content.game.screen[1], content.game.screen[2]
    draw.layer(1000)
    draw.rect(0, TOP, width, height - TOP, "#0d1117")
    draw.rect(0, TOP, width, 12, "#262c3a")
    draw.text("kinds.ron", MARGIN, TOP + 2, { color = "#e6edf3" })
    draw_status()
    draw_line()
end)
