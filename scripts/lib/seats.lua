-- Who holds a seat. Each function asks about seat 1 unless another is given.
local seats = {}

local IS_PERSON = { keyboard = true, gamepad = true, network = true }

---@param player? integer
---@return boolean
function seats.is_bot(player)
    return input.seat(player) == "bot"
end

---Whether someone is there, by keyboard, pad or network.
---@param player? integer
---@return boolean
function seats.is_person(player)
    return IS_PERSON[input.seat(player)] == true
end

---How many seats the game has.
---@return integer
function seats.count()
    return content.game.players or (1 + #(content.game.more_keys or {}))
end

---What the player calls the key of each action, as values for `language.text`. Only a `draw` handler may ask.
---@param player? integer
---@return table<string, string|number> labels `"-"` for an action that nothing works
function seats.labels(player)
    local labels = {}
    for action in pairs(content.game.actions or {}) do
        labels[action] = input.label(action, player) or "-"
    end
    return labels
end

return seats
