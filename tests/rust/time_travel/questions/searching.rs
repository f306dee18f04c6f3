//! Searching from a moment, in either direction.

use super::{briefly, field, played, search};
use crate::support::assert_says;
use gridwright::internal::{Question, Reach, Search};

const MAIN: &str = "on('start', function() state.count = 0 world.reset(3, 1)
        world.spawn('hero', 0, 0) end)
    on('tick', 'hero', function(hero)
        if table.find({ 5, 120, 121, 600 }, world.tick()) then
            state.count += 1
            emit('ring', hero, { count = state.count })
            hero:step('left')
        end
    end)";

#[test]
fn the_nearest_finding_is_found_from_either_side_of_a_keyframe() {
    let mut session = played(MAIN, &[], 700);
    let ticks = [5, 120, 121, 600];
    for position in [4, 5, 119, 120, 121, 122, 600, 700] {
        session.seek(position).unwrap();
        let hash = session.hash().unwrap();
        let expected = [
            (Reach::First, Some(5)),
            (Reach::Latest, ticks.into_iter().rfind(|&it| it <= position)),
            (
                Reach::Previous,
                ticks.into_iter().rfind(|&it| it < position),
            ),
            (Reach::Next, ticks.into_iter().find(|&it| it > position)),
        ];
        for (reach, tick) in expected {
            let found = search(&session, Question::Event("ring".into()), reach).unwrap();
            assert_eq!(found.first().map(|it| it.position), tick, "{position}");
        }
        let found = search(&session, field(&session, "state.count"), Reach::Latest).unwrap();
        assert_eq!(found[0].position, expected[1].1.unwrap_or(0));
        assert_eq!(
            (session.position(), session.hash().unwrap()),
            (position, hash)
        );
    }
}

#[test]
fn an_event_is_found_with_its_data_even_if_nothing_handles_it() {
    let session = played(MAIN, &[], 10);
    let events = |name: &str| search(&session, Question::Event(name.into()), Reach::All);
    assert_eq!(
        briefly(&events("ring").unwrap()),
        ["5 ring(hero #1, { count = 1 })"]
    );
    assert_eq!(briefly(&events("collide").unwrap()), ["5 collide(hero #1)"]);
    assert!(events("remove").unwrap().is_empty());
    assert_says(events("rign").err().unwrap(), &["did you mean \"ring\""]);
}

#[test]
fn a_search_tells_its_progress_and_stops_when_it_is_told_to() {
    let session = played(MAIN, &[], 400);
    let search = Search::new(&session, field(&session, "state.count"), Reach::All);
    let (mut found, mut shares) = (Vec::new(), Vec::new());
    let mut go_on = |share| {
        shares.push(share);
        share < 0.25
    };
    search.run(&mut |it| found.push(it), &mut go_on).unwrap();
    assert_eq!(briefly(&found), ["0 0 @1", "5 1 @5"]);
    assert!(shares.is_sorted() && shares.len() == 102);
}
