//! Taking apart the paths of a listing, such as `state.waves[2]["a.b"]` and `#12.bag`.

/// Splits a path at each of its keys, into the path of a table and the key that is looked up in it,
/// with its dot or brackets. Returns nothing for a path that is not within `state` or an entity.
pub fn lookups(path: &str) -> Vec<Lookup<'_>> {
    if !path.starts_with("state") && !path.starts_with('#') {
        return Vec::new();
    }
    let mut starts = key_starts(path);
    starts.push(path.len());
    starts
        .windows(2)
        .map(|bounds| Lookup {
            table: &path[..bounds[0]],
            key: &path[bounds[0]..bounds[1]],
        })
        .collect()
}

/// One step along a path.
#[derive(Debug, PartialEq)]
pub struct Lookup<'a> {
    /// The path so far.
    pub table: &'a str,
    /// Such as `.waves` or `[2]`.
    pub key: &'a str,
}

impl Lookup<'_> {
    /// Returns the key if it is a position in a list.
    pub fn index(&self) -> Option<u64> {
        let digits = self.key.strip_prefix('[')?.strip_suffix(']')?;
        digits.parse().ok().filter(|&index| index > 0)
    }
}

fn key_starts(path: &str) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut is_in_brackets = false;
    let mut is_in_quotes = false;
    let mut characters = path.char_indices();
    while let Some((offset, character)) = characters.next() {
        match character {
            '\\' => {
                characters.next();
            }
            '"' => is_in_quotes = !is_in_quotes,
            _ if is_in_quotes => {}
            '[' => {
                starts.push(offset);
                is_in_brackets = true;
            }
            ']' => is_in_brackets = false,
            '.' if !is_in_brackets => starts.push(offset),
            _ => {}
        }
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_and_brackets_within_a_key_do_not_split_it() {
        let steps = lookups(r#"state.waves[2]["a.\"]["][1.5]"#);
        let keys: Vec<&str> = steps.iter().map(|step| step.key).collect();
        assert_eq!(keys, [".waves", "[2]", r#"["a.\"]["]"#, "[1.5]"]);
        assert_eq!(steps[1].table, "state.waves");
        let indices: Vec<_> = steps.iter().map(Lookup::index).collect();
        assert_eq!(indices, [None, Some(2), None, None]);
    }
}
