local game = require("bomberman.game")
local health = require("bomberman.health")
local helpers = require("helpers")
local pace = require("bomberman.pace")
local riders = require("bomberman.riders")

local PEOPLE = { "player", "player", "player" }

local function start(roles)
    game.start({ mode = "battle", roles = roles, quick = true, riders = true })
    helpers.reach("play")
end

describe("a quick battle", function()
    it("is what the set-up offers first, with the classic one a press away", function()
        sim.tap("confirm")
        assert.is_true(sim.shows("Rounds: Quick") and sim.shows("When out: Ride"))
        sim.click_text("Rounds: Quick")
        sim.click_text("Start")
        assert.is_true(sim.shows("2:00"))
    end)

    it("has rounds of 1:00 with two bombs each, and blocks that close in from 0:40", function()
        start(PEOPLE)
        assert.is_true(sim.shows("1:00"))
        assert.equal(2, helpers.bomber(1).bomb_limit)
        sim.tick_until(function()
            return state.closing
        end, 1300)
        assert.equal(1200, state.battle.ticks)
        assert.equal(1199, sim.events("closing_started")[1].tick - sim.events("round_started")[1].tick - 45)
    end)

    it("takes its times as shares of the classic ones, and adds its kit to the bomber's kind", function()
        start(PEOPLE)
        local times = { pace.rule("closing_block_ticks"), pace.rule("settle_ticks"), pace.rule("result_ticks") }
        assert.same({ 4, 8, 60 }, times)
        assert.equal(180, helpers.bomber(1).spawn_invincible_ticks)
        local kit = require("bomberman.tries").kit_with({ range = 2, spawn_invincible_ticks = -1000 })
        assert.same({ range = 5, spawn_invincible_ticks = 0 }, kit)
    end)

    it("closes in early once no person is standing", function()
        start({ "player", "bot", "bot" })
        state.battle.ticks = 500
        sim.tick()
        assert.is_nil(state.closing)
        health.destroy(helpers.bomber(1))
        sim.tick(2)
        assert.truthy(state.closing)
    end)

    it("gives a round whose last two fall together to the one with more points", function()
        start(PEOPLE)
        state.players[1].score, state.players[3].score = 900, 10
        health.destroy(helpers.bomber(1))
        sim.tick(5)
        helpers.win_round(nil)
        assert.equal(3, state.battle.winner)
    end)
end)

describe("someone who is out", function()
    it("skips the round at once, which goes to the bot with the most points", function()
        start({ "player", "bot", "bot" })
        sim.tap("back")
        health.destroy(helpers.bomber(1))
        sim.tick()
        sim.tap("back")
        assert.equal("play", state.screen)
        sim.tick(15)
        state.players[3].score = 500
        sim.click_text("Skip: Backspace")
        assert.same({ "round_over", 3 }, { state.screen, state.battle.winner })
    end)

    it("cannot skip while another person stands", function()
        start(PEOPLE)
        health.destroy(helpers.bomber(1))
        sim.tick(20)
        sim.tap("back")
        assert.equal("play", state.screen)
    end)

    it("does not ride in a classic battle", function()
        helpers.battle(PEOPLE)
        health.destroy(helpers.bomber(1))
        sim.tick()
        assert.same({}, riders.all())
    end)
end)

describe("a rider", function()
    local rider

    before_each(function()
        start(PEOPLE)
        helpers.always_drop(nil)
        helpers.destroy_all("soft_block")
        health.destroy(helpers.bomber(1))
        sim.tick(60)
        rider = riders.all()[1]
    end)

    local function landing()
        sim.tick_until(function()
            return world.first("grounded_bomb")
        end, 90)
        return helpers.position(world.first("bomb"))
    end

    it("drives along the edge and round its corners", function()
        assert.equal(1, rider.place)
        helpers.walk("right", 60)
        assert.equal(14, rider.place)
        helpers.walk("down", 6)
        assert.equal(16, rider.place)
        helpers.walk("left", 9)
        assert.equal(13, rider.place)
    end)

    it("throws two cells with a tap, and has one bomb at a time", function()
        sim.tap("bomb")
        assert.same({ 1, 2 }, landing())
        sim.tap("bomb")
        sim.tick()
        assert.equal(1, world.count("bomb"))
    end)

    it("throws further when the key is held", function()
        helpers.walk("bomb", 12)
        assert.same({ 1, 5 }, landing())
    end)

    it("drives and throws at a cell that is clicked", function()
        sim.click_cell(9, 3)
        assert.same({ 9, 3 }, landing())
    end)

    it("loses a bomb that finds no empty cell", function()
        for y = 1, 11 do
            world.spawn("soft_block", 1, y)
        end
        sim.tap("bomb")
        sim.tick(40)
        assert.same({ 1, 0 }, { #sim.events("thrown"), world.count("bomb") })
    end)

    it("changes places with the bomber whom he hits", function()
        sim.tick_until(function()
            return not helpers.bomber(2).invincible
        end, 180)
        helpers.bomber(2):place(1, 3)
        sim.tap("bomb")
        sim.tick(60)
        assert.same({ 1, 3 }, helpers.position(helpers.bomber(1)))
        assert.same({ 1, 3 }, require("bomberman.battle").standing())
        assert.is_true(riders.all()[1] == nil and riders.all()[2] ~= nil)
    end)

    it("is played by the bot when his seat is", function()
        sim.seat("bot")
        sim.tick(200)
        assert.equal(1, sim.events("thrown")[1].second.seat)
    end)

    it("is back on the board in the next round", function()
        helpers.win_round(2)
        helpers.reach("play")
        assert.same({ 3, {} }, { world.count("bomber"), riders.all() })
    end)
end)
