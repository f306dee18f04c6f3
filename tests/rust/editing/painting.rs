//! Finding boards and sprites, and the tools that paint them.

use super::keeping::Editing;
use crate::support::{REPOSITORY, Sandbox, assert_says, bundled, rules, start};
use gridwright::internal::editing::{
    Draft, EntryCopy, PaintTool, SpriteArt, TextGrid, board_brushes, find_boards, find_sounds,
    find_text_sprites, keep_singles, removal_of, text_node, to_ron,
};
use gridwright::internal::{Driver, Key, Project, Rules, Selection};

fn painted(rows: &[&str], tool: PaintTool, from: (i32, i32), to: (i32, i32)) -> Vec<String> {
    let mut grid = TextGrid::new(rows.iter().copied());
    grid.paint(tool, from, to, '#');
    grid.rows()
}

fn boards_of(rules: &Rules) -> Vec<String> {
    let boards = find_boards(&rules.content, &board_brushes(&rules.content).unwrap());
    let describe = |entry, rows| format!("{} {}", Key::join(entry), Key::join(rows));
    let boards = boards.iter();
    boards.map(|it| describe(&it.entry, &it.rows)).collect()
}

/// Edits a bundled game from an empty project.
fn editing(game: &str) -> Editing {
    let sources = &bundled(game, false).sources;
    let files = sources.packs.iter().flat_map(|pack| {
        let files = pack.files.iter();
        files.map(|(name, bytes)| (pack.path(name), bytes.clone()))
    });
    let bundled = Project::from_files(files);
    Editing::new(Sandbox::empty(), bundled, Selection::new(game))
}

#[test]
fn each_tool_paints_its_shape_and_nothing_outside_the_grid() {
    let empty = ["....."; 3];
    let line = painted(&empty, PaintTool::Line, (0, 0), (2, 2));
    assert_eq!(line, ["#....", ".#...", "..#.."]);
    let edge = painted(&empty, PaintTool::Box, (3, 2), (0, 0));
    assert_eq!(edge, ["####.", "#..#.", "####."]);
    let block = painted(&empty, PaintTool::Block, (3, 1), (9, 9));
    assert_eq!(block, [".....", "...##", "...##"]);
    let filled = painted(&["..o.", ".o..", "o..."], PaintTool::Fill, (0, 0), (0, 0));
    assert_eq!(filled, ["##o.", "#o..", "o..."]);
    let ragged = painted(&["oooo", "o", "o"], PaintTool::Brush, (2, 1), (2, 1));
    assert_eq!(ragged, ["oooo", "o #", "o"]);
}

#[test]
fn a_walled_board_keeps_its_wall_around_it_when_it_is_resized() {
    let mut grid = TextGrid::new(["###", "#@#", "###"]);
    grid.resize_within_walls((5, 4), '.');
    assert_eq!(grid.rows(), ["#####", "#@..#", "#...#", "#####"]);
    grid.resize((2, 5), '.');
    assert_eq!(grid.rows(), ["##", "#@", "#.", "##", ".."]);
}

#[test]
fn a_step_of_many_changes_is_undone_and_redone_as_one() {
    let rules = bundled("bomberman", false);
    let mut draft = Draft::open(&rules.content.tree.root, &Key::path("arenas.1"));
    let title = |draft: &Draft| draft.value().field("title").unwrap().string().unwrap();
    draft.set(&Key::path("title"), text_node("A"));
    draft.set(&Key::path("title"), text_node("AB"));
    assert!(draft.end_step() && draft.is_unkept());
    draft.undo();
    assert_eq!(title(&draft), "Garden");
    assert!(!draft.is_unkept() && !draft.can_undo());
    draft.redo();
    draft.follow(&rules.content.tree.root);
    assert_eq!(title(&draft), "AB");
}

