//! A packed page: one HTML file with everything in it, or a zip of a site.

use super::packed_file::PackedFile;
use super::{icons, runtimes};
use crate::Fault;
use crate::content::Picture;
use crate::packs::{Files, zip};
use crate::script::Rules;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value as Json, json};
use std::fs;
use std::path::{Path, PathBuf};

/// `index.html` has this in its head.
const MARK: &str = r#"<meta name="generator" content="Gridwright">"#;
const INDEX: &str = "index.html";
/// The WebAssembly, under gzip. A host would unpack a file called `.gz` on the way.
const RUNTIME: &str = "runtime.bin";
const GAME: &str = "game.bin";
/// A screen that is so many times as wide as it is high counts as wide.
const WIDE: f32 = 1.4;

/// The files that `tools/runtimes` builds.
struct Runtime {
    template: String,
    script: String,
    code: Vec<u8>,
}

impl Runtime {
    fn find() -> Result<Self, Fault> {
        let folder = runtimes::find_web_runtime()?;
        Self::read(&folder).map_err(|cause| {
            Fault::in_file(
                folder.display(),
                format!("cannot read the web runtime: {cause}"),
            )
        })
    }

    fn read(folder: &Path) -> std::io::Result<Self> {
        let text = |name| fs::read_to_string(folder.join(name));
        Ok(Self {
            template: text(INDEX)?,
            script: format!("{}\n{}", text("runtime.js")?, text("page.js")?),
            code: fs::read(folder.join(RUNTIME))?,
        })
    }
}

/// What the page must know before the runtime has loaded.
pub struct Page {
    /// It keeps this game's saves apart from those of others on the same site.
    name: String,
    title: String,
    icon: Option<Picture>,
    takes_mods: bool,
    /// Whether an upright phone shows the game much smaller than one on its side.
    is_wide: bool,
}

impl Page {
    pub fn of_game(rules: &Rules) -> Self {
        let game = &rules.content.game;
        Self {
            name: rules.sources.game().into(),
            title: game.title.clone(),
            icon: game.presentation.icon.clone(),
            takes_mods: game.presentation.players_may.add_mods,
            is_wide: game
                .screen
                .is_some_and(|(width, height)| width >= height * WIDE),
        }
    }

    pub fn of_launcher() -> Self {
        Self {
            name: "gridwright".into(),
            title: "Gridwright".into(),
            icon: None,
            takes_mods: true,
            is_wide: false,
        }
    }

    /// The path's extension says whether to write a page or a site.
    pub fn write(&self, archive: &[u8], path: PathBuf) -> Result<PackedFile, Fault> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_site = match extension.to_str() {
            Some("html" | "htm") => false,
            Some("zip") => true,
            _ => {
                let message = "for the web, name a file that ends in .html for one page, \
                               or in .zip for a site";
                return Err(Fault::in_file(path.display(), message));
            }
        };
        let runtime = Runtime::find()?;
        let downloads = [(RUNTIME, &runtime.code[..]), (GAME, archive)];
        let links = downloads.map(|(name, bytes)| {
            let url = if is_site {
                name.into()
            } else {
                data_url("application/octet-stream", bytes)
            };
            json!({ "url": url, "bytes": bytes.len() })
        });
        let html = self.html(&runtime, links)?;
        if !is_site {
            return PackedFile::write(path, html.as_bytes(), is_packed_page);
        }
        let files = downloads.into_iter().chain([(INDEX, html.as_bytes())]);
        let files: Files = files
            .map(|(name, bytes)| (name.into(), bytes.into()))
            .collect();
        PackedFile::write(path, &zip(&files)?, is_packed_site)
    }

    fn html(&self, runtime: &Runtime, [code, game]: [Json; 2]) -> Result<String, Fault> {
        let settings = json!({
            "name": self.name,
            "title": self.title,
            "icon": self.icon.as_ref().map(png_url).transpose()?,
            "takesMods": self.takes_mods,
            "isWide": self.is_wide,
            "runtime": code,
            "game": game,
        });
        // Within a script element, "</" would end it.
        let settings = settings.to_string().replace('<', "\\u003c");
        let script = runtime.script.replace("</script", "<\\/script");
        let scripts = format!(
            "<script type=\"application/json\" id=\"settings\">{settings}</script>\n\
             <script>{script}</script>"
        );
        Ok(runtime.template.replacen("<!-- scripts -->", &scripts, 1))
    }
}

fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}

fn png_url(picture: &Picture) -> Result<String, Fault> {
    Ok(data_url("image/png", &icons::png(picture)?))
}

fn is_packed_page(path: &Path) -> bool {
    fs::read_to_string(path).is_ok_and(|html| html.contains(MARK))
}

fn is_packed_site(path: &Path) -> bool {
    let archive = fs::File::open(path)
        .ok()
        .and_then(|file| ::zip::ZipArchive::new(file).ok());
    archive.is_some_and(|archive| archive.index_for_name(RUNTIME).is_some())
}
