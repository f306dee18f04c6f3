-- Assertions on the match, which busted does not have.
local parts = ...
local checks, engine = parts.checks, parts.engine

checks.define("board", {
    least = 1,
    count = 1,
    run = function(text)
        local difference = engine.compare_board(text)
        return { holds = not difference, expected = difference or "this board" }
    end,
})
