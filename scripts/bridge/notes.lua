-- The builder's notes: writing a set that fits only one way across, and finding that way again.
local glass = require("bridge.glass")
local lists = require("lib.lists")

local notes = {}

-- Every way across is tried, and there are two to the power of the rows.
local MOST_ROWS = 12

---@class BridgeNote
---@field form string A key of `notes.forms`
---@field first integer A row, from 1
---@field last integer
---@field value integer What the form measures on the true way

---@class BridgeNoteForm
---@field applies fun(first: integer, last: integer, rows: integer): boolean Whether a note can be about these rows
---@field measure fun(way: integer[], first: integer, last: integer): integer
---@field text fun(note: BridgeNote): string

local words = content.texts.notes

local function count_lefts(way, first, last)
    local lefts = 0
    for row = first, last do
        lefts = lefts + (way[row] == glass.LEFT and 1 or 0)
    end
    return lefts
end

local function is_whole_bridge(first, last, rows)
    return first == 1 and last == rows
end

---@type table<string, BridgeNoteForm>
notes.forms = {}

notes.forms.side = {
    applies = function(first, last)
        return first == last
    end,
    measure = function(way, first)
        return way[first]
    end,
    text = function(note)
        return (note.value == glass.LEFT and words.left or words.right):format(note.first)
    end,
}

notes.forms.pair = {
    applies = function(first, last)
        return first < last
    end,
    measure = function(way, first, last)
        return math.abs(way[first] - way[last])
    end,
    text = function(note)
        return (note.value == 0 and words.same or words.differ):format(note.first, note.last)
    end,
}

notes.forms.three = {
    applies = function(first, last)
        return last == first + 2
    end,
    measure = count_lefts,
    text = function(note)
        return words.three[note.value + 1]:format(note.first, note.last)
    end,
}

notes.forms.total = {
    applies = is_whole_bridge,
    measure = count_lefts,
    text = function(note)
        return words.total:format(note.value, note.last - note.value)
    end,
}

notes.forms.turns = {
    applies = is_whole_bridge,
    measure = function(way, first, last)
        local turns = 0
        for row = first + 1, last do
            turns = turns + math.abs(way[row] - way[row - 1])
        end
        return turns
    end,
    text = function(note)
        return words.few_turns[note.value + 1] or words.turns:format(note.value)
    end,
}

---@param note BridgeNote
---@return string
function notes.text(note)
    return notes.forms[note.form].text(note)
end

---Whether a way agrees with some notes.
---@param way integer[]
---@param list BridgeNote[]
---@return boolean
function notes.fit(way, list)
    for _, note in ipairs(list) do
        if notes.forms[note.form].measure(way, note.first, note.last) ~= note.value then
            return false
        end
    end
    return true
end

---@param rows integer
---@return integer[][]
local function all_ways(rows)
    if rows > MOST_ROWS then
        error(("a bridge with a riddle can have %d rows at most, and this one has %d"):format(MOST_ROWS, rows))
    end
    local ways = {}
    for bits = 0, 2 ^ rows - 1 do
        local way = {}
        for row = 1, rows do
            way[row] = math.floor(bits / 2 ^ (row - 1)) % 2
        end
        table.insert(ways, way)
    end
    return ways
end

---@param ways integer[][]
---@param list BridgeNote[]
---@return integer[][]
local function fitting(ways, list)
    return lists.filter(ways, function(way)
        return notes.fit(way, list)
    end)
end

---Every way across that agrees with some notes.
---@param list BridgeNote[]
---@param rows integer
---@return integer[][]
function notes.solve(list, rows)
    return fitting(all_ways(rows), list)
end

---Every true note of one form, in a random order.
---@param panes integer[]
---@param name string
---@return BridgeNote[]
local function true_notes(panes, name)
    local form, found = assert(notes.forms[name], "there is no form of note called " .. name), {}
    for first = 1, #panes do
        for last = first, #panes do
            if form.applies(first, last, #panes) then
                local value = form.measure(panes, first, last)
                table.insert(found, { form = name, first = first, last = last, value = value })
            end
        end
    end
    return lists.shuffled(found)
end

---The true notes of some forms, taking the forms in turn. Those that give a row's side away come last.
---@param panes integer[]
---@param forms string[]
---@return BridgeNote[]
local function candidates(panes, forms)
    local piles, dealt = {}, {}
    for index, name in ipairs(forms) do
        piles[index] = true_notes(panes, name)
    end
    for depth = 1, #panes * #panes do
        for _, pile in ipairs(piles) do
            dealt[#dealt + 1] = pile[depth]
        end
    end
    for _, note in ipairs(true_notes(panes, "side")) do
        table.insert(dealt, note)
    end
    return dealt
end

---Notes that fit the true way and no other, and of which none can be spared.
---@param panes integer[]
---@param forms string[] The forms to use, besides `"side"`
---@return BridgeNote[]
function notes.write(panes, forms)
    local ways, written = all_ways(#panes), {}
    local open = ways
    for _, note in ipairs(candidates(panes, forms)) do
        local fewer = fitting(open, { note })
        if #fewer < #open then
            open = fewer
            table.insert(written, note)
        end
    end
    for index = #written, 1, -1 do
        local note = table.remove(written, index)
        if #fitting(ways, written) > 1 then
            table.insert(written, index, note)
        end
    end
    table.sort(written, function(one, other)
        if one.first ~= other.first then
            return one.first < other.first
        end
        return one.last < other.last or one.last == other.last and one.form < other.form
    end)
    return written
end

return notes
