-- The screens that hold a game still: before play, between rounds and stages, and at the end.
local battle = require("bomberman.battle")
local game = require("bomberman.game")
local menu = require("lib.menu")
local pace = require("bomberman.pace")
local players = require("bomberman.players")
local records = require("bomberman.ui.records")
local rush = require("bomberman.boss_rush")
local screens = require("bomberman.screens")
local seats = require("lib.seats")
local stages = require("bomberman.stages")
local style = require("bomberman.ui.style")

local look, colors, view, states = content.look, content.look.colors, content.game.view, screens.states
local ABOVE_HUD = 110
-- A key that was meant for a bomb must not dismiss the result.
local DEAF_TICKS = 20

---Starts a banner that is due to close after some ticks.
---@param ticks integer
local function open(ticks)
    state.frozen, state.cursor = true, { closes_tick = world.tick() + ticks }
end

---@return boolean
local function is_listening()
    return screens.age() >= DEAF_TICKS
end

---@return boolean
local function is_due()
    return world.tick() >= state.cursor.closes_tick
end

---A band across the board that opens from its middle.
---@param height number
---@return number? top `nil` until it is open
local function band(height)
    local share = math.min(1, (screens.age(draw.time()) + 1) / 5)
    local top = view[2] + (view[4] - height * share) / 2
    draw.layer(ABOVE_HUD)
    draw.rect(view[1], top, view[3], height * share, colors.veil)
    draw.rect(view[1], top, view[3], 1, colors.gold)
    draw.rect(view[1], top + height * share - 1, view[3], 1, colors.gold)
    return share >= 1 and top or nil
end

---@param heading string
---@param line string
---@param color? Color
local function announce(heading, line, color)
    local top = band(48)
    if top then
        style.text(heading, style.middle, top + 6, 24, color or colors.gold)
        style.text(line, style.middle, top + 32, 10)
    end
end

---Each entrant with his trophies.
---@param top number
local function draw_standings(top)
    local current = state.battle
    local left = style.middle - (current.wins_needed * 22 + 76) / 2
    for row, seat in ipairs(current.entrants) do
        local player, y, won = state.players[seat], top + (row - 1) * 23, seat == current.winner
        style.bomber(seat, left + 8, y + 21, { frame = won and style.marching() or 1 })
        for win = 1, current.wins_needed do
            local hop = won and win == player.wins and 3 * math.abs(math.sin(draw.time() / 4)) or 0
            local tint = win > player.wins and "#5050a0b0" or nil
            draw.sprite("powerups.trophy", left + win * 22, y + 1 - hop, { scale = 2, tint = tint })
        end
        local right = left + current.wins_needed * 22 + 76
        draw.text(player.score, right, y + 6, { size = 10, color = look.seats[seat].color, align = "right" })
    end
end

---Whether nobody is there to choose, or nobody has the right to.
---@return boolean
local function is_automatic()
    return state.setup.endless or seats.is_bot()
end

states.ready = {
    enter = function()
        open(content.rules.ready_ticks)
        screens.after(content.rules.ready_ticks, "play")
    end,
    draw = function()
        local heading = state.battle and "Round " .. state.battle.round or state.stage and "Stage " .. state.stage
        announce(heading or state.rush and "Boss " .. state.rush.lair or "Ready", state.board.title)
    end,
}

