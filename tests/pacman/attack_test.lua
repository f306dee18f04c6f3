local dots = require("pacman.dots")
local game = require("pacman.game")
local halves = require("pacman.attack.halves")
local helpers = require("helpers")
local modes = require("pacman.modes")
local records = require("pacman.attack.records")
local screens = require("pacman.screens")

local FIVE_MINUTES = 5 * 60 * 60

local function attack(first_maze)
    screens.go("play", { attack_maze = first_maze or 1 })
    game.phases.go("playing")
    helpers.deliver_events()
    return world.first("pacman")
end

local function empty(side)
    for _, food in ipairs(halves.all(side, "food")) do
        dots.eat(world.first("pacman"), food)
        helpers.deliver_events()
    end
end

local function renew(side)
    empty(side)
    halves.eat_fruit(world.first("pacman"), world.first("attack_fruit"))
    helpers.deliver_events()
end

local function end_with(score)
    state.score, state.attack.ticks = score, FIVE_MINUTES - 1
    helpers.reach("ended")
end

local function open_menu(runs)
    sim.restart({ profile = { options = { name = "ADA", level = 9 }, attack_scores = runs } })
    sim.tap("confirm")
end

describe("the score attack", function()
    it("starts from the menu by keys or by touch, on level 1 whatever the settings say", function()
        open_menu()
        for _, action in ipairs({ "right", "confirm", "confirm" }) do
            sim.tap(action)
        end
        assert.is_true(sim.shows("5:00") and sim.shows("GET READY"))
        open_menu()
        sim.click_text("SCORE ATTACK")
        sim.click_text("START")
        assert.same({ "play", 1, 0 }, { state.screen, state.level, state.attack.ticks })
    end)

    it("ends after five minutes of play, and not before", function()
        attack()
        helpers.peace()
        sim.tick(60)
        assert.is_true(sim.shows("4:59"))
        state.attack.ticks = FIVE_MINUTES - 30
        assert.equal(30, helpers.reach("time_up"))
        helpers.reach("ended")
        assert.same({ "time_up", "closing" }, { world.outcome(), state.screen })
    end)

    it("charges a catch in time and in the streak, but not in lives", function()
        attack()
        helpers.feed("dot", 70)
        state.lives = 1
        helpers.lose_life()
        assert.same({ 1, 0 }, { state.lives, state.attack.streak })
        assert.near(40 + 90 + 130, state.attack.ticks, 2)
    end)

    it("can end while Pac-Man falls", function()
        attack()
        state.attack.ticks = FIVE_MINUTES - 60
        helpers.meet(world.first("blinky"))
        helpers.reach("ended")
        assert.equal("time_up", world.outcome())
    end)

    it("stops its clock in a freeze", function()
        attack()
        helpers.feed("energizer")
        helpers.meet(world.first("blinky"))
        sim.tick(50)
        assert.equal(1, state.attack.ticks)
    end)

    it("pays 10 more for a dot after every 60, up to 50", function()
        attack()
        for streak, points in pairs({ [59] = 10, [60] = 20, [239] = 40, [240] = 50, [900] = 50 }) do
            state.score, state.attack.streak = 0, streak
            helpers.feed("dot")
            assert.equal(points, state.score)
        end
    end)

    it("keeps a chain of ghosts going over a second energizer, but not past the fright's end", function()
        attack()
        for _, kind in ipairs({ "blinky", "pinky" }) do
            helpers.feed("energizer")
            helpers.meet(world.first(kind))
        end
        assert.equal(50 + 400 + 50 + 800, state.score)
        helpers.peace()
        sim.tick(60 + 8 * 60 + 2)
        world.spawn("energizer", 1, 1)
        helpers.feed("energizer")
        helpers.meet(world.first("inky"))
        assert.equal(1300 + 50 + 400, state.score)
    end)

    it("boosts Blinky by the clock", function()
        attack()
        for seconds, boost in pairs({ [61] = 0, [60] = 1, [30] = 2 }) do
            state.attack.ticks = FIVE_MINUTES - seconds * 60
            assert.equal(boost, modes.boost(world.first("blinky")))
        end
    end)

    it("plays again as itself, and leaves nothing in the next classic game", function()
        open_menu()
        attack()
        end_with(500)
        sim.tap("confirm")
        assert.same({ 0, 0 }, { state.score, state.attack.ticks })
        end_with(500)
        sim.tap("back")
        sim.tap("confirm")
        assert.is_nil(state.attack)
        assert.same({ 9, 244 }, { state.level, world.count("food") })
    end)

    it("is played by the bot, which renews both halves and keeps every invariant", function()
        sim.restart({ bots = true })
        sim.enforce("invariants_test.lua")
        attack()
        sim.tick_until(function()
            return state.attack.left.maze > 1 and state.attack.right.maze > 1
        end, 6000)
        end_with(state.score)
        assert.same({}, records.list())
    end)
end)

