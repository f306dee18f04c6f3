//! One action's keys and buttons as the screen of controls shows them: a list with one chosen.

use crate::content::keys;

/// The last entry of each list, which stands for one more key.
const ADD: &str = "+";

/// Returns the entries for some keys' labels. All have a letter's room on each side, where the
/// chosen one has its brackets, so that choosing moves none.
pub fn entries(labels: Vec<String>, chosen: Option<usize>) -> Vec<String> {
    let all = labels.into_iter().chain([ADD.into()]).enumerate();
    let entry = |(index, label): (usize, String)| {
        if chosen == Some(index) {
            format!("‹{label}›")
        } else {
            format!(" {label} ")
        }
    };
    all.map(entry).collect()
}

/// Returns the entry that a letter of the whole list belongs to.
pub fn entry_at(entries: &[String], letter: usize) -> Option<usize> {
    let mut end = 0;
    for (index, entry) in entries.iter().enumerate() {
        end += entry.chars().count();
        if letter < end {
            return Some(index);
        }
    }
    None
}

/// Puts a key or button in the place of the chosen one, or after them all, and keeps the others.
/// A pad's button never takes the place of a key, nor a key that of a button: it takes that of the
/// first of its own sort.
pub fn rebind<'a>(names: &mut Vec<&'a str>, chosen: usize, name: &'a str) {
    if names.contains(&name) {
        return;
    }
    let is_same_sort = |other: &&str| keys::is_pad(other) == keys::is_pad(name);
    let place = match names.get(chosen) {
        Some(old) if is_same_sort(old) => Some(chosen),
        Some(_) => names.iter().position(is_same_sort),
        None => None,
    };
    match place {
        Some(place) => names[place] = name,
        None => names.push(name),
    }
    names.sort_by_key(|name| keys::is_pad(name));
}
