-- Where and when the board will be deadly. All bots share one forecast, kept until something changes.
local lists = require("lib.lists")
local pace = require("bomberman.pace")
local search = require("lib.search")
local terrain = require("bomberman.bot.terrain")

local forecast = {}

---@class BombermanForecast
---@field land BombermanTerrain
---@field dangers table<integer, number[]> By cell: a first and a last tick, then the next pair
---@field bombs table<integer, boolean> By cell
---@field doomed table<integer, number> By cell: the tick in which its soft block will burn
---@field expires_tick number

local DIRECTION_INDEX = { up = 1, left = 2, down = 3, right = 4 }
local FOR_EVER = 1e9

---@param view BombermanForecast
---@param cell integer
---@param from number
---@param to number
local function endanger(view, cell, from, to)
    local spans = view.dangers[cell]
    if spans then
        spans[#spans + 1], spans[#spans + 2] = from, to
    else
        view.dangers[cell] = { from, to }
    end
end

---Follows a sliding bomb to where it will stop or go off.
---@param view BombermanForecast
---@param bomb Entity
---@param due integer
---@return integer cell
local function slide(view, bomb, due)
    local land, tick, ticks_per_cell = view.land, world.tick(), 1 / bomb.speed
    local cell, step = terrain.cell(land, bomb), land.steps[DIRECTION_INDEX[bomb:going()]]
    while tick < due and not view.bombs[cell + step] do
        local ground = land.ground[cell + step]
        if ground == "hard" or ground == "soft" then
            break
        end
        cell, tick = cell + step, tick + ticks_per_cell
        endanger(view, cell, tick - 2 * ticks_per_cell, tick + ticks_per_cell)
    end
    return cell
end

---Where the belts will have taken a bomb, if nobody stands in its way.
---@param land BombermanTerrain
---@param cell integer
---@param ticks number
---@return integer cell
local function ride(land, cell, ticks)
    for _ = 1, math.floor(ticks * content.rules.belt_cells_per_tick + 0.5) do
        local step = land.belts and land.belts[cell]
        if not step or land.ground[cell + step] == "hard" or land.ground[cell + step] == "soft" then
            break
        end
        cell = cell + step
    end
    return cell
end

---Plays out every blast as the engine will, chains included. Power-ups may be taken, so they stop nothing here.
---@param view BombermanForecast
---@param extra? { cell: integer, power: integer, due: integer }
local function add_blasts(view, extra)
    local land, now, flame_kind = view.land, world.tick(), content.kinds.flame
    local spread, burn = flame_kind.spread_ticks, flame_kind.burn_ticks
    local sparks, last, unexploded = {}, now, {}

    ---A step of 0 is a bomb's own cell.
    ---@type fun(tick: integer, cell: integer, step: integer, power: integer)
    local function spark(tick, cell, step, power)
        sparks[tick], last = sparks[tick] or {}, math.max(last, tick)
        table.insert(sparks[tick], { cell, step, power })
    end

    ---@type fun(tick: integer, cell: integer, step: integer, power: integer)
    local function spread_from(tick, cell, step, power)
        if power > 1 and step ~= 0 then
            spark(tick + spread, cell + step, step, power - 1)
        elseif power > 1 then
            for _, way in ipairs(land.steps) do
                spark(tick + spread, cell + way, way, power - 1)
            end
        end
    end

    ---@type fun(cell: integer, power: integer, due: integer)
    local function plant(cell, power, due)
        unexploded[cell] = math.max(power, unexploded[cell] or 0)
        spark(due, cell, 0, power)
    end

    for _, bomb in ipairs(world.all("grounded_bomb")) do
        local fuse, cell = bomb:ticks_left("fuse_ended"), terrain.cell(land, bomb)
        local due = now + (fuse or content.bot.remote_guess_ticks)
        if bomb.drift then
            plant(ride(land, cell, due - now), bomb.range, due)
        end
        if not fuse or bomb:going() or bomb.drift then
            view.expires_tick = now + content.bot.watchful_rest_ticks
        end
        plant(bomb:going() and slide(view, bomb, due) or cell, bomb.range, due)
        view.bombs[cell] = true
    end
    for _, boss in ipairs(world.all("lair_boss")) do
        if boss.leap then
            plant(terrain.cell(land, boss), boss.leap.range, now + (boss:ticks_left("boss_fell") or 0))
        end
    end
    if extra then
        plant(extra.cell, extra.power, extra.due)
        view.bombs[extra.cell] = true
    end
    for _, blast in ipairs(state.unlit_blasts or {}) do
        plant(terrain.cell(land, blast), blast.power, now)
    end
    for _, flame in ipairs(world.all("flame")) do
        local cell, lit, direction = terrain.cell(land, flame), now - flame:age(), flame.direction
        endanger(view, cell, lit, lit + burn)
        if lit + spread >= now and not flame.stopped then
            spread_from(lit, cell, direction and land.steps[DIRECTION_INDEX[direction]] or 0, flame.power or 1)
        end
    end

    ---@type fun(tick: integer, cell: integer, step: integer, power: integer)
    local function light(tick, cell, step, power)
        local ground = land.ground[cell]
        if step ~= 0 and (ground == "hard" or ground == "passage") or step == 0 and not unexploded[cell] then
            return
        end
        endanger(view, cell, tick, tick + burn)
        if unexploded[cell] then
            spread_from(tick, cell, 0, unexploded[cell])
            unexploded[cell] = nil
        elseif ground == "soft" and (view.doomed[cell] or tick) >= tick then
            view.doomed[cell] = tick
        else
            spread_from(tick, cell, step, power)
        end
    end

    local tick = now
    while tick <= last do
        if sparks[tick] then
            for _, due in ipairs(sparks[tick]) do
                light(tick, due[1], due[2], due[3])
            end
        end
        tick = tick + 1
    end
end

---A monster may turn anywhere, so every cell that it could soon reach counts.
---@param view BombermanForecast
---@param monster Entity
local function add_monster(view, monster)
    local land, now, ticks_per_cell = view.land, world.tick(), 1 / math.max(monster.speed, 1e-3)
    local passes_soft = not lists.find(monster.blocked_by, "block") and not lists.find(monster.blocked_by, "soft_block")
    local start, berth = terrain.cell(land, monster), content.bot.monster_berth_cells
    -- A monster that paces a short corridor would otherwise keep a bot out for ever.
    if now - (state.last_drop_tick or now) > content.bot.patience_ticks then
        berth = content.bot.impatient_berth_cells
    end
    search.flood(start, function(cell, steps, reach)
        local soonest = now + (steps - 1) * ticks_per_cell
        endanger(view, cell, soonest, soonest + ticks_per_cell + content.bot.monster_linger_ticks)
        for _, step in ipairs(steps < berth and land.steps or {}) do
            local onward = cell + step
            local ground = land.ground[onward]
            if not view.bombs[onward] and ground ~= "hard" and (passes_soft or ground ~= "soft") then
                reach(onward)
            end
        end
    end)
    view.expires_tick = now + content.bot.watchful_rest_ticks
end

---@param view BombermanForecast
local function add_closing(view)
    local closing, now, interval = state.closing, world.tick(), pace.rule("closing_block_ticks")
    for ahead = 0, content.bot.closing_horizon_ticks / interval do
        local place = closing.cells[closing.next + ahead]
        if place then
            endanger(view, terrain.cell(view.land, place), closing.due_tick + ahead * interval, now + FOR_EVER)
        end
    end
end

---A new forecast, perhaps with a bomb that is not there yet.
---@param extra? { cell: integer, power: integer, due: integer }
---@return BombermanForecast
function forecast.make(extra)
    local view =
        { land = terrain.current(), dangers = {}, bombs = {}, doomed = {}, expires_tick = world.tick() + FOR_EVER }
    add_blasts(view, extra)
    for _, monster in ipairs(world.all("monster")) do
        add_monster(view, monster)
    end
    if state.closing then
        add_closing(view)
    end
    return view
end

---@return BombermanForecast
function forecast.current()
    if not state.forecast or state.forecast.expires_tick <= world.tick() then
        state.forecast = forecast.make()
    end
    return state.forecast
end

---Throws the forecast away, and makes every bot think again.
function forecast.alarm()
    state.forecast, state.alarms = nil, (state.alarms or 0) + 1
end

on("spawn", "bomb", forecast.alarm)
on("spawn", "monster", forecast.alarm)
for _, event in ipairs({ "kicked", "lifted", "landed", "block_fell", "boss_leapt", "conveyed" }) do
    on(event, forecast.alarm)
end

for _, event in ipairs({ "bomb_dropped", "board_changed" }) do
    on(event, function()
        state.last_drop_tick = world.tick()
    end)
end

on("remove", "bomb", function(bomb)
    state.forecast = nil
    if bomb.remote or bomb.kicker then
        forecast.alarm()
    end
end)

on("flame_stopped", function()
    state.forecast = nil
end)

-- A mod can start a blast with no bomb.
on("spawn", "flame", function(flame)
    local view = state.forecast
    if view and not view.dangers[terrain.cell(view.land, flame)] then
        forecast.alarm()
    end
end)

-- From the end of a fuse until later in that tick, neither a bomb nor a flame shows the danger.
on("blast_started", function(blast)
    state.unlit_blasts = state.unlit_blasts or {}
    table.insert(state.unlit_blasts, { x = blast.x, y = blast.y, power = blast.power })
end)

on("tick_end", function()
    state.unlit_blasts = nil
end)

return forecast
