//! Many timers of one name.

use super::{ask, begin, prints};

#[test]
fn the_ticks_left_are_the_fewest_among_running_and_paused_timers() {
    let mut session = begin("on('x', function(data) print(world.tick(), data.name) end)");
    let set = |ticks: u32, name: &str| format!("after({ticks}, 'x', {{ name = '{name}' }}) ");
    let code = set(9, "a") + &set(4, "b") + "pause('x') " + &set(6, "c") + &set(9, "d");
    ask(&mut session, &code);
    assert_eq!(ask(&mut session, "ticks_left('x')"), "4");
    assert!(prints(&mut session, 3).is_empty());
    assert_eq!(ask(&mut session, "ticks_left('x')"), "3");

    // Those that are due together fire in the order in which they were set.
    ask(&mut session, &(set(4, "e") + "resume('x')"));
    assert_eq!(
        prints(&mut session, 9),
        ["6 c", "7 b", "7 e", "9 d", "12 a"]
    );
    assert_eq!(ask(&mut session, "ticks_left('x')"), "nil");
}