states.round_over = {
    enter = function()
        open(pace.rule("result_ticks"))
    end,
    tick = function()
        if is_due() or is_listening() and not is_automatic() and style.confirmed() then
            battle.start_round()
        end
    end,
    draw = function()
        local seat, top = look.seats[state.battle.winner], band(42 + #state.battle.entrants * 23)
        if top then
            local heading = seat and seat.title .. " wins the round" or "Draw"
            style.text(heading, style.middle, top + 8, 20, seat and seat.color)
            draw_standings(top + 34)
        end
    end,
}

---@return MenuItem[]
local function rematch_items()
    local again = state.rush and "Try again" or "Rematch"
    local items = { { id = "again", label = again }, { id = "back", action = "back", label = "Title" } }
    return menu.layout(items, { x = style.middle - 84, y = 201, width = 80, height = 16, gap = 8, columns = 2 })
end

---Offers the same game again, or goes on by itself where nobody chooses.
local function offer_rematch()
    local id = not is_automatic() and is_listening() and style.choose(rematch_items())
    if is_automatic() and is_due() then
        game.next()
    elseif id == "again" then
        for seat, player in ipairs(state.players) do
            state.setup.roles[seat] = player.role
        end
        game.start(state.setup)
    elseif id then
        screens.go("title")
    end
end

states.battle_over = {
    enter = function()
        open(content.rules.battle.champion_ticks)
    end,
    tick = function()
        if state.battle.champion and world.tick() % 8 == 0 then
            local x = view[1] + world.tick() * 37 % view[3]
            fx.particles(x, 50, { screen = true, color = colors.fire, count = 20, seconds = 1.4, gravity = 50 })
        end
        offer_rematch()
    end,
    draw = function()
        local champion, top = state.battle.champion, band(view[4])
        if not top then
            return
        elseif champion then
            local seat = look.seats[champion]
            style.text(seat.title .. " is the champion!", style.middle, top + 6, 20, seat.color)
            style.bomber(
                champion,
                style.middle,
                top + 82 - 6 * math.abs(math.sin(draw.time() / 5)),
                { scale = 2.5, frame = 1 }
            )
        else
            style.text("Draw", style.middle, top + 36, 24)
        end
        draw_standings(top + 85)
        if not is_automatic() then
            style.menu(rematch_items())
        end
    end,
}

states.stage_clear = {
    enter = function()
        open(content.rules.stages.cleared_ticks)
    end,
    tick = function()
        if is_due() or is_listening() and style.confirmed() then
            stages.load(state.stage + 1)
        end
    end,
    draw = function()
        announce("Stage clear!", "Score " .. stages.score())
    end,
}

states.stages_over = {
    enter = function()
        open(content.rules.stages.result_ticks)
    end,
    tick = function()
        if is_automatic() and is_due() then
            game.next()
        elseif is_due() or is_listening() and style.confirmed() then
            records.offer(stages.score())
        end
    end,
    draw = function()
        local won = world.outcome() == "win"
        local who = #players.playing() > 1 and "Together you" or "You"
        local line = ("%s scored %d"):format(who, stages.score())
        announce(won and "All stages clear!" or "Game over", line, won and colors.gold or colors.alarm)
    end,
}

states.lair_clear = {
    enter = function()
        open(content.rules.stages.cleared_ticks)
    end,
    tick = function()
        if is_due() or is_listening() and style.confirmed() then
            rush.load(state.rush.lair + 1)
        end
    end,
    draw = function()
        announce("Boss down!", "Time so far " .. style.clock(state.rush.ticks))
    end,
}

states.rush_over = {
    enter = function()
        open(content.rules.stages.result_ticks)
    end,
    tick = offer_rematch,
    draw = function()
        local current, best = state.rush, rush.best_ticks()
        if world.outcome() == "win" then
            local record = current.is_record and ", a new record!" or best and ", best " .. style.clock(best) or ""
            announce("All bosses beaten!", "Time " .. style.clock(current.ticks) .. record)
        else
            announce("Game over", ("Bosses beaten: %d of %d"):format(current.lair - 1, #content.lairs), colors.alarm)
        end
        if not is_automatic() then
            style.menu(rematch_items())
        end
    end,
}

states.practice_over = {
    enter = function()
        open(content.rules.practice.result_ticks)
    end,
    tick = function()
        if is_due() then
            game.next()
        end
    end,
    draw = function()
        announce(world.outcome() == "win" and "All clear!" or "Failed", "Blocks left: " .. world.count("soft_block"))
    end,
}
