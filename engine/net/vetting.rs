//! Checking ggrs's messages before it sees them, since its decoder trusts their sizes.

use serde::Deserialize;
use std::ops::Range;

/// Far more than a whole prediction window of input.
const MOST_INPUT_BYTES: usize = 8192;
/// ggrs writes -1 for no frame, and its sums of larger frames could overflow.
const FRAMES: Range<i32> = -1..1 << 30;

/// The layout of `ggrs::Message`, whose fields are private.
#[derive(Deserialize)]
struct MirroredMessage {
    _magic: u16,
    body: MirroredBody,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "the fields only hold their places")]
enum MirroredBody {
    SyncRequest(u32),
    SyncReply(u32),
    Input(MirroredInput),
    InputAck(i32),
    QualityReport(i16, u128),
    QualityReply(u128),
    ChecksumReport(u128, i32),
    KeepAlive,
}

#[derive(Deserialize)]
struct MirroredInput {
    connections: Vec<MirroredConnection>,
    wants_to_leave: bool,
    start_frame: i32,
    acknowledged_frame: i32,
    /// The input, run-length encoded.
    runs: Vec<u8>,
}

#[derive(Deserialize)]
struct MirroredConnection {
    has_left: bool,
    last_frame: i32,
}

/// Decodes a message of ggrs, unless it is malformed or would make ggrs panic or fill the memory.
///
/// We never use ggrs's own leaving or checksums, so a message with either is not ours.
pub fn decode_if_safe(bytes: &[u8]) -> Option<ggrs::Message> {
    let message: MirroredMessage = postcard::from_bytes(bytes).ok()?;
    match message.body {
        MirroredBody::Input(input) if !is_valid_input(&input) => None,
        MirroredBody::ChecksumReport(..) => None,
        _ => postcard::from_bytes(bytes).ok(),
    }
}

fn is_valid_input(input: &MirroredInput) -> bool {
    let is_present = |it: &MirroredConnection| !it.has_left && FRAMES.contains(&it.last_frame);
    !input.wants_to_leave
        && input.connections.iter().all(is_present)
        && FRAMES.contains(&input.start_frame)
        && FRAMES.contains(&input.acknowledged_frame)
        && decoded_length(&input.runs).is_some_and(|length| length <= MOST_INPUT_BYTES)
}

/// Each run begins with a varint. An odd one repeats a byte, and has the count above its lowest
/// two bits. An even one has the count above its lowest bit, and that many bytes follow.
fn decoded_length(mut runs: &[u8]) -> Option<usize> {
    let mut total = 0;
    while !runs.is_empty() {
        let (header, rest) = postcard::take_from_bytes::<u16>(runs).ok()?;
        let header = usize::from(header);
        if header % 2 == 1 {
            total += header >> 2;
            runs = rest;
        } else {
            total += header >> 1;
            runs = rest.get(header >> 1..)?;
        }
    }
    Some(total)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn input_message(runs: &[u8]) -> Vec<u8> {
        let magic = 7u16;
        let variant = 2u32;
        let connections = vec![(false, 0i32); 2];
        postcard::to_stdvec(&(magic, variant, connections, false, 0i32, -1i32, runs)).unwrap()
    }

    #[test]
    fn the_runs_that_would_panic_or_fill_the_memory_are_refused() {
        assert!(decode_if_safe(&input_message(&[4, 9, 9, 0x51])).is_some());
        let cut_off_header: &[u8] = &[0x80];
        let gigabyte: &[u8] = &[0xfd, 0xff, 0xff, 0xff, 0x0f];
        let cut_off_bytes: &[u8] = &[6, 1];
        let sixteen_kilobytes: &[u8] = &[0xfd, 0xff, 0x03];
        for runs in [cut_off_header, gigabyte, cut_off_bytes, sixteen_kilobytes] {
            assert!(decode_if_safe(&input_message(runs)).is_none(), "{runs:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        /// Small numbers are likely to be variants and lengths that exist.
        #[test]
        fn any_bytes_are_read_without_a_panic_and_into_no_more_than_their_size(
            noise in prop::collection::vec(prop_oneof![0u8..8, any::<u8>()], 0..32),
        ) {
            for bytes in [input_message(&noise), noise] {
                if let Some(message) = decode_if_safe(&bytes) {
                    prop_assert!(postcard::to_stdvec(&message).unwrap().len() <= bytes.len());
                }
            }
        }
    }
}
