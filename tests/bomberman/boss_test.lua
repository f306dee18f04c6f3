local game = require("bomberman.game")
local health = require("bomberman.health")
local helpers = require("helpers")

describe("a boss", function()
    local bomber, king

    before_each(function()
        helpers.always_drop(nil)
        bomber = helpers.board("@......#.")
        king = world.spawn("slime_king", 8, 0)
        sim.tick(120)
    end)

    it("leaps at a bomber, and hurts him only as it lands", function()
        assert.same({ 0, true }, { king.x, king.leap ~= nil })
        sim.tick(53)
        assert.is_true(bomber.alive)
        sim.tick()
        assert.same({ false, 5 }, { bomber.alive, king.health })
    end)

    it("misses one who runs out of range", function()
        helpers.walk("right", 32)
        sim.tick(35)
        assert.is_true(bomber.alive)
    end)

    it("cannot be hurt in the air", function()
        helpers.walk("right", 32)
        helpers.blast(0, 0, 1, bomber)
        assert.equal(5, king.health)
    end)

    it("is hurt by the bomb that it lands on", function()
        sim.tap("bomb")
        helpers.walk("right", 40)
        sim.tick(20)
        assert.equal(4, king.health)
    end)

    it("leaps twice and calls a minion when it is nearly beaten", function()
        bomber:remove()
        king.health = 1
        sim.tick(54 + 20 + 42 + 5)
        assert.same({ 2, 1 }, { #sim.events("boss_leapt"), world.count("slime") })
    end)
end)

describe("the boss rush", function()
    local function beat_all(ticks)
        for _ = 1, #content.lairs do
            helpers.reach("play")
            sim.tick(ticks)
            helpers.destroy_all("lair_boss")
        end
    end

    it("is won after three bosses, and keeps the best time", function()
        sim.click_text("Boss rush")
        beat_all(10)
        local best = profile.get("rush_ticks")
        assert.same({ "win", best }, { world.outcome(), state.rush.ticks })
        sim.tick(20)
        sim.click_text("Try again")
        beat_all(20)
        assert.equal(best, profile.get("rush_ticks"))
    end)

    it("is lost with the last try, and sets no record", function()
        sim.click_text("Boss rush")
        helpers.reach("play")
        helpers.bomber(1).tries = 1
        health.destroy(helpers.bomber(1))
        sim.tick()
        assert.equal("loss", world.outcome())
        assert.is_nil(profile.get("rush_ticks"))
    end)

    it("lets a second player in by the bomb key", function()
        sim.click_text("Boss rush")
        sim.tap("bomb", 2)
        assert.equal(2, world.count("bomber"))
    end)

    it("has a first boss that the bot beats", function()
        game.start({ mode = "rush", roles = { "bot" } })
        helpers.reach("lair_clear", 4000)
        assert.equal(0, world.count("monster"))
    end)
end)