#[test]
fn every_board_of_the_bundled_games_is_found_and_nothing_else() {
    let numbered = |list: &str, count: usize| {
        (1..=count)
            .map(move |n| format!("{list}.{n} rows"))
            .collect()
    };
    let arenas: Vec<String> = numbered("arenas", 4);
    let [lairs, machines] = ["lairs", "machine_arenas"].map(|list| numbered(list, 3));
    let bomberman = [arenas, lairs, machines, numbered("stages", 6)].concat();
    assert_eq!(boards_of(&bundled("bomberman", false)), bomberman);
    let mazes = numbered("score_attack_mazes", 8);
    let pacman = [vec!["maze rows".to_owned()], mazes].concat();
    assert_eq!(boards_of(&bundled("pacman", false)), pacman);
    assert!(boards_of(&bundled("bridge", false)).is_empty());
    let dragon = boards_of(&bundled("dragon", false));
    assert_eq!((dragon.len(), &*dragon[0]), (15, "levels.forge board"));
    let stealth = bundled("stealth", true);
    let levels = stealth.content.tree.root.field("levels").unwrap();
    let expected: Vec<String> = numbered("levels", levels.list().unwrap().len());
    let night_jobs: Vec<String> = numbered("night_jobs", 6);
    assert_eq!(boards_of(&stealth), [expected, night_jobs].concat());
}

#[test]
fn a_new_games_board_sprites_and_sound_are_found() {
    let sandbox = Sandbox::empty();
    sandbox.ok("new game fresh");
    let project = Project::new(&sandbox.root).or(Project::new(REPOSITORY));
    let rules = Rules::new(project.load(&Selection::new("fresh")).unwrap()).unwrap();
    assert_eq!(boards_of(&rules), ["level "]);
    let sprites = find_text_sprites(&rules.content);
    let names: Vec<&str> = sprites.iter().map(|sprite| &*sprite.name).collect();
    assert_eq!(names, ["coin", "hero"]);
    let coin = rules.content.tree.root.find(&sprites[0].path).unwrap();
    let art = SpriteArt::of(&rules.content, coin);
    assert_eq!(art.frames().len(), 2);
    assert_eq!(String::from_iter(art.palette().keys()), ".yo");
    assert_eq!(find_sounds(&rules.content)[0].name, "coin");
}

#[test]
fn a_copied_arena_is_appended_under_its_new_title() {
    let mut game = editing("bomberman");
    let moat = Key::path("arenas.2");
    let taken = EntryCopy::of(&game.rules, &moat, "Rink").err().unwrap();
    assert_says(taken, &["is taken"]);
    let copy = EntryCopy::of(&game.rules, &moat, "Old mill").unwrap();
    game.keep_all(&copy.edits).unwrap();
    assert_eq!(game.value("arenas.5.title"), "\"Old mill\"");
    assert_eq!(game.value("arenas.5.rows"), game.value("arenas.2.rows"));
    let text = game.sandbox.read("mods/my_bomberman/content/arenas.ron");
    assert!(
        text.starts_with("Append([\n    (\n        title: \"Old"),
        "{text}"
    );
}

#[test]
fn a_copied_file_of_a_folder_joins_the_list_that_orders_that_folder() {
    let mut game = editing("dragon");
    let mut copy = EntryCopy::of(&game.rules, &Key::path("levels.forge"), "Old mill").unwrap();
    copy.enlist(&game.rules);
    let kept = game.keep_all(&copy.edits).unwrap();
    let folder = "mods/my_dragon/content";
    let files = ["campaign.ron", "levels/old_mill.ron"].map(|file| format!("{folder}/{file}"));
    assert_eq!(kept.files, files);
    assert_eq!(game.value("campaign.levels.8"), "\"old_mill\"");
    assert_eq!(game.value("levels.old_mill.title"), "\"Old mill\"");

    game.keep_all(&removal_of(&game.rules, &copy.path)).unwrap();
    assert_eq!(game.value("campaign.levels.8"), "None");
    assert_eq!(game.value("levels.old_mill"), "None");
    assert!(game.rules.warnings.is_empty());
}

