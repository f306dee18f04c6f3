//! What the files that were read last have given, so that a reload decodes only those that changed.

use indexmap::IndexMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

/// Moving a file to the end of a longer list would take as long as decoding a small one.
const KEPT_FILES: usize = 2000;

struct CachedFile<T> {
    bytes: Arc<[u8]>,
    value: Arc<T>,
    /// The memory of its bytes and its value.
    size: usize,
}

struct CachedFiles<T> {
    /// The file that was used last comes last.
    by_name: IndexMap<String, CachedFile<T>>,
    size: usize,
}

/// It is meant for a `static`, which serves all the rules of a process.
pub struct FileCache<T> {
    files: LazyLock<Mutex<CachedFiles<T>>>,
    most_bytes: usize,
    size_of: fn(&T) -> usize,
}

impl<T> FileCache<T> {
    /// Makes an empty cache. `size_of` gives the memory of a value.
    pub const fn new(most_bytes: usize, size_of: fn(&T) -> usize) -> Self {
        Self {
            files: LazyLock::new(|| {
                let by_name = IndexMap::new();
                Mutex::new(CachedFiles { by_name, size: 0 })
            }),
            most_bytes,
            size_of,
        }
    }

    /// Returns what was last decoded under a name, if the bytes are still the same. Otherwise it
    /// calls `decode`, and fails if that does. The name must tell all else that `decode` goes by.
    pub fn get_or_decode<E>(
        &self,
        name: String,
        bytes: &Arc<[u8]>,
        decode: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let cached = self.lock().take_out(&name);
        let file = match cached.filter(|file| file.bytes == *bytes) {
            Some(file) => file,
            None => {
                let value = decode()?;
                CachedFile {
                    size: bytes.len() + (self.size_of)(&value),
                    bytes: bytes.clone(),
                    value: Arc::new(value),
                }
            }
        };
        let value = file.value.clone();
        if file.size <= self.most_bytes {
            self.lock().keep(name, file, self.most_bytes);
        }
        Ok(value)
    }

    fn lock(&self) -> MutexGuard<'_, CachedFiles<T>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> CachedFiles<T> {
    fn take_out(&mut self, name: &str) -> Option<CachedFile<T>> {
        let file = self.by_name.shift_remove(name)?;
        self.size -= file.size;
        Some(file)
    }

    fn keep(&mut self, name: String, file: CachedFile<T>, most_bytes: usize) {
        // Another thread may have decoded it meanwhile.
        self.take_out(&name);
        self.size += file.size;
        self.by_name.insert(name, file);
        while (self.size > most_bytes || self.by_name.len() > KEPT_FILES)
            && let Some((_, oldest)) = self.by_name.shift_remove_index(0)
        {
            self.size -= oldest.size;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns whether the file had to be decoded.
    fn is_decoded(cache: &FileCache<()>, name: &str, text: &str) -> bool {
        let mut is_decoded = false;
        let decode = || {
            is_decoded = true;
            Ok::<_, ()>(())
        };
        let bytes = text.as_bytes().into();
        cache.get_or_decode(name.into(), &bytes, decode).unwrap();
        is_decoded
    }

    #[test]
    fn a_file_is_decoded_again_only_when_its_bytes_have_changed() {
        let cache = FileCache::new(100, |()| 0);
        assert!(is_decoded(&cache, "a", "one"));
        assert!(!is_decoded(&cache, "a", "one"));
        assert!(is_decoded(&cache, "a", "two"));
        assert!(is_decoded(&cache, "b", "two"));
    }

    #[test]
    fn the_file_that_was_used_longest_ago_makes_room() {
        let cache = FileCache::new(25, |()| 9);
        for name in ["a", "b", "a", "c"] {
            is_decoded(&cache, name, "x");
        }
        assert!(!is_decoded(&cache, "a", "x"));
        assert!(is_decoded(&cache, "b", "x"));
    }

    #[test]
    fn a_file_that_is_too_large_to_keep_leaves_the_others_in() {
        let cache = FileCache::new(3, |()| 0);
        is_decoded(&cache, "a", "x");
        is_decoded(&cache, "b", "large");
        assert!(!is_decoded(&cache, "a", "x"));
        assert!(is_decoded(&cache, "b", "large"));
    }
}
