-- Starting and ending games. With bots or network peers there are no menus, and one game follows another.
local battle = require("bomberman.battle")
local board = require("bomberman.board")
local players = require("bomberman.players")
local practice = require("bomberman.practice")
local screens = require("bomberman.screens")
local rush = require("bomberman.boss_rush")
local seats = require("lib.seats")
local stages = require("bomberman.stages")

local game = {}

---@class BombermanSetup
---@field mode string A key of `game.modes`
---@field roles string[] By seat: `"player"`, `"bot"` or `"off"`
---@field brains? string[] By seat
---@field skill? integer An entry of the bot's `skills`; at its best if not given
---@field wins? integer
---@field rounds? integer The most to play
---@field arena? integer 0 for each in turn; the usual one if not given
---@field machine_arena? integer A place in machine_arenas.ron, to play in place of `arena`
---@field stage? integer The one to begin with; the first if not given
---@field quick? boolean A battle has the numbers of `quick` in rules.ron
---@field riders? boolean Whoever is out of a round rides the edge
---@field gentle? boolean Speed-ups are gentle
---@field endless? boolean It declares no outcome

---Each has `start(setup)`. A mod may add its own.
game.modes = { battle = battle, stages = stages, practice = practice, rush = rush }

---Ends whatever is being played.
function game.stop()
    state.mode, state.frozen = nil, nil
    state.battle, state.closing, state.stage, state.rush = nil, nil, nil, nil
    cancel("round_settled")
    cancel("stages_lost")
    cancel("practice_ran_out")
    world.finish(nil)
    board.clear()
end

---@param setup BombermanSetup
function game.start(setup)
    game.stop()
    players.reset(setup.roles)
    for seat, brain in ipairs(setup.brains or {}) do
        state.players[seat].brain = brain
    end
    state.mode, state.setup = setup.mode, setup
    game.modes[setup.mode].start(setup)
end

---The game that needs no menu: a battle among network peers, or what bot.ron gives for `--bots`.
---@return BombermanSetup?
function game.automatic()
    local roles, networked = {}, state.setup and state.setup.endless
    for seat = 1, content.game.players do
        local holder = input.seat(seat)
        networked = networked or holder == "network"
        roles[seat] = holder == "empty" and "off" or holder == "bot" and "bot" or "player"
    end
    if networked then
        local setup = table.clone(content.rules.network)
        setup.mode, setup.roles, setup.skill, setup.endless = "battle", roles, content.bot.default_skill, true
        return setup
    elseif not seats.is_bot() then
        return nil
    end
    local chosen = content.bot.games[content.bot.game]
    if not chosen then
        error(("bot.game is %q, which is not among bot.games"):format(tostring(content.bot.game)))
    end
    for seat = 1, #roles do
        roles[seat] = chosen.brains[seat] and "bot" or "off"
    end
    local setup = table.clone(chosen)
    setup.roles = roles
    return setup
end

---Goes on to the next automatic game, or else to the title screen.
function game.next()
    local setup = game.automatic()
    if setup then
        game.start(setup)
    else
        screens.go("title")
    end
end

on("start", game.next)

-- The level editor plays a stage or a lair alone, and an arena against bots.
on("play_board", function(painted)
    local file, number = painted.path[1], painted.path[2]
    if file == "stages" then
        game.start({ mode = "stages", roles = { "player" }, stage = number })
    elseif file == "lairs" then
        game.start({ mode = "rush", roles = { "player" }, stage = number })
    elseif file == "arenas" or file == "machine_arenas" then
        number = file == "arenas" and number or #content.arenas + number
        local roles = { "player", "bot", "bot", "bot" }
        game.start({ mode = "battle", roles = roles, arena = number, skill = content.bot.default_skill })
    end
end)

return game
