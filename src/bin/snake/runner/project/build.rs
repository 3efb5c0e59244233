//! Building two executables: the driver with the game and `main`, and the driver with the tests.

use anyhow::{Context, Result, bail};
use snake::judge::functions::{Code, Finding, Interface, Kind, Project, Term, Unit};

use super::instrument::{instrumented, interface_header, placeholders};
use super::scratch::{Finished, Scratch};
use super::{Settings, Sources, in_parallel, messages};

/// The compiler runs in this folder, with the sources in [`PROJECT`] and ours in `judge/`.
pub(super) const BUILD: &str = "build";
pub(super) const PROJECT: &str = "project/";

macro_rules! driver_files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("driver/", $name)))),*]
    };
}
const DRIVER_FILES: [(&str, &str); 10] = driver_files!(
    "call.c",
    "driver.c",
    "heap.c",
    "leaks.c",
    "libc.c",
    "prelude.h",
    "record.c",
    "script.c",
    "state.c",
    "stop.c"
);

/// The course's files that have a `main` or tests of their own.
const NOT_LINKED: [&str; 6] =
    ["game.c", "state.c", "snake.c", "custom_tests.c", "unit_tests.c", "interactive_snake.c"];
const MOST_OTHER_FILES: usize = 16;
const MOST_PREPROCESSED_BYTES: u64 = 8 << 20;

/// The course builds as C99, but many students use `getline` or `strdup`, and a few write their own.
const STANDARDS: [&str; 2] = ["-std=gnu99", "-std=c99"];
/// What newer compilers refuse and the course's only warns about, and the warnings that we quote.
const WARNINGS: &str = "-fcommon -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
    -Wno-incompatible-pointer-types -Wno-incompatible-function-pointer-types -Wno-return-mismatch \
    -Wreturn-type -Wno-error=return-type -Wuninitialized";

pub(super) fn executable(unit: Unit) -> &'static str {
    if unit == Unit::Tests { "tests" } else { "game" }
}

/// One C file, preprocessed.
struct File {
    path: String,
    /// `None` for one that is only linked.
    unit: Option<Unit>,
    /// Each character stands for the byte with its number. `None` if preprocessing failed.
    text: Option<String>,
    code: Code,
}

/// One run of the compiler, and its object file.
struct Job<'a> {
    /// `None` for a file of ours.
    file: Option<&'a File>,
    object: String,
    line: Vec<String>,
}

struct Builder<'a> {
    sources: &'a Sources,
    settings: &'a Settings<'a>,
    scratch: &'a Scratch<'a>,
    standard: &'static str,
}

pub(super) fn build(
    sources: &Sources,
    settings: &Settings<'_>,
    scratch: &Scratch<'_>,
) -> Result<Project> {
    for (path, bytes) in &sources.files {
        scratch.write(format!("{BUILD}/{PROJECT}{path}"), bytes)?;
    }
    for (name, text) in DRIVER_FILES {
        scratch.write(format!("{BUILD}/judge/{name}"), text.as_bytes())?;
    }
    let [gnu, strict] = STANDARDS.map(|standard| Builder { sources, settings, scratch, standard });
    let project = gnu.build()?;
    let is_fine_in_c99 = |(unit, ..): &(Unit, _, _)| {
        strict.plain_errors(&strict.path_of(*unit)?).ok()?.is_empty().then_some(())
    };
    let has_compile_error = |(unit, ..): &&(Unit, _, _)| {
        gnu.path_of(*unit)
            .is_some_and(|path| gnu.plain_errors(&path).is_ok_and(|found| !found.is_empty()))
    };
    if project.errors.iter().filter(has_compile_error).any(|error| is_fine_in_c99(error).is_some())
    {
        return strict.build();
    }
    Ok(project)
}

