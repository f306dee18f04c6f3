-- Boss rush: beat each boss of lairs.ron in turn, against the clock.
local board = require("bomberman.board")
local health = require("bomberman.health")
local players = require("bomberman.players")
local screens = require("bomberman.screens")
local tries = require("bomberman.tries")

local rush = {}

---@param setup BombermanSetup
function rush.start(setup)
    state.rush = { ticks = 0 }
    rush.load(setup.stage or 1)
end

---@param player BombermanPlayer
local function enter(player)
    local start = state.board.starts[player.seat]
    if player.seat > content.rules.rush.seats or not start then
        player.role = "off"
    elseif not player.out then
        player.kit = player.kit or tries.kit_with(content.rules.rush.kit_adds)
        tries.enter(player, start.x, start.y)
    end
end

---@param number integer
function rush.load(number)
    state.rush.lair = number
    board.load(content.lairs[number])
    for _, player in ipairs(players.playing()) do
        enter(player)
    end
    emit("lair_entered", { lair = number })
    screens.go("ready")
end

---The fewest ticks in which a person has beaten all the bosses.
---@return number?
function rush.best_ticks()
    return tonumber(profile.get("rush_ticks"))
end

---@param outcome string
function rush.finish(outcome)
    local current = state.rush
    local counts = outcome == "win" and players.is_human(1) and not state.setup.stage
    if counts and current.ticks < (rush.best_ticks() or math.huge) then
        current.is_record = true
        profile.set("rush_ticks", current.ticks)
    end
    world.finish(outcome, { lair = current.lair, ticks = current.ticks })
    screens.go("rush_over")
end

---The minions fall with their boss.
function rush.clear()
    cancel("return_due")
    for _, monster in ipairs(world.all("monster")) do
        health.destroy(monster)
    end
    tries.keep_kits()
    emit("lair_cleared", { lair = state.rush.lair })
    if state.rush.lair >= #content.lairs then
        rush.finish("win")
    else
        screens.go("lair_clear")
    end
end

on("tick_end", function()
    if not state.rush or state.screen ~= "play" then
        return
    end
    state.rush.ticks = state.rush.ticks + 1
    if players.all_are_out() then
        rush.finish("loss")
    elseif world.count("lair_boss") == 0 then
        rush.clear()
    end
end)

on("player_joined", function(joined)
    local player = state.players[joined.seat]
    if state.rush and not player.bomber then
        enter(player)
    end
end)

return rush
