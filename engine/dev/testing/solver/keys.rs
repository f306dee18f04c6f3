//! What tells one position from another.
//!
//! A key is kept as a hash of 128 bits. Among a thousand million positions, the chance that two
//! share one is below one in 10^20.

use crate::{
    limits,
    luau::{Table, Type, Value},
    script::{convert::Read, host::Lua, run::failure::check_budget},
    sim::{ANY, World},
};
use xxhash_rust::xxh3::xxh3_128_with_seed;

pub type PositionKey = u128;

/// What is being hashed. It keeps equal bytes of different meanings apart.
#[derive(Clone, Copy)]
enum KeyPart {
    BoardSize,
    Occupant,
    Nil,
    Boolean,
    Number,
    Text,
    Entity,
    Pair,
    Table,
}

fn hash(part: KeyPart, bytes: &[u8]) -> PositionKey {
    xxh3_128_with_seed(bytes, part as u64)
}

fn hash_pair(first: PositionKey, second: PositionKey) -> PositionKey {
    let both = [first.to_le_bytes(), second.to_le_bytes()];
    hash(KeyPart::Pair, both.as_flattened())
}

/// Returns a key of the kinds in each cell. It is a sum, so two crates that swap give the same.
pub fn of_board(world: &World) -> PositionKey {
    let (width, height) = world.size();
    let size = [width.to_le_bytes(), height.to_le_bytes()];
    let mut sum = hash(KeyPart::BoardSize, size.as_flattened());
    for slot in world.all(ANY) {
        let entity = world.entity(slot);
        let ((x, y), (width, height)) = (entity.cell(), entity.traits.size);
        let words = [x, y, entity.kind.into(), width | height << 8];
        let bytes = words.map(|word| (word as u16).to_le_bytes());
        sum = sum.wrapping_add(hash(KeyPart::Occupant, bytes.as_flattened()));
    }
    sum
}

/// Calls a test's `key`, and returns a key of all its results. Fails if those are only `nil`, since
/// every position would then be the same, or if one of them has no contents to compare.
pub fn of_call(lua: &mut Lua, function: Value) -> Read<PositionKey> {
    lua.scope(|lua| {
        let results = lua.call_for_all(function);
        if results.iter().all(|result| result.is_nil()) {
            return Err(
                "key has returned nothing; it must return what tells positions apart".into(),
            );
        }
        let mut key = 0;
        for result in results {
            key = hash_pair(key, of_value(lua, result, 0)?);
        }
        Ok(key)
    })
}

fn of_value(lua: &mut Lua, value: Value, depth: usize) -> Read<PositionKey> {
    if let Some(table) = value.as_table() {
        return of_table(lua, table, depth);
    }
    if let Some(entity) = lua.entity(value) {
        return Ok(hash(KeyPart::Entity, &entity.id.to_le_bytes()));
    }
    match value.type_of() {
        Type::Nil => Ok(hash(KeyPart::Nil, &[])),
        Type::Boolean => Ok(hash(KeyPart::Boolean, &[value.is_truthy().into()])),
        Type::Number => Ok(of_number(value.coerced_number())),
        Type::Text => Ok(hash(KeyPart::Text, value.as_bytes().unwrap_or_default())),
        _ => Err(lua.wanted(value, "a key", "made of text, numbers, booleans and tables")),
    }
}

fn of_number(number: f64) -> PositionKey {
    // Adding 0 turns -0 into 0, and processors differ in the bits of the NaN that they make.
    let number = if number.is_nan() {
        f64::NAN
    } else {
        number + 0.0
    };
    hash(KeyPart::Number, &number.to_le_bytes())
}

fn of_table(lua: &mut Lua, table: Table, depth: usize) -> Read<PositionKey> {
    check_budget(lua)?;
    if depth >= limits::NESTING {
        let most = limits::NESTING;
        return Err(format!(
            "a key holds itself, or is past the limit of {most} tables deep"
        ));
    }
    let mut sum: PositionKey = 0;
    lua.try_for_each(table, |lua, key, value| {
        let key = of_value(lua, key, depth + 1)?;
        sum = sum.wrapping_add(hash_pair(key, of_value(lua, value, depth + 1)?));
        Read::Ok(())
    })?;
    Ok(hash(KeyPart::Table, &sum.to_le_bytes()))
}
