-- What each cell is worth to the bot, as the ticks that it would walk to get there.
local bombs = require("bomberman.bombs")
local terrain = require("bomberman.bot.terrain")

local goals = {}

---@class BombermanWishes
---@field worth fun(cell: integer): number For standing there
---@field bomb_worth fun(cell: integer): number For dropping a bomb there
---@field most number No cell is worth more

---The entry of bot.ron's `skills` that was chosen.
---@return table? skill `nil` when bots play at their best
function goals.skill()
    return state.setup and state.setup.skill and content.bot.skills[state.setup.skill]
end

---The soft blocks that a bomb in this cell would burn, and that no other will.
---@param view BombermanForecast
---@param cell integer
---@param range integer
---@return integer
local function blocks_hit(view, cell, range)
    local ground, count = view.land.ground, 0
    for _, step in ipairs(view.land.steps) do
        for reached = cell + step, cell + step * (range - 1), step do
            if ground[reached] ~= "open" then
                count = count + (ground[reached] == "soft" and not view.doomed[reached] and 1 or 0)
                break
            end
        end
    end
    return count
end

---The cells from which a bomb would reach a rival or a monster.
---@param view BombermanForecast
---@param actor Entity
---@return table<integer, boolean>? cells `nil` with nobody to hunt
function goals.ambushes(view, actor)
    local cells, ground, range = nil, view.land.ground, actor.range
    local skill = goals.skill()
    local peaceful = state.stage or state.rush or skill and skill.digs_first and world.count("soft_block") > 0
    for _, prey in ipairs(world.all("actor")) do
        local is_rival = not peaceful and prey ~= actor and not prey.invincible
        if is_rival or (prey:is("monster") or prey:is("lair_boss")) and prey ~= actor then
            local cell = terrain.cell(view.land, prey)
            -- A monster is met from beyond the berth that the bot gives it.
            local reach = prey:is("monster") and math.max(range - 1, content.bot.monster_berth_cells + 1) or range - 1
            cells = cells or {}
            cells[cell] = true
            for _, step in ipairs(view.land.steps) do
                for reached = cell + step, cell + step * reach, step do
                    -- No flame enters a passage, but one can leave it.
                    cells[reached] = ground[reached] == "open" or ground[reached] == "passage" or nil
                    if ground[reached] ~= "open" then
                        break
                    end
                end
            end
        end
    end
    return cells
end

---@param view BombermanForecast
---@param actor Entity
---@return BombermanWishes
function goals.wishes(view, actor)
    local ticks, now, range, shunned = content.bot.worth_ticks, world.tick(), actor.range, actor.mind.shunned
    local any_goal, prizes, most = ticks.any_goal, {}, 0
    for _, powerup in ipairs(world.all("powerup")) do
        if not powerup.harmful then
            prizes[terrain.cell(view.land, powerup)], most = any_goal + ticks.powerup, any_goal + ticks.powerup
        end
    end
    local exit = world.first("exit")
    local leaving = exit and exit.open
    if exit and leaving then
        prizes[terrain.cell(view.land, exit)], most = any_goal + ticks.exit, math.max(most, any_goal + ticks.exit)
    end

    local armed = #bombs.of(actor) < (actor.bomb_limit or 0)
    local ambushes = armed and goals.ambushes(view, actor)
    local digging = armed and world.count("soft_block") > 0
    local prey_worth, block_worth, most_blocks = ticks.prey, leaving and 0 or ticks.block, ticks.most_blocks
    local dig_worth = leaving and any_goal / 2 or any_goal
    most =
        math.max(most, ambushes and any_goal + prey_worth or 0, digging and dig_worth + block_worth * most_blocks or 0)

    ---@type fun(cell: integer): number
    local function bomb_worth(cell)
        local on_belt = view.land.belts and view.land.belts[cell]
        if not armed or on_belt or view.bombs[cell] or (shunned[cell] or 0) > now then
            return 0
        elseif ambushes and ambushes[cell] then
            return any_goal + prey_worth
        end
        local count = digging and blocks_hit(view, cell, range) or 0
        return count > 0 and dig_worth + block_worth * math.min(count, most_blocks) or 0
    end

    ---@type fun(cell: integer): number
    local function worth(cell)
        return prizes[cell] or bomb_worth(cell)
    end

    return { worth = worth, bomb_worth = bomb_worth, most = most }
end

return goals
