local battle = require("bomberman.battle")

---@param seat integer
---@return integer cells How many cells have this seat's colour
local function painted(seat)
    local cells = 0
    for _, paint in ipairs(world.all("paint")) do
        if paint.painter == seat then
            cells = cells + 1
        end
    end
    return cells
end

---@param flame Entity
local function paint_under(flame)
    local seat = flame.owner and flame.owner.seat
    if state.mode ~= "battle" or state.screen ~= "play" or not seat then
        return
    end
    local paint = world.at(flame.x, flame.y, "paint") or world.spawn("paint", flame.x, flame.y)
    if paint.painter == seat then
        return
    end
    paint.painter = seat
    paint.tint = content.wet_paint.colors[seat]
    local missing = settings.goal_cells - painted(seat)
    if missing == content.wet_paint.warning_cells then
        audio.play("paint_warning")
    elseif missing <= 0 and flame.owner.alive then
        battle.end_round(seat)
    end
end

---@param bomber Entity
---@param command { direction: Direction? }
local function stick(bomber, command)
    local paint = world.at(bomber.x, bomber.y, "paint")
    if paint and paint.painter ~= bomber.seat and world.tick() % content.wet_paint.stick_ticks == 0 then
        command.direction = nil
    end
end

---Draws a bar that fills towards the goal.
---@param bomber Entity
local function draw_progress(bomber)
    if state.mode ~= "battle" or state.screen ~= "play" then
        return
    end
    local bar = content.wet_paint.bar_pixels
    local cell = content.game.cell_pixels
    local x, y = draw.position(bomber)
    local share = math.min(1, painted(bomber.seat) / settings.goal_cells)
    x, y = x + (cell - bar.width) / 2, y + cell
    draw.rect(x, y, bar.width, bar.height, "#14101f")
    draw.rect(x + 1, y + 1, (bar.width - 2) * share, bar.height - 2, content.wet_paint.colors[bomber.seat])
end

on("spawn", "flame", paint_under)
before("move_command", "bomber", stick)
on("draw", "bomber", draw_progress)
