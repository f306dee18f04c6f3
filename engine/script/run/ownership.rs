//! Whose script a line is in, and which of the lines that led somewhere is the user's own.

use crate::{
    luau::Location,
    packs::Role,
    script::host::{PackInfo, Rules},
};

const SCRIPTS: &str = "scripts/";

/// Who has written a script.
#[derive(Clone, Copy)]
struct Author {
    pack: usize,
    is_vendor: bool,
}

impl Author {
    /// `None` for a test, a line from the console, or text that a script has loaded.
    fn of(rules: &Rules, file: &str) -> Option<Self> {
        let mut packs = rules.sources.packs.iter().enumerate();
        packs.find_map(|(pack, files)| {
            let name = file.strip_prefix(&files.path(SCRIPTS))?;
            let is_vendor = rules.packs[pack].is_vendor_file(&format!("{SCRIPTS}{name}"));
            Some(Self { pack, is_vendor })
        })
    }

    fn builds_on(self, other: Self, rules: &Rules) -> bool {
        if self.pack == other.pack {
            return other.is_vendor && !self.is_vendor;
        }
        rules.packs[self.pack].sees.contains(&other.pack)
    }
}

/// Returns the game, mod or `lib` that a script belongs to.
pub fn pack_of_script<'r>(rules: &'r Rules, file: &str) -> Option<&'r PackInfo> {
    Some(&rules.packs[Author::of(rules, file)?.pack])
}

/// Names a pack as a message does, such as `the mod fast`.
pub fn describe_pack(pack: &PackInfo) -> String {
    match pack.role {
        Role::Library => pack.name.clone(),
        Role::Game => format!("the game {}", pack.name),
        Role::Mod => format!("the mod {}", pack.name),
    }
}

/// Returns the caller that is the user's own line, if `first` is in something that the user only
/// builds on. A mod builds on its game and its dependencies, and both build on libraries. The
/// callers come innermost first.
pub fn users_line<'c>(
    rules: &Rules,
    first: &str,
    callers: impl IntoIterator<Item = &'c Location>,
) -> Option<&'c Location> {
    let mut author = Author::of(rules, first)?;
    let mut found = None;
    for caller in callers {
        if let Some(outer) = Author::of(rules, &caller.file)
            && outer.builds_on(author, rules)
        {
            author = outer;
            found = Some(caller);
        }
    }
    found
}
