local money = require("bridge.money")
local runs = require("runs")
local scene = require("bridge.ui.scene")
local storm = require("bridge.storm")

local function lit_levels()
    local levels = {}
    for level = 0, #state.panes - 1 do
        levels[#levels + 1] = storm.lit_ticks(level) and level or nil
    end
    return levels
end

describe("the mode Lightning", function()
    before_each(function()
        sim.enforce("invariants_test.lua")
        runs.start("lightning")
    end)

    it("lights the panes that hold one after the other, and then none", function()
        assert.same({}, lit_levels())
        sim.tick(170 + 24)
        assert.same({ 0, 1 }, lit_levels())
        local colors = {}
        on("draw", function()
            colors = { scene.pane_color(1, state.panes[2]), scene.pane_color(1, 1 - state.panes[2]) }
        end)
        sim.texts()
        assert.is_not.equal(colors[1], colors[2])
        runs.ready()
        sim.texts()
        assert.equal(colors[1], colors[2])
        for row, lit in ipairs(sim.events("row_lit")) do
            assert.same({ row - 1, state.panes[row] }, { lit.level, lit.side })
        end
        assert.equal(4, #sim.events("row_lit"))
    end)

    it("takes no choice during the flash, but keeps one once it is dark", function()
        sim.tick(200)
        sim.tap("left")
        sim.tick_until(storm.is_passing, 300)
        assert.same({}, sim.events("jumped"))
        sim.tap("right")
        sim.tick(40)
        assert.equal(1, sim.events("jumped")[1].side)
    end)

    it("lets the whole way be pressed at once", function()
        runs.ready()
        for _, side in ipairs(state.panes) do
            sim.tap(side == 0 and "left" or "right")
            sim.tick()
        end
        sim.tick(4 * 36)
        assert.equal("Win", state.phase)
    end)

    it("drops the presses that wait when a pane breaks", function()
        runs.jump(false)
        sim.tick()
        sim.tap("left")
        sim.tick(400)
        assert.same({ 1, 2 }, { #sim.events("jumped"), state.lives })
    end)

    it("flashes again only on request, for half of the prize", function()
        runs.jump(false)
        runs.reach("ResetGame")
        runs.ready()
        assert.equal(1, #sim.events("storm_broke"))
        sim.tap("look")
        sim.tick(5)
        sim.tap("look")
        runs.ready()
        assert.same({ 2, 50 }, { #sim.events("storm_broke"), money.prize() })
    end)

    it("lights the sixth bridge from its far end, three rows at a time", function()
        runs.skip_to(6)
        assert.is_true(sim.shows("Bridge 6: From the far end"))
        sim.tick(70 + 3 * 28 + 5)
        assert.same({ 3, 4, 5 }, lit_levels())
    end)

    it("is played by a bot that remembers nine rows, and stops before twelve", function()
        sim.seat("bot")
        sim.tick_until(world.outcome, 12000)
        assert.same({ "win", 8 }, { world.outcome(), state.run.crossed })
    end)
end)
