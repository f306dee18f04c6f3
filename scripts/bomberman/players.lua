-- Who plays in each seat. People come and go at any time, and a bot covers for one who has gone.
local seats = require("lib.seats")

local players = {}

---@class BombermanPlayer
---@field seat integer
---@field role "player"|"bot"|"off"
---@field holder Seat Who held the seat in the last tick
---@field score integer
---@field earlier_score? integer The score as this round began
---@field wins integer
---@field brain? string In place of the bomber's own
---@field bomber? Entity The latest, alive or not
---@field kit? table Fields for the next bomber
---@field out? boolean No tries are left
---@field steering? Direction
---@field goal? Cell Where the pointer sent him

---Starts everyone's score and wins afresh.
---@param roles string[] By seat; the rest are `"off"`
function players.reset(roles)
    state.players = {}
    for seat = 1, content.game.players do
        state.players[seat] =
            { seat = seat, role = roles[seat] or "off", holder = input.seat(seat), score = 0, wins = 0 }
    end
end

---Whether a person steers this seat's bomber now.
---@param seat integer
---@return boolean
function players.is_human(seat)
    return state.players[seat].role == "player" and seats.is_person(seat)
end

---@return BombermanPlayer[]
function players.playing()
    local playing = {}
    for _, player in ipairs(state.players) do
        if player.role ~= "off" then
            playing[#playing + 1] = player
        end
    end
    return playing
end

---@param player BombermanPlayer
function players.join(player)
    player.role = "player"
    emit("player_joined", { seat = player.seat })
end

---@param player BombermanPlayer
function players.leave(player)
    player.role = "bot"
    emit("player_left", { seat = player.seat })
end

---@param player BombermanPlayer
local function follow_seat(player)
    local previous, holder = player.holder, input.seat(player.seat)
    player.holder = holder
    if player.role == "player" then
        -- Seat 1 goes on by keyboard when its pad is pulled out. Nobody sits at the other layouts.
        local pad_left = previous == "gamepad" and holder == "keyboard" and player.seat > 1
        if holder ~= previous and (pad_left or not seats.is_person(player.seat)) then
            players.leave(player)
        end
    elseif seats.is_person(player.seat) then
        local arrived = holder ~= previous and holder ~= "keyboard"
        if arrived or state.mode and input.pressed("bomb", player.seat) then
            players.join(player)
        end
    end
end

---Whether everyone who is playing has run out of tries.
---@return boolean
function players.all_are_out()
    for _, player in ipairs(players.playing()) do
        if not player.out then
            return false
        end
    end
    return true
end

on("start", function()
    players.reset({ "player" })
end)

on("tick", function()
    for _, player in ipairs(state.players) do
        follow_seat(player)
    end
end)

return players
