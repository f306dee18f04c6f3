//! The figures that `check` prints.

use super::trial::{Measure, Trial};
use crate::say;
use gridwright::internal::{Coverage, Rules};
use std::{collections::BTreeMap, time::Duration};

/// The matches of bots, each set with its name.
fn sets(trials: &[Trial]) -> Vec<(&'static str, Vec<&Measure>)> {
    let with: Vec<_> = trials
        .iter()
        .filter_map(|trial| trial.with_mods.as_ref())
        .collect();
    let without: Vec<_> = trials
        .iter()
        .filter_map(|trial| trial.without_mods.as_ref())
        .collect();
    let sets = if without.is_empty() {
        vec![("", with)]
    } else {
        vec![(" with the mods", with), (" without them", without)]
    };
    sets.into_iter().filter(|set| !set.1.is_empty()).collect()
}

pub fn outcomes(trials: &[Trial], ticks: u64) {
    for (name, measures) in sets(trials) {
        let mut counts = BTreeMap::<_, usize>::new();
        measures
            .iter()
            .for_each(|measure| *counts.entry(&measure.outcome).or_default() += 1);
        let counts: Vec<_> = counts
            .iter()
            .map(|(outcome, count)| format!("{count} {outcome}"))
            .collect();
        say(format!(
            "outcomes of bots within {ticks} ticks{name}: {}",
            counts.join(", ")
        ));
    }
}

pub fn times(trials: &[Trial]) {
    for (name, measures) in sets(trials) {
        let (ticks, mut spent) = (
            measures
                .iter()
                .map(|measure| measure.ticks)
                .sum::<u64>()
                .max(1),
            BTreeMap::<_, Duration>::new(),
        );
        measures
            .iter()
            .flat_map(|measure| &measure.spent)
            .for_each(|(pack, time)| *spent.entry(pack).or_default() += *time);
        let each = |time: Duration| format!("{:.1} µs", time.as_secs_f64() * 1e6 / ticks as f64);
        let parts: Vec<_> = spent
            .iter()
            .map(|(pack, time)| format!("{pack} {}", each(*time)))
            .collect();
        say(format!(
            "script time a tick{name}: {} ({})",
            each(spent.values().sum()),
            parts.join(", ")
        ));
    }
}

/// Of the mods, or of the game if there are none.
pub fn unrun_lines<'a>(rules: &Rules, coverages: impl Iterator<Item = &'a Coverage>) {
    let mut ran = Coverage::new();
    for (file, lines) in coverages.flatten() {
        let known = ran.entry(file.clone()).or_default();
        lines
            .iter()
            .for_each(|(line, has_run)| *known.entry(*line).or_default() |= has_run);
    }
    let packs = &rules.sources.packs[if rules.sources.mods().next().is_some() {
        2
    } else {
        1
    }..];
    let is_rule = |file: &&String| {
        file.starts_with("scripts/") && file.ends_with(".lua") && *file != "scripts/content.lua"
    };
    let mut report = Vec::new();
    for path in packs.iter().flat_map(|pack| {
        pack.files
            .keys()
            .filter(is_rule)
            .map(|file| pack.path(file))
    }) {
        let Some(lines) = ran.get(&path).map(Vec::from_iter) else {
            report.push(format!("  {path}: never loaded"));
            continue;
        };
        let stretches = lines
            .chunk_by(|a, b| a.1 == b.1)
            .filter(|stretch| !stretch[0].1);
        let spell = |stretch: &[(&usize, &bool)]| match stretch {
            [first, .., last] => format!("{}-{}", first.0, last.0),
            _ => stretch[0].0.to_string(),
        };
        let stretches: Vec<_> = stretches.map(spell).collect();
        report
            .extend((!stretches.is_empty()).then(|| format!("  {path}: {}", stretches.join(", "))));
    }
    say(format!(
        "lines that nothing ran:{}",
        if report.is_empty() { " none" } else { "" }
    ));
    report.iter().for_each(say);
}
