local grid = require("lib.grid")
local helpers = require("helpers")

local function positions()
    local all = {}
    for _, kind in ipairs({ "pacman", "blinky", "pinky", "inky", "clyde" }) do
        all[kind] = { grid.position(world.first(kind)) }
    end
    return all
end

local function eat_blinky()
    helpers.feed("energizer")
    helpers.meet(world.first("blinky"))
end

describe("eating a ghost", function()
    it("holds everyone still for a second, with the points in place of the two", function()
        sim.enforce("invariants_test.lua")
        local pacman = helpers.play(4)
        sim.tick(20)
        eat_blinky()
        pacman:go("right")
        local before = positions()
        assert.is_true(pacman.hidden and world.first("blinky").hidden and sim.shows("200"))
        sim.tick(59)
        assert.same(before, positions())
        sim.tick(3)
        for kind, position in pairs(positions()) do
            assert.are_not.same(before[kind], position, kind)
            assert.is_true(not world.first(kind).hidden)
        end
    end)

    it("stops the clocks of the fright, the house and the fruit", function()
        helpers.play()
        require("pacman.fruit").appear()
        eat_blinky()
        local function clocks()
            local fruit = world.first("fruit"):ticks_left("fruit_spoiled")
            return { ticks_left("fright_ended"), ticks_left("house_idle"), fruit, ticks_left("wave_ended") }
        end
        local before = clocks()
        sim.tick(59)
        assert.same(before, clocks())
        sim.tick(11)
        for index = 1, 3 do
            assert.near(before[index] - 10, clocks()[index], 1)
        end
        assert.equal(before[4], clocks()[4])
    end)

    it("lets the eyes of an earlier ghost go on", function()
        helpers.play()
        eat_blinky()
        helpers.meet(world.first("pinky"))
        local before = positions()
        sim.tick(5)
        assert.are_not.same(before.blinky, positions().blinky)
        assert.same(before.pinky, positions().pinky)
    end)

    it("keeps a turn that is asked for meanwhile", function()
        local pacman = helpers.play()
        eat_blinky()
        sim.tap("right")
        sim.tick(65)
        assert.equal("right", pacman:going())
    end)

    it("freezes nothing once the setting is off", function()
        sim.restart({ profile = { options = { name = "ADA" } } })
        sim.tap("confirm")
        sim.click_text("SETTINGS")
        sim.click_text("FREEZE ON A GHOST")
        sim.restart({ profile = { options = profile.get("options") } })
        helpers.play()
        eat_blinky()
        assert.same({}, sim.events("freeze_started"))
    end)
end)
