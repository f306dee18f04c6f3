local helpers = require("helpers")

describe("a disease", function()
    local bomber

    local function catch(disease)
        bomber = helpers.board("........@........")
        helpers.give(bomber, disease)
    end

    it("is a power-up that is caught by walking onto it", function()
        bomber = helpers.board("@..")
        local skull = world.spawn("limp", 1, 0)
        helpers.walk("right", 8)
        assert.is_false(skull.alive)
        assert.equal("limp", bomber.disease)
    end)

    it("is among what soft blocks leave", function()
        local drops, skulls = require("bomberman.drops"), 0
        for _ = 1, 100 do
            skulls = skulls + (content.kinds[drops.draw()].sick_ticks and 1 or 0)
        end
        assert.near(20, skulls, 12)
    end)

    it("passes after 300 ticks", function()
        catch("limp")
        sim.tick(sim.events("infected")[1].tick + 299 - world.tick())
        assert.equal("limp", bomber.disease)
        sim.tick()
        assert.is_nil(bomber.disease)
    end)

    it("is cured by any other power-up", function()
        catch("limp")
        helpers.give(bomber, "range_up")
        assert.is_nil(bomber.disease)
        assert.equal(4, bomber.range)
    end)

    it("replaces the one before", function()
        catch("limp")
        helpers.give(bomber, "dizziness")
        helpers.walk("right", 16)
        assert.equal(6, bomber.x)
    end)

    it("of dizziness reverses the controls", function()
        catch("dizziness")
        helpers.walk("left", 8)
        assert.equal(9, bomber.x)
    end)

    it("of a limp halves the pace", function()
        catch("limp")
        helpers.walk("right", 64)
        assert.equal(12, bomber.x)
    end)

    it("of hiccups drops bombs unasked", function()
        catch("hiccups")
        sim.tick(30)
        assert.equal(1, world.count("bomb"))
    end)

    it("of damp powder drops none", function()
        catch("damp_powder")
        sim.tap("bomb")
        assert.equal(0, world.count("bomb"))
    end)

    it("of a short fuse sets bombs off after 36 ticks, remote control or not", function()
        catch("short_fuse")
        bomber.has_remote = true
        sim.tap("bomb")
        assert.equal(36, world.first("bomb"):ticks_left("fuse_ended"))
    end)

    it("of feebleness cuts the range to 2", function()
        catch("feebleness")
        sim.tap("bomb")
        assert.equal(2, world.first("bomb").range)
    end)

    it("does not tempt a bot", function()
        bomber = helpers.board("@...")
        local skull = world.spawn("limp", 2, 0)
        sim.seat("bot")
        sim.tick(60)
        assert.is_true(skull.alive)
    end)

    it("is explained in the help", function()
        sim.click_text("How to play")
        assert.is_true(sim.shows("Skull"))
    end)
end)
