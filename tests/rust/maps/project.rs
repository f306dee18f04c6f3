//! A game with a sheet of tiles and a map, played in memory.

use crate::support::{GAME_RON, KINDS_RON, MAIN, start};
use gridwright::Fault;
use gridwright::internal::{Driver, Figure, Project, Rules, Selection, Session};
use std::io::Cursor;
use std::sync::Arc;

pub const TMX: &str = "content/t/maps/a.tmx";
pub const LOAD: &str = "on('start', function() state.spawned = world.load(content.maps.a) end)";

const GAME: &str = r#"(gridwright: "0.2", title: "T")"#;
const KINDS: &str = r##"{
    "wall": (tags: ["solid"]),
    "crate": (),
    "giant": (size: (2, 2)),
    "hero": (blocked_by: ["solid"], power: 3, color: "#00ff00"),
}"##;

/// The sheet has 4 × 4 tiles. Tile 1 is a wall, and tile 2 and 3 are crates.
pub const TILESET: &str = r#"<tileset name="s" tilewidth="16" tileheight="16" columns="4">
 <image source="../art/sheet.png"/>
 <tile id="1" type="wall"/>
 <tile id="2" class="crate"><properties>
  <property name="weight" type="int" value="5"/><property name="wood" value="oak"/>
 </properties></tile>
 <tile id="3" type="crate"/>
 <tile id="4"><animation>
  <frame tileid="5" duration="100"/><frame tileid="6" duration="50"/>
 </animation></tile>
</tileset>"#;

/// Each pixel's red and green are its own x and y, so a picture tells where it was cut.
fn sheet(width: u32, height: u32) -> Vec<u8> {
    let picture = image::RgbImage::from_fn(width, height, |x, y| image::Rgb([x as u8, y as u8, 0]));
    let mut bytes = Cursor::new(Vec::new());
    picture
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// Returns a map of 3 × 2 cells with the tileset, some more attributes and some layers.
pub fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16"
{attributes}><tileset firstgid="1" source="../sets/s.tsx"/>
{layers}</map>"#
    )
}

pub fn layer(numbers: &str) -> String {
    format!(r#"<layer width="3" height="2"><data encoding="csv">{numbers}</data></layer>"#)
}

/// Loads the game. Later files take the place of earlier ones, and each mod among them is on.
pub fn rules(main: &str, files: &[(&str, &str)]) -> Result<Arc<Rules>, Fault> {
    let (square, long) = (sheet(64, 64), sheet(5000, 16));
    let own = [(GAME_RON, GAME), (KINDS_RON, KINDS), (MAIN, main)];
    let texts = own
        .iter()
        .chain(&[("content/t/sets/s.tsx", TILESET)])
        .chain(files);
    let pictures = [
        ("content/t/art/sheet.png", &square[..]),
        ("content/t/art/long.png", &long),
    ];
    let all = texts
        .map(|&(path, text)| (path, text.as_bytes()))
        .chain(pictures);
    let project = Project::from_files(all);
    let mut selection = Selection::new("t");
    selection.mods.extend(project.mods());
    Rules::new(project.load(&selection)?)
}

#[track_caller]
pub fn play(main: &str, files: &[(&str, &str)]) -> Session {
    let session = rules(main, files).and_then(|rules| start(rules, 1, Driver::People));
    session.unwrap_or_else(|fault| panic!("{fault}"))
}

#[track_caller]
pub fn fault_of(main: &str, files: &[(&str, &str)]) -> String {
    let session = rules(main, files).and_then(|rules| start(rules, 1, Driver::People));
    session.err().expect("something is wrong").to_string()
}

/// Returns the values of some Lua expressions, with spaces between them.
#[track_caller]
pub fn ask(session: &mut Session, lua: &str) -> String {
    session.evaluate(&format!("print({lua})")).unwrap();
    let lines = crate::support::run(session, 0).unwrap();
    lines.concat().replace('\t', " ")
}

/// Returns each entity's kind and cell, oldest first.
pub fn entities(session: &mut Session) -> String {
    let lua = "(function()
        local all = {}
        for _, e in world.all('*') do table.insert(all, `{e.kind} {e.x},{e.y}`) end
        return table.concat(all, '; ')
    end)()";
    ask(session, lua)
}

/// Describes each picture of a frame, from back to front: the sheet's pixel that is at its top
/// left, then its place, and then its size unless that is a cell's.
pub fn pictures(session: &mut Session) -> Vec<String> {
    let frame = session.draw(0.0).unwrap();
    let mut lines = Vec::new();
    for shape in &frame.shapes {
        let Figure::Stamp(stamp) = shape.figure else {
            continue;
        };
        let picture = &session.rules().content.sprites.pictures[stamp.picture];
        let [x, y, ..] = picture.get_pixel(0, 0).0;
        let area = stamp.area;
        let mut line = format!("{x},{y} at {},{}", area.x, area.y);
        if (area.width, area.height) != (16.0, 16.0) {
            line += &format!(" {}x{}", area.width, area.height);
        }
        lines.push(line);
    }
    lines
}
