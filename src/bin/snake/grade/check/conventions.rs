//! Finding out which conventions a project follows, by trying its functions.

use std::collections::BTreeSet;

use anyhow::Result;

use super::examiner::Examiner;
use crate::grade::compile::Project;
use crate::grade::course::{
    Cases, Conventions, CourseEdition, Function, FunctionCase, Helper, Interface, RowEnd, Sample,
    Samples, Unit, print,
};
use crate::grade::driver::Driver;
use crate::grade::driver::record::Recording;

/// An examiner whose cases follow the project's conventions.
pub fn discover<'a>(project: &'a Project<'a>, driver: &'a dyn Driver) -> Result<Examiner<'a>> {
    let interface = project.interface;
    let cases = Cases { interface, conventions: Conventions::usual(interface), own_board: None };
    let mut examiner = Examiner { project, driver, cases };
    if project.error(Unit::Game).is_none() {
        let small = &Samples::of(interface.edition).small;
        examiner.cases.conventions = observe(&examiner, &small[0])?;
        if interface.loads_by_name && project.can_run(Function::Initialize) {
            let without_snakes = small.iter().find(|sample| sample.state.snakes.is_empty());
            for sample in [&small[0]].into_iter().chain(without_snakes) {
                let is_needed = needs_cleared_snakes(&examiner, sample)?;
                examiner.cases.conventions.must_clear_snakes |= is_needed;
            }
        }
    }
    Ok(examiner)
}

/// How the student's functions end their rows. `None` if a function made no usable board.
struct RowEnds {
    created: Option<RowEnd>,
    loaded: Option<RowEnd>,
    /// Those with which `print_board` prints the right text.
    printable: Vec<RowEnd>,
}

fn observe(examiner: &Examiner<'_>, sample: &Sample) -> Result<Conventions> {
    let Examiner { project, cases, .. } = examiner;
    let Interface { edition, has_x_and_y, .. } = project.interface;
    let is_current = edition == CourseEdition::Current;
    let candidates = if is_current { CourseEdition::Middle } else { edition }.row_ends();
    let mirrored_step = cases.ask(Helper::NextRow, 5, (b'v', -1));
    let mut probes = vec![
        FunctionCase::new(Function::CreateDefault, vec![cases.create()]),
        FunctionCase::new(Function::Load, cases.load(sample)),
        FunctionCase::new(Function::Helper(Helper::NextRow), vec![mirrored_step]),
    ];
    probes.extend(
        candidates
            .iter()
            .map(|&end| FunctionCase::new(Function::Print, print(Function::Print, sample, end))),
    );
    let recordings = examiner.run_past_hangs(&probes)?;

    let passes = |at: usize| examiner.check(probes[at].clone(), &recordings[at]).has_passed();
    let [created, loaded] = [0, 1].map(|at| row_end_made(&probes[at], &recordings[at]));
    let printable =
        candidates.into_iter().zip(3..).filter_map(|(end, at)| passes(at).then_some(end));
    let seen = RowEnds { created, loaded, printable: printable.collect() };

    let mut conventions = cases.conventions.clone();
    conventions.is_y_mirrored = edition == CourseEdition::Middle && has_x_and_y && passes(2);
    conventions.need_loading =
        Function::all().filter(|&function| needs_loading(project, function)).collect();
    conventions.numbers = Function::all().map(|each| (each, numbers_in(project, each))).collect();
    if is_current {
        seen.notice_misled_print(&mut conventions);
    } else {
        seen.adopt(&mut conventions);
    }
    Ok(conventions)
}

impl RowEnds {
    /// The default board sets the row end, unless `load_board` and `print_board` agree on another.
    /// Failing that, what `print_board` can print does.
    fn adopt(self, conventions: &mut Conventions) {
        let Self { created, loaded, printable } = self;
        let agreed = [created, loaded].into_iter().flatten().find(|end| printable.contains(end));
        let chosen = agreed.or(created).or(printable.first().copied()).or(loaded);
        conventions.row_end = chosen.unwrap_or(conventions.row_end);
        conventions.loaded_row_end = loaded.unwrap_or(conventions.row_end);
        if printable.contains(&conventions.row_end) {
            conventions.allowed_row_ends = printable;
        }
    }

    /// Where the edition fixes the row end, a `print_board` that was written to match the
    /// student's wrong one is not at fault.
    fn notice_misled_print(self, conventions: &mut Conventions) {
        let Self { created, loaded, printable } = self;
        if let Some(made) = created.or(loaded)
            && printable.contains(&made)
            && !printable.contains(&conventions.row_end)
        {
            let maker = if created.is_some() { Function::CreateDefault } else { Function::Load };
            conventions.misleads_print = Some(maker);
            (conventions.row_end, conventions.loaded_row_end) = (made, loaded.unwrap_or(made));
        }
    }
}

/// How the first row ends in the game that a case made, if that row has the right cells.
fn row_end_made(case: &FunctionCase, recording: &Recording) -> Option<RowEnd> {
    let (cells, row_end) = recording.returns.first()?.game.as_ref()?.rows().next()?;
    (case.calls().next()?.game.as_ref()?.rows().next()? == cells).then_some(row_end)
}

/// The numbers in `function` and its own helpers, and those outside all functions.
fn numbers_in(project: &Project<'_>, function: Function) -> BTreeSet<usize> {
    let inside = project.parts_of(function).into_iter().flat_map(|part| &part.numbers);
    inside.chain(&project.code.numbers).copied().collect()
}

/// Whether `function` may read what only the student's own code sets: an added field of a struct,
/// or a global variable that is set while a game is made.
fn needs_loading(project: &Project<'_>, function: Function) -> bool {
    let readers = project.code.with_callees(&project.name(function));
    for (name, given_fields) in project.interface.structs() {
        let fields = project.code.structs.get(name).into_iter().flatten();
        let mut added = fields.filter(|field| !given_fields.contains(field));
        if added.any(|field| readers.iter().any(|reader| reader.fields.contains(field))) {
            return true;
        }
    }
    let makers = [Function::CreateDefault, Function::Load, Function::Initialize];
    makers
        .into_iter()
        .filter(|&maker| maker != function)
        .any(|maker| project.code.shares_variable(&project.name(maker), &project.name(function)))
}

/// Whether `initialize_snakes` works on a game whose snakes are cleared, and not on a loaded one.
fn needs_cleared_snakes(examiner: &Examiner<'_>, sample: &Sample) -> Result<bool> {
    let mut cases = examiner.cases.on(Function::Initialize, sample);
    cases.push(FunctionCase::new(Function::Initialize, examiner.cases.load_with_snakes(sample)));
    let trials = examiner.try_cases(cases)?;
    Ok(matches!(&trials[..], [cleared, loaded] if cleared.has_passed() && loaded.has_failed()))
}
