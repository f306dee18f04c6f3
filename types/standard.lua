---@meta
-- What scripts have beyond Lua 5.1's standard library.

utf8 = {}

---@param ... integer
---@return string
function utf8.char(...) end

---@param text string
---@return fun(): integer, integer
function utf8.codes(text) end

---@param text string
---@param from? integer
---@param to? integer
---@return integer ...
function utf8.codepoint(text, from, to) end

---@param text string
---@return integer
function utf8.len(text) end

---@param text string
---@param index integer
---@return integer?
function utf8.offset(text, index) end

---@type table<"band"|"bor"|"bxor"|"bnot"|"lshift"|"rshift"|"btest", fun(...: integer): integer>
bit32 = {}
