local health = require("bomberman.health")
local helpers = require("helpers")

describe("a bomber whose invincibility ends", function()
    local bomber

    before_each(function()
        bomber = helpers.board("@..")
        bomber.health = 3
    end)

    it("inside a flame is hurt by it, once", function()
        health.make_invincible(bomber, 10)
        helpers.blast(0, 0, 1)
        sim.tick(8)
        assert.equal(3, bomber.health)
        sim.tick()
        assert.equal(2, bomber.health)
        sim.tick(20)
        assert.equal(2, bomber.health)
    end)

    for age, left in pairs({ [0] = 2, [16] = 2, [17] = 3 }) do
        it(("%d ticks after a flame was lit has %d health left"):format(age, left), function()
            health.make_invincible(bomber, age + 1)
            helpers.blast(0, 0, 1)
            sim.tick(20)
            assert.equal(left, bomber.health)
        end)
    end

    it("on a monster is hurt by it, once", function()
        health.make_invincible(bomber, 10)
        local monster = helpers.monster(0, 0)
        sim.tick(30)
        assert.equal(2, bomber.health)
        assert.equal(monster, sim.events("hurt")[1].second)
    end)

    it("inside a flame that a mod has kept off him is not hurt", function()
        before("caught", "bomber", "flame", function()
            return false
        end)
        health.make_invincible(bomber, 10)
        helpers.blast(0, 0, 1)
        sim.tick(30)
        assert.equal(3, bomber.health)
    end)

    it("on a monster that a mod has made harmless is not hurt", function()
        off("bomberman.contact", "collide")
        health.make_invincible(bomber, 10)
        helpers.monster(0, 0)
        sim.tick(30)
        assert.equal(3, bomber.health)
    end)

    it("inside a soft block is sheltered from a ghost", function()
        health.make_invincible(bomber, 10)
        world.spawn("soft_block", 0, 0)
        helpers.monster(0, 0, nil, "ghost")
        sim.tick(30)
        assert.equal(3, bomber.health)
    end)
end)
