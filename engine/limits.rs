//! Every limit in one place. `docs/limits.md` states them for users.

pub const BOARD_SIDE: i32 = 8192;
/// A large entity counts once for each cell that it covers.
pub const ENTITIES: usize = 2_000_000;
/// Of all entities together. An entity's kind and `"*"` count as tags, a large entity's tags count
/// for each of its cells, and so does each entry of a long `blocked_by` that it has set itself.
pub const ENTITY_TAGS: usize = 32_000_000;
pub const ENTITY_SIDE: i32 = 64;
pub const KINDS: usize = 10_000;
pub const TIMERS: usize = 2_000_000;
pub const TIMER_TICKS: i64 = 1_000_000_000;
pub const TICKS: u64 = 1 << 48;
pub const SPEED: f64 = 128.0;
pub const VOLUME: i64 = 65_535;
pub const SIGHT_RANGE: i64 = 256;
/// What one entity adds to the cost of entering its cell.
pub const ENTITY_COST: i64 = 1_000_000;
/// Each, in one tick.
pub const BLASTS_AND_SOUNDS: usize = 1_000_000;
/// Cells that spreading blasts are about to light.
pub const SPARKS: usize = 8_000_000;
/// Pairs of a burning flame and an entity that it has caught, or that has entered it in this tick.
pub const CATCHES: usize = 16_000_000;
pub const EVENTS_IN_A_TICK: usize = 4_000_000;
/// Events that each caused the next, and rounds of movement or blasts in a tick.
pub const CHAIN: u32 = 10_000;
/// Names of events, and of random streams.
pub const NAMES: usize = 50_000;
/// Printed lines, sounds played and the like, in one tick.
pub const EFFECTS: usize = 10_000;
pub const EFFECT_BYTES: usize = 16 << 20;
pub const SHAPES_IN_A_FRAME: usize = 200_000;
pub const CHECKPOINTS: usize = 10_000;
/// A large match keeps this many, and so does any game that was written for release 0.1.
pub const FEWEST_CHECKPOINTS: usize = 256;
/// Between those two, as many are kept as would have this many entities and values together.
pub const CHECKPOINT_PARTS: usize = 5_000_000;
/// Of all of them together, compressed.
pub const CHECKPOINT_BYTES: usize = 512 << 20;
/// That a game saves itself in.
pub const SLOTS: usize = 256;
pub const SLOT_NAME_BYTES: usize = 64;
/// Calls of `saves` that change or load a slot, in one tick.
pub const SLOT_REQUESTS: usize = 2 * SLOTS;
pub const PLAYERS: usize = 8;
pub const ACTIONS: usize = 64;
/// For a tick, a frame or loading.
pub const SCRIPT_MILLISECONDS: u64 = 1_500;
pub const TEST_SECONDS: u64 = 60;
/// The events and sounds that a test remembers.
pub const TEST_EVENTS: usize = 1_000_000;
/// For all the searches of one test, apart from its other time.
pub const SOLVER_SECONDS: u64 = 600;
/// That one search looks at, unless it is given another limit.
pub const SOLVER_POSITIONS: usize = 1_000_000;
/// That one search keeps, unless it is given another limit.
pub const SOLVER_MEGABYTES: usize = 512;
pub const SCRIPT_MEMORY: usize = 512 << 20;
pub const FILE_BYTES: u64 = 64 << 20;
pub const PACK_BYTES: u64 = 256 << 20;
pub const PACK_FILES: usize = 10_000;
/// Of a game, its mods and `lib` together.
pub const SOURCES_BYTES: u64 = 512 << 20;
/// In a game's and its mods' RON together. A key counts as a value, and so do 64 bytes of text.
pub const CONTENT_VALUES: usize = 5_000_000;
/// A save or replay, unpacked.
pub const STORED_BYTES: usize = 1 << 30;
pub const NESTING: usize = 64;
/// Of one value in a profile or an outcome.
pub const VALUE_PARTS: usize = 100_000;
pub const PROFILE_BYTES: usize = 4 << 20;
pub const HANDLERS: usize = 100_000;
/// Of a picture that is drawn at its full size.
pub const PICTURE_SIDE: u32 = 4096;
/// Of a picture file that a sprite or a font uses.
pub const SHEET_SIDE: u32 = 8192;
/// Of a picture that is painted with no display.
pub const PAINTED_SIDE: u32 = 8192;
/// That the shapes of such a picture cover together.
pub const PAINTED_PIXELS: usize = 1_000_000_000;
pub const GIF_SECONDS: u64 = 600;
pub const FONTS: usize = 256;
/// Of all a game's sprites together.
pub const SPRITE_PIXELS: usize = 32 << 20;
/// Of all a game's sprites together.
pub const SPRITE_FRAMES: usize = 2_000_000;
/// Of a picture that a map's tiles or backdrop are cut from.
pub const TILESET_SIDE: u32 = 16_384;
/// Of such pictures that are kept decoded while maps are read.
pub const TILESET_PIXELS: usize = 64 << 20;
/// Of the tiles and backdrops that all a game's maps use.
pub const MAP_PIXELS: usize = 64 << 20;
/// Of all layers of all a game's maps.
pub const MAP_CELLS: usize = 128 << 20;
/// Tones and notes of all a game's sounds together.
pub const TONES: usize = 1_000_000;
pub const SOUND_SECONDS: f64 = 600.0;
pub const LANGUAGES: usize = 256;
pub const TEXT_KEY_BYTES: usize = 200;
/// Of a text of a language, with its values.
pub const TEXT_BYTES: usize = 256 << 10;
