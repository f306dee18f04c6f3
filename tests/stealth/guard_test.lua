local helpers = require("helpers")

local function trail(guard, turns)
    local cells = {}
    for index = 1, turns do
        helpers.play(".")
        cells[index] = guard.x
    end
    return cells
end

local function seen(guard)
    local rows = {}
    for y = 1, world.height() do
        rows[y] = ("."):rep(world.width())
    end
    for _, cell in ipairs(guard.view) do
        rows[cell.y + 1] = rows[cell.y + 1]:sub(1, cell.x) .. "*" .. rows[cell.y + 1]:sub(cell.x + 2)
    end
    return rows
end

describe("a guard", function()
    it("patrols his route in a loop, a cell a turn", function()
        local _, guard = helpers.level("...#T", { guards = { { route = { { 0, 0 }, { 2, 0 } } } } })
        assert.same({ 1, 2, 1, 0, 1 }, trail(guard, 5))
    end)

    it("stands still between turns", function()
        local _, guard = helpers.level("...#T", { guards = { { route = { { 0, 0 }, { 2, 0 } } } } })
        sim.tick(200)
        assert.equal(0, guard.x)
    end)

    it("sees five cells in a 90° cone", function()
        local _, guard = helpers.level("T....... ........ .G...... ........ ........", { facing = "right" })
        assert.same({ "...***..", "..****..", ".******.", "..****..", "...***.." }, seen(guard))
    end)

    for name, case in pairs({
        ["does not see through a wall"] = { "G.#T", 0 },
        ["does not see through a shut door"] = { "G.+T", 0 },
        ["does not see through a curtain"] = { 'G."T', 0 },
        ["sees through a window"] = { "G.oT", 1 },
        ["does not see behind him"] = { "T.G.", 0 },
    }) do
        it(name, function()
            helpers.level(case[1], { facing = "right" })
            helpers.play(".")
            assert.equal(case[2], math.min(1, #sim.events("spotted")))
        end)
    end

    it("does not see a thief in a curtain", function()
        local _, guard = helpers.level('G.."T', { facing = "right" })
        helpers.play("a.")
        assert.equal("patrol", guard.mode)
    end)

    it("hears a run at five cells and not at six", function()
        local _, guard = helpers.level("T.......G")
        helpers.play("D")
        assert.equal("patrol", guard.mode)
        _, guard = helpers.level("T......G")
        helpers.play("D")
        assert.same({ 1, 2 }, { guard.sounds[1].volume, guard.goal_x })
    end)

    it("hears before he moves, and knows what he heard for the whole turn", function()
        local _, guard = helpers.level("T.#......\n.#......G")
        world.sound(5, 1, 5, "thud")
        sim.tick()
        helpers.play(".")
        assert.equal(7, guard.x)
        assert.same({ { x = 5, y = 1, volume = 2, data = "thud" } }, guard.sounds)
        helpers.play(".")
        assert.same({}, guard.sounds)
    end)

    it("answers the thief's noise in the same turn", function()
        local _, guard = helpers.level("T..........G", { stones = 1 })
        helpers.play("*d")
        assert.same({ 10, "stone" }, { guard.x, guard.sounds[1].data.type })
    end)

    it("walks to what he hears, searches all round, and returns to his post", function()
        local _, guard = helpers.level("T#....G")
        world.sound(4, 0, 3)
        sim.tick()
        assert.same({ 5, 4, 4 }, trail(guard, 3))
        for _, facing in ipairs({ "up", "right", "down" }) do
            helpers.play(".")
            assert.same({ "search", facing }, { guard.mode, guard.facing })
        end
        assert.same({ 5, 6, 6 }, trail(guard, 3))
        assert.same({ "patrol", "down" }, { guard.mode, guard.facing })
    end)

    it("goes to the louder of two noises", function()
        local _, guard = helpers.level("T#...G...")
        world.sound(2, 0, 4)
        world.sound(8, 0, 6)
        sim.tick()
        assert.same({ 6 }, trail(guard, 1))
    end)

    it("turns to a noise that he cannot reach", function()
        local _, guard = helpers.level("T#.oG")
        world.sound(2, 0, 6)
        sim.tick()
        helpers.play(".")
        assert.same({ 4, "left", "search" }, { guard.x, guard.facing, guard.mode })
    end)

    it("spends a step to open a door, and leaves it open", function()
        local _, guard = helpers.level(".+..#T", { guards = { { route = { { 0, 0 }, { 3, 0 } } } } })
        assert.same({ 0, 1, 2 }, trail(guard, 3))
        assert.is_true(world.first("door").open)
    end)

    it("chases at three cells a turn, and catches the thief on reaching his cell", function()
        local _, guard = helpers.level("T....G", { facing = "left" })
        assert.same({ 2 }, trail(guard, 1))
        assert.is_nil(world.outcome())
        helpers.play(".")
        assert.same({ "loss", "caught" }, { world.outcome(), state.screen })
    end)
end)

describe("a shout", function()
    it("is a sound that holds the guard's words and the thief's cell", function()
        helpers.level(".T.oG", { facing = "left" })
        helpers.play(".")
        local shout = helpers.noises("shout")[1]
        assert.same({ 4, 12 }, { shout.x, shout.volume })
        assert.same({ "Stop, thief!", 1, 0 }, { shout.data.words, shout.data.x, shout.data.y })
    end)

    it("brings only the guards who hear it, and to the thief, not the shouter", function()
        local _, _, near, far = helpers.level(
            [[
            G#..............
            o#..............
            T.....G........G
            ]],
            { facing = "down" }
        )
        helpers.play(".")
        assert.same({ "chase", 0, 2, 3 }, { near.mode, near.goal_x, near.goal_y, near.x })
        assert.same({ "patrol", 15 }, { far.mode, far.x })
    end)

    it("shows its words when the thief hears it", function()
        helpers.level("T.oG", { facing = "left" })
        helpers.play(".")
        assert.is_true(sim.shows("Stop, thief!"))
    end)
end)

describe("a guard's talk", function()
    local function startle(board)
        local _, guard, other = helpers.level(board)
        world.sound(guard.x - 1, 0, 2)
        sim.tick()
        helpers.play(".")
        return other
    end

    it("shows when the thief hears it, for a while", function()
        startle('T".G')
        assert.is_true(sim.shows("Who's there?"))
        sim.tick(120)
        assert.is_false(sim.shows("Who's there?"))
    end)

    it("does not show through a wall", function()
        startle("T#.G")
        assert.equal(1, #helpers.noises("talk"))
        assert.is_false(sim.shows("Who's there?"))
    end)

    it("does not alarm another guard", function()
        local other = startle("T#.G.G")
        helpers.play(".")
        assert.equal("patrol", other.mode)
    end)
end)
