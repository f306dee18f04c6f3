//! Assertions, and the randomness that tests may use.

/// Asserts that a text contains each of some phrases.
#[track_caller]
pub fn assert_says(text: impl ToString, phrases: &[&str]) {
    let text = text.to_string();
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in:\n{text}");
    }
}

/// Returns a number that looks random, and depends on nothing but its arguments.
pub fn roll(seed: u64, count: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&count.to_le_bytes(), seed)
}
