local drops = require("bomberman.drops")
local helpers = require("helpers")

describe("a power-up", function()
    it("is created by a destroyed soft block, and the flame that uncovered it spares it", function()
        helpers.always_drop("kick")
        helpers.board(".+")
        helpers.blast(0, 0, 2)
        sim.tick(30)
        assert.truthy(world.at(1, 0, "kick"))
    end)

    it("is created by a destroyed monster, and the flame that uncovered it spares it", function()
        helpers.always_drop("kick")
        helpers.board("..")
        helpers.monster(1, 0)
        helpers.blast(0, 0, 2)
        sim.tick(30)
        assert.truthy(world.at(1, 0, "kick"))
    end)

    it("is burnt by a later flame", function()
        helpers.always_drop("kick")
        helpers.board(".+")
        helpers.blast(0, 0, 2)
        sim.tick(5)
        helpers.blast(0, 0, 2)
        sim.tick(3)
        assert.equal(0, world.count("powerup"))
    end)

    it("is left by about 3 soft blocks in 10", function()
        helpers.board(("+"):rep(300))
        helpers.destroy_all("soft_block")
        assert.near(90, world.count("powerup"), 25)
    end)

    it("is drawn by the weights in drops.ron", function()
        local total, bombs = 0, 0
        for _, weight in pairs(content.drops.weights) do
            total = total + weight
        end
        for _ = 1, 400 do
            bombs = bombs + (drops.draw() == "bomb_up" and 1 or 0)
        end
        assert.near(400 * content.drops.weights.bomb_up / total, bombs, 30)
    end)

    it("is never an extra try in a battle", function()
        state.mode = "battle"
        for _ = 1, 200 do
            assert.is_not.equal("life_up", drops.draw())
        end
    end)

    it("is taken by walking onto it, and removed from the board", function()
        local bomber = helpers.board("@..")
        local powerup = world.spawn("bomb_up", 1, 0)
        helpers.walk("right", 8)
        local taken = sim.events("powerup_taken")
        assert.same({ 1, bomber, powerup }, { #taken, taken[1].first, taken[1].second })
        assert.board(".@.")
    end)

    it("is taken by a bomber who comes back onto it", function()
        helpers.board("@..")
        helpers.destroy_all("bomber")
        world.spawn("range_up", 0, 0)
        sim.tick(45)
        assert.same({ 4, 0 }, { helpers.bomber(1).range, world.count("powerup") })
    end)

    it("is left alone by monsters", function()
        helpers.board("...")
        local powerup = world.spawn("bomb_up", 1, 0)
        helpers.monster(0, 0, "right")
        sim.tick(32)
        assert.is_true(powerup.alive)
    end)
end)

describe("the effect of", function()
    local function bomber_with(kind, row)
        local bomber = helpers.board(row or "@........")
        helpers.give(bomber, kind)
        return bomber
    end

    it("speed up is 1/8 cell a tick more", function()
        local bomber = bomber_with("speed_up")
        helpers.walk("right", 8)
        assert.same({ 2, 0 }, helpers.position(bomber))
    end)

    it("speed up ends at 3/8 cell a tick", function()
        local bomber = bomber_with("speed_up")
        for _ = 1, 4 do
            helpers.give(bomber, "speed_up")
        end
        helpers.walk("right", 8)
        assert.same({ 3, 0 }, helpers.position(bomber))
    end)

    it("bomb up is one more bomb", function()
        bomber_with("bomb_up")
        for _ = 1, 3 do
            sim.tap("bomb")
            helpers.walk("right", 8)
        end
        assert.board("oo.@.....")
    end)

    it("range up is one more cell", function()
        bomber_with("range_up")
        sim.tap("bomb")
        helpers.walk("right", 48)
        sim.tick(56)
        assert.board("****..@..")
    end)

    it("life up is one more try", function()
        assert.equal(4, bomber_with("life_up").tries)
    end)

    it("health is surviving one more flame", function()
        local bomber = bomber_with("health_up")
        helpers.blast(0, 0, 1)
        assert.is_true(bomber.alive)
    end)

    it("a shield is 270 ticks of invincibility", function()
        local bomber = bomber_with("shield")
        sim.tick(sim.events("powerup_taken")[1].tick + 268 - world.tick())
        helpers.blast(0, 0, 1)
        assert.is_true(bomber.alive)
        helpers.blast(0, 0, 1)
        assert.is_false(bomber.alive)
    end)

    it("block pass is walking through soft blocks, and only those", function()
        local bomber = bomber_with("block_pass", "@++.#.")
        helpers.walk("right", 48)
        assert.equal(3, bomber.x)
    end)

    it("bomb pass is walking through bombs, and only those", function()
        local bomber = bomber_with("bomb_pass", "@oo.+.")
        helpers.walk("right", 48)
        assert.equal(3, bomber.x)
    end)
end)

describe("the score", function()
    local function scores()
        return { state.players[1].score, state.players[2].score }
    end

    before_each(function()
        helpers.always_drop(nil)
    end)

    it("for a monster is 100, to whoever made the flame", function()
        local _, second = helpers.board("@@#.")
        helpers.monster(3, 0)
        helpers.blast(3, 0, 1, second)
        assert.same({ 0, 100 }, scores())
    end)

    it("for a soft block is 10", function()
        local bomber = helpers.board("@#+")
        helpers.blast(2, 0, 1, bomber)
        assert.same({ 10, 0 }, scores())
    end)

    it("for a rival is 200", function()
        local bomber = helpers.board("@#@")
        helpers.blast(2, 0, 1, bomber)
        assert.same({ 200, 0 }, scores())
    end)

    it("for a power-up taken is 30", function()
        helpers.give(helpers.board("@"), "kick")
        assert.same({ 30, 0 }, scores())
    end)

    it("for blowing up oneself or a power-up is nothing", function()
        local bomber = helpers.board("@.")
        world.spawn("kick", 1, 0)
        helpers.blast(0, 0, 2, bomber)
        sim.tick(3)
        assert.equal(2, #sim.events("destroyed"))
        assert.same({ 0, 0 }, scores())
    end)

    it("still comes to a bomber who is gone", function()
        helpers.board("@.+")
        sim.tap("bomb")
        sim.tick(96)
        assert.same({ 10, 0 }, scores())
    end)
end)
