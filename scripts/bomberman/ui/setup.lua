-- The screen that sets up a battle. The choices are kept in the profile.
local arenas = require("bomberman.arenas")
local game = require("bomberman.game")
local lists = require("lib.lists")
local menu = require("lib.menu")
local players = require("bomberman.players")
local screens = require("bomberman.screens")
local seats = require("lib.seats")
local style = require("bomberman.ui.style")

local look = content.look
local ROLES = { "player", "bot", "off" }
local ROLE_TITLES = { player = "Player", bot = "Bot", off = "Off" }
local LEFT, BUTTON_WIDTH = 164, 140

---The last battle's choices, as far as they still fit: mods and pads come and go.
---@return BombermanSetup
local function first_choices()
    local stored, roles = profile.get("battle") or {}, {}
    for seat = 1, content.game.players do
        local role = stored.roles and stored.roles[seat] or seat == 1 and "player"
        local fits = lists.find(ROLES, role) and (role ~= "player" or seats.is_person(seat))
        roles[seat] = input.seat(seat) == "gamepad" and "player" or fits and role or "bot"
    end
    return {
        mode = "battle",
        roles = roles,
        wins = menu.within(stored.wins, 1, content.rules.battle.most_wins) or content.rules.battle.wins,
        arena = menu.within(stored.arena, 0, #arenas.all()) or 1,
        skill = menu.within(stored.skill, 1, #content.bot.skills) or content.bot.default_skill,
        quick = stored.quick ~= false,
        riders = stored.riders ~= false,
        gentle = profile.get("gentle") == true,
    }
end

---@return MenuItem[]
local function items()
    local choices, entrants = state.choices, 0
    local list = { { id = "start", label = "Start" } }
    for seat, role in ipairs(choices.roles) do
        entrants = entrants + (role ~= "off" and 1 or 0)
        table.insert(list, { id = seat, label = look.seats[seat].title, value = ROLE_TITLES[role] })
    end
    list[1].disabled = entrants < 2
    local arena = arenas.all()[choices.arena]
    table.insert(list, { id = "arena", label = "Arena", value = arena and arena.title or "Each in turn" })
    table.insert(list, { id = "wins", label = "Wins", value = choices.wins })
    table.insert(list, { id = "skill", label = "Bots", value = content.bot.skills[choices.skill].title })
    table.insert(list, { id = "quick", label = "Rounds", value = choices.quick and "Quick" or "Classic" })
    table.insert(list, { id = "riders", label = "When out", value = choices.riders and "Ride" or "Watch" })
    table.insert(list, { id = "back", action = "back", label = "Back" })
    return menu.layout(list, { x = LEFT, y = 38, width = BUTTON_WIDTH, height = 15, gap = 2 })
end

---@param id string|integer
---@param change integer
local function adjust(id, change)
    local choices = state.choices
    if type(id) == "number" then
        repeat
            choices.roles[id] = ROLES[menu.cycle(lists.find(ROLES, choices.roles[id]) or 1, change, 1, #ROLES)]
        until choices.roles[id] ~= "player" or seats.is_person(id)
        state.players[id].role = choices.roles[id]
    elseif id == "arena" then
        choices.arena = menu.cycle(choices.arena, change, 0, #arenas.all())
    elseif id == "wins" then
        choices.wins = menu.cycle(choices.wins, change, 1, content.rules.battle.most_wins)
    elseif id == "skill" then
        choices.skill = menu.cycle(choices.skill, change, 1, #content.bot.skills)
    elseif id == "quick" or id == "riders" then
        choices[id] = not choices[id]
    end
end

---The chosen arena at half size, with no soft blocks.
---@param left number
---@param top number
local function draw_arena(left, top)
    local choice, half = state.choices.arena, { scale = 0.5, facing = "down" }
    local arena = arenas.chosen(choice or 1, math.floor(draw.time() / 30) + 1)
    local theme = look.themes[arena.theme]
    for y = 0, #arena.rows - 2, 2 do
        for x = 0, #arena.rows[1] - 2, 2 do
            draw.sprite(theme.floor, left + x * 8, top + y * 8, half)
        end
    end
    for y, row in ipairs(arena.rows) do
        for x, character in row:gmatch("()(.)") do
            local seat, kind = tonumber(character), (content.game.legend[character] or {})[1]
            local sprite = kind and (theme[kind] or content.kinds[kind].sprite)
            if sprite then
                local facing = content.kinds[kind].carries or half.facing
                draw.sprite(sprite, left + (x - 1) * 8, top + (y - 1) * 8, { scale = half.scale, facing = facing })
            elseif seat and state.choices.roles[seat] ~= "off" then
                style.bomber(seat, left + x * 8 - 4, top + y * 8, { scale = 0.5, frame = 1 })
            end
        end
    end
end

---@param seat integer
---@return string
local function steered_by(seat)
    local role = state.choices.roles[seat]
    if role ~= "player" then
        return ROLE_TITLES[role]
    elseif input.device(seat) == "touch" then
        return "Touch"
    end
    local key = input.seat(seat) == "keyboard" and input.label("bomb", seat)
    return key or "Pad"
end

screens.states.setup = {
    enter = function()
        state.cursor, state.choices = {}, first_choices()
        players.reset(state.choices.roles)
    end,
    tick = function()
        -- The second layout's bomb key also confirms, but its first press only takes the seat.
        for seat = 2, content.game.players do
            local player = state.players[seat]
            if player.role ~= "player" and player.holder == "keyboard" and input.pressed("bomb", seat) then
                return players.join(player)
            end
        end
        local id, change = style.choose(items())
        if id == "start" then
            profile.set("battle", state.choices)
            game.start(state.choices)
        elseif id == "back" then
            screens.go("title")
        elseif id then
            adjust(id, change)
        end
    end,
    leave = function()
        state.choices = nil
    end,
    draw = function()
        style.backdrop("Battle")
        style.panel(16, 38, 136, 185)
        draw_arena(24, 46)
        for seat, role in ipairs(state.choices.roles) do
            local x, off = 4 + seat * 32, role == "off"
            style.bomber(seat, x, 182, { frame = off and 1 or style.marching(), tint = off and "#40386080" or nil })
            style.text(steered_by(seat), x, 184, 8, role == "player" and look.seats[seat].color or look.colors.dim)
        end
        style.text("Plug in a pad, or press your", 84, 201, 8, look.colors.dim)
        style.text("bomb key, to join at any time.", 84, 210, 8, look.colors.dim)
        style.menu(items())
    end,
}

on("player_joined", function(joined)
    if state.choices then
        state.choices.roles[joined.seat] = "player"
    end
end)

on("player_left", function(left)
    if state.choices then
        state.choices.roles[left.seat] = "bot"
    end
end)
