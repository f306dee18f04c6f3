-- Battle: rounds that the last bomber standing wins, until someone has enough wins.
local arenas = require("bomberman.arenas")
local board = require("bomberman.board")
local closing = require("bomberman.closing")
local lists = require("lib.lists")
local pace = require("bomberman.pace")
local players = require("bomberman.players")
local screens = require("bomberman.screens")
local tries = require("bomberman.tries")

local battle = {}

---@param setup BombermanSetup
function battle.start(setup)
    -- Mods read `content.arenas[state.setup.arena]`, so a choice beyond that list has a field of its own.
    if (setup.arena or 1) > #content.arenas then
        state.setup = table.clone(setup)
        state.setup.arena, state.setup.machine_arena = 1, setup.arena - #content.arenas
    end
    state.battle = { round = 0, ticks = 0, wins_needed = setup.wins or content.rules.battle.wins, entrants = {} }
    battle.start_round()
end

function battle.start_round()
    local current = state.battle
    current.round, current.ticks, current.winner, current.entrants = current.round + 1, 0, nil, {}
    state.closing, current.riders, current.last_fall = nil, nil, nil
    local machine_arena = content.machine_arenas[state.setup.machine_arena]
    local arena = table.clone(machine_arena or arenas.chosen(state.setup.arena or 1, current.round))
    arena.soft_share = arena.soft_share * pace.rule("soft_block_share")
    board.load(arena)
    board.add_monsters(pace.rule("monsters"))
    for _, player in ipairs(players.playing()) do
        local start = state.board.starts[player.seat]
        player.kit = tries.kit_with(pace.rule("kit_adds"))
        player.kit.tries = pace.rule("tries")
        player.earlier_score = player.score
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

---Whether people took part in the round, and only bots are left to fight it out.
---@return boolean
function battle.can_skip()
    return #lists.filter(state.battle.entrants, players.is_human) > 0
        and #lists.filter(battle.standing(), players.is_human) == 0
end

---Of those who stand, or else of those who fell last, the seat with the most points in this round.
---The lowest seat wins a tie.
---@return integer? seat
function battle.leader()
    local standing, last_fall = battle.standing(), state.battle.last_fall
    return lists.least(#standing == 0 and last_fall and last_fall.seats or standing, function(seat)
        local player = state.players[seat]
        return (player.earlier_score or 0) - player.score
    end)
end

---Ends the round at once, in favour of the leader.
function battle.skip()
    battle.end_round(battle.leader())
end

---Whether the round can be skipped, nobody rides the edge, and the blocks have yet to close in.
---@return boolean
function battle.can_hurry()
    return state.battle.ticks < pace.rule("closing_from_tick") - 1 and not state.setup.riders and battle.can_skip()
end

---Winds the clock on to the moment before the blocks close in.
function battle.hurry()
    state.battle.ticks = pace.rule("closing_from_tick") - 1
end

local function settle()
    local standing = battle.standing()
    battle.end_round(#standing == 1 and standing[1] or pace.rule("breaks_ties") and battle.leader() or nil)
end

---Whether a quick round has gone on long enough with only bots standing, and has closing blocks to hurry to.
---@return boolean
local function is_dragging()
    local ticks, from_tick = state.battle.ticks, pace.rule("bots_closing_from_tick")
    return from_tick ~= nil
        and ticks >= from_tick
        and ticks < pace.rule("closing_from_tick")
        and pace.rule("closing_from_tick") < pace.rule("round_ticks")
        and #lists.filter(battle.standing(), players.is_human) == 0
end

on("tick_end", function()
    local current = state.battle
    if not current or state.screen ~= "play" then
        return
    elseif is_dragging() then
        battle.hurry()
    end
    current.ticks = current.ticks + 1
    if current.ticks >= pace.rule("round_ticks") then
        settle()
    elseif current.ticks >= pace.rule("closing_from_tick") then
        closing.advance()
    end
end)

on("game_over", function()
    if state.battle and state.screen == "play" and #battle.standing() <= 1 and not ticks_left("round_settled") then
        after(pace.rule("settle_ticks"), "round_settled")
    end
end)

on("game_over", "bomber", function(bomber)
    local current, now = state.battle, world.tick()
    if not current or not bomber.seat then
        return
    elseif not current.last_fall or current.last_fall.tick < now then
        current.last_fall = { tick = now, seats = {} }
    end
    table.insert(current.last_fall.seats, bomber.seat)
    table.sort(current.last_fall.seats)
    if players.is_human(bomber.seat) then
        current.person_fell_tick = now
    end
end)

on("round_settled", settle)

return battle
