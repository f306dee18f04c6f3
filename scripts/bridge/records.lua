-- What the profile keeps: each mode's best games, and the money of all games together.
local records = {}

local KEEP = 3

---@param mode string
---@return { score: integer, bridges: integer }[]
function records.best(mode)
    return profile.get("best_" .. mode) or {}
end

---@return integer
function records.bank()
    return profile.get("bank") or 0
end

---The place in ranks.ron that the bank has reached.
---@return integer
function records.rank()
    local reached, bank = 1, records.bank()
    for index, rank in ipairs(content.ranks) do
        if bank >= rank.money then
            reached = index
        end
    end
    return reached
end

on("paid", function(payment)
    if payment.by_bot or payment.money <= 0 then
        return
    end
    local rank = records.rank()
    local place = profile.rank("best_" .. payment.mode, { score = payment.money, bridges = payment.bridges }, KEEP)
    profile.set("bank", records.bank() + payment.money)
    -- A game that was given up has been paid just as the next one began.
    if state.result then
        state.result.place = place
        state.result.new_rank = records.rank() > rank and records.rank() or nil
    end
end)

return records
