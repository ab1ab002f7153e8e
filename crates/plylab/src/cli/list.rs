//! `list`.

use std::collections::BTreeMap;

use plylab_core::{Options, unknown_name};
use plylab_lab::{Catalogue, Error};
use plylab_report::Table;
use plylab_search::Yardstick;

pub(super) fn list(catalogue: &Catalogue, name: Option<&str>) -> Result<String, Error> {
    let games: Vec<_> = catalogue.games.iter().map(|kind| [kind.name, kind.about]).collect();
    let algorithms: Vec<_> = catalogue.algorithms.iter().map(|kind| [kind.name, kind.about]).collect();
    let Some(name) = name else {
        let yardsticks = Yardstick::ALL.map(|(_, name, about)| [name, about]).to_vec();
        let suites = suites(catalogue);
        let suites = suites.iter().map(|(name, about)| [*name, about]).collect();
        let tables = [("Games", games), ("Algorithms", algorithms), ("Yardsticks", yardsticks), ("Suites", suites)]
            .map(|(title, rows)| table([title, ""], rows));
        return Ok(tables.join("\n") + "\n`plylab list NAME` shows the options of a game or an algorithm.\n");
    };
    let is_named = |line: &&[&str; 2]| line[0] == name;
    let (about, options): (_, Options) = match (games.iter().find(is_named), algorithms.iter().find(is_named)) {
        (Some([_, about]), _) => (about, catalogue.game(name)?.options.clone()),
        (_, Some([_, about])) => (about, catalogue.algorithm(name)?.options().clone()),
        _ => {
            return Err(
                unknown_name("game or algorithm", name, games.iter().chain(&algorithms).map(|line| line[0])).into()
            );
        }
    };
    let rows: Vec<_> = options.declared().iter().map(|option| [option.key, &option.default, option.help]).collect();
    let options =
        if rows.is_empty() { "It has no options.\n".to_owned() } else { table(["Options", "Default", ""], rows) };
    Ok(format!("{name}: {about}\n\n{options}"))
}

/// Each built-in suite with what it holds, and the games that have it.
fn suites(catalogue: &Catalogue) -> Vec<(&'static str, String)> {
    let mut games: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for game in catalogue.games.iter().filter_map(|kind| catalogue.game(kind.name).ok()) {
        game.rules.suites().for_each(|suite| games.entry(suite).or_default().push(game.name.clone()));
    }
    games.into_iter().map(|((name, about), games)| (name, format!("{about}, for {}", games.join(", ")))).collect()
}

fn table<const COLUMNS: usize>(header: [&str; COLUMNS], rows: Vec<[&str; COLUMNS]>) -> String {
    let owned = |cells: [&str; COLUMNS]| cells.map(str::to_owned).to_vec();
    let mut rows: Vec<_> = rows.into_iter().map(owned).collect();
    rows.iter_mut().for_each(|row| row[0].insert_str(0, "  "));
    Table { header: owned(header), rows }.to_string()
}
