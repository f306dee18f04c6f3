//! Changing parts of a text file, and no other byte of it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::ops::Range;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Bytes of a file's text as a `Source` has it: with no byte order mark, and `\n` for line ends.
pub(super) type Span = Range<usize>;

/// New text for a span.
pub(super) struct Splice {
    pub span: Span,
    pub text: String,
}

/// Returns a file with splices made in it, which must not overlap. It keeps its encoding, its mark
/// and each of its line ends, and new lines end as its first does.
pub(super) fn spliced(bytes: &[u8], mut splices: Vec<Splice>) -> Vec<u8> {
    let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
    let (old, _) = encoding.decode_without_bom_handling(bytes);
    let offsets = FileOffsets::of(&old);
    let line_end = first_line_end(&old);
    splices.sort_by_key(|splice| (splice.span.start, splice.span.end));

    let mut new = String::with_capacity(old.len());
    let mut copied_until = 0;
    for Splice { span, text } in splices {
        new.push_str(&old[copied_until..offsets.in_file(span.start)]);
        new.push_str(&text.replace('\n', line_end));
        copied_until = offsets.in_file(span.end);
    }
    new.push_str(&old[copied_until..]);
    encoded(new, encoding)
}

/// What a `Source` has left out of a file's text.
struct FileOffsets {
    mark_bytes: usize,
    /// Where the source has a line end that is two bytes in the file.
    long_line_ends: Vec<usize>,
}

impl FileOffsets {
    fn of(text: &str) -> Self {
        let body = text.trim_start_matches(BYTE_ORDER_MARK);
        let line_ends = body.match_indices("\r\n").enumerate();
        Self {
            mark_bytes: text.len() - body.len(),
            long_line_ends: line_ends.map(|(earlier, (at, _))| at - earlier).collect(),
        }
    }

    fn in_file(&self, offset: usize) -> usize {
        self.mark_bytes + offset + self.long_line_ends.partition_point(|&at| at < offset)
    }
}

fn first_line_end(text: &str) -> &'static str {
    let rest = text.trim_start_matches(|character| character != '\r' && character != '\n');
    let line_ends = ["\r\n", "\r"];
    let found = line_ends.into_iter().find(|end| rest.starts_with(end));
    found.unwrap_or("\n")
}

/// `encoding_rs` decodes UTF-16, but does not encode it.
fn encoded(text: String, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.into_bytes()
    }
}
