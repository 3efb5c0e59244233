//! Whether a program will run on Gradescope's default image, which is Ubuntu 22.04 on x86-64.

use object::elf::{EM_X86_64, VER_FLG_WEAK};
use object::read::elf::{ElfFile64, FileHeader, ProgramHeader};
use object::{LittleEndian, read};

const LOADER: &[u8] = b"/lib64/ld-linux-x86-64.so.2";
const LIBRARIES: [&str; 8] = [
    "ld-linux-x86-64.so.2",
    "libc.so.6",
    "libdl.so.2",
    "libgcc_s.so.1",
    "libm.so.6",
    "libpthread.so.0",
    "librt.so.1",
    "libutil.so.1",
];
/// The newest versions of their functions.
const VERSIONS: [(&str, [u32; 2]); 2] = [("GLIBC_", [2, 35]), ("GCC_", [12, 0])];

type Elf<'a> = ElfFile64<'a, LittleEndian>;

/// Why `binary` would not run there, if it would not.
pub fn objection(binary: &[u8]) -> Option<String> {
    let header = object::elf::FileHeader64::<LittleEndian>::parse(binary).ok();
    if header.is_none_or(|header| header.e_machine(LittleEndian) != EM_X86_64) {
        return Some("it is not a program for Linux on x86-64".into());
    }
    match Elf::parse(binary).and_then(|elf| first_lack(&elf)) {
        Ok(lack) => lack.map(|name| format!("it needs {name}, which Ubuntu 22.04 may lack")),
        Err(_) => Some("it is damaged or cut short".into()),
    }
}

fn first_lack(elf: &Elf<'_>) -> read::Result<Option<String>> {
    let (endian, data, sections) = (elf.endian(), elf.data(), elf.elf_section_table());
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    let mut lacks = Vec::new();
    for segment in elf.elf_program_headers() {
        lacks.extend(segment.interpreter(endian, data)?.filter(|&path| path != LOADER).map(text));
    }
    let dynamic = sections.dynamic_table(endian, data)?;
    for entry in dynamic.iter().filter(|entry| entry.tag == object::elf::DT_NEEDED) {
        lacks.extend(
            Some(text(dynamic.string(entry)?)).filter(|name| !LIBRARIES.contains(&&**name)),
        );
    }
    if let Some((libraries, strings)) = sections.gnu_verneed(endian, data)? {
        let strings = sections.strings(endian, data, strings)?;
        for library in libraries {
            for version in library?.1 {
                let version = version?;
                let is_optional = version.vna_flags.get(endian).contains(VER_FLG_WEAK);
                let name = text(version.name(endian, strings)?);
                lacks.extend((!is_optional && !is_old_enough(&name)).then_some(name));
            }
        }
    }
    Ok(lacks.into_iter().next())
}

/// `version` is a name such as `GLIBC_2.34`.
fn is_old_enough(version: &str) -> bool {
    VERSIONS.iter().any(|(prefix, newest)| {
        let numbers =
            version.strip_prefix(prefix).map(|rest| rest.split('.').take(2).map(str::parse));
        let numbers = numbers.and_then(|parts| parts.collect::<Result<Vec<u32>, _>>().ok());
        numbers.is_some_and(|numbers| numbers[..] <= newest[..])
    })
}
