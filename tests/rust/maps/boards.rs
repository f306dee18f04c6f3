//! The boards that maps start, and their scenery through reloads, rewinds and mods.

use super::project::{LOAD, TMX, ask, entities, fault_of, layer, pictures, play, rules, tmx};
use crate::support::{GAME_RON, assert_says, run};
use gridwright::internal::Session;

const MOD: (&str, &str) = ("mods/m/mod.ron", r#"Mod(gridwright: "0.2")"#);

fn objects(objects: &str) -> String {
    format!("<objectgroup name=\"things\">{objects}</objectgroup>")
}

fn board(layers: &str) -> Session {
    play(LOAD, &[(TMX, &tmx("", layers))])
}

#[test]
fn only_tiles_and_objects_that_name_a_kind_are_entities() {
    let things = objects(r#"<object type="Hero" x="17" y="13" width="16" height="16"/><object/>"#);
    let mut session = board(&(layer("1,2,1,3,1,1") + &things));
    assert_eq!(entities(&mut session), "wall 1,0; crate 0,1; hero 1,1");
    let lua = "world.first('crate').weight, world.first('hero').power";
    assert_eq!(ask(&mut session, lua), "5 3");
}

#[test]
fn a_rectangle_covers_its_cells_and_a_figure_stands_on_its_feet() {
    let mut session = board(&objects(
        r#"<object type="wall" x="16" y="-16" width="64" height="48"/>
        <object type="hero" gid="1" x="0" y="32" width="16" height="32"/>
        <object type="giant" gid="1" x="16" y="32" width="32" height="32"/>"#,
    ));
    assert_eq!(entities(&mut session), "wall 1,0; hero 0,1; giant 1,0");
    let lua = "table.concat(world.first('wall').size, 'x'), world.first('hero').size";
    assert_eq!(ask(&mut session, lua), "2x2 nil");
}

#[test]
fn scripts_read_a_maps_size_layers_and_objects() {
    let mut session = board(&objects(
        r#"<object id="7" name="round" type="route" x="8" y="8"><polyline points="0,0 32,16"/>
        </object><object x="0" y="0"><text>Hi</text></object>"#,
    ));
    let lua = "(function(map, route)
        return map.width, map.tile_height, map.layers[1].name, route.id, route.name, route.class,
            route.layer, route.shape, route.points[2].x, route.points[2].pixel_y,
            map.objects[2].text
    end)(content.maps.a, content.maps.a.objects[1])";
    assert_eq!(
        ask(&mut session, lua),
        "3 16 things 7 round route things polyline 2 24 Hi"
    );
}

#[test]
fn an_entity_with_no_look_of_its_own_is_drawn_as_its_tile() {
    let mut session = board(&layer("3,4,2,0,0,0"));
    assert_eq!(
        pictures(&mut session),
        ["32,0 at 0,0", "48,0 at 16,0", "16,0 at 32,0"]
    );
    session
        .evaluate("world.at(0, 0):place(0, 1) world.at(2, 0):remove()")
        .unwrap();
    assert_eq!(pictures(&mut session), ["48,0 at 16,0", "32,0 at 0,16"]);
}

#[test]
fn a_hidden_layer_spawns_entities_that_are_not_drawn() {
    let mut session = board(&format!(
        "<group visible=\"0\">{}</group>",
        layer("2,1,0,0,0,0")
    ));
    assert_eq!(entities(&mut session), "wall 0,0");
    assert!(session.draw(0.0).unwrap().shapes.is_empty());
}

#[test]
fn layers_are_behind_entities_unless_they_lie_above_them_or_name_a_layer() {
    let tiles = layer("1,0,0,0,0,0");
    let property = r#"<properties><property name="layer" type="int" value="7"/></properties>"#;
    let hero = objects(r#"<object type="hero"/>"#);
    let mut session = board(&format!(
        "<group>{property}{tiles}</group>{tiles}{hero}{tiles}"
    ));
    let shapes = session.draw(0.0).unwrap().shapes;
    let layers: Vec<f32> = shapes.iter().map(|shape| shape.layer.floor()).collect();
    assert_eq!(layers, [-50.0, 0.0, 7.0, 50.0]);
}

#[test]
fn only_the_scenery_in_view_is_drawn_and_none_of_it_is_in_the_match() {
    let game = r#"(gridwright: "0.2", title: "T", screen: (64, 64))"#;
    let follow = "on('draw', function() draw.board({ follow = { x = 100, y = 100 } }) end)";
    let main = format!("{LOAD} {follow}");
    let of_size = |numbers: &str| {
        let layer = layer(&[numbers; 200 * 200].join(","));
        let map = tmx("", &layer).replace(r#"width="3" height="2""#, r#"width="200" height="200""#);
        play(&main, &[(GAME_RON, game), (TMX, &map)])
    };
    let (mut full, mut empty) = (of_size("1"), of_size("0"));
    assert!((16..=100).contains(&pictures(&mut full).len()));
    assert_eq!(full.hash().unwrap(), empty.hash().unwrap());
}

#[test]
fn a_layer_with_parallax_lags_behind_the_view() {
    let layers = format!("<group parallaxx=\"0.5\">{}</group>", layer("1,0,0,0,0,0"));
    assert_eq!(pictures(&mut board(&layers)), ["0,0 at 12,0"]);
}

#[test]
fn scenery_follows_a_reload_at_once_and_entities_stay() {
    let mut session = board(&layer("1,0,0,0,0,2"));
    let edited = tmx("", &layer("0,6,0,0,2,2"));
    session
        .reload(rules(LOAD, &[(TMX, &edited)]).unwrap())
        .unwrap();
    assert_eq!(pictures(&mut session), ["16,16 at 16,0", "16,0 at 32,16"]);
    assert_eq!(entities(&mut session), "wall 2,1");
}

#[test]
fn scenery_goes_with_its_board_and_comes_back_with_a_rewind() {
    let main = format!("{LOAD} on('tick', function() world.reset(3, 2) end)");
    let mut session = play(&main, &[(TMX, &tmx("", &layer("1,0,0,0,0,0")))]);
    run(&mut session, 2).unwrap();
    assert!(pictures(&mut session).is_empty());
    session.seek(0).unwrap();
    assert_eq!(pictures(&mut session), ["0,0 at 0,0"]);
}

#[test]
fn a_mod_replaces_a_map_and_may_use_the_games_tileset() {
    let original = tmx(
        "",
        &(layer("2,0,0,0,0,0") + &objects(r#"<object type="hero"/>"#)),
    );
    for path in ["../sets", "../../../../content/t/sets"] {
        let map = tmx("", &layer("0,2,0,0,0,0")).replace("../sets", path);
        let files = [(TMX, &*original), MOD, ("mods/m/content/maps/a.tmx", &map)];
        assert_eq!(entities(&mut play(LOAD, &files)), "wall 1,0");
    }
}

#[test]
fn a_mod_adds_objects_to_a_map_with_ron() {
    let patch = r#"(objects: Append([(class: "hero", x: 2, y: 1, properties: (power: 8))]))"#;
    let files = [
        (TMX, &*tmx("", "")),
        MOD,
        ("mods/m/content/maps/a.ron", patch),
    ];
    let mut session = play(LOAD, &files);
    assert_eq!(ask(&mut session, "world.at(2, 1, 'hero').power"), "8");
}

#[test]
fn what_cannot_be_an_entity_is_blamed_on_its_line_of_the_map() {
    let refused = |object: &str, cause: &str| {
        let map = tmx("", &objects(&format!("\n{object}")));
        assert_says(fault_of(LOAD, &[(TMX, &map)]), &["a.tmx:4", cause]);
    };
    let with = |name: &str| {
        let property = format!("<property name=\"{name}\" value=\"fast\"/>");
        format!("<object type=\"hero\"><properties>{property}</properties></object>")
    };
    refused(&with("x"), "rename this property");
    refused(&with("speed"), "expected a number");
    refused(&with("facing"), "fast");
    refused(r#"<object type="hero" x="48"/>"#, "board");
}

#[test]
fn a_class_that_is_nearly_a_kind_gets_a_warning_unless_a_script_names_it() {
    let map = tmx(
        "",
        &objects(r#"<object type="heroe"/><object type="trigger"/>"#),
    );
    let warnings = rules("", &[(TMX, &map)]).unwrap().warnings.clone();
    assert_eq!(warnings.len(), 1);
    assert_says(&warnings[0], &["a.tmx:3", "did you mean \"hero\"?"]);
    assert!(
        rules("local _ = 'heroe'", &[(TMX, &map)])
            .unwrap()
            .warnings
            .is_empty()
    );
}

#[test]
fn a_map_that_was_saved_as_plain_json_says_what_to_call_it() {
    let file = ("content/t/maps/a.json", r#"{"tiledversion": "1.11"}"#);
    assert_says(fault_of(LOAD, &[file]), &["content.maps.a", ".tmj"]);
}

#[test]
fn a_stashed_board_keeps_its_scenery() {
    let mut session = board(&layer("1,0,0,0,0,0"));
    session.evaluate("state.floor = world.stash()").unwrap();
    assert!(pictures(&mut session).is_empty());
    session.evaluate("world.restore(state.floor)").unwrap();
    assert_eq!(pictures(&mut session), ["0,0 at 0,0"]);
}
