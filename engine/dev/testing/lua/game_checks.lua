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

checks.define("picture", {
    least = 1,
    count = 1,
    -- `test --accept` would make the picture that the test says must not be there.
    is_never_negated = true,
    run = function(name)
        local failure = engine.compare_picture(name)
        return { holds = not failure, expected = failure or "this picture" }
    end,
})
