//! Every number is checked: exact searches of one position and depth must agree, and their moves must be worth it.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use plylab_core::{Depth, Score};
use plylab_parallel::Algorithm;
use plylab_search::{Budget, MoveIndex, Table, Yardstick, YardstickError};
use serde::{Deserialize, Serialize};

use crate::runner::{jobs, stage};
use crate::{AnyPosition, Error, Finished, Kind, Number, Progress, Row, Task};

/// What the checks of a run came to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// Values that were set against another search's or a proof's.
    pub values: usize,
    /// Moves that were searched on their own.
    pub moves: usize,
    /// Values that stand alone, because their proof was too large.
    pub unchecked: usize,
    /// What was found wrong.
    pub faults: Vec<String>,
}

/// A row's place, and what its move is worth to its reference.
type MoveValue = (usize, Number, Score);

/// One position at one depth, and the rows that speak of it.
struct Question {
    position: Arc<dyn AnyPosition>,
    depth: Depth,
    /// The places of the exact rows that answer it.
    answers: Vec<usize>,
    /// The places of the rows that have it as their reference.
    compared: Vec<usize>,
}

/// Checks the rows of `tasks`, and fills in what each move is worth to its row's reference.
pub fn check(tasks: &[Task], finished: &mut [Finished], progress: &dyn Progress) -> Result<Verdict, Error> {
    let mut questions: IndexMap<(&str, &str, Depth), Question> = IndexMap::new();
    for (place, (task, Finished { row, claim, .. })) in tasks.iter().zip(&*finished).enumerate() {
        let Some((depth, ..)) = *claim else { continue };
        let own = row.exact.then_some((&task.suite, depth, true));
        for (suite, depth, is_own) in
            own.into_iter().chain(task.reference.as_ref().map(|to| (&to.suite, to.depth, false)))
        {
            let position = Arc::clone(&suite.entries[task.index].position);
            let empty = Question { position, depth, answers: Vec::new(), compared: Vec::new() };
            let question = questions.entry((&suite.game.name, &row.setup.0, depth)).or_insert(empty);
            if is_own { &mut question.answers } else { &mut question.compared }.push(place);
        }
    }
    let questions: Vec<Question> = questions.into_values().collect();
    let judge = Algorithm::built_in("pvs");
    let examine = |question: &Question, spare: &mut Option<Table>| question.examine(finished, &judge, spare);
    let contradictions = tasks.iter().zip(&*finished).filter_map(|(task, finished)| task.contradiction(&finished.row));
    let mut verdict = Verdict { faults: contradictions.collect(), ..Verdict::default() };
    for (part, move_values) in stage("checking", &questions, jobs([].iter()), progress, examine)? {
        verdict.values += part.values;
        verdict.moves += part.moves;
        verdict.unchecked += part.unchecked;
        verdict.faults.extend(part.faults);
        for (place, value, score) in move_values {
            (finished[place].row.move_value, finished[place].row.move_plies_to_end) =
                (Some(value), score.plies_to_end());
        }
    }
    Ok(verdict)
}

impl Question {
    fn examine(
        &self,
        finished: &[Finished],
        judge: &Algorithm,
        spare: &mut Option<Table>,
    ) -> Result<(Verdict, Vec<MoveValue>), Error> {
        let claim =
            |&place: &usize| finished[place].claim.map(|(_, score, played)| (&finished[place].row, score, played));
        let answers: Vec<(&Row, Score, Option<MoveIndex>)> = self.answers.iter().filter_map(claim).collect();
        let played: IndexSet<MoveIndex> =
            self.answers.iter().chain(&self.compared).filter_map(|place| claim(place)?.2).collect();
        let mut worth = IndexMap::new();
        for &index in &played {
            worth.insert(index, self.position.score_of_move(index, judge, self.depth, spare)?);
        }

        let mut verdict = Verdict::default();
        let value = |score| Number(self.position.value(score));
        if let Some((witness, truth)) = self.witness(&answers, spare)? {
            verdict.values = answers.len();
            for &(row, score, _) in answers.iter().filter(|answer| answer.1 != truth) {
                verdict.faults.push(format!(
                    "{}: value {}, but {witness} gives {}",
                    describe(row),
                    value(score),
                    value(truth)
                ));
            }
        } else {
            verdict.unchecked = answers.len();
        }
        for &(row, score, index) in &answers {
            let Some(index) = index else { continue };
            verdict.moves += 1;
            if worth[&index] != score {
                let (name, worth) = (self.position.spell(&[index]).concat(), value(worth[&index]));
                verdict.faults.push(format!(
                    "{}: value {}, but its move {name} is worth {worth}",
                    describe(row),
                    value(score)
                ));
            }
        }
        let move_value = |place: &usize| claim(place)?.2.map(|index| (*place, value(worth[&index]), worth[&index]));
        Ok((verdict, self.compared.iter().filter_map(move_value).collect()))
    }

    /// Who vouches for the value, and with which. A proof is best, since it is checked leaf by leaf with no table;
    /// where only one algorithm has answered, one is made for the purpose.
    fn witness(
        &self,
        answers: &[(&Row, Score, Option<MoveIndex>)],
        spare: &mut Option<Table>,
    ) -> Result<Option<(String, Score)>, Error> {
        let Some(&(first, score, _)) =
            answers.iter().find(|answer| answer.0.kind == Kind::Yardstick).or(answers.first())
        else {
            return Ok(None);
        };
        if first.kind == Kind::Yardstick || answers.iter().any(|answer| answer.0.algorithm != first.algorithm) {
            return Ok(Some((first.algorithm.clone(), score)));
        }
        match self.position.measure(Yardstick::LeftFirstGraph, self.depth, Budget::default(), spare) {
            Ok(proof) => Ok(proof.value.map(|value| ("a proof".to_owned(), value))),
            Err(error @ (YardstickError::Unsound | YardstickError::Table(_))) => {
                Err(Error::Check(format!("{}: {error}", describe(first))))
            }
            Err(_) => Ok(None),
        }
    }
}

fn describe(row: &Row) -> String {
    let Row { game, position, algorithm, workers, machine, depth, .. } = row;
    format!("{game} position {} at depth {}, {algorithm} ({workers} {machine})", position.0, depth.unwrap_or_default())
}
