//! Reading LDtk's projects.

use super::project::{ask, entities, fault_of, pictures, play};
use crate::support::assert_says;
use gridwright::internal::Session;
use serde_json::{Value, json};

const LDTK: &str = "content/t/maps/w.ldtk";
const LOAD: &str =
    "on('start', function() state.spawned = world.load(content.maps.w.levels.A) end)";

fn project(levels: &[Value]) -> Value {
    let values = json!([
        { "value": 2, "identifier": "water", "color": "#0102ff" },
        { "value": 1, "identifier": "Wall", "color": "#000000" },
    ]);
    let tags = json!([{ "enumValueId": "Crate", "tileIds": [2] }]);
    json!({
        "defaultGridSize": 16,
        "levels": levels,
        "defs": {
            "layers": [{ "uid": 1, "gridSize": 16, "intGridValues": values }],
            "entities": [
                { "uid": 1 },
                { "uid": 2, "resizableX": true, "tileRenderMode": "Repeat" },
            ],
            "tilesets": [
                { "uid": 1, "relPath": "../art/sheet.png", "tileGridSize": 16, "enumTags": tags },
            ],
        },
    })
}

/// Returns a level of 3 × 2 cells, given its layers from the top down.
fn level(name: &str, layers: &[Value]) -> Value {
    json!({ "identifier": name, "iid": name.to_lowercase(), "pxWid": 48, "pxHei": 32,
        "layerInstances": layers })
}

fn layer(sort: &str, mut fields: Value) -> Value {
    let common = json!({ "__identifier": sort, "__type": sort, "layerDefUid": 1,
        "__gridSize": 16, "__cWid": 3, "__cHei": 2 });
    for (name, value) in common.as_object().unwrap() {
        fields
            .as_object_mut()
            .unwrap()
            .entry(name)
            .or_insert(value.clone());
    }
    fields
}

fn board(layers: &[Value]) -> Session {
    play(
        LOAD,
        &[(
            LDTK,
            &project(&[level("A", layers), level("B", &[])]).to_string(),
        )],
    )
}

#[test]
fn int_grid_values_spawn_kinds_and_show_as_colours_without_a_tileset() {
    let mut session = board(&[layer(
        "IntGrid",
        json!({ "intGridCsv": [0, 1, 0, 0, 0, 2] }),
    )]);
    assert_eq!(entities(&mut session), "wall 1,0");
    assert_eq!(pictures(&mut session), ["1,2 at 32,16", "0,0 at 16,0"]);
}

#[test]
fn auto_tiles_are_scenery_and_a_painted_tile_spawns_the_kind_that_it_is_tagged_with() {
    let tiles = json!([{ "px": [16, 0], "src": [32, 0], "t": 2, "f": 0 },
        { "px": [3, 5], "src": [0, 0], "t": 0, "f": 3 }]);
    let values = json!({ "intGridCsv": [1, 0, 0, 0, 0, 0], "__tilesetDefUid": 1,
        "autoLayerTiles": tiles, "__pxTotalOffsetY": 1 });
    let painted = json!({ "__tilesetDefUid": 1,
        "gridTiles": [{ "px": [32, 16], "src": [32, 0], "t": 2 }] });
    let mut session = board(&[layer("Tiles", painted), layer("IntGrid", values)]);
    assert_eq!(entities(&mut session), "wall 0,0; crate 2,1");
    assert_eq!(
        pictures(&mut session),
        ["32,0 at 16,1", "15,15 at 3,6", "32,0 at 32,16"]
    );
}

