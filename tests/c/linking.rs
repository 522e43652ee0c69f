//! Several files, and the host's functions.

use crate::bench::{Bench, build, build_files};

#[test]
fn units_share_externals_and_keep_their_statics() {
    let header = "#pragma once\nint shared; extern int table[]; int next(void);\nstatic inline int twice(int x) { return 2 * x; }";
    let main = "#include <stdio.h>\n#include \"both.h\"\n#include \"both.h\"\nstatic int own = 1;
        int main(void) { shared = 5; printf(\"%d %d %d\", next(), twice(own), table[1]); }";
    let other = "#include <both.h>\nstatic int own = 30; int table[] = {8, 9};\nint next(void) { return shared + twice(own); }";
    let program = build_files(&[("main.c", main), ("other.c", other), ("both.h", header)]).unwrap();
    assert_eq!(program.file_names()[..2], ["main.c", "other.c"]);
    assert!(program.includes("stdio.h") && !program.includes("math.h"));
    assert_eq!(Bench::start(program, 0).unwrap().output(), "65 2 9");
}

#[test]
fn only_functions_in_use_are_imported() {
    let source = "#include <probe.h>\nstatic void unused(void) { probe_release(0); }\nint main(void) { probe_look(); return sizeof probe_device(0, 0); }";
    assert_eq!(build(source).unwrap().imports(), ["probe_look"]);
}

#[test]
fn the_host_gets_a_copy_of_a_struct() {
    let source = "#include <probe.h>\n#include <stdio.h>\nint main(void) { pair p = {1, 2.5}; double b = probe_pair(p); printf(\"%g %g\", b, p.b); }";
    assert_eq!(Bench::new(source, 0).output(), "2.5 2.5");
}
