//! Reading little-endian numbers from binary files. Each call fails past the file's end.

/// What is said of a file that does not hold together.
pub(super) const DAMAGED: &str = "it is damaged or cut short";

pub(super) fn bytes_at(bytes: &[u8], at: usize, length: usize) -> Result<&[u8], String> {
    let found = bytes.get(at..).and_then(|rest| rest.get(..length));
    found.ok_or_else(|| DAMAGED.into())
}

fn array_at<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N], String> {
    let found = bytes.get(at..).and_then(<[u8]>::first_chunk);
    found.copied().ok_or_else(|| DAMAGED.into())
}

pub(super) fn u8_at(bytes: &[u8], at: usize) -> Result<u8, String> {
    array_at(bytes, at).map(u8::from_le_bytes)
}

pub(super) fn u16_at(bytes: &[u8], at: usize) -> Result<u16, String> {
    array_at(bytes, at).map(u16::from_le_bytes)
}

pub(super) fn u32_at(bytes: &[u8], at: usize) -> Result<u32, String> {
    array_at(bytes, at).map(u32::from_le_bytes)
}
