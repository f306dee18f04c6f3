//! Checking ggrs's messages before it sees them, since its decoder trusts their sizes.

use serde::Deserialize;

/// Far more than a whole prediction window of input.
const MOST_INPUT_BYTES: u64 = 8192;

/// The layout of `ggrs::Message`, whose fields are private.
#[derive(Deserialize)]
#[expect(dead_code, reason = "the fields only hold their places")]
enum Layout {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        statuses: Vec<(bool, i32)>,
        wants_to_leave: bool,
        start: i32,
        acknowledged: i32,
        runs: Vec<u8>,
    },
    InputAck(i32),
    QualityReport(i16, u128),
    QualityReply(u128),
    ChecksumReport(u128, i32),
    KeepAlive,
}

/// Each run is a varint: an odd one repeats a byte, and an even one is followed by its bytes.
fn are_runs_sound(mut runs: &[u8]) -> Option<()> {
    let mut total = 0;
    while !runs.is_empty() {
        let (header, rest) = postcard::take_from_bytes::<u16>(runs).ok()?;
        let (length, stored) = if header & 1 == 1 {
            (header >> 2, 0)
        } else {
            (header >> 1, header >> 1)
        };
        (total, runs) = (total + u64::from(length), rest.get(stored.into()..)?);
    }
    (total <= MOST_INPUT_BYTES).then_some(())
}

/// We never use ggrs's own leaving or checksums, so a message with either is not ours.
pub fn vet(bytes: &[u8]) -> Option<ggrs::Message> {
    let is_frame = |frame: i32| (-1..1 << 30).contains(&frame);
    let is_sound = match postcard::from_bytes::<(u16, Layout)>(bytes).ok()?.1 {
        Layout::Input {
            statuses,
            wants_to_leave,
            start,
            acknowledged,
            runs,
        } => {
            let are_present = !wants_to_leave
                && statuses
                    .iter()
                    .all(|&(has_left, frame)| !has_left && is_frame(frame));
            are_present
                && is_frame(start)
                && is_frame(acknowledged)
                && are_runs_sound(&runs).is_some()
        }
        Layout::ChecksumReport(..) => false,
        _ => true,
    };
    is_sound.then(|| postcard::from_bytes(bytes).ok())?
}

#[cfg(test)]
mod tests {
    use super::{
        super::packet::{self, Body, Greeting, Letter},
        *,
    };
    use proptest::prelude::*;

    fn input_message(runs: &[u8]) -> Vec<u8> {
        postcard::to_stdvec(&(7u16, 2u32, vec![(false, 0i32); 2], false, 0i32, -1i32, runs))
            .unwrap()
    }

    #[test]
    fn the_runs_that_would_panic_or_fill_the_memory_are_refused() {
        assert!(vet(&input_message(&[4, 9, 9, 0x51])).is_some());
        for runs in [
            &[0x80][..],
            &[0xfd, 0xff, 0xff, 0xff, 0x0f],
            &[6, 1],
            &[0xfd, 0xff, 0x03],
        ] {
            assert!(vet(&input_message(runs)).is_none(), "{runs:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn a_packet_opens_only_whole_and_with_its_key(bytes: Vec<u8>, place: prop::sample::Index, flip in 1u8.., key in 1u64..) {
            let letter = Letter { from: 1, to: 0, number: 9, is_forwarded: false, hears_directly: true, members: 3, body: Body::Ggrs(bytes) };
            let mut sealed = packet::seal(key, &letter);
            prop_assert_eq!(packet::open(key, &sealed), Some(letter));
            prop_assert_eq!(packet::open::<Letter>(key - 1, &sealed), None);
            prop_assert_eq!(packet::open::<Letter>(key, &sealed[..place.index(sealed.len())]), None);
            *place.get_mut(&mut sealed) ^= flip;
            prop_assert_eq!(packet::open::<Letter>(key, &sealed), None);
        }

        /// The checksum is right here, so that the bytes get as far as the readers behind it.
        #[test]
        fn any_bytes_are_read_without_a_panic_and_into_no_more_than_their_size(bytes in prop::collection::vec(prop_oneof![0u8..8, any::<u8>()], 0..32)) {
            let sealed = [b"GWN1", &xxhash_rust::xxh3::xxh3_64_with_seed(&bytes, 5).to_le_bytes()[..], &bytes].concat();
            let sizes = [
                packet::open::<Letter>(5, &sealed).map(|letter| packet::seal(5, &letter).len()),
                packet::open::<Greeting>(5, &sealed).map(|greeting| packet::seal(5, &greeting).len()),
                vet(&bytes).map(|message| packet::seal(5, &message).len()),
            ];
            prop_assert!(sizes.into_iter().flatten().all(|size| size <= sealed.len()));
            vet(&input_message(&bytes));
        }
    }
}
