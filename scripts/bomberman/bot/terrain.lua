-- The blocks and passages as one list, which the bot can search without calling the engine.
local directions = require("lib.directions")
local teleports = require("bomberman.teleports")

local terrain = {}

---Cells are numbered row by row, with a rim of hard cells, so that a step is one addition.
---@class BombermanTerrain
---@field stride integer The step to the cell below
---@field steps integer[] In the order of `directions.four`
---@field ground ("open"|"passage"|"soft"|"hard")[]
---@field belts? table<integer, integer> By cell: the step in which it carries
---@field leads? table<integer, integer> By cell: where its teleport leads

local GROUNDS = { { "passage", "passage" }, { "soft_block", "soft" }, { "hard_block", "hard" } }

---@param land BombermanTerrain
---@param place Cell|Entity
---@return integer cell
function terrain.cell(land, place)
    return (place.y + 1) * land.stride + place.x + 2
end

---@return BombermanTerrain
local function survey()
    local width, height = world.width(), world.height()
    local stride, ground = width + 1, {}
    local land = { stride = stride, steps = { -stride, -1, stride, 1 }, ground = ground }
    for y = -1, height do
        for x = -1, width - 1 do
            ground[#ground + 1] = x >= 0 and y >= 0 and y < height and "open" or "hard"
        end
    end
    for _, sort in ipairs(GROUNDS) do
        for _, entity in ipairs(world.all(sort[1])) do
            ground[terrain.cell(land, entity)] = sort[2]
        end
    end
    for _, belt in ipairs(world.all("arena_belt")) do
        local dx, dy = directions.offset(belt.carries)
        land.belts = land.belts or {}
        land.belts[terrain.cell(land, belt)] = dx + dy * stride
    end
    for _, pad in ipairs(world.all("arena_teleport")) do
        land.leads = land.leads or {}
        land.leads[terrain.cell(land, pad)] = terrain.cell(land, teleports.far_end(pad) or pad)
    end
    return land
end

---@return BombermanTerrain
function terrain.current()
    state.terrain = state.terrain or survey()
    return state.terrain
end

local function forget()
    state.terrain, state.forecast = nil, nil
end

for _, event in ipairs({ "spawn", "remove" }) do
    on(event, "hard_block", forget)
    on(event, "passage", forget)
    on(event, "arena_belt", forget)
    on(event, "arena_teleport", forget)
end
on("spawn", "soft_block", forget)
on("spawn", "bomber", forget)
on("board_changed", forget)

-- The commonest change by far, so it is made in place.
on("remove", "soft_block", function(block)
    local land = state.terrain
    if land and not world.at(block.x, block.y, "block") and not world.at(block.x, block.y, "passage") then
        land.ground[terrain.cell(land, block)], state.forecast = "open", nil
    else
        forget()
    end
end)

return terrain
