-- The score display around the board: a bar above it, a card for each seat, and buttons below.
local battle = require("bomberman.battle")
local lists = require("lib.lists")
local players = require("bomberman.players")
local pointer = require("bomberman.pointer")
local prompts = require("lib.prompts")
local stages = require("bomberman.stages")
local style = require("bomberman.ui.style")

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
    local counts = {
        { "powerups.bomb_up", bomber.bomb_limit },
        { "powerups.range_up", bomber.range },
        { "powerups.speed_up", math.floor(bomber.speed / content.kinds.bomber.speed + 0.5) },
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
        local open = state.battle or state.stage and player.seat <= content.rules.stages.seats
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
        local seconds = math.ceil((content.rules.battle.round_ticks - current.ticks) / content.game.ticks_per_second)
        return "Round " .. current.round, ("%d:%02d"):format(math.floor(seconds / 60), seconds % 60), state.board.title
    elseif state.stage then
        local left = world.count("monster")
        local task = left > 0 and "Monsters " .. left or "Find the exit"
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

local function draw_buttons()
    if state.battle and state.screen == "play" and battle.can_hurry() then
        local hint = prompts.fill("{confirm} or a click hurries the round along")
        return style.text(hint, style.middle, view[2] + view[4] + 3, 8, colors.gold)
    end
    local bomber = state.players[1].bomber
    for _, button in ipairs(players.is_human(1) and bomber and pointer.buttons() or {}) do
        local usable = bomber and (not NEEDS[button.id] or bomber[NEEDS[button.id]])
        local label = ("%s: %s"):format(button.label, prompts.key(button.id))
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

on("draw", function()
    if state.mode then
        draw_bar()
        for _, player in ipairs(state.players) do
            hud.draw_card(player)
        end
        draw_buttons()
        if state.stage then
            draw_monsters()
        end
    end
end)

on("tick", function()
    if state.battle and state.screen == "play" and style.confirmed() and battle.can_hurry() then
        battle.hurry()
    end
end)

return hud
