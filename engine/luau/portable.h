// Included before each of Luau's source files, so that a script's results depend neither on the
// system nor on the garbage collector. It redefines macros of Luau's private headers, which is why
// Luau's version is pinned exactly. The `gridwright_` functions are in Rust, in this folder.
#pragma once

#include <cmath>
#include <math.h>
#include <stdint.h>
#include <string.h>

// The C libraries' `pow` differ in the last digit. This serves `^` in the interpreter, in machine
// code and in constant folding.
extern "C" double gridwright_power(double base, double exponent);
#define pow gridwright_power

// The VM's private headers lie beside its public ones.
#if __has_include("../src/ltable.h")
#include "../src/lstate.h"
#include "../src/lnumutils.h"
#include "../src/ltable.h"
#include "../src/ltm.h"

// C++ leaves the conversion of NaN or of a number out of range undefined, and processors differ.
// These give what x86-64 gives.
#undef luai_num2int
#undef luai_num2long
#undef luai_num2unsigned
#define luai_num2int(i, d) ((i) = fabs(d) < 2147483648.0 ? (int)(d) : INT32_MIN)
#define luai_num2long(i, d) ((i) = fabs(d) < 9223372036854775808.0 ? (int64_t)(d) : INT64_MIN)
#define luai_num2unsigned(i, d) ((i) = fabs(d) < 9223372036854775808.0 ? (unsigned)(int64_t)(d) : 0)

// Machine code divides a vector's parts as floats, so the interpreter must not widen them for `//`.
inline float luai_numidiv(float a, float b)
{
    return floorf(a / b);
}

// No table is weak, since what is left in a weak table shows when the collector has run.
inline const TValue* gridwright_metamethod(global_State* g, LuaTable* metatable, TMS event)
{
    return event == TM_MODE ? NULL : gfasttm(g, metatable, event);
}
#undef gfasttm
#define gfasttm(g, metatable, event) gridwright_metamethod(g, metatable, event)

// A table, function or coroutine gets its number when it becomes a key: see `identity.rs`.
extern "C" void gridwright_new_key(lua_State* L, const void* address);
inline TValue* gridwright_slot(lua_State* L, LuaTable* table, const TValue* slot, const TValue* key)
{
    if (ttisnil(slot) && (ttistable(key) || ttisfunction(key) || ttisthread(key)))
        gridwright_new_key(L, gcvalue(key));
    else if (ttisnil(slot) && ttisuserdata(key) && uvalue(key)->tag != 0)
        gridwright_new_key(L, uvalue(key)->data);
    return luaH_setslot(L, table, slot, key);
}
#undef luaH_setslot
#define luaH_setslot(L, table, slot, key) gridwright_slot(L, table, slot, key)

// Luau's public API cannot tell whether machine code is running. Only Rust calls this, so the
// compiler must be told to keep it.
#ifdef _MSC_VER
#define GRIDWRIGHT_KEEP __declspec(dllexport)
#else
#define GRIDWRIGHT_KEEP __attribute__((used))
#endif
extern "C" GRIDWRIGHT_KEEP inline int gridwright_is_native(lua_State* L)
{
    return (L->ci->flags & LUA_CALLINFO_NATIVE) != 0;
}

// These two serve `storage.rs`.
extern "C" GRIDWRIGHT_KEEP inline int gridwright_array_size(const LuaTable* table)
{
    return table->sizearray;
}

// Writes how many of the keys 1, 2, 3... begin the table's array, and then a word for each other
// key. Returns the number of words, or 0 if there are too many keys or one of another type.
extern "C" GRIDWRIGHT_KEEP inline int gridwright_fingerprint(
    const LuaTable* table, uint64_t* words, int most_keys)
{
    int run = 0;
    while (run < table->sizearray && run <= most_keys && !ttisnil(&table->array[run]))
        run++;
    const int room = most_keys - run + 1;
    if (room < 1)
        return 0;
    words[0] = run;
    int count = 1;
    for (int index = run; index < table->sizearray; index++)
    {
        if (ttisnil(&table->array[index]))
            continue;
        if (count == room)
            return 0;
        const double key = index + 1;
        memcpy(&words[count++], &key, sizeof key);
    }
    for (int index = 0; index < sizenode(table); index++)
    {
        const LuaNode* node = gnode(table, index);
        if (ttisnil(gval(node)))
            continue;
        if (count == room)
            return 0;
        // Equal texts are one object. Its address, inverted, reads as NaN, which no key is.
        if (node->key.tt == LUA_TSTRING)
            words[count++] = ~(uint64_t)(uintptr_t)node->key.value.gc;
        else if (node->key.tt == LUA_TNUMBER)
            memcpy(&words[count++], &node->key.value.n, sizeof(double));
        else
            return 0;
    }
    return count;
}
#endif
