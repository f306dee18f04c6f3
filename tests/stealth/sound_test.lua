local helpers = require("helpers")

-- `S` is the source, and `X` has damping 3.
local function spread(volume, rows)
    world.reset(#rows[1], #rows)
    local source
    for y, row in ipairs(rows) do
        for x, letter in row:gmatch("()([SX])") do
            if letter == "X" then
                world.spawn("wall", x - 1, y - 1, { damping = 3 })
            else
                source = { x - 1, y - 1 }
            end
        end
    end
    local map, heard = world.sound_map(source[1], source[2], volume), {}
    for y = 1, #rows do
        heard[y] = ""
        for x = 1, #rows[1] do
            heard[y] = heard[y] .. map:at(x - 1, y - 1)
        end
    end
    return heard
end

local function volumes(listener)
    local list = {}
    for index, sound in ipairs(listener:heard()) do
        list[index] = sound.volume
    end
    return list
end

describe("a sound", function()
    it("loses 1 for each of the eight ways", function()
        assert.same(
            { "22210", "33210", "43210", "33210", "22210" },
            spread(4, { ".....", ".....", "S....", ".....", "....." })
        )
    end)

    it("also loses the damping of what it enters", function()
        assert.same({ "3000", "4110", "5210", "6210" }, spread(6, { ".X..", ".X..", ".X..", "SX.." }))
    end)

    it("is heard by the loudest route, not the shortest", function()
        assert.same({ "62221", "52321", "44321" }, spread(6, { "SX...", ".X...", "....." }))
    end)

    it("has its full volume at the source, whatever stands there", function()
        helpers.level("T#")
        assert.equal(5, world.sound_map(1, 0, 5):at(1, 0))
    end)

    it("loses the damping of everything in a cell", function()
        helpers.level("To")
        world.spawn("curtain", 1, 0)
        assert.equal(9 - 1 - 2 - 1, world.sound_map(0, 0, 9):at(1, 0))
    end)

    it("is heard in the next tick only, in the order made, and does not add up", function()
        local thief = helpers.level("T...")
        world.sound(3, 0, 5, "far")
        world.sound(1, 0, 5, "near")
        assert.same({}, volumes(thief))
        sim.tick()
        assert.same({ 2, 4 }, volumes(thief))
        assert.equal("far", thief:heard()[1].data)
        sim.tick()
        assert.same({}, volumes(thief))
    end)

    it("spreads on the board as it stands in that next tick", function()
        local thief = helpers.level("T...")
        world.sound(3, 0, 9)
        world.spawn("window", 1, 0)
        sim.tick()
        assert.same({ 4 }, volumes(thief))
    end)

    it("reaches a large listener once, at its loudest", function()
        helpers.level("T.....")
        local giant = world.spawn("statue", 2, 0, { size = { 3, 1 }, hears = true })
        world.sound(5, 0, 6)
        sim.tick()
        assert.same({ 5 }, volumes(giant))
    end)

    for name, case in pairs({
        ["a wall"] = { "#", 6 },
        ["a shut door"] = { "+", 4 },
        ["a window"] = { "o", 2 },
        ["a curtain"] = { '"', 1 },
        ["a hedge"] = { "%", 0 },
    }) do
        it(("loses %d more in %s"):format(case[2], name), function()
            helpers.level("T" .. case[1] .. ".")
            assert.equal(10 - 2 - case[2], world.sound_map(0, 0, 10):at(2, 0))
        end)
    end

    it("loses nothing more in an open door", function()
        helpers.level("T+.", { open_doors = { { 1, 0 } } })
        assert.equal(8, world.sound_map(0, 0, 10):at(2, 0))
    end)
end)
