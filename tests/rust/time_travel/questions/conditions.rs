//! Conditions are found in the past and noticed in play, and never change the match.

use super::{played, search};
use crate::support::{assert_says, run};
use gridwright::Fault;
use gridwright::internal::{Condition, Question, Reach, Session, Tripwire};

const MAIN: &str = "on('start', function() state.count = 0 state.list = {} world.reset(2, 2)
        world.spawn('hero', 0, 0) end)
    on('tick', function()
        state.count = (state.count + 1) % 100
        state.luck = random(1000)
        if world.tick() == 130 then state.boss = { health = 2 } end
    end)";

fn ticks(session: &Session, condition: &str, reach: Reach) -> Result<Vec<u64>, Fault> {
    let found = search(
        session,
        Question::Condition(Condition::new(condition)?),
        reach,
    )?;
    Ok(found.iter().map(|finding| finding.tick).collect())
}

#[test]
fn a_condition_is_found_each_time_that_it_becomes_true() {
    let session = played(MAIN, &[], 260);
    let all = |condition| ticks(&session, condition, Reach::All).unwrap();
    assert_eq!(all("state.count >= 50"), [50, 150, 250]);
    assert_eq!(all("state.boss.health < 3"), [130]);
    assert_eq!(all("world.count('hero') == 1"), [0]);
    assert_eq!(all("random(5) > 9"), [0; 0]);
    assert_eq!(
        ticks(&session, "state.count >= 50", Reach::First).unwrap(),
        [50]
    );
}

#[test]
fn a_condition_that_is_mistaken_or_would_change_the_match_is_refused() {
    let mut session = played(MAIN, &[], 60);
    let hash = session.hash().unwrap();
    let refusal = |condition| ticks(&session, condition, Reach::First).unwrap_err();
    assert_says(refusal("state.count = 3"), &["is not a condition"]);
    assert_says(refusal("stat.count == 3"), &["stat is not declared"]);
    for meddler in [
        "table.insert(state.list, 1)",
        "world.spawn('coin', 1, 1)",
        "(function() world.first('hero').power = 9 end)()",
        "state.count == 20 and rawset(state, 'count', 80) and false or state.count == 90",
    ] {
        assert_says(refusal(meddler), &["tries to change the match"]);
    }
    assert_eq!(session.hash().unwrap(), hash);
}

#[test]
fn a_tripwire_goes_off_as_its_condition_becomes_true_and_leaves_the_match_alone() {
    let mut session = played(MAIN, &[], 0);
    let arm = |text| Tripwire::new(Condition::new(text).unwrap(), &session).unwrap();
    let mut tripwire = arm("state.count % 10 < 5 and random(2) > 0");
    let mut meddler = arm("state.count == 7 and table.insert(state.list, 1)");
    let mut alarms = Vec::new();
    for tick in 1..=25 {
        run(&mut session, 1).unwrap();
        if tripwire.check(&session).unwrap() {
            alarms.push(tick);
        }
        assert_eq!(meddler.check(&session).is_err(), tick == 7);
    }
    assert_eq!(alarms, [10, 20]);
    assert_eq!(
        session.hash().unwrap(),
        played(MAIN, &[], 25).hash().unwrap()
    );
}
