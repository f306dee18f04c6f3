local aim = require("dragon.aim")
local firing = require("dragon.firing")
local helpers = require("helpers")
local targeting = require("dragon.targeting")

describe("aim", function()
    it("is straight when twice the smaller gap is at most the larger", function()
        for _, sign in ipairs({ 1, -1 }) do
            assert.equal("right", aim.along(6, 3 * sign))
            assert.equal("left", aim.along(-6, 3 * sign))
            assert.equal("down", aim.along(3 * sign, 6))
            assert.equal("up", aim.along(3 * sign, -6))
        end
    end)

    it("is diagonal otherwise", function()
        for _, gap in ipairs({ { 5, 3 }, { 3, 5 }, { 4, 4 } }) do
            assert.equal("down_right", aim.along(gap[1], gap[2]))
            assert.equal("down_left", aim.along(-gap[1], gap[2]))
            assert.equal("up_right", aim.along(gap[1], -gap[2]))
            assert.equal("up_left", aim.along(-gap[1], -gap[2]))
        end
    end)

    it("measures from the centre of the dragon's body", function()
        helpers.arena()
        local dragon = world.spawn("dragon", 9, 9)
        -- The gaps are 5.5 and 2.5, then 4.5 and 2.5. From its own cell they would be 6 and 3, then 4 and 2.
        assert.equal("left", aim.at(world.spawn("archer", 15, 12), dragon))
        assert.equal("down_right", aim.at(world.spawn("archer", 5, 7), dragon))
    end)
end)

for _, way in ipairs(helpers.WAYS) do
    describe("with a soldier " .. way.name .. " of the dragon,", function()
        local dragon, lancer
        before_each(function()
            helpers.arena()
            dragon, lancer = world.spawn("dragon", 9, 9), world.spawn("lancer", helpers.beside(way, 4))
        end)

        it("he fires " .. way.back .. " and wounds it", function()
            helpers.rouse(lancer, "still")
            sim.tick(20)
            assert.equal(way.back, sim.events("fired")[1].second.direction)
            assert.equal(975, dragon.life)
        end)

        local diagonal = way.dx * way.dy ~= 0
        it("it fires " .. way.name .. " from " .. (diagonal and "that corner" or "either cell of that side"), function()
            local starts = {}
            for _ = 1, 20 do
                local shot = firing.fire(dragon, firing.direction(dragon))
                assert.equal(way.name, shot.direction)
                starts[helpers.cell(shot)] = true
                shot:remove()
            end
            local expected = {
                up = { J10 = true, K10 = true },
                down = { J11 = true, K11 = true },
                left = { J10 = true, J11 = true },
                right = { K10 = true, K11 = true },
                up_left = { J10 = true },
                up_right = { K10 = true },
                down_left = { J11 = true },
                down_right = { K11 = true },
            }
            assert.same(expected[way.name], starts)
        end)

        it("it sees him at 5 cells from its body, and not at 6", function()
            lancer:place(helpers.beside(way, 5))
            assert.equal(lancer, targeting.of_dragon(dragon))
            lancer:place(helpers.beside(way, 6))
            assert.is_nil(targeting.of_dragon(dragon))
        end)
    end)
end

describe("the dragon's target", function()
    local dragon
    before_each(function()
        helpers.arena()
        dragon = world.spawn("dragon", 9, 9)
    end)

    it("is the farthest in range, the princess included", function()
        world.spawn("archer", 7, 9)
        local princess = world.spawn("princess", 10, 14)
        world.spawn("mage", 13, 13)
        world.spawn("lancer", 0, 0)
        assert.equal(princess, targeting.of_dragon(dragon))
    end)

    it("is the oldest of equals, with diagonals counting as 1", function()
        local oldest = world.spawn("archer", 10, 14)
        world.spawn("archer", 5, 5)
        assert.equal(oldest, targeting.of_dragon(dragon))
    end)

    it("is any of the eight ways with nobody in range", function()
        local counts = {}
        for _ = 1, 800 do
            local direction = firing.direction(dragon)
            counts[direction] = (counts[direction] or 0) + 1
        end
        for _, way in ipairs(helpers.WAYS) do
            assert.near(100, counts[way.name], 35)
        end
    end)

    it("comes from one function that a mod can override", function()
        local far = world.spawn("archer", 0, 0)
        world.spawn("archer", 10, 14)
        override("dragon.targeting", "of_dragon", function()
            return far
        end)
        helpers.rouse(dragon, "still")
        sim.tick()
        assert.equal("up_left", world.first("fireball").direction)
    end)
end)
