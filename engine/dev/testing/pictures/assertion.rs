//! `assert.picture`: the frame must be the same as a PNG file beside the test.

use super::{diff::PictureDiff, store::PictureStore};
use crate::{
    dev::testing::{context::TestContext, sim::clock::draw},
    graphics::{paint_still, write_png},
    luau::Returns,
    packs::Pack,
    script::{convert::Read, host::Lua},
};
use image::{ImageFormat, RgbImage};

const HOW_TO_ACCEPT: &str = "if the frame is right, run `gridwright test --accept`";

/// The PNG file that a test names.
struct Expected<'a> {
    /// The game or mod that has the test.
    pack: &'a Pack,
    /// Without a folder.
    file_name: String,
    /// Within the pack.
    file: String,
    /// Within the project.
    path: String,
}

/// Why a frame does not pass.
struct Mismatch {
    message: String,
    diff: Option<PictureDiff>,
}

/// Fails unless the name would make a file on every system.
fn file_name_of(name: &str) -> Read<String> {
    let stem = name.strip_suffix(".png").unwrap_or(name);
    let is_plain = |letter: char| letter.is_alphanumeric() || " _-.".contains(letter);
    if !stem.starts_with(char::is_alphanumeric) || !stem.chars().all(is_plain) {
        return Err(format!(
            "{name:?} cannot name a picture; begin with a letter or a digit, and go on with those, \
             spaces, dots, _ and -"
        ));
    }
    Ok(format!("{stem}.png"))
}

impl<'a> Expected<'a> {
    fn beside(test_file: &str, pack: &'a Pack, file_name: String) -> Self {
        let (folder, _) = test_file.rsplit_once('/').unwrap_or_default();
        let file = format!("{folder}/{file_name}");
        Self {
            path: pack.path(&file),
            pack,
            file_name,
            file,
        }
    }

    /// Pixels are compared, and not bytes, so a file that has been made smaller still serves.
    fn mismatch(&self, frame: &RgbImage) -> Option<Mismatch> {
        let path = &self.path;
        let unusable = |message| Mismatch {
            message,
            diff: None,
        };
        let Some(bytes) = self.pack.files.get(&self.file) else {
            return Some(unusable(format!("there is no picture {path} yet")));
        };
        let picture = match image::load_from_memory_with_format(bytes, ImageFormat::Png) {
            Ok(picture) => picture.into_rgb8(),
            Err(cause) => return Some(unusable(format!("{path} is no whole PNG file: {cause}"))),
        };
        if picture == *frame {
            return None;
        }
        let diff = PictureDiff::new(&picture, frame);
        Some(Mismatch {
            message: format!("the frame is not as in {path}: {}", diff.description),
            diff: Some(diff),
        })
    }

    /// Makes a frame the picture, unless it already is.
    fn accept(&self, frame: &RgbImage, store: &PictureStore, context: &TestContext) -> Read<()> {
        let path = &self.path;
        if !store.claim(path, frame) {
            return Err(format!(
                "another frame is also compared with {path}; give each its own name"
            ));
        }
        if self.mismatch(frame).is_none() {
            return Ok(());
        }
        let file = match &context.pictures.loose_folder {
            Some(folder) => Some(folder.join(&self.file_name)),
            None => store.locate(self.pack, &self.file),
        };
        let Some(file) = file else {
            return Err(format!(
                "{path} cannot be written, since the mod is no folder; unpack or export it first"
            ));
        };
        write_png(frame, &file).map_err(|fault| format!("{path}: {}", fault.message()))?;
        context.print(format!("accepted {}", file.display()));
        Ok(())
    }

    /// Says why a frame is not the picture, if it is not, and leaves pictures that show it.
    fn check(&self, frame: &RgbImage, store: Option<&PictureStore>) -> Option<String> {
        let Mismatch { message, diff } = self.mismatch(frame)?;
        let mut lines = vec![message];
        if let Some(store) = store {
            let keep = |what: &str, picture| match store.keep_failure(&self.path, what, picture) {
                Ok(file) => format!("the {what} is in {}", file.display()),
                Err(fault) => format!("the {what} was not kept: {}", fault.message()),
            };
            lines.push(keep("frame", frame));
            if let Some(diff) = &diff {
                lines.push(keep("difference", &diff.picture));
            }
        }
        lines.push(HOW_TO_ACCEPT.into());
        Some(lines.join("\n"))
    }
}

/// Gives the message of the failure, or else nil.
pub fn compare_picture(lua: &mut Lua) -> Returns {
    let host = lua.host();
    let file_name = file_name_of(lua.string(1, "the picture's name")?)?;
    let frame = draw(lua)?;
    let context = TestContext::of(host)?;
    let modules = host.modules.borrow();
    let tests = modules.tests.as_ref().ok_or("no file of tests is loaded")?;
    let expected = Expected::beside(&context.file, &tests.folders[0], file_name);
    let failure = lua.outside_budget(|_| -> Read<Option<String>> {
        let frame = paint_still(&host.rules, &frame, 1).map_err(|it| it.message().to_owned())?;
        let store = context.pictures.store.as_deref();
        if let Some(store) = store
            && store.accepts
        {
            expected.accept(&frame, store, &context)?;
            return Ok(None);
        }
        Ok(expected.check(&frame, store))
    })?;
    lua.give(failure.as_ref())
}
