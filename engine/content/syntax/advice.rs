//! Naming the likely mistake behind a syntax error.

/// Returns what to tell the author, given the text before and after an error and the grammar's
/// own complaint.
pub fn advise(before: &str, after: &str, complaint: &str) -> String {
    let next = after.chars().next();
    let advice = match next {
        Some('“' | '”' | '‘' | '’' | '„' | '«' | '»') => {
            "this is a curly quote; write a straight one (\")"
        }
        Some('/' | '*' | '+') if before.trim_end().ends_with(is_digit) => {
            "RON has no arithmetic; write 0.125, not 1/8"
        }
        Some('=') => "write a colon after a field's name, not =",
        _ if after.starts_with("--") || after.starts_with("# ") => "a comment starts with //",
        Some(space) if space.is_whitespace() => {
            let code = u32::from(space);
            return format!("this is a special space (U+{code:04X}); write a plain one");
        }
        _ if is_decimal_comma(before, after) => {
            "this looks like a decimal comma; write 0.5, not 0,5"
        }
        _ if is_missing_comma(before, after, complaint) => "a comma is missing before this",
        None => return format!("the file ends too soon: {complaint}"),
        Some(_) => complaint,
    };
    advice.to_owned()
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

/// Returns whether the error is within or at the end of the digits after a comma, as in `0,5`.
fn is_decimal_comma(before: &str, after: &str) -> bool {
    let has_decimals = before.ends_with(is_digit) || after.starts_with(is_digit);
    let whole_part = before.trim_end_matches(is_digit).strip_suffix(',');
    has_decimals && whole_part.is_some_and(|text| text.ends_with(is_digit))
}

fn is_missing_comma(before: &str, after: &str, complaint: &str) -> bool {
    let starts_value =
        after.starts_with(|next: char| next.is_alphanumeric() || "\"'([{".contains(next));
    let follows_value = !before.trim_end().ends_with([',', '(', '[', '{', ':']);
    let wants_separator = complaint.contains("comma") || complaint.contains("closing");
    starts_value && follows_value && wants_separator
}
