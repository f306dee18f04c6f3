local board = require("bomberman.board")
local health = require("bomberman.health")
local helpers = require("helpers")

local TWO = { "player", "player" }

describe("the usual arena", function()
    it("is 13 by 11 inside a border, with hard blocks on every second cell", function()
        helpers.battle(TWO)
        assert.same({ 15, 13 }, { world.width(), world.height() })
        for y = 0, 12 do
            for x = 0, 14 do
                local hard = x % 14 == 0 or y % 12 == 0 or x % 2 == 0 and y % 2 == 0
                assert.equal(hard, world.at(x, y, "hard_block") ~= nil)
            end
        end
    end)

    it("starts four seats in the corners, with room to hide", function()
        helpers.battle({ "player", "player", "player", "player" })
        for seat, corner in ipairs({ { 1, 1 }, { 13, 11 }, { 13, 1 }, { 1, 11 } }) do
            local bomber = helpers.bomber(seat)
            assert.same(corner, helpers.position(bomber))
            assert.is_true(bomber:can_step(corner[1] == 1 and "right" or "left"))
            assert.is_true(bomber:can_step(corner[2] == 1 and "down" or "up"))
        end
    end)
end)

describe("every arena and stage", function()
    it("can be dug through from end to end", function()
        for _, layouts in ipairs({ content.arenas, content.stages }) do
            for _, layout in ipairs(layouts) do
                board.load(layout)
                local reached = world.distance_map(state.board.starts[1], { blocked_by = { "hard_block" } }):cells()
                assert.equal(15 * 13 - world.count("hard_block"), #reached, layout.title)
            end
        end
    end)
end)

describe("a battle", function()
    it("holds everyone still until the round begins", function()
        require("bomberman.game").start({ mode = "battle", roles = TWO })
        helpers.walk("right", 20)
        assert.same({ 1, 1 }, helpers.position(helpers.bomber(1)))
        assert.is_true(sim.shows("Round 1"))
    end)

    it("gives the round to the last bomber standing, and starts the next afresh", function()
        helpers.battle(TWO)
        helpers.give(helpers.bomber(2), "range_up")
        helpers.win_round(2)
        sim.tick(5)
        assert.is_true(sim.shows("Red wins the round"))
        helpers.reach("play")
        assert.same({ 2, 0, 1 }, { state.battle.round, state.players[1].wins, state.players[2].wins })
        assert.same({ 2, 3 }, { world.count("bomber"), helpers.bomber(2).range })
    end)

    it("draws a round whose last two fall within a moment of each other", function()
        helpers.battle(TWO)
        health.destroy(helpers.bomber(1))
        sim.tick(6)
        helpers.win_round(nil)
        sim.tick(5)
        assert.same({ 0, 0 }, { state.players[1].wins, state.players[2].wins })
        assert.is_true(sim.shows("Draw"))
    end)

    it("goes to the first with the chosen number of wins", function()
        helpers.battle(TWO, 2)
        for _, seat in ipairs({ 1, 2 }) do
            helpers.win_round(seat)
            helpers.reach("play")
        end
        assert.is_nil(world.outcome())
        helpers.win_round(1)
        sim.tick(5)
        assert.equal("win", world.outcome())
        assert.is_true(sim.shows("Blue is the champion!"))
    end)

    it("is a loss when a bot wins it", function()
        helpers.battle({ "player", "bot" }, 1)
        helpers.win_round(2)
        assert.equal("loss", world.outcome())
    end)

    it("has rounds of 2:00, drawn if two are left, with blocks closing in from 1:30", function()
        helpers.battle(TWO)
        local start = world.tick() - 1
        assert.is_true(sim.shows("2:00"))
        override("bomberman.closing", "crush", function() end)
        helpers.reach("round_over", 3600)
        assert.equal(2700, sim.events("closing_started")[1].tick - start)
        assert.equal(3600, sim.events("round_ended")[1].tick - start)
        assert.is_nil(state.battle.winner)
    end)

    it("closes in clockwise with hard blocks", function()
        helpers.battle(TWO)
        helpers.bomber(1):place(7, 5)
        helpers.bomber(2):place(7, 7)
        state.battle.ticks = 2699
        sim.tick(8 * 45)
        local fallen = sim.events("block_fell")
        for index, cell in pairs({
            { 1, 1 },
            { 2, 1 },
            [13] = { 13, 1 },
            [23] = { 13, 11 },
            [35] = { 1, 11 },
            [45] = { 3, 2 },
        }) do
            assert.same(cell, helpers.position(fallen[index].first))
        end
        assert.equal(1, #world.all_at(5, 1))
        assert.truthy(world.at(5, 1, "hard_block"))
    end)

    it("crushes even an invincible bomber under a closing block", function()
        helpers.battle(TWO)
        state.battle.ticks = 2699
        sim.tick()
        assert.is_false(helpers.bomber(1).alive)
    end)

    it("warns that the blocks are closing in", function()
        helpers.battle({ "player", "player" })
        state.battle.ticks = 2698
        sim.tick()
        assert.is_false(sim.shows("Hurry!"))
        sim.tick()
        assert.is_true(sim.shows("Hurry!"))
    end)

    it("can be hurried once only bots are left", function()
        helpers.battle({ "player", "bot", "bot" })
        sim.tap("confirm")
        assert.is_nil(state.closing)
        health.destroy(helpers.bomber(1))
        sim.tick()
        sim.tap("confirm")
        assert.truthy(state.closing)
    end)
end)

describe("an override of can_hurry", function()
    it("lets people who are still standing wind the clock on", function()
        override("bomberman.battle", "can_hurry", function()
            return state.battle.ticks < 2699
        end)
        helpers.battle({ "player", "player" })
        sim.tap("confirm")
        assert.equal(2700, state.battle.ticks)
    end)
end)
