//! The table of functions in `docs/c.md` must say what the headers declare and the library has.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::bench::build;

const MARKER: &str = "/* Not supported";

/// For each header: the functions that are supported, and those that are only declared.
type Table = BTreeMap<String, [BTreeSet<String>; 2]>;

fn quoted(cell: &str) -> BTreeSet<String> {
    cell.split('`')
        .skip(1)
        .step_by(2)
        .map(str::to_owned)
        .collect()
}

fn documented() -> Table {
    let library = include_str!("../../docs/c.md")
        .split("\n## ")
        .find(|part| part.starts_with("The library"));
    let mut table = Table::new();
    for row in library
        .unwrap()
        .lines()
        .filter(|line| line.starts_with("| `"))
    {
        let cells: Vec<_> = row.split('|').map(quoted).collect();
        for header in &cells[1] {
            table.insert(header.clone(), [cells[2].clone(), cells[3].clone()]);
        }
    }
    table
}

/// In our headers a prototype starts its line, and the first name before a parenthesis is the function's.
fn functions(text: &str) -> BTreeSet<String> {
    let lines = text
        .lines()
        .filter(|line| !line.starts_with(['#', ' ', '}']) && !line.starts_with("typedef"));
    let prototypes = lines
        .flat_map(|line| line.split(';'))
        .filter(|part| part.ends_with(')'));
    let name = |prototype: &str| {
        let mut names = prototype
            .split('(')
            .filter_map(|part| part.rsplit([' ', '*']).next());
        names.find(|name| !name.is_empty()).unwrap().to_owned()
    };
    prototypes
        .map(name)
        .filter(|name| !name.starts_with("__"))
        .collect()
}

fn declared() -> Table {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/include/libc");
    let mut table = Table::new();
    for folder in ["", "sys/"] {
        for entry in fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap) {
            if entry.path().is_file() {
                let text = fs::read_to_string(entry.path()).unwrap();
                let (present, lacking) = text.split_once(MARKER).unwrap_or((&text, ""));
                let name = format!("{folder}{}", entry.file_name().display());
                table.insert(name, [functions(present), functions(lacking)]);
            }
        }
    }
    table
}

#[test]
fn the_docs_list_what_the_headers_declare() {
    let (documented, declared) = (documented(), declared());
    assert!(
        documented.keys().eq(declared.keys()),
        "{:?}",
        declared.keys()
    );
    for (header, functions) in declared {
        assert_eq!(documented[&header], functions, "{header}");
    }
}

#[test]
fn supported_functions_link_silently_and_the_others_warn() {
    for (header, [supported, lacking]) in documented() {
        let uses: String = supported
            .iter()
            .chain(&lacking)
            .map(|name| format!("f = (void *){name};"))
            .collect();
        let program = build(&format!(
            "#include <{header}>\nvoid *f;\nint main(void) {{ {uses} }}"
        ));
        let program = program.unwrap_or_else(|errors| panic!("{}", errors[0].rendered));
        let warned: BTreeSet<_> = program
            .warnings()
            .iter()
            .flat_map(|warning| quoted(&warning.message))
            .collect();
        assert_eq!(warned, lacking, "{header}");
    }
}
