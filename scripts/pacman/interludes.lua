-- The cartoons of interludes.ron, which play in the phase "interlude". A key or a tap skips one.
local game = require("pacman.game")
local lists = require("lib.lists")
local menu = require("lib.menu")
local prompts = require("lib.prompts")
local style = require("pacman.ui.style")
local ui = require("lib.ui")

local interludes = {}

local colors = content.look.colors
local WIDTH, HEIGHT = content.game.screen[1], content.game.screen[2]
local ACTOR_PIXELS, USUAL_SCALE = 14, 2
local ABOVE_MODS = 250

---The number of the act that follows a level, if one does.
---@param level integer
---@return integer?
function interludes.after_level(level)
    for number, act in ipairs(content.interludes.acts) do
        if lists.find(act.after_levels, level) then
            return number
        end
    end
end

---A speech bubble that points down at a place, and stays on the screen.
---@param text string
---@param x number
---@param y number
local function draw_speech(text, x, y)
    local width = draw.measure(text) + 8
    local left = math.floor(math.max(10, math.min(WIDTH - 10 - width, x - width / 2)))
    draw.polygon({ x - 3, y - 6, x + 3, y - 6, x, y - 2 }, colors.text)
    ui.panel(left, y - 19, width, 13, { fill = colors.text, border = colors.text })
    draw.text(text, left + 4, y - 16, { color = colors.panel })
end

---@param actor table
---@param tick number Since the act began
function interludes.draw_actor(actor, tick)
    for index = 1, #actor.marks - 1 do
        local from, to = actor.marks[index], actor.marks[index + 1]
        if tick >= from.tick and tick < to.tick then
            local done = (tick - from.tick) / (to.tick - from.tick)
            local x = from.x + (to.x - from.x) * done
            local lift = (from.lift_pixels or 0) * (1 - done) + (to.lift_pixels or 0) * done
            local scale = from.scale or USUAL_SCALE
            local size = ACTOR_PIXELS * scale
            local top = content.interludes.floor_y - size - lift
            draw.sprite(from.sprite or actor.sprite, x - size / 2, top, {
                scale = scale,
                facing = from.facing or (to.x < from.x and "left" or "right"),
                frame = to.x == from.x and 1 or nil,
            })
            if from.says then
                draw_speech(from.says, x, top)
            end
        end
    end
end

game.phases.states.interlude = {
    enter = function()
        game.phases.after(content.interludes.ticks, "advancing")
        emit("interlude_started", { act = interludes.after_level(state.level) })
    end,
    tick = function()
        if menu.confirmed() then
            -- As with PLAY GAME, the press is not meant as steering.
            state.started_tick, state.press_steers = world.tick(), false
            game.phases.go("advancing")
        end
    end,
    draw = function()
        local number, floor = interludes.after_level(state.level), content.interludes.floor_y
        local act = content.interludes.acts[number]
        if not act then
            return
        end
        -- The board stays behind the cartoon, since mods count on it for as long as the screen is "play".
        draw.layer(ABOVE_MODS)
        draw.rect(0, 0, WIDTH, HEIGHT, content.game.background)
        style.frame()
        style.line("ACT " .. number, 30, 12, colors.dim)
        style.line(act.title, 46, 16, colors.accent)
        draw.rect(0, floor - 92, WIDTH, 100, colors.panel)
        draw.rect(0, floor, WIDTH, 8, colors.line)
        draw.rect(0, floor, WIDTH, 1, colors.cool)
        for _, actor in ipairs(act.actors) do
            interludes.draw_actor(actor, game.phases.age(draw.time()))
        end
        style.line(prompts.fill("{confirm} or a tap skips"), 256, 8, colors.dim)
    end,
}

override("pacman.game", "phase_after_clearing", function(previous)
    local is_due = interludes.after_level(state.level) and state.level < content.levels.last
    return is_due and "interlude" or previous()
end)

return interludes
