local helpers = require("helpers")
local turn = require("stealth.turn")

describe("the thief", function()
    for _, case in ipairs({
        { "sneaks one cell on a bare floor", "T..", "d", 1, 2 },
        { "runs two cells on a bare floor", "T...", "D", 2, 6 },
        { "sneaks onto gravel", "T:.", "d", 1, 6 },
        { "runs onto gravel", "T.:", "D", 2, 10 },
        { "runs onto carpet", "T.=", "D", 2, 3 },
        { "runs one cell up to a wall", "T.#", "D", 1, 6 },
    }) do
        it(("%s at volume %d"):format(case[1], case[5]), function()
            local thief = helpers.level(case[2])
            helpers.play(case[3])
            local steps = helpers.noises("step")
            assert.same({ case[4], 1, 1 }, { thief.x, #steps, state.turns })
            assert.same({ case[4], case[5] }, { steps[1].x, steps[1].volume })
        end)
    end

    it("sneaks on carpet and waits in silence", function()
        helpers.level("T=")
        helpers.play("d.")
        assert.same({ 2, 0 }, { state.turns, #sim.events("noise_made") })
    end)

    it("loses no turn to a wall, a window, a table or the board's edge", function()
        helpers.level("#o\ntT")
        for _, direction in ipairs({ "up", "left", "down", "right" }) do
            assert.is_false(turn.take("sneak", direction))
        end
        assert.equal(0, state.turns)
    end)

    it("takes a turn to open a door, by walking into it, and a turn to shut it", function()
        local thief = helpers.level("T+.")
        local door = world.first("door")
        helpers.play("d")
        assert.same({ 0, true }, { thief.x, door.open })
        helpers.play("dd+a")
        assert.same({ 2, false, 4 }, { thief.x, door.open, state.turns })
        assert.equal(2, #helpers.noises("door"))
    end)

    it("cannot shut a door on a guard", function()
        helpers.level("T+", { open_doors = { { 1, 0 } }, guards = { { route = { { 1, 0 } } } } })
        assert.is_false(turn.take("door", "right"))
    end)

    for _, case in ipairs({
        { "six cells", "T........", 6 },
        { "up to a wall", "T...#....", 3 },
        { "up to a shut door", "T..+.....", 2 },
        { "up to a window", "T..o.....", 2 },
        { "over a table and water", "T.t~.#...", 4 },
    }) do
        it("throws a stone " .. case[1] .. ", and it sounds where it lands", function()
            local thief = helpers.level(case[2], { stones = 1 })
            helpers.play("*d")
            local sound = helpers.noises("stone")[1]
            assert.same({ case[3], 6, 1 }, { sound.x, sound.volume, #sim.events("noise_made") })
            assert.same({ 0, 0 }, { thief.x, thief.stones })
        end)
    end

    it("cannot throw without a stone", function()
        helpers.level("T...")
        assert.is_false(turn.take("throw", "right"))
    end)

    it("wins with the prize at the exit, and not without it", function()
        helpers.level("TE$")
        helpers.play("dd")
        assert.same({ "play", 0 }, { state.screen, world.count("prize") })
        helpers.play("a")
        assert.equal("escaped", state.screen)
    end)

    it("snatches the prize in passing", function()
        helpers.level("T$E")
        helpers.play("D")
        assert.equal("escaped", state.screen)
    end)

    it("is caught if he runs into a guard", function()
        local thief = helpers.level("TG.")
        helpers.play("D")
        assert.same({ "loss", 1 }, { world.outcome(), thief.x })
    end)
end)

describe("taking back a turn", function()
    it("restores the thief, the guards, doors, stones and the prize, turn by turn", function()
        helpers.level("T$+......G", { stones = 1 })
        helpers.play("ddd*d")
        assert.equal(8, world.first("guard").x)
        sim.tap("back")
        assert.same({ 9, "patrol" }, { world.first("guard").x, world.first("guard").mode })
        assert.same({ 1, 0, 3 }, { state.thief.stones, world.count("stone"), state.turns })
        for _ = 1, 3 do
            sim.tap("back")
        end
        assert.same({ 0, 1, false }, { state.thief.x, world.count("prize"), world.first("door").open })
    end)

    it("returns to between the turns, however quickly they were played", function()
        local thief = helpers.level("T....")
        sim.tap("right")
        sim.tap("right")
        sim.tick(30)
        assert.equal(2, thief.x)
        sim.tap("back")
        sim.tick(30)
        assert.same({ 1, 1 }, { state.thief.x, state.turns })
    end)

    it("stops at the start of the level", function()
        helpers.enter(1)
        helpers.play("d")
        helpers.enter(2)
        sim.tap("back")
        assert.same({ 2, 0 }, { state.level, state.turns })
    end)

    it("undoes being caught", function()
        helpers.level("TG")
        helpers.play("d")
        sim.tap("back")
        assert.same({ "play", 0 }, { state.screen, state.thief.x })
        assert.is_nil(world.outcome())
    end)
end)
