//! The solver's answers under the rules of `examples/crates`, against a search that shares nothing
//! with the engine.

use crate::support::*;
use std::collections::{BTreeSet, HashSet, VecDeque};

const BOARDS: u64 = 100;
const WIDTH: i32 = 7;
const HEIGHT: i32 = 6;
/// Each move's action, and what it adds to the number of a cell.
const MOVES: [(&str, i32); 4] = [("up", -WIDTH), ("down", WIDTH), ("left", -1), ("right", 1)];

/// Cells are numbered row by row.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Pieces {
    keeper: i32,
    crates: BTreeSet<i32>,
}

struct Level {
    floor: BTreeSet<i32>,
    goals: BTreeSet<i32>,
    start: Pieces,
}

impl Level {
    fn random(seed: u64) -> Self {
        let inside = (1..HEIGHT - 1).flat_map(|y| (1..WIDTH - 1).map(move |x| y * WIDTH + x));
        let mut cells: Vec<i32> = inside.collect();
        cells.sort_by_key(|&cell| roll(seed, cell as u64));
        let (wall_count, crate_count) =
            (seed as usize % 4, 1 + usize::from(seed.is_multiple_of(3)));
        let floor = &cells[wall_count..];
        // A crate that starts at a wall is nearly always lost.
        let is_clear = |cell: &&i32| {
            (2..WIDTH - 2).contains(&(**cell % WIDTH))
                && (2..HEIGHT - 2).contains(&(**cell / WIDTH))
        };
        let crates = floor[1..].iter().filter(is_clear).take(crate_count);
        Self {
            floor: floor.iter().copied().collect(),
            goals: floor.iter().rev().take(crate_count).copied().collect(),
            start: Pieces {
                keeper: floor[0],
                crates: crates.copied().collect(),
            },
        }
    }

    fn letter(&self, cell: i32) -> char {
        let [plain, on_goal] = match cell {
            _ if !self.floor.contains(&cell) => ['#', '#'],
            _ if cell == self.start.keeper => ['@', '+'],
            _ if self.start.crates.contains(&cell) => ['$', '*'],
            _ => [' ', '.'],
        };
        if self.goals.contains(&cell) {
            on_goal
        } else {
            plain
        }
    }

    fn text(&self) -> String {
        let row = |y| (0..WIDTH).map(|x| self.letter(y * WIDTH + x)).collect();
        (0..HEIGHT).map(row).collect::<Vec<String>>().join("\n")
    }

    fn moved(&self, pieces: &Pieces, offset: i32) -> Option<Pieces> {
        let keeper = pieces.keeper + offset;
        let mut crates = pieces.crates.clone();
        let is_pushing = crates.remove(&keeper);
        let beyond = keeper + offset;
        let is_stuck = is_pushing && !(self.floor.contains(&beyond) && crates.insert(beyond));
        (self.floor.contains(&keeper) && !is_stuck).then_some(Pieces { keeper, crates })
    }

    /// Of the shortest ways, it returns the first in the order of the moves.
    fn solve(&self) -> Option<Vec<&'static str>> {
        let mut seen = HashSet::from([self.start.clone()]);
        let mut queue = VecDeque::from([(self.start.clone(), Vec::new())]);
        while let Some((pieces, way)) = queue.pop_front() {
            if pieces.crates == self.goals {
                return Some(way);
            }
            for (action, offset) in MOVES {
                if let Some(next) = self.moved(&pieces, offset)
                    && seen.insert(next.clone())
                {
                    queue.push_back((next, [&way[..], &[action]].concat()));
                }
            }
        }
        None
    }
}

#[test]
fn the_solver_agrees_with_an_independent_search_on_a_hundred_random_boards() {
    let mut tests = String::from("-- With game: crates\nlocal rules = require('crates.rules')\n");
    let mut expected = Vec::new();
    for seed in 0..BOARDS {
        let level = Level::random(seed);
        tests += &format!(
            "it('board {seed}', function()
                sim.board([[\n{}\n]])
                local actions = {{ 'up', 'down', 'left', 'right' }}
                local way, reason = sim.solve({{ actions = actions, goal = rules.solved }})
                print(way and table.concat(way, ' ') or reason)
            end)\n",
            level.text()
        );
        expected.push(level.solve().map_or("unsolvable".into(), |it| it.join(" ")));
    }
    let unsolvable = expected.iter().filter(|it| *it == "unsolvable").count();
    assert!((15..=70).contains(&unsolvable), "{unsolvable}");

    let sandbox = Sandbox::empty();
    sandbox.write("boards_test.lua", tests);
    let mut command = sandbox.command("test boards_test.lua --root");
    let output = Output::of(command.arg(format!("{REPOSITORY}/examples/crates")));
    assert_eq!(output.status, 0, "{}{}", output.out, output.err);
    let answers: Vec<_> = output.out.lines().take(expected.len()).collect();
    assert_eq!(answers, expected);
}
