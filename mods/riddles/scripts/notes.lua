-- The builder's notes: writing and drawing them.
local lists = require("lib.lists")

local notes = {}

---The note that tells a way from its mirror image.
---@param panes integer[]
---@return string
function notes.anchor(panes)
    local text, rights = content.riddles, 0
    for _, side in ipairs(panes) do
        rights = rights + side
    end
    if rights * 2 == #panes then
        return text.last:format(text.sides[panes[#panes] + 1])
    end
    return text.most:format(text.sides[rights * 2 > #panes and 2 or 1])
end

---Links all the levels in one chain of comparisons, which leaves a way and its mirror image.
---@param panes integer[]
---@return string[]
function notes.write(panes)
    local chain, lines = {}, {}
    for row = 1, #panes do
        chain[row] = row
    end
    chain = lists.shuffled(chain)
    for i = 2, #chain do
        local near, far = math.min(chain[i - 1], chain[i]), math.max(chain[i - 1], chain[i])
        local form = panes[near] == panes[far] and content.riddles.same or content.riddles.differ
        lines[#lines + 1] = form:format(near - 1, far - 1)
    end
    table.sort(lines)
    lines[#lines + 1] = notes.anchor(panes)
    return lines
end

---@param lines string[]
function notes.draw(lines)
    local note = content.riddles.note
    local x, y, size = note.x + note.margin, note.y + note.margin, note.line_pixels
    draw.layer(200)
    draw.rect(note.x, note.y, note.width, (#lines + 1) * size + 2 * note.margin, note.paper)
    draw.text(content.riddles.heading, x, y, { size = size, color = note.heading_ink })
    for i, line in ipairs(lines) do
        draw.text(line, x, y + i * size, { size = size, color = note.ink })
    end
end

return notes
