local moves = require("stealth.moves")

---@param title string
local function enter(title)
    while not sim.shows(title) do
        sim.click_text("Page")
    end
    sim.click_text(title)
    sim.tick()
end

describe("a parrot", function()
    before_each(function()
        enter("Pretty Polly")
    end)

    it("does not hear a sneak through a window, which takes 3 from its 2", function()
        state.thief:place(4, 3)
        local noise = moves.of(state.thief, "sneak", "right").noise
        assert.same({ 5, 3, 2 }, { noise.x, noise.y, noise.volume })
    end)

    it("repeats a run from its perch at volume 14, and draws the guard", function()
        state.thief:place(3, 3)
        sim.tap("run")
        sim.tap("right")
        sim.tap("confirm")
        sim.tick_until(function()
            return #sim.events("turn_ended") == 1
        end, 200)
        local noise, guard = sim.events("noise_made")[1], world.first("guard")
        assert.same({ 7, 3, 14 }, { noise.x, noise.y, noise.volume })
        assert.same({ "investigate", 7, 3 }, { guard.mode, guard.goal_x, guard.goal_y })
    end)
end)

for _, title in ipairs({ "Pretty Polly", "The Aviary" }) do
    it(title .. " can be won within par", function()
        enter(title)
        sim.seat("bot")
        sim.tick_until(function()
            return state.screen == "escaped"
        end, 8000)
        assert.is_true(state.turns <= content.levels[state.level].par_turns)
    end)
end
