local ghosts = require("pacman.ghosts")
local lists = require("lib.lists")
local targeting = require("pacman.targeting")

describe("a duck", function()
    before_each(function()
        require("pacman.screens").go("play")
        sim.tick_until(function()
            return state.phase == "playing"
        end, 600)
    end)

    it("shows its key while one is in the pocket", function()
        local function shows_key()
            return #lists.filter(sim.texts(), function(shown)
                return shown.text == "E"
            end) > 0
        end
        assert.is_true(shows_key())
        sim.tap("decoy")
        assert.is_false(shows_key())
    end)

    it("draws a hunting ghost", function()
        sim.tap("decoy")
        local duck = world.first("duck")
        assert.same({ duck.x, duck.y }, { targeting.target(world.first("blinky")) })
    end)

    it("lasts 360 ticks, and the pocket starts with only one", function()
        override("pacman.catching", "meet", function() end)
        sim.tap("decoy")
        sim.tick(359)
        assert.equal(1, world.count("duck"))
        sim.tick()
        sim.tap("decoy")
        assert.equal(0, world.count("duck"))
    end)

    it("is earned by 50 dots, up to three", function()
        for _, step in ipairs({ { 49, 1 }, { 1, 2 }, { 100, 3 } }) do
            for _ = 1, step[1] do
                require("pacman.dots").eat(world.first("pacman"), world.first("dot"))
            end
            sim.tick()
            assert.equal(step[2], state.mods.decoy.ducks)
        end
    end)

    it("slows a ghost that reaches it for 90 ticks", function()
        local blinky = world.first("blinky")
        local duck = world.spawn("duck", blinky.x - 2, blinky.y)
        sim.tick_until(function()
            return blinky.x == duck.x
        end, 60)
        sim.tick(89)
        assert.equal(10, ghosts.speed_percent(blinky))
        sim.tick()
        assert.is_true(ghosts.speed_percent(blinky) > 10)
    end)
end)

describe("a freeze", function()
    it("does not use up a duck's time", function()
        local helpers = require("helpers")
        helpers.play()
        sim.tap("decoy")
        helpers.feed("energizer")
        helpers.meet(world.first("blinky"))
        local duck = world.first("duck")
        local left = duck:ticks_left("duck_ran_down")
        sim.tick(70)
        assert.near(left - 10, duck:ticks_left("duck_ran_down"), 1)
    end)
end)
