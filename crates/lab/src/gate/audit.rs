//! Today's facts against a baseline's.

use std::collections::BTreeMap;

use super::{Baseline, Fact, Quantities, Quantity, Total};

/// How much a quantity may grow, as a fraction. Nothing may, unless the experiment says so.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    /// In any one row.
    pub row: f64,
    /// In the sum of any one search over its positions, if that is to be less than a row may.
    pub search: Option<f64>,
    /// In the sum of all rows.
    pub total: f64,
}

/// A quantity, before and after.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Movement {
    /// Which.
    pub quantity: Quantity,
    /// In the baseline.
    pub before: f64,
    /// Now.
    pub after: f64,
}

impl Movement {
    /// Those of the quantities that both have, and that are not nothing in both.
    pub fn between(before: Quantities, after: Quantities) -> impl Iterator<Item = Self> {
        let movement = move |quantity| {
            let (before, after) = before[quantity as usize].zip(after[quantity as usize])?;
            (before + after > 0.0).then_some(Self { quantity, before, after })
        };
        Quantity::ALL.into_iter().filter_map(movement)
    }

    /// The sums of `movements`, by quantity.
    pub fn sums(movements: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut sums = [None::<Self>; Quantity::ALL.len()];
        for Self { quantity, before, after } in movements {
            let sum = sums[quantity as usize].get_or_insert(Self { quantity, before: 0.0, after: 0.0 });
            (sum.before, sum.after) = (sum.before + before, sum.after + after);
        }
        sums.into_iter().flatten().collect()
    }

    /// By how much it grew, as a fraction.
    pub fn growth(self) -> f64 {
        if self.after == self.before { 0.0 } else { (self.after - self.before) / self.before }
    }
}

/// How a row differs from the baseline.
#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    /// The baseline has it, and the experiment no longer gives it.
    Gone,
    /// The baseline does not have it, and so does not guard it.
    New,
    /// Nothing is wrong but its id, which in the baseline is this.
    Renamed(String),
    /// It has another value than this fact of the baseline, or lacks a count that the other has.
    Value(Box<Fact>),
    /// These quantities grew past the tolerance.
    Growth(Vec<Movement>),
}

/// What the gate found.
#[derive(Clone, Debug)]
pub struct Audit {
    /// What was allowed.
    pub tolerance: Tolerance,
    /// How many rows both have.
    pub rows: usize,
    /// How many of those differ in a value or a quantity.
    pub changed: usize,
    /// The rows that fail: changed values first, then missing rows, then the greatest growth.
    pub faults: Vec<(Fact, Difference)>,
    /// Each subject whose sums over the common rows moved, with those sums.
    pub subjects: Vec<(Total, Vec<Movement>)>,
    /// The sums over all the common rows.
    pub totals: Vec<Movement>,
}

impl Audit {
    /// Sets `now` against `baseline`.
    pub fn new(baseline: &Baseline, now: &Baseline, tolerance: Tolerance) -> Self {
        // A row whose position has another id is still compared, or accepting the new ids would hide a regression.
        let search = |fact: &Fact| (fact.subject(), fact.setup.0.clone(), fact.repeat);
        let mut gone = BTreeMap::<_, Vec<&Fact>>::new();
        for fact in baseline.facts().filter(|fact| now.counterpart(fact).is_none()) {
            gone.entry(search(fact)).or_default().push(fact);
        }
        let (mut pairs, mut faults) = (Vec::new(), Vec::new());
        for fact in now.facts() {
            let before = baseline.counterpart(fact).or_else(|| gone.get_mut(&search(fact))?.pop());
            let difference = before.map_or(Some(Difference::New), |before| differ(before, fact, tolerance));
            faults.extend(difference.map(|difference| (fact.clone(), difference)));
            pairs.extend(before.zip(Some(fact)));
        }
        faults.extend(gone.into_values().flatten().map(|fact| (fact.clone(), Difference::Gone)));
        faults.sort_by(|one, other| other.1.gravity().total_cmp(&one.1.gravity()));

        let counted = pairs.iter().filter(|(before, after)| has_counts(before) == has_counts(after));
        let (before, after): (Vec<&Fact>, Vec<&Fact>) = counted.copied().unzip();
        let subjects = Total::of(before).into_iter().zip(Total::of(after)).map(|(before, after)| {
            let movements = Movement::between(before.quantities, after.quantities).collect();
            (after, movements)
        });
        let mut subjects: Vec<(Total, Vec<Movement>)> = subjects.collect();
        let totals = Movement::sums(subjects.iter().flat_map(|(_, movements)| movements).copied());
        subjects.retain(|(_, movements)| movements.iter().any(|movement| movement.growth() != 0.0));
        Self {
            tolerance,
            rows: pairs.len(),
            changed: pairs
                .iter()
                .filter(|(before, after)| (before.value, before.quantities()) != (after.value, after.quantities()))
                .count(),
            faults,
            subjects,
            totals,
        }
    }

    /// The searches whose sums grew past the tolerance.
    pub fn grown_subjects(&self) -> impl Iterator<Item = &Total> {
        let is_past = |movement: &Movement| self.tolerance.search.is_some_and(|most| movement.growth() > most);
        self.subjects.iter().filter(move |(_, movements)| movements.iter().any(is_past)).map(|(total, _)| total)
    }

    /// The sums that grew past the tolerance.
    pub fn grown_totals(&self) -> impl Iterator<Item = Movement> {
        self.totals.iter().copied().filter(|total| total.growth() > self.tolerance.total)
    }

    /// Whether the gate lets the program through.
    pub fn passes(&self) -> bool {
        self.faults.is_empty() && self.grown_subjects().next().is_none() && self.grown_totals().next().is_none()
    }
}

fn has_counts(fact: &Fact) -> [bool; Quantity::ALL.len()] {
    fact.quantities().map(|quantity| quantity.is_some())
}

fn differ(before: &Fact, after: &Fact, tolerance: Tolerance) -> Option<Difference> {
    if (before.value, before.depth, has_counts(before)) != (after.value, after.depth, has_counts(after)) {
        return Some(Difference::Value(Box::new(before.clone())));
    }
    let movements = Movement::between(before.quantities(), after.quantities());
    let grown: Vec<Movement> = movements.filter(|movement| movement.growth() > tolerance.row).collect();
    let renamed = || (before.position != after.position).then(|| Difference::Renamed(before.position.0.clone()));
    (!grown.is_empty()).then_some(Difference::Growth(grown)).or_else(renamed)
}

impl Difference {
    fn gravity(&self) -> f64 {
        match self {
            Self::Value(_) => f64::INFINITY,
            Self::Gone | Self::New => f64::MAX,
            Self::Renamed(_) => 0.0,
            Self::Growth(movements) => movements.iter().map(|movement| movement.growth()).fold(0.0, f64::max),
        }
    }
}
