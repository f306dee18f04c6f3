-- The score display around the board: a bar above it, a card for each seat, and buttons below.
local battle = require("bomberman.battle")
local lists = require("lib.lists")
local menu = require("lib.menu")
local pace = require("bomberman.pace")
local players = require("bomberman.players")
local pointer = require("bomberman.pointer")
local powerups = require("bomberman.powerups")
local prompts = require("lib.prompts")
local riders = require("bomberman.riders")
local stages = require("bomberman.stages")
local style = require("bomberman.ui.style")
local ui = require("lib.ui")

local hud = {}

local look, colors, view = content.look, content.look.colors, content.game.view
local CARD_WIDTH, CARD_HEIGHT = 36, 102
local ICON = { scale = 0.5, frame = 1 }
local NEEDS = { remote = "has_remote", glove = "has_glove" }
local MONSTER_ROWS = 5

---The power-up kinds whose lasting effect a bomber has.
---@param bomber Entity
---@return table[] kinds
local function abilities(bomber)
    local kinds, blocked_by = {}, table.concat(bomber.blocked_by, " ")
    for _, name in ipairs(look.help_order) do
        local kind = content.kinds[name] or {}
        if kind.grants and bomber[kind.grants] or kind.passes and not blocked_by:find(kind.passes, 1, true) then
            table.insert(kinds, kind)
        end
    end
    return kinds
end

---@param bomber Entity
---@param x number
---@param y number
local function draw_kit(bomber, x, y)
    local base = content.kinds.bomber.speed
    local counts = {
        { "powerups.bomb_up", bomber.bomb_limit },
        { "powerups.range_up", bomber.range },
        { "powerups.speed_up", 1 + math.floor((bomber.speed - base) / (base * powerups.share("speed")) + 0.5) },
        { "powerups.health_up", bomber.health },
    }
    for index, count in ipairs(counts) do
        local left, top = x + 3 + (index - 1) % 2 * 16, y + math.floor((index - 1) / 2) * 10
        draw.sprite(count[1], left, top, ICON)
        draw.text(count[2], left + 9, top, { color = colors.text })
    end
    for index, kind in ipairs(abilities(bomber)) do
        draw.sprite(kind.sprite, x + 4 + (index - 1) % 3 * 10, y + 21 + math.floor((index - 1) / 3) * 9, ICON)
    end
end

---@param player BombermanPlayer
function hud.draw_card(player)
    local seat, bomber = look.seats[player.seat], player.bomber
    local x, y = seat.card[1], seat.card[2]
    local middle = x + CARD_WIDTH / 2
    if player.role == "off" or not bomber then
        local seats = state.stage and content.rules.stages.seats or state.rush and content.rules.rush.seats or 0
        local open = state.battle or player.seat <= seats
        local key = input.seat(player.seat) == "keyboard" and input.label("bomb", player.seat)
        if open then
            draw.rect(x, y, CARD_WIDTH, CARD_HEIGHT, colors.panel, 1)
            style.bomber(player.seat, middle, y + 36, { frame = 1, tint = "#50487090" })
            style.text(player.role ~= "off" and "Next" or key or "A pad", middle, y + 42, 8, colors.dim)
            style.text(player.role ~= "off" and "round" or "joins", middle, y + 51, 8, colors.dim)
        end
        return
    end
    style.panel(x, y, CARD_WIDTH, CARD_HEIGHT, player.out and colors.ink or seat.color)
    draw.rect(x + 1, y + 1, CARD_WIDTH - 2, 10, player.out and colors.dim or seat.color)
    local name = players.is_human(player.seat) and "P" .. player.seat or "Bot"
    draw.text(name, middle, y + 2, { color = colors.ink, align = "center" })
    local frame = bomber.alive and bomber:going() and style.marching() or 1
    style.bomber(player.seat, middle, y + 34, { frame = frame, tint = not bomber.alive and "#50487090" or nil })
    style.text(player.score, middle, y + 35, 8)
    if state.battle then
        draw.sprite("powerups.trophy", x + 3, y + 45)
        draw.text(player.wins .. "/" .. state.battle.wins_needed, x + 17, y + 46, { color = colors.gold })
    else
        local tries = player.out and 0 or player.kit and player.kit.tries or bomber.tries
        draw.sprite("powerups.life_up", x + 7, y + 46, ICON)
        draw.text("x" .. tries, x + 18, y + 46, { color = colors.gold })
    end
    if bomber.alive then
        draw_kit(bomber, x, y + 59)
    elseif riders.all()[player.seat] then
        style.text("Riding", middle, y + 68, 8, colors.gold)
        if players.is_human(player.seat) then
            local box = { x = x + 1, y = y + 78, width = CARD_WIDTH - 2, height = 10 }
            ui.label(prompts.key("bomb", player.seat), box, { color = colors.text })
        end
    elseif player.out then
        style.text("Out", middle, y + 72, 8, colors.alarm)
    end
end

