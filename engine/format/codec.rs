//! Values to bytes and back, within limits: postcard's wire format, and LZ4.
//!
//! Encoding counts against the same limits as decoding, so whatever is written can be read.

use crate::limits;
use postcard::ser_flavors::Flavor;
use serde::de::{Error as _, SeqAccess, Visitor};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

/// The error for a record that does not hold together.
pub const DAMAGED: &str = "the match's data is damaged";

/// The memory that all the lists of one value may take. Two bytes can stand for a whole table, so
/// the limit on bytes alone would let a small file ask for tens of gigabytes.
const LIST_MEMORY: usize = limits::STORED_BYTES + limits::SCRIPT_MEMORY;

/// LZ4 cannot make data smaller than this fraction of its size.
const BEST_COMPRESSION: usize = 256;

thread_local! {
    /// What is left of `LIST_MEMORY`. Serde has no way to pass this down to a field.
    static LIST_MEMORY_LEFT: Cell<usize> = const { Cell::new(LIST_MEMORY) };
}

/// The error of encoding a value that is past the limits.
#[derive(Debug, PartialEq)]
pub struct TooLarge;

impl TooLarge {
    /// Says that a thing, such as "match", is past the limit.
    pub fn message(&self, what: &str) -> String {
        let megabytes = limits::STORED_BYTES >> 20;
        format!("the {what} is past its limit of {megabytes} MB")
    }
}

/// Sends a value's bytes to `output`. Fails if that does, or if the value's lists are too long.
pub fn encode_to<F: Flavor>(value: &impl Serialize, output: F) -> Result<F::Output, TooLarge> {
    LIST_MEMORY_LEFT.set(LIST_MEMORY);
    postcard::serialize_with_flavor(value, output).or(Err(TooLarge))
}

/// Counts a value's bytes without keeping them. Fails if its lists are too long.
pub fn size(value: &impl Serialize) -> Result<usize, TooLarge> {
    encode_to(value, Counter(0))
}

/// Encodes a value. Fails before it has taken any memory if the value is past the limits.
pub fn encode(value: &impl Serialize) -> Result<Vec<u8>, TooLarge> {
    let size = size(value)?;
    if size > limits::STORED_BYTES {
        return Err(TooLarge);
    }
    let output = postcard::ser_flavors::ExtendFlavor::new(Vec::with_capacity(size));
    encode_to(value, output)
}

/// Decodes a value, unless the bytes are damaged or past the limits.
pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    LIST_MEMORY_LEFT.set(LIST_MEMORY);
    postcard::from_bytes(bytes).ok()
}

/// Compresses bytes, with their size in front.
pub fn compress(bytes: &[u8]) -> Vec<u8> {
    let mut packed = lz4_flex::compress_prepend_size(bytes);
    // The buffer was sized for the worst case, and a history keeps thousands of these.
    packed.shrink_to_fit();
    packed
}

/// Decompresses, but not to a size that is past the limit or that the bytes cannot hold.
pub fn decompress(packed: &[u8]) -> Option<Vec<u8>> {
    let (size, block) = lz4_flex::block::uncompressed_size(packed).ok()?;
    if size > limits::STORED_BYTES || size > block.len().saturating_mul(BEST_COMPRESSION) {
        return None;
    }
    lz4_flex::decompress(block, size).ok()
}

struct Counter(usize);

impl Flavor for Counter {
    type Output = usize;

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0 = self.0.saturating_add(bytes.len());
        Ok(())
    }

    fn finalize(self) -> postcard::Result<usize> {
        Ok(self.0)
    }
}

/// Counts a list against the memory that is left, and returns whether it fits.
#[inline]
fn reserve<T>(length: usize) -> bool {
    let memory = length.saturating_mul(size_of::<T>());
    let Some(left) = LIST_MEMORY_LEFT.get().checked_sub(memory) else {
        return false;
    };
    LIST_MEMORY_LEFT.set(left);
    true
}

const TOO_LONG: &str = "a list is too long";

struct ListVisitor<T> {
    longest: usize,
    items: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for ListVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        // Postcard gives no hint when the length is more than the bytes that are left.
        let length = items.size_hint().unwrap_or(usize::MAX);
        if length > self.longest || !reserve::<T>(length) {
            return Err(A::Error::custom(TOO_LONG));
        }
        let mut list = Vec::with_capacity(length);
        while let Some(item) = items.next_element()? {
            list.push(item);
        }
        Ok(list)
    }
}

/// For `#[serde(with)]` on every stored list: it has at most `LONGEST` items, and counts against
/// the memory that a value's lists may take.
pub struct BoundedList<const LONGEST: usize>;

/// A list that only memory limits.
pub type List = BoundedList<{ usize::MAX }>;
/// A list with at most about one item for each entity or timer.
pub type WorldList = BoundedList<{ limits::ENTITIES + limits::TIMERS }>;

impl<const LONGEST: usize> BoundedList<LONGEST> {
    /// Writes a list. Fails if it could not be read again.
    pub fn serialize<T: Serialize, S: Serializer>(list: &[T], out: S) -> Result<S::Ok, S::Error> {
        if list.len() > LONGEST || !reserve::<T>(list.len()) {
            return Err(S::Error::custom(TOO_LONG));
        }
        out.collect_seq(list)
    }

    /// Reads a list. Fails before it builds one that is too long.
    pub fn deserialize<'de, T, D>(input: D) -> Result<Vec<T>, D::Error>
    where
        T: Deserialize<'de>,
        D: Deserializer<'de>,
    {
        input.deserialize_seq(ListVisitor {
            longest: LONGEST,
            items: PhantomData,
        })
    }
}

/// Bytes that are copied in one piece, where serde would take a slice a byte at a time.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Bytes<'a>(pub &'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(self.0)
    }
}

/// For `#[serde(with)]` on a list of byte strings.
pub struct TextList;

impl TextList {
    /// Writes the texts. Fails if they could not be read again.
    pub fn serialize<S: Serializer>(texts: &[Box<[u8]>], out: S) -> Result<S::Ok, S::Error> {
        if !reserve::<Bytes>(texts.len()) {
            return Err(S::Error::custom(TOO_LONG));
        }
        out.collect_seq(texts.iter().map(|text| Bytes(text)))
    }

    /// Reads the texts. Fails if there are too many.
    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Box<[u8]>>, D::Error> {
        let texts: Vec<Bytes> = List::deserialize(input)?;
        Ok(texts.into_iter().map(|text| text.0.into()).collect())
    }
}
