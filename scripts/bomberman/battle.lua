-- Battle: rounds that the last bomber standing wins, until someone has enough wins.
local board = require("bomberman.board")
local closing = require("bomberman.closing")
local lists = require("lib.lists")
local players = require("bomberman.players")
local screens = require("bomberman.screens")
local tries = require("bomberman.tries")

local battle = {}

---@param setup BombermanSetup
function battle.start(setup)
    state.battle = { round = 0, ticks = 0, wins_needed = setup.wins or content.rules.battle.wins, entrants = {} }
    battle.start_round()
end

function battle.start_round()
    local rules, current, choice = content.rules.battle, state.battle, state.setup.arena or 1
    current.round, current.ticks, current.winner, current.entrants = current.round + 1, 0, nil, {}
    state.closing = nil
    board.load(content.arenas[choice > 0 and choice or (current.round - 1) % #content.arenas + 1])
    board.add_monsters(rules.monsters)
    for _, player in ipairs(players.playing()) do
        local start = state.board.starts[player.seat]
        player.kit = { tries = rules.tries }
        tries.enter(player, start.x, start.y)
        table.insert(current.entrants, player.seat)
    end
    emit("round_started", { round = current.round })
    screens.go("ready")
end

---The seats that are still in the round.
---@return integer[]
function battle.standing()
    return lists.filter(state.battle.entrants, function(seat)
        return not state.players[seat].out
    end)
end

---@param winner? integer A seat, or `nil` for a draw
function battle.end_round(winner)
    local current, setup = state.battle, state.setup
    cancel("round_settled")
    current.winner = winner
    if winner then
        local player = state.players[winner]
        player.wins = player.wins + 1
        current.champion = player.wins >= current.wins_needed and winner or nil
    end
    emit("round_ended", { round = current.round, winner = winner })
    if not current.champion and current.round ~= setup.rounds then
        return screens.go("round_over")
    elseif not setup.endless then
        world.finish(battle.outcome(current.champion), { winner = current.champion, rounds = current.round })
    end
    screens.go("battle_over")
end

---It is a win when seat 1 or any person wins.
---@param champion? integer
---@return string
function battle.outcome(champion)
    if not champion then
        return "draw"
    end
    return (champion == 1 or players.is_human(champion)) and "win" or "loss"
end

---Whether people took part in the round, only bots are left, and the blocks have yet to close in.
---@return boolean
function battle.can_hurry()
    local current = state.battle
    return current.ticks < content.rules.battle.closing_from_tick - 1
        and #lists.filter(current.entrants, players.is_human) > 0
        and #lists.filter(battle.standing(), players.is_human) == 0
end

---Winds the clock on to the moment before the blocks close in.
function battle.hurry()
    state.battle.ticks = content.rules.battle.closing_from_tick - 1
end

local function settle()
    local standing = battle.standing()
    battle.end_round(#standing == 1 and standing[1] or nil)
end

on("tick_end", function()
    local current, rules = state.battle, content.rules.battle
    if not current or state.screen ~= "play" then
        return
    end
    current.ticks = current.ticks + 1
    if current.ticks >= rules.round_ticks then
        settle()
    elseif current.ticks >= rules.closing_from_tick then
        closing.advance()
    end
end)

on("game_over", function()
    if state.battle and state.screen == "play" and #battle.standing() <= 1 and not ticks_left("round_settled") then
        after(content.rules.battle.settle_ticks, "round_settled")
    end
end)

on("round_settled", settle)

return battle