impl Builder<'_> {
    fn build(&self) -> Result<Project> {
        let files = self.read_files()?;
        let of = |unit| files.iter().find(|file| file.unit == Some(unit));
        let text = |name| self.sources.text(&self.sources.beside_game(name)?);
        let game = of(Unit::Game).context("there is no game.c or state.c")?;
        let mut interface = Interface::of(
            &game.code,
            &text("snake.c").unwrap_or_default(),
            text("unit_tests.c").as_deref(),
        );
        if let Some(tests) = of(Unit::Tests) {
            interface = interface.with_tests(&tests.code);
        }
        let mut project =
            Project { interface, code: Code::default(), errors: Vec::new(), warnings: Vec::new() };
        for file in &files {
            // Of all the `main`s, only that of snake.c is judged.
            project.code.extend(&file.code, |name| name != "main" || file.unit == Some(Unit::Main));
        }
        let has_tests = interface.term != Term::Sp22 && project.has_written(Unit::Tests);
        let wanted = files.iter().filter(|file| {
            has_tests || file.unit != Some(Unit::Tests) && !file.path.ends_with("asserts.c")
        });
        let jobs = self.jobs(&Vec::from_iter(wanted), &project)?;
        let runs =
            in_parallel(&jobs, self.settings.jobs, |job| self.scratch.compile(&job.line, BUILD))?;

        let mut objects = Vec::new();
        for (job, run) in jobs.iter().zip(&runs) {
            // The tests include the game's source, and would repeat its warnings.
            let mut warnings = messages::warnings(&run.log, self.sources);
            warnings.retain(|warning| !project.warnings.contains(warning));
            project.warnings.extend(warnings);
            match job.file {
                _ if run.code == Some(0) => objects.push(job),
                Some(file) => {
                    let unit = file.unit.unwrap_or(if file.path.ends_with("asserts.c") {
                        Unit::Tests
                    } else {
                        Unit::Game
                    });
                    project.errors.push((
                        unit,
                        self.sources.shown(&file.path),
                        self.errors(file, run)?,
                    ));
                }
                None if project.errors.iter().any(|error| error.0 == Unit::Game) => {}
                None => {
                    let message = format!(
                        "the structs in {} are not the course's, so no game can be set up",
                        self.header()
                    );
                    let mut finding = Finding::new(Kind::Compile, message);
                    finding.notes.extend(
                        run.log.lines().find(|line| line.contains("error")).map(String::from),
                    );
                    project.errors.push((Unit::Game, self.header(), vec![finding]));
                }
            }
        }
        self.link_all(&objects, &mut project)?;
        Ok(project)
    }

    fn path_of(&self, unit: Unit) -> Option<String> {
        match unit {
            Unit::Game => self.sources.game_file().map(String::from),
            Unit::Main => self.sources.beside_game("snake.c"),
            Unit::Tests => self.sources.beside_game("custom_tests.c"),
        }
    }

    fn header(&self) -> String {
        self.sources.game_file().unwrap_or_default().replace(".c", ".h")
    }

    /// The three that students edit, and the others that those need.
    fn read_files(&self) -> Result<Vec<File>> {
        let units = [Unit::Game, Unit::Main, Unit::Tests].into_iter();
        let mut paths =
            Vec::from_iter(units.filter_map(|unit| Some((self.path_of(unit)?, Some(unit)))));
        let others = self.sources.files.keys().filter(|path| {
            path.ends_with(".c")
                && !NOT_LINKED.contains(&path.rsplit('/').next().unwrap_or_default())
        });
        let mut others = Vec::from_iter(others);
        // A copy elsewhere must not take the place of the course's own.
        others.sort_by_key(|&path| {
            ["snake_utils.c", "asserts.c"]
                .iter()
                .all(|name| self.sources.beside_game(name).as_ref() != Some(path))
        });
        paths.extend(others.into_iter().take(MOST_OTHER_FILES).map(|path| (path.clone(), None)));
        let files =
            in_parallel(&paths, self.settings.jobs, |(path, unit)| self.preprocess(path, *unit))?;

        let (mut needed, mut others): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| file.unit.is_some());
        let mut code = Code::default();
        needed.iter().for_each(|file| code.extend(&file.code, |_| true));
        while let Some(index) = others.iter().position(|other| code.needs(&other.code)) {
            code.extend(&others[index].code, |_| true);
            needed.push(others.remove(index));
        }
        Ok(needed)
    }

    fn preprocess(&self, path: &str, unit: Option<Unit>) -> Result<File> {
        let (input, output) = (format!("{PROJECT}{path}"), self.scratch.fresh_name("preprocessed"));
        let flags = format!("{} -E -include judge/prelude.h", self.standard);
        let run = self
            .scratch
            .compile(&self.settings.compiler.line(&flags, &[&input, "-o", &output]), BUILD)?;
        let bytes = self.scratch.read(format!("{BUILD}/{output}"), MOST_PREPROCESSED_BYTES);
        let text =
            (run.code == Some(0)).then(|| String::from_iter(bytes.into_iter().map(char::from)));
        let readable = text.clone().or_else(|| self.sources.text(path)).unwrap_or_default();
        let code = Code::read(&readable, &input, messages::project_path);
        Ok(File { path: path.to_owned(), unit, text, code })
    }

    /// The student's files come first, since an error in the header is theirs before it is ours.
    fn jobs<'a>(&self, files: &[&'a File], project: &Project) -> Result<Vec<Job<'a>>> {
        let compiler = self.settings.compiler;
        let job = |file, flags: String, source: &str| {
            let object = self.scratch.fresh_name("object") + ".o";
            Job { file, line: compiler.line(&flags, &["-c", source, "-o", &object]), object }
        };
        let ours = |name: &str, text: &str| {
            let bytes = Vec::from_iter(text.chars().map(|character| character as u8));
            self.scratch
                .write(format!("{BUILD}/judge/{name}"), &bytes)
                .map(|()| format!("judge/{name}"))
        };
        let mut jobs = Vec::new();
        for &file in files {
            let main = if file.unit == Some(Unit::Main) {
                "snake_main".into()
            } else {
                format!("snake_unused_{}", jobs.len())
            };
            let is_checked = file.unit != Some(Unit::Tests) && !file.path.ends_with("asserts.c");
            let flags = format!(
                "{} {WARNINGS} {} -Dmain={main}",
                self.standard,
                compiler.student_flags(is_checked)
            );
            let text = match (&file.text, file.unit) {
                (Some(text), Some(unit)) => instrumented(text, &file.code, unit, project.interface),
                (Some(text), None) => text.clone(),
                (None, _) => "#error it could not be preprocessed\n".to_owned(),
            };
            jobs.push(job(Some(file), flags, &ours(&format!("file-{}.c", jobs.len()), &text)?));
        }
        ours(
            "interface.h",
            &interface_header(&format!("{PROJECT}{}", self.header()), project.interface),
        )?;
        jobs.insert(1, job(None, compiler.driver_flags(), "judge/driver.c"));
        if let Some(text) = placeholders(&project.code, project.interface) {
            jobs.push(job(
                None,
                compiler.driver_flags() + " -include judge/prelude.h",
                &ours("missing.c", &text)?,
            ));
        }
        Ok(jobs)
    }

    /// The errors in a file as it stands, without our additions.
    fn plain_errors(&self, path: &str) -> Result<Vec<Finding>> {
        let flags = format!("{} {WARNINGS} -fsyntax-only", self.standard);
        let run = self
            .scratch
            .compile(&self.settings.compiler.line(&flags, &[&format!("{PROJECT}{path}")]), BUILD)?;
        Ok(if run.code == Some(0) { Vec::new() } else { messages::errors(&run.log, self.sources) })
    }

    fn errors(&self, file: &File, run: &Finished) -> Result<Vec<Finding>> {
        let errors = self.plain_errors(&file.path)?;
        if errors.is_empty() && run.code.is_some() {
            let cause = run.log.lines().find(|line| line.contains("error")).unwrap_or_default();
            bail!("{} compiles, but not with the judge's additions: {cause}", file.path);
        }
        Ok(if errors.is_empty() { messages::errors("", self.sources) } else { errors })
    }

    fn link_all(&self, objects: &[&Job<'_>], project: &mut Project) -> Result<()> {
        let is_broken = |unit| project.errors.iter().any(|error| error.0 == unit);
        if is_broken(Unit::Game) {
            return Ok(());
        }
        let link = |units: &[Unit]| {
            let is_in = |job: &&&Job<'_>| {
                job.file.and_then(|file| file.unit).is_none_or(|unit| units.contains(&unit))
            };
            let mut words =
                Vec::from_iter(objects.iter().filter(is_in).map(|job| job.object.as_str()));
            words.extend(["-o", executable(units[0]), "-lm"]);
            let compiler = self.settings.compiler;
            let run =
                self.scratch.compile(&compiler.line(&compiler.link_flags(), &words), BUILD)?;
            Ok((run.code != Some(0))
                .then(|| messages::link_errors(&run.log, self.sources, &project.code)))
        };
        let has_tests =
            objects.iter().any(|job| job.file.is_some_and(|file| file.unit == Some(Unit::Tests)));
        let sets: [&[Unit]; 2] = [&[Unit::Game, Unit::Main], &[Unit::Tests]];
        let sets = &sets[..if has_tests && !is_broken(Unit::Tests) { 2 } else { 1 }];
        let mut failures = Vec::new();
        for (units, errors) in
            sets.iter().zip(in_parallel(sets, self.settings.jobs, |units| link(units))?)
        {
            match errors {
                Some(errors) if units[0] == Unit::Tests => failures.push((Unit::Tests, errors)),
                Some(errors) => failures.push(
                    link(&[Unit::Game])?.map_or((Unit::Main, errors), |own| (Unit::Game, own)),
                ),
                None => {}
            }
        }
        let named = |(unit, errors)| {
            (unit, self.sources.shown(&self.path_of(unit).unwrap_or_default()), errors)
        };
        project.errors.extend(failures.into_iter().map(named));
        Ok(())
    }
}
