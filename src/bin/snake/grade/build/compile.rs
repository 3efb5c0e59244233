//! Compiling the student's files and ours.

use anyhow::{Result, bail};

use super::files::File;
use super::{BuildError, Builder, Project, messages};
use crate::grade::course::{Interface, Unit};
use crate::grade::driver::glue::{instrumented, interface_header, placeholders};
use crate::grade::finding::{Finding, FindingKind};
use crate::grade::workspace::{BUILD, Finished, PROJECT};
use crate::process::pool::in_parallel;

/// What newer compilers refuse and the course's only warns about, and the warnings that we quote.
const WARNINGS: &str = "-fcommon -Wno-implicit-function-declaration -Wno-implicit-int \
    -Wno-int-conversion -Wno-incompatible-pointer-types -Wno-incompatible-function-pointer-types \
    -Wno-return-mismatch -Wreturn-type -Wno-error=return-type -Wuninitialized";

/// An object file, and the unit that it is, if it is one.
pub(super) type Object = (String, Option<Unit>);

/// One run of the compiler.
struct Job<'a> {
    /// `None` for a file of ours.
    file: Option<&'a File>,
    source: String,
    flags: String,
}

impl Builder<'_> {
    /// Returns the files that compile, and adds the errors of the others to `project`.
    pub(super) fn compile_all(&self, files: &[File], project: &mut Project) -> Result<Vec<Object>> {
        let mut jobs = Vec::new();
        for (number, file) in files.iter().enumerate() {
            jobs.push(self.students_job(number, file, project.interface)?);
        }
        // After the game, whose errors explain any of the driver's, and early because it is slow.
        jobs.splice(1..1, self.our_jobs(project)?);
        let object = |job: &Job<'_>| format!("{}.o", job.source);
        let compile =
            |job: &Job<'_>| self.run(&job.flags, &["-c", &job.source, "-o", &object(job)]);

        let mut objects = Vec::new();
        for (job, run) in jobs.iter().zip(in_parallel(&jobs, self.jobs, compile)?) {
            // The tests include the game's source, and would repeat its warnings.
            let mut warnings = messages::warnings(&run.log, self.sources);
            warnings.retain(|warning| !project.warnings.contains(warning));
            project.warnings.extend(warnings);
            match job.file {
                _ if run.code == Some(0) => {
                    objects.push((object(job), job.file.and_then(|file| file.unit)))
                }
                Some(file) => project.errors.push(self.students_error(file, &run)?),
                None if project.error(Unit::Game).is_some() => {}
                None => project.errors.push(self.changed_structs(&run)),
            }
        }
        Ok(objects)
    }

    fn students_job<'a>(
        &self,
        number: usize,
        file: &'a File,
        interface: Interface,
    ) -> Result<Job<'a>> {
        let text = match (&file.text, file.unit) {
            (Some(text), Some(unit)) => instrumented(text, &file.code, unit, interface),
            (Some(text), None) => text.clone(),
            (None, _) => "#error it could not be preprocessed\n".to_owned(),
        };
        let main = match file.unit {
            Some(Unit::Main) => "judge_main".to_owned(),
            _ => format!("judge_unused_main_{number}"),
        };
        let checks = self.compiler.student_flags(file.serves() != Unit::Tests);
        let flags = format!("{} {WARNINGS} {checks} -Dmain={main}", self.standard);
        Ok(Job { file: Some(file), source: self.write(&format!("file-{number}.c"), &text)?, flags })
    }

    fn our_jobs(&self, project: &Project) -> Result<Vec<Job<'static>>> {
        let header = format!("{PROJECT}{}", self.header());
        self.write("interface.h", &interface_header(&header, project.interface))?;
        let mut sources = vec!["judge/driver.c".to_owned()];
        if let Some(text) = placeholders(&project.code, project.interface) {
            sources.push(self.write("missing.c", &text)?);
        }
        let job = |source| Job { file: None, source, flags: self.compiler.driver_flags() };
        Ok(sources.into_iter().map(job).collect())
    }

    /// Writes a file whose characters each stand for a byte, and returns its path.
    fn write(&self, name: &str, text: &str) -> Result<String> {
        let bytes = Vec::from_iter(text.chars().map(|character| character as u8));
        self.scratch.write(format!("{BUILD}/judge/{name}"), &bytes)?;
        Ok(format!("judge/{name}"))
    }

    fn header(&self) -> String {
        self.sources.game_file().unwrap_or_default().replace(".c", ".h")
    }

    /// The errors in a file as it stands, without our additions.
    pub(super) fn plain_errors(&self, path: &str) -> Result<Vec<Finding>> {
        let flags = format!("{} {WARNINGS} -fsyntax-only", self.standard);
        let run = self.run(&flags, &[&format!("{PROJECT}{path}")])?;
        Ok(if run.code == Some(0) { Vec::new() } else { messages::errors(&run.log, self.sources) })
    }

    fn students_error(&self, file: &File, run: &Finished) -> Result<BuildError> {
        let mut findings = self.plain_errors(&file.path)?;
        if findings.is_empty() && run.code.is_some() {
            bail!(
                "{} compiles, but not with the judge's additions: {}",
                file.path,
                first_error(run)
            );
        } else if findings.is_empty() {
            findings = messages::errors("", self.sources);
        }
        Ok(BuildError { unit: file.serves(), file: self.sources.shown(&file.path), findings })
    }

    fn changed_structs(&self, run: &Finished) -> BuildError {
        let file = self.sources.shown(&self.header());
        let message =
            format!("{file} does not have the course's structs, so no game can be set up");
        let mut finding = Finding::new(FindingKind::Compile, message);
        finding.notes.push(first_error(run).to_owned());
        BuildError { unit: Unit::Game, file, findings: vec![finding] }
    }
}

fn first_error(run: &Finished) -> &str {
    run.log.lines().find(|line| line.contains("error")).unwrap_or_default()
}