---The texts above the board.
---@return string left
---@return string middle
---@return string right
function hud.headline()
    local current = state.battle
    if current then
        return "Round " .. current.round, style.clock(pace.rule("round_ticks") - current.ticks), state.board.title
    elseif state.rush then
        return ("Boss %d/%d"):format(state.rush.lair, #content.lairs), style.clock(state.rush.ticks), state.board.title
    elseif state.stage then
        local left, exit = world.count("monster"), world.first("exit")
        local task = left > 0 and "Monsters " .. left or exit and exit.open and "Take the exit" or "Find the exit"
        return ("Stage %d/%d"):format(state.stage, #content.stages), ("%06d"):format(stages.score()), task
    end
    return "Practice", tostring(world.count("soft_block")), "Blocks left"
end

local function draw_bar()
    local left, middle, right = hud.headline()
    local hurrying = state.closing and draw.time() % 16 < 8
    style.panel(style.middle - 28, 1, 56, 16, hurrying and colors.alarm or nil)
    style.text(middle, style.middle, 1, 16, hurrying and colors.alarm or colors.gold)
    draw.text(left, view[1] + 2, 4, { size = 10, color = colors.text })
    draw.text(right, view[1] + view[3] - 2, 4, { size = 10, color = colors.text, align = "right" })
end

---It takes the place of the last button below the board.
---@return MenuItem[]
local function skip_button()
    local button = pointer.buttons()[3]
    button.id, button.label, button.action = "skip", "Skip", "back"
    return { button }
end

---The seat of the first person who rides the edge.
---@return integer?
local function riding_person()
    return lists.filter(lists.keys(riders.all()), players.is_human)[1]
end

---A button's label with its key, which a touch screen has no use for.
---@param label string
---@param action string
---@return string
local function button_text(label, action)
    return input.device() == "touch" and label or ("%s: %s"):format(label, prompts.key(action))
end

---What someone who is out of the round can do.
local function draw_choices()
    local seat, box = riding_person(), pointer.buttons()[1]
    local hint = seat and prompts.fill("Hold {bomb}, let go: a hit brings you back", seat)
        or battle.can_hurry() and prompts.fill("{confirm} hurries the round along")
    box.width = battle.can_skip() and 2 * box.width + 4 or view[3] - 4
    ui.label(hint or "", box, { color = colors.gold })
    if battle.can_skip() then
        local button = skip_button()[1]
        style.panel(button.x, button.y, button.width, button.height, colors.gold)
        ui.label(button_text("Skip", "back"), button, { color = colors.text })
    end
end

local function draw_buttons()
    local is_on = state.battle and state.screen == "play"
    if is_on and (battle.can_skip() or battle.can_hurry() or riders.all()[1] and players.is_human(1)) then
        return draw_choices()
    end
    local bomber = state.players[1].bomber
    for _, button in ipairs(players.is_human(1) and bomber and pointer.buttons() or {}) do
        local usable = bomber and (not NEEDS[button.id] or bomber[NEEDS[button.id]])
        local label = button_text(button.label, button.id)
        style.panel(button.x, button.y, button.width, button.height)
        style.text(label, button.x + button.width / 2, button.y + 1, 8, usable and colors.text or colors.faint)
    end
end

---The monsters that are left in a stage, by kind.
local function draw_monsters()
    local x, y, counts = look.monsters_card[1], look.monsters_card[2], {}
    for _, monster in ipairs(world.all("monster")) do
        counts[monster.kind] = (counts[monster.kind] or 0) + 1
    end
    style.panel(x, y, CARD_WIDTH, CARD_HEIGHT, colors.dim)
    draw.rect(x + 1, y + 1, CARD_WIDTH - 2, 10, colors.dim)
    draw.text(next(counts) and "Foes" or "Exit", x + CARD_WIDTH / 2, y + 2, { color = colors.ink, align = "center" })
    if not next(counts) then
        draw.sprite(content.kinds.exit.open_sprite, x + 10, y + 16)
    end
    for row, kind in ipairs({ unpack(lists.keys(counts), 1, MONSTER_ROWS) }) do
        draw.sprite(content.kinds[kind].sprite, x + 4, y - 4 + row * 17)
        draw.text(counts[kind], x + 24, y + row * 17, { size = 10, color = colors.text })
    end
end

---The boss's health, as a column that empties.
---@param boss Entity
local function draw_boss(boss)
    local x, y, most = look.monsters_card[1], look.monsters_card[2], content.kinds[boss.kind].health
    style.panel(x, y, CARD_WIDTH, CARD_HEIGHT, boss.color)
    draw.rect(x + 1, y + 1, CARD_WIDTH - 2, 10, boss.color)
    draw.text("Boss", x + CARD_WIDTH / 2, y + 2, { color = colors.ink, align = "center" })
    draw.sprite(boss.sprite, x + 4, y + 12)
    local pitch = math.floor((CARD_HEIGHT - 44) / most)
    for point = 1, most do
        local color = point <= boss.health and colors.alarm or colors.ink
        draw.rect(x + 8, y + CARD_HEIGHT - 2 - point * pitch, CARD_WIDTH - 16, pitch - 1, color)
    end
end

on("draw", function()
    if state.mode then
        draw_bar()
        for _, player in ipairs(state.players) do
            hud.draw_card(player)
        end
        draw_buttons()
        local boss = world.first("lair_boss")
        if boss and not state.battle then
            draw_boss(boss)
        elseif state.stage then
            draw_monsters()
        end
    end
end)

---A pad's back button is also its remote control, which its owner may still be pressing as he falls.
---@return boolean
local function asks_to_skip()
    if world.tick() < (state.battle.person_fell_tick or 0) + content.rules.battle.skip_after_ticks then
        return false
    end
    for seat = 1, content.game.players do
        if menu.pressed(skip_button(), seat) then
            return true
        end
    end
    return false
end

on("tick", function()
    if not state.battle or state.screen ~= "play" then
        return
    elseif battle.can_skip() and asks_to_skip() then
        battle.skip()
    elseif style.confirmed() and battle.can_hurry() then
        battle.hurry()
    end
end)

return hud
