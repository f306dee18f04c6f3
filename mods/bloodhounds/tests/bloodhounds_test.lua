local helpers = require("helpers")

describe("a bloodhound", function()
    local function hound_at(x, y, facing)
        local hound = world.spawn("bloodhound", x, y, { turn_chance = 0 })
        hound.facing = facing
        return hound
    end

    it("turns back for a hissing bomb, and chews it up before it goes off", function()
        helpers.board("o.........")
        local hound = hound_at(2, 0, "right")
        sim.tick(120)
        assert.equal(hound, sim.events("bomb_eaten")[1].second)
        assert.equal(0, #sim.events("blast_started"))
    end)

    it("is blown up by a bomb that it reaches too late", function()
        helpers.board("o.........")
        local hound = hound_at(5, 0, "left")
        sim.tick(110)
        assert.is_false(hound.alive)
    end)

    it("hears a hiss of volume 8 from 7 cells", function()
        helpers.board("o.........")
        local hound = hound_at(7, 0, "right")
        sim.tick(3)
        assert.equal(1, hound.quarry.volume)
    end)

    it("hears nothing from 8 cells", function()
        helpers.board("o.........")
        local hound = hound_at(8, 0, "right")
        sim.tick(12)
        assert.is_nil(hound.quarry)
    end)

    it("does not hear through a thick wall", function()
        helpers.board([[
            o##.
            .##.
            .##.
            .##.
            .##.
            ....
        ]])
        local hound = hound_at(3, 0, "down")
        sim.tick(3)
        assert.is_nil(hound.quarry)
    end)

    it("goes for the louder of two bombs", function()
        helpers.board("o......o")
        local hound = hound_at(5, 0, "left")
        sim.tick(3)
        assert.equal(7, hound.quarry.x)
    end)

    it("cannot hear a remote bomb", function()
        helpers.board(".....")
        world.spawn("bomb", 0, 0, { remote = true })
        local hound = hound_at(2, 0, "right")
        sim.tick(12)
        assert.is_nil(hound.quarry)
    end)

    it("joins every battle and every stage", function()
        helpers.battle({ "player", "bot" })
        assert.equal(2, world.count("bloodhound"))
        helpers.stages()
        assert.equal(1, world.count("bloodhound"))
    end)
end)