#[test]
fn where_two_lists_share_a_folder_a_copy_joins_that_of_its_original() {
    let mut game = editing("dragon");
    let original = Key::path("levels.mission_ford");
    let mut copy = EntryCopy::of(&game.rules, &original, "Weir").unwrap();
    copy.enlist(&game.rules);
    game.keep_all(&copy.edits).unwrap();
    assert_eq!(game.value("campaign.missions.9"), "\"weir\"");
    assert_eq!(game.value("campaign.levels.8"), "None");
}

#[test]
fn a_single_mark_moves_and_is_never_lost() {
    let brushes = board_brushes(&bundled("bomberman", false).content).unwrap();
    let before = TextGrid::new(["1..2"]);
    let after = |change: &dyn Fn(&mut TextGrid)| {
        let mut grid = before.clone();
        change(&mut grid);
        keep_singles(&before, &mut grid, &brushes, '.');
        grid.rows().concat()
    };
    assert_eq!(after(&|grid| grid.set((2, 0), '1')), "..12");
    assert_eq!(after(&|grid| grid.set((3, 0), '1')), "1..2");
    assert_eq!(after(&|grid| grid.resize((3, 1), '.')), "1.2");
    let wall = |grid: &mut TextGrid| grid.paint(PaintTool::Line, (0, 0), (3, 0), '#');
    assert_eq!(after(&wall), "1##2");
}

#[test]
fn every_bundled_board_is_the_one_on_screen_once_it_is_played() {
    for game in ["bomberman", "dragon", "pacman", "stealth"] {
        let rules = bundled(game, false);
        let content = &rules.content;
        let brushes = board_brushes(content).unwrap();
        for board in find_boards(content, &brushes) {
            let mut session = start(rules.clone(), 1, Driver::People).unwrap();
            let line = board.play_line(content, true).unwrap().unwrap();
            session.evaluate(&line).unwrap();
            let grid = TextGrid::read(content.tree.root.find(&board.path()).unwrap()).unwrap();
            let top = if game == "pacman" { 3 } else { 0 };
            let mut checks = String::from("true");
            for ((x, y), letter) in grid.cells() {
                if let Some(&kind) = brushes[&letter].kinds.last() {
                    let kind = content.kinds.names.name(kind.into());
                    checks += &format!(", world.at({x}, {}, '{kind}') ~= nil", y + top);
                }
            }
            let all_hold = format!("table.find({{ {checks} }}, false)");
            assert_eq!(session.evaluate(&all_hold).unwrap(), "nil", "{line}");
            for _ in 0..3 {
                session.step(Driver::People).unwrap();
                session.draw(0.0).unwrap();
            }
        }
    }
}

#[test]
fn a_sprite_that_is_like_another_takes_a_copy_of_the_frames_that_it_changes() {
    let sprites = r##"{
        "a": (palette: { 'x': "#fff" }, rows: ["x."]),
        "b": (like: "a"),
    }"##;
    let rules = rules("", &[("content/t/sprites.ron", sprites)]).unwrap();
    let find = |path| rules.content.tree.root.find(&Key::path(path)).unwrap();
    let (a, b) = (find("sprites.a"), find("sprites.b"));
    let (a, b) = (
        SpriteArt::of(&rules.content, a),
        SpriteArt::of(&rules.content, b),
    );
    let frame = &b.frames()[0];
    let painted = b.with_frame(frame, &TextGrid::new(["xx"]));
    assert_eq!(to_ron(&painted), r#"(like: "a", rows: ["xx"])"#);
    assert_eq!(
        to_ron(&b.resized((1, 2))),
        r#"(like: "a", rows: ["x", "."])"#
    );
    let animated = r##"(palette: { 'x': "#fff" }, frames: [["x."], ["x."]])"##;
    assert_eq!(to_ron(&a.with_frame_twice(frame)), animated);
}
