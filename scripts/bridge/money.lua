-- What a bridge pays, and what becomes of the purse of a run.
local modes = require("bridge.modes")

local money = {}

local SMALLEST_NOTE = 10

---@param amount number
---@return integer
local function rounded(amount)
    return math.ceil(amount / SMALLEST_NOTE) * SMALLEST_NOTE
end

---An amount as it is shown, such as `"$12,500"`.
---@param amount integer
---@return string
function money.text(amount)
    local digits = ("%d"):format(amount):reverse():gsub("(%d%d%d)", "%1,"):gsub(",$", "")
    return "$" .. digits:reverse()
end

---What a bridge of a run pays at best.
---@param number integer
---@return integer
function money.full_prize(number)
    local mode = modes.current()
    return mode.bridges[math.min(number, #mode.bridges)].rows * mode.row_money * number
end

---What lies at the far end of this bridge.
---@return integer
function money.prize()
    if modes.bridge() then
        return rounded(money.full_prize(state.run.bridge) * state.run.share)
    end
    return #state.panes * modes.current().row_money * state.lives * (1 + (state.streak or 0))
end

---What the player would keep of the purse after a loss.
---@return integer
function money.kept()
    return state.run and rounded(state.run.purse * content.rules.kept_share) or 0
end

---Ends the game's account, once, and emits `paid`.
---@param amount integer
---@param won boolean
function money.pay(amount, won)
    if state.result then
        return
    end
    state.result = { money = amount, won = won }
    local run = state.run
    emit("paid", {
        mode = modes.name(),
        money = amount,
        bridges = run and run.crossed or won and 1 + (state.streak or 0) or 0,
        by_bot = state.bot_played,
    })
end

return money
