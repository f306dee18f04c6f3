-- Help that names the keys as the player has bound them, on the device that they last used.
-- Only a `draw` handler may call these functions.
local prompts = {}

local DIRECTIONS = { "up", "left", "down", "right" }
local SHORT_NAMES = {
    ["Up Left Down Right"] = "Arrows",
    ["Pad Up Pad Left Pad Down Pad Right"] = "D-pad",
}

---The key or button of an action, or `"-"` if it has none.
---@param action string
---@param player? integer
---@return string
function prompts.key(action, player)
    return input.label(action, player) or "-"
end

---What works the actions up, left, down and right: `"Arrows"`, `"D-pad"`, or keys such as `"W A S D"`.
---@param player? integer
---@return string
function prompts.steering(player)
    local keys, is_bound = {}, false
    for index, direction in ipairs(DIRECTIONS) do
        keys[index] = prompts.key(direction, player)
        is_bound = is_bound or input.label(direction, player) ~= nil
    end
    if not is_bound and input.device(player) == "gamepad" then
        return "D-pad"
    end
    local joined = table.concat(keys, " ")
    return SHORT_NAMES[joined] or joined
end

---A text with each `{action}` replaced by its key, and `{steering}` by the keys that steer.
---Braces around any other word stay as they are.
---@param text string
---@param player? integer
---@return string
function prompts.fill(text, player)
    local filled = text:gsub("{([%w_]+)}", function(name)
        if (content.game.actions or {})[name] then
            local key = prompts.key(name, player)
            -- A touch button is named in ordinary words, which would run into the sentence.
            local is_worded = input.device(player) == "touch" and key:find("%a")
            return is_worded and ('"%s"'):format(key) or key
        end
        return name == "steering" and prompts.steering(player) or nil
    end)
    return filled
end

---Copies of a menu's items for `menu.draw`, in which each `action` shows its key, as in "Restart (R)".
---On a touch screen the item itself is the thing to press, so its label stays as it is.
---@param items MenuItem[]
---@param player? integer
---@return MenuItem[]
function prompts.buttons(items, player)
    local copies = {}
    for index, item in ipairs(items) do
        local button = table.clone(item)
        local key = item.action and input.label(item.action, player)
        if key and input.device(player) ~= "touch" then
            button.label = ("%s (%s)"):format(item.label, key)
        end
        copies[index] = button
    end
    return copies
end

return prompts
