//! Opening a game's or a mod's file at a line, in the user's own editor.

use crate::{Fault, packs::Project};
use std::{
    env,
    path::{Path, PathBuf},
    process::{Child, Command},
};

/// The first of these that is set names the editor.
const VARIABLES: [&str; 3] = ["GRIDWRIGHT_EDITOR", "VISUAL", "EDITOR"];

const SYSTEMS_EDITOR: &str = if cfg!(windows) {
    "notepad"
} else if cfg!(target_os = "macos") {
    "open -t"
} else {
    "xdg-open"
};

/// Editors by their programs' names, with the arguments that open a file at a line.
const ARGUMENTS: [(&str, &str); 6] = [
    ("code code-insiders codium cursor", "--goto {file}:{line}"),
    ("subl sublime_text zed zeditor hx", "{file}:{line}"),
    (
        "idea idea64 rustrover clion kate kwrite",
        "--line {line} {file}",
    ),
    ("mate", "-l {line} {file}"),
    ("notepad++", "-n{line} {file}"),
    ("notepad open xdg-open mousepad", "{file}"),
];
/// Vim, Emacs, nano, gedit and most others take these.
const USUAL_ARGUMENTS: &str = "+{line} {file}";

/// What helps when the editor cannot be started, or fails.
pub const EDITOR_ADVICE: &str =
    "set GRIDWRIGHT_EDITOR to your editor's command, such as: code --goto {file}:{line}";

/// Starts the user's editor on a file, given by its path from the project's root. Fails if the
/// file is not on disk, or if the editor cannot be started.
pub fn open_in_editor(project: &Project, file: &str, line: usize) -> Result<Child, Fault> {
    let Some(path) = find_on_disk(project, file) else {
        let cause = "this file is bundled or zipped, so there is none on disk to open";
        return Err(Fault::in_file(file, cause)
            .note("gridwright export writes a bundled game's or mod's files into the project"));
    };
    let mut settings = VARIABLES.iter().filter_map(|name| env::var(name).ok());
    let editor = settings.find(|setting| !setting.trim().is_empty());
    let words = command_line(editor.as_deref().unwrap_or(SYSTEMS_EDITOR), &path, line);
    let Some((program, arguments)) = words.split_first() else {
        return Err(Fault::new("the editor's command is empty").note(EDITOR_ADVICE));
    };
    Command::new(program)
        .args(arguments)
        .spawn()
        .map_err(|error| {
            Fault::new(format!("cannot start the editor {program}: {error}")).note(EDITOR_ADVICE)
        })
}

/// A mod's files are named after the mod, whatever its folder is called.
fn find_on_disk(project: &Project, file: &str) -> Option<PathBuf> {
    let mut file = file.to_owned();
    if let Some((name, rest)) = file.strip_prefix("mods/").and_then(|it| it.split_once('/')) {
        file = format!("{}/{rest}", project.mod_folders().get(name)?);
    }
    let mut paths = project.folders().map(|folder| folder.join(&file));
    std::path::absolute(paths.find(|path| path.is_file())?).ok()
}

fn command_line(editor: &str, path: &Path, line: usize) -> Vec<String> {
    let mut words = split_words(editor);
    if !editor.contains("{file}") {
        let program = Path::new(words.first().map_or("", String::as_str));
        let name = program.file_stem().unwrap_or_default().to_ascii_lowercase();
        let known = (ARGUMENTS.iter()).find(|(names, _)| names.split(' ').any(|it| name == it));
        words.extend(split_words(known.map_or(USUAL_ARGUMENTS, |known| known.1)));
    }
    let (line, path) = (line.to_string(), path.to_string_lossy());
    let fill = |word: &String| word.replace("{line}", &line).replace("{file}", &path);
    words.iter().map(fill).collect()
}

/// Splits at spaces outside quotes. A shell's rules would eat the backslashes of a Windows path.
fn split_words(command: &str) -> Vec<String> {
    if Path::new(command).is_file() {
        return vec![command.into()];
    }
    let mut words = vec![String::new()];
    let mut quote = None;
    for letter in command.chars() {
        match (quote, letter) {
            (None, '"' | '\'') => quote = Some(letter),
            (Some(mark), _) if mark == letter => quote = None,
            (None, ' ') => words.push(String::new()),
            _ => words.last_mut().expect("it starts with one").push(letter),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_editor_is_told_the_line_in_its_own_way() {
        let words = |editor| command_line(editor, Path::new("/my game/a.lua"), 7).join("|");
        assert_eq!(words("vim"), "vim|+7|/my game/a.lua");
        assert_eq!(words("code --wait"), "code|--wait|--goto|/my game/a.lua:7");
        assert_eq!(words("'/my tools/subl'"), "/my tools/subl|/my game/a.lua:7");
        assert_eq!(words("ed -l{line} {file}"), "ed|-l7|/my game/a.lua");
    }
}
