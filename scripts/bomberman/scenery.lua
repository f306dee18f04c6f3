-- The floor, and the sprites that entities wear. Nothing here changes a rule.
local scenery = {}

local look = content.look
local FLOOR_LAYER, CARRIED_LAYER, FLYING_LAYER = -10, 7, 8
local FLOOR_TILE_CELLS = 2

---The entry of look.ron's `themes` for the board.
---@return table
function scenery.theme()
    return look.themes[state.board and state.board.theme or look.default_theme]
end

local function draw_floor()
    local sprite, side = scenery.theme().floor, content.game.cell_pixels
    draw.layer(FLOOR_LAYER)
    -- From the far corner back, so that a tile that would overhang the board is tucked under its neighbour.
    local last_x, last_y = world.width() - FLOOR_TILE_CELLS, world.height() - FLOOR_TILE_CELLS
    for y = last_y + -last_y % FLOOR_TILE_CELLS, 0, -FLOOR_TILE_CELLS do
        for x = last_x + -last_x % FLOOR_TILE_CELLS, 0, -FLOOR_TILE_CELLS do
            draw.sprite(sprite, draw.cell(math.min(x, last_x), math.min(y, last_y)))
        end
    end
    for _, block in ipairs(world.all("block")) do
        if not block.flat and block.y + 1 < world.height() and not world.at(block.x, block.y + 1, "block") then
            local x, y = draw.cell(block.x, block.y + 1)
            draw.rect(x, y, side, side / 4, look.colors.shadow)
        end
    end
end

---@param bomb Entity
local function draw_flying(bomb)
    local x, y = draw.position(bomb)
    local cell_x, cell_y = draw.cell(bomb.x, bomb.y)
    local off_centre = (math.abs(x - cell_x) + math.abs(y - cell_y)) / 16
    local offset_x, offset_y = bomb:offset()
    local approaching = (offset_x + offset_y) * ((bomb.facing == "left" or bomb.facing == "up") and -1 or 1) < 0
    local flown = bomb.cells_flown + (approaching and 1 - off_centre or off_centre)
    local cells = bomb.throw_cells or content.rules.throw.cells
    -- One long arc, then a hop for each further cell.
    local height = flown < cells and math.sin(math.pi * flown / cells) or math.sin(math.pi * (flown % 1)) / 2
    draw.circle(x + 8, y + 12, 4, look.colors.shadow)
    draw.sprite(bomb.sprite, x, y - height * look.throw_height_pixels)
end

on("draw", function()
    if not state.board and world.count("*") == 0 then
        return
    end
    draw_floor()
    draw.layer(CARRIED_LAYER)
    for _, bomb in ipairs(world.all("carried_bomb")) do
        local x, y = draw.position(bomb.carrier)
        draw.sprite(bomb.sprite, x, y - look.throw_height_pixels)
    end
    draw.layer(FLYING_LAYER)
    for _, bomb in ipairs(world.all("flying_bomb")) do
        draw_flying(bomb)
    end
end)

on("spawn", "block", function(block)
    if block.alive then
        block.sprite = scenery.theme()[block.kind]
    end
end)

on("spawn", "passage", function(passage)
    if passage.alive and passage.y > 0 and world.at(passage.x, passage.y - 1, "hard_block") then
        passage.facing = "right"
    end
end)

on("spawn", "arena_belt", function(belt)
    if belt.alive then
        belt.facing = belt.carries
    end
end)

on("spawn", "actor", function(actor)
    if actor.alive and actor.kind == "bomber" and actor.seat and actor.seat > 1 then
        actor.sprite = look.seats[actor.seat].sprite
    end
end)

on("spawn", "flame", function(flame)
    if flame.direction and flame.alive then
        flame.sprite = flame.power > 1 and look.flame.arm or look.flame.tip
    end
end)

on("flame_stopped", "flame", function(flame)
    flame.sprite = look.flame.tip
end)

on("spawn", "bomb", function(bomb)
    if bomb.alive and bomb.remote then
        bomb.sprite = bomb.remote_sprite
    end
end)

on("tick_end", "bomb", function(bomb)
    if bomb:ticks_left("fuse_ended") == look.warning_ticks then
        bomb.sprite = bomb.warning_sprite
    end
end)

-- Off the ground, a bomb is drawn by the handler above.
on("lifted", "bomb", function(bomb)
    bomb.hidden = true
end)

on("landed", "bomb", function(bomb)
    bomb.hidden = nil
end)

on("exit_opened", "exit", function(exit)
    exit.sprite = exit.open_sprite
end)

on("spawn", "exit", function(exit)
    exit.hidden = world.at(exit.x, exit.y, "soft_block") and true or nil
end)

on("remove", "soft_block", function(block)
    local exit = world.at(block.x, block.y, "exit")
    if exit then
        exit.hidden = nil
    end
end)

return scenery