describe("a half of the score attack's maze", function()
    it("puts a fruit in the other half when it is empty, which outlasts a catch", function()
        attack()
        empty("left")
        sim.tick(8 * 60 + 1)
        helpers.lose_life()
        local prize = world.first("attack_fruit")
        assert.same({ 18, 17, 1, 0 }, { prize.x, prize.y, world.count("attack_fruit"), world.count("fruit") })
    end)

    it("becomes the next maze when that fruit is eaten, and the other half stays", function()
        local pacman = attack()
        helpers.only(nil)
        empty("left")
        local score = state.score
        helpers.send(pacman, 18, 15, "down")
        sim.tick(20)
        assert.same({ score + 100, 2 }, { state.score, state.level })
        for y, row in ipairs(content.score_attack_mazes[2].rows) do
            local expected = row:sub(1, 14) .. content.score_attack_mazes[1].rows[y]:sub(15)
            assert.equal(expected, world.rows()[y + 3])
        end
    end)

    it("may be empty at the same time as the other", function()
        attack()
        empty("left")
        empty("right")
        sim.tick()
        assert.same({ "playing", 2 }, { state.phase, world.count("attack_fruit") })
    end)

    it("sets a ghost that it buries on a corridor", function()
        attack()
        local blinky = helpers.send(world.first("blinky"), 12, 6, "up")
        renew("left")
        assert.is_not_nil(world.at(12, 6, "wall"))
        assert.is_nil(world.at(blinky.x, blinky.y, "wall"))
        assert.is_true(blinky:can_step(blinky:going()))
    end)

    for number, design in ipairs(content.score_attack_mazes) do
        it(design.title .. " has all its food in reach, no dead end, and the usual crossings", function()
            local pacman = attack(number)
            local reach = world.distance_map(pacman, pacman)
            for _, food in ipairs(world.all("food")) do
                assert.is_not_nil(reach:at(food.x, food.y))
            end
            local crossings = {}
            for _, cell in ipairs(reach:cells()) do
                local x, y = cell.x, cell.y
                local ways =
                    { reach:at((x + 1) % 28, y), reach:at((x - 1) % 28, y), reach:at(x, y + 1), reach:at(x, y - 1) }
                assert.is_true(#require("lib.lists").keys(ways) >= 2)
                crossings[#crossings + 1] = (x == 13 or x == 0) and y or nil
            end
            assert.same({ 8, 14, 17, 20, 26, 32 }, crossings)
        end)
    end

    it("leads an eaten ghost's eyes home in every maze", function()
        for number in ipairs(content.score_attack_mazes) do
            attack(number)
            helpers.peace()
            local blinky = helpers.send(helpers.only("blinky"), 1, 32, "right")
            blinky.status = "returning"
            assert.is_true(helpers.ticks_to_status(blinky, "leaving") < 300)
        end
    end)
end)

describe("the score attack's records", function()
    it("are kept apart from the classic ones", function()
        open_menu()
        attack()
        end_with(50000)
        assert.is_true(sim.shows("BRONZE MEDAL") and sim.shows("A NEW RECORD!"))
        assert.same({}, require("lib.scores").list())
        sim.click_text("RECORDS")
        assert.is_true(sim.shows("1. ADA"))
    end)

    it("show the lead over the best run every ten seconds", function()
        open_menu({ { name = "BO", score = 9000, splits = { 300, 900 } } })
        attack()
        helpers.peace()
        state.score = 500
        sim.tick(600)
        assert.is_true(sim.shows("+200") and sim.shows("BEST 9000"))
        sim.tick(600)
        assert.is_true(sim.shows("-400"))
    end)
end)

describe("the score attack's picture", function()
    it("is as accepted before, in and after a run", function()
        open_menu({ { name = "BO", score = 104000, splits = { 900, 30000, 61000, 104000 } } })
        sim.click_text("SCORE ATTACK")
        assert.picture("attack_briefing")
        attack()
        helpers.only("blinky")
        renew("left")
        empty("right")
        sim.tick(40)
        assert.picture("attack_maze")
        state.attack.splits = { 4000, 36000, 52000 }
        end_with(83000)
        assert.picture("attack_result")
    end)
end)

describe("the level editor's Play", function()
    it("starts a score attack in the painted maze, or the classic game for the classic maze", function()
        for number, design in ipairs(content.score_attack_mazes) do
            emit("play_board", { path = { "score_attack_mazes", number }, rows = design.rows })
            helpers.deliver_events()
            assert.same(design.rows, { unpack(world.rows(), 4, 34) })
        end
        emit("play_board", { path = { "maze" }, rows = content.maze.rows })
        helpers.deliver_events()
        assert.is_nil(state.attack)
        assert.equal(244, world.count("food"))
    end)
end)
