local fog = require("lib.fog")
local sequence = require("lib.sequence")

local helpers = {}

---Presses a key in each tick until the scene is over.
function helpers.finish_scene()
    for _ = 1, 300 do
        if not sequence.running() then
            return
        end
        sim.tap("wait")
    end
    error("the scene does not end")
end

function helpers.new_game()
    sim.click_text("New game")
    helpers.finish_scene()
end

---Takes turns, and lets the glide of each end.
function helpers.play(actions)
    for action in actions:gmatch("%a+") do
        sim.tap(action)
        sim.tick(state.hero.glide_ticks - 1)
    end
end

---Starts a game on a board of the test's own, with a wall around it.
function helpers.arena(...)
    helpers.new_game()
    local rows = {}
    for _, row in ipairs({ ... }) do
        table.insert(rows, "#" .. row .. "#")
    end
    table.insert(rows, 1, ("#"):rep(#rows[1]))
    table.insert(rows, rows[1])
    world.load(rows)
    state.hero = world.first("hero")
    fog.clear()
    return state.hero
end

---Walks on to something from the cell beside it, wherever the hero is.
function helpers.step_on(selector)
    local goal = world.first(selector)
    local is_left_free = not world.at(goal.x - 1, goal.y, "solid")
    state.hero:place(goal.x + (is_left_free and -1 or 1), goal.y)
    helpers.play(is_left_free and "right" or "left")
end

return helpers
