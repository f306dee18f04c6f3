-- Moves written as text. `wasd` sneak, `WASD` run, `.` waits, `*w` throws and `+w` uses a door.
local notation = {}

---@class StealthStep
---@field type string A key of `moves.types`
---@field direction? Direction
---@field situation? string In a plan, what `planner.situation` should be before it

local WAYS = { w = "up", a = "left", s = "down", d = "right" }
local TYPES = { ["*"] = "throw", ["+"] = "door" }

---@param text string Spaces are ignored
---@return StealthStep[]
function notation.read(text)
    local steps = {}
    for prefix, letter in text:gmatch("([*+]?)(%S)") do
        local direction = WAYS[letter:lower()]
        if not direction and prefix .. letter ~= "." then
            error(("%q in %q is no move; write wasd, WASD, ., *w or +w"):format(prefix .. letter, text), 2)
        end
        local name = TYPES[prefix] or letter == "." and "wait" or WAYS[letter] and "sneak" or "run"
        table.insert(steps, { type = name, direction = direction })
    end
    return steps
end

return notation