#[test]
fn an_entity_stands_in_the_cell_of_its_pivot_and_has_its_fields() {
    let field =
        |name, sort, value| json!({ "__identifier": name, "__type": sort, "__value": value });
    let fields = [
        field("power", "Int", json!(null)),
        field("mood", "LocalEnum.Mood", json!("Glad")),
        field("route", "Array<Point>", json!([{ "cx": 2, "cy": 1 }])),
        field(
            "door",
            "EntityRef",
            json!({ "entityIid": "d", "levelIid": "b" }),
        ),
    ];
    let hero = json!({ "__identifier": "Hero", "iid": "h", "defUid": 1, "px": [24, 32],
        "__pivot": [0.5, 1], "width": 24, "height": 24, "fieldInstances": fields });
    let mut session = board(&[layer("Entities", json!({ "entityInstances": [hero] }))]);
    assert_eq!(entities(&mut session), "hero 1,1");
    let lua = "(function(e) return e.power, e.mood, e.route[1].x, e.door.id, e.door.level end)\
               (state.spawned.h)";
    assert_eq!(ask(&mut session, lua), "3 Glad 2 d B");
}

#[test]
fn a_resized_entity_covers_its_cells_and_repeats_its_tile() {
    let tile = json!({ "tilesetUid": 1, "x": 16, "y": 0, "w": 16, "h": 16 });
    let wall = json!({ "__identifier": "Wall", "defUid": 2, "px": [16, 0], "__pivot": [0, 0],
        "width": 32, "height": 16, "__tile": tile });
    let mut session = board(&[layer("Entities", json!({ "entityInstances": [wall] }))]);
    assert_eq!(ask(&mut session, "world.at(2, 0).kind"), "wall");
    assert_eq!(pictures(&mut session), ["16,0 at 16,0 32x16"]);
    let picture = session.rules().content.sprites.pictures.last().unwrap();
    assert_eq!(picture.get_pixel(17, 2).0, [17, 2, 0, 255]);
}

#[test]
fn a_level_may_be_in_a_file_of_its_own_beside_the_projects_backups() {
    let mut own = level(
        "A",
        &[layer(
            "IntGrid",
            json!({ "intGridCsv": [0, 0, 1, 0, 0, 0] }),
        )],
    );
    own["__neighbours"] = json!([{ "levelIid": "b", "dir": "e" }]);
    let listed = json!({ "identifier": "A", "externalRelPath": "w/A.ldtkl" });
    let files = [
        (LDTK, &*project(&[level("B", &[]), listed]).to_string()),
        ("content/t/maps/w/A.ldtkl", &own.to_string()),
        ("content/t/maps/w/backups/1/w.ldtk", "old"),
    ];
    let mut session = play(LOAD, &files);
    assert_eq!(entities(&mut session), "wall 2,0");
    let lua = "(function(w, next) return w.order[1], w.order[2], next.level, next.direction end)\
               (content.maps.w, content.maps.w.levels.A.neighbours[1])";
    assert_eq!(ask(&mut session, lua), "B A B right");
}

#[test]
fn each_of_several_worlds_has_levels_of_its_own() {
    let mut root = project(&[]);
    let world = |name| json!({ "identifier": name, "levels": [level("A", &[])] });
    root["worlds"] = json!([world("Upper"), world("Lower")]);
    let main = LOAD.replace("w.levels", "w.worlds.Lower.levels");
    let mut session = play(&main, &[(LDTK, &root.to_string())]);
    assert_eq!(ask(&mut session, "world.width()"), "3");
}

#[test]
fn loading_a_whole_project_names_a_level_to_load() {
    let file = (LDTK, &*project(&[level("A", &[])]).to_string());
    let main = "on('start', function() world.load(content.maps.w) end)";
    assert_says(
        fault_of(main, &[file]),
        &["such as content.maps.w.levels.A"],
    );
}

#[test]
fn a_grid_that_is_finer_than_the_board_cannot_spawn() {
    let fine = json!({ "__gridSize": 8, "intGridCsv": [1, 0, 0, 0, 0, 0] });
    let root = project(&[level("A", &[layer("IntGrid", fine)])]);
    let fault = fault_of(LOAD, &[(LDTK, &root.to_string())]);
    assert_says(fault, &["make 8 the project's default grid size"]);
}
