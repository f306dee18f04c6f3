local helpers = require("helpers")

-- The first shot is in the middle of the board when the second moves into its cell.
local function cross(resting_kind, moving_kind, way)
    local across = way.dx == 0 and { name = "right", dx = 1, dy = 0 } or { name = "down", dx = 0, dy = 1 }
    local resting = helpers.shoot(resting_kind, 10 - across.dx, 10 - across.dy, across.name)
    sim.tick()
    local mover = helpers.shoot(moving_kind, 10 - way.dx, 10 - way.dy, way.name)
    sim.tick()
    local alive = { resting = resting.alive, mover = mover.alive }
    resting:remove()
    mover:remove()
    return alive
end

local function head_on(first_kind, second_kind, way, gap)
    local first = helpers.shoot(first_kind, 10, 10, way.name)
    local second = helpers.shoot(second_kind, 10 + way.dx * gap, 10 + way.dy * gap, way.back)
    sim.tick(14)
    local alive = { first.alive, second.alive }
    first:remove()
    second:remove()
    return alive
end

for _, way in ipairs(helpers.WAYS) do
    describe("a shot that flies " .. way.name, function()
        before_each(helpers.arena)

        it("survives a clash only with more damage, and as the mover loses a tie", function()
            assert.same({ resting = false, mover = true }, cross("mage", "dragon", way))
            assert.same({ resting = true, mover = false }, cross("dragon", "mage", way))
            assert.same({ resting = true, mover = false }, cross("dragon", "dragon", way))
        end)

        it("clashes with those of its own side", function()
            assert.same({ resting = false, mover = true }, cross("archer", "lancer", way))
            assert.same({ resting = true, mover = false }, cross("archer", "archer", way))
        end)

        it("never passes one that comes head-on, over an odd gap or an even", function()
            for gap = 1, 4 do
                assert.same({ false, true }, head_on("mage", "dragon", way, gap))
                assert.same({ true, false }, head_on("dragon", "mage", way, gap))
                local equals = head_on("lancer", "lancer", way, gap)
                assert.is_true(equals[1] ~= equals[2])
            end
        end)

        it("clashes with nothing if either is a stone", function()
            assert.same({ resting = true, mover = true }, cross("dragon", "catapult", way))
            assert.same({ resting = true, mover = true }, cross("catapult", "archer", way))
            assert.same({ true, true }, head_on("catapult", "catapult", way, 3))
        end)

        it("from the dragon burns a spear on its way to the lancer who threw it", function()
            local dragon, x, y = world.spawn("dragon", 9, 9), helpers.beside(way, 0)
            local lancer = world.spawn("lancer", helpers.beside(way, 4))
            helpers.shoot("dragon", x, y, way.name)
            helpers.shoot("lancer", lancer.x, lancer.y, way.back)
            sim.tick(30)
            assert.same({ 1000, 200 }, { dragon.life, lancer.life })
        end)
    end)
end
