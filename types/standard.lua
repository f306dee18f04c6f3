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

---Returns the position of the first item that equals a value.
---@param list any[]
---@param value any
---@param from? integer
---@return integer?
function table.find(list, value, from) end

---Returns a shallow copy.
---@generic T: table
---@param original T
---@return T
function table.clone(original) end

---@generic T
---@param count integer
---@param value? T
---@return T[]
function table.create(count, value) end

---@param text string
---@param separator? string A comma if not given
---@return string[]
function string.split(text, separator) end

---@param number number
---@param least number
---@param most number
---@return number
function math.clamp(number, least, most) end

---@param number number
---@return integer
function math.round(number) end

---@param number number
---@return -1|0|1
function math.sign(number) end
