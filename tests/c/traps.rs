//! Each way in which a run can stop. The line at fault ends in `//!`.

use underpass::c::Trap;

use crate::bench::Bench;

const HEADERS: &str = "#include <assert.h>\n#include <probe.h>\n#include <stdarg.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";

pub fn check(backed: u32, kind: fn(String) -> Trap, cases: &[(&str, &str)]) {
    let mut failures = Vec::new();
    for (code, words) in cases {
        let source = if code.contains("main(") {
            format!("{HEADERS}{code}")
        } else {
            format!("{HEADERS}int main() {{\n{code}\n}}")
        };
        let line = source
            .lines()
            .position(|line| line.ends_with("//!"))
            .unwrap() as u32
            + 1;
        let bench = Bench::new(&source, backed);
        let outcome = bench.run();
        let fits =
            |trap: &Trap| *trap == kind(trap.to_string()) && trap.to_string().contains(words);
        if !outcome.as_ref().is_err_and(fits) || bench.process.site().line != line {
            failures.push(format!(
                "{code}\n{outcome:?} at line {}, not {line}",
                bench.process.site().line
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn check_memory(cases: &[(&str, &str)]) {
    check(0, Trap::Memory, cases);
    check(1 << 18, Trap::Memory, cases);
}

#[test]
fn out_of_bounds() {
    check_memory(&[
        (
            "int a[4], b[4];\na[4] = 1; //!",
            "writes 4 bytes at offset 16 of `a`, which has only 16 bytes: that is index 4",
        ),
        (
            "static int a[4];\nreturn a[-1]; //!",
            "reads 4 bytes at offset -4 of `a`",
        ),
        (
            "int *p = malloc(8);\np[-100000000] = 1; //!",
            "offset -400000000 of a block from malloc",
        ),
        (
            "int *p = malloc(10);\np[2] = 1; //!",
            "which has only 10 bytes",
        ),
        (
            "int n = 3; char v[n];\nv[n] = 0; //!",
            "of `v`, which has only 3 bytes",
        ),
        (
            "int a[4]; unsigned i = 0;\nreturn a[i - 1]; //!",
            "that is index 4294967295",
        ),
        ("int x;\n*(long *)&x = 1; //!", "8 bytes at offset 0 of `x`"),
        (
            "char s[4];\nstrcpy(s, \"four\"); //!",
            "writes 5 bytes at offset 0 of `s`",
        ),
        ("char s[4] = \"four\";\nputs(s); //!", "lack its closing"),
        ("char s[4];\nmemset(s, 0, -1); //!", "of `s`"),
        (
            "#define POKE(a) \\\n  a[9] = 0\nchar s[4];\nPOKE(s); //!",
            "of `s`",
        ),
        (
            "int f(int n, ...) { va_list l; va_start(l, n);\nreturn va_arg(l, int); //!\n}\nint main() { f(0); }",
            "the variable arguments",
        ),
        ("printf(\"%d %d\", 1); //!", "more values"),
    ]);
}

#[test]
fn pointers_to_nothing() {
    check_memory(&[
        ("int *p = NULL;\n*p = 1; //!", "NULL pointer"),
        (
            "pair *p = NULL;\nreturn p->b; //!",
            "offset 8 from a NULL pointer",
        ),
        ("int *p;\nreturn *p; //!", "NULL pointer"),
        ("return *(int *)0x12345678; //!", "address 0x12345678"),
        ("int (*f)(void) = NULL;\nf(); //!", "is NULL"),
        (
            "int x;\n((void (*)(void))&x)(); //!",
            "does not point to a function",
        ),
        (
            "char *s = \"text\";\ns[0] = 'T'; //!",
            "a string literal, which is read-only",
        ),
    ]);
}

#[test]
fn objects_that_have_ended() {
    check_memory(&[
        (
            "int *p = malloc(8); free(p); malloc(8);\n*p = 1; //!",
            "8 bytes from malloc that has already been freed",
        ),
        (
            "int *p = malloc(8); free(p); for (int i = 0; i < 3000; i++) free(malloc(8)); malloc(8);\n*p = 1; //!",
            "already been freed",
        ),
        (
            "int *p = malloc(8); realloc(p, 9);\n*p = 1; //!",
            "already been freed",
        ),
        (
            "int *p; { int inner = 1; p = &inner; }\nreturn *p; //!",
            "`inner`, which no longer exists",
        ),
        (
            "int *p; for (;;) { int lap; p = &lap; break; }\nreturn *p; //!",
            "`lap`, which no longer exists",
        ),
        (
            "int *f() { int gone; return &gone; }\nint main() {\nreturn *f(); //!\n}",
            "`gone`, which no longer exists",
        ),
        (
            "int *f() { int gone; return &gone; }\nint g(int *p) { int other[1];\nreturn *p; //!\n}\nint main() { g(f()); }",
            "a local variable that no longer exists",
        ),
    ]);
}

#[test]
fn bad_frees() {
    check_memory(&[
        (
            "char *p = malloc(8); free(p);\nfree(p); //!",
            "already been freed",
        ),
        (
            "char *p = malloc(8);\nfree(p + 2); //!",
            "2 bytes into the block",
        ),
        (
            "char a[8];\nrealloc(a, 9); //!",
            "`realloc` needs a block from malloc, but this points to `a`",
        ),
    ]);
}

#[test]
fn stack_overflows() {
    check(
        0,
        Trap::Memory,
        &[
            (
                "int f(int n) {\nreturn f(n + 1) + 1; //!\n}\nint main() { f(0); }",
                "does a recursion never end?",
            ),
            (
                "int main() { //!\ndouble big[2000000];\n}",
                "no room for `big` (16000000 bytes) in the 8 MiB stack",
            ),
            (
                "int n = -1;\nint v[n]; //!",
                "the length of `v` is negative",
            ),
        ],
    );
}

#[test]
fn failures_of_the_program() {
    check(
        0,
        Trap::Failed,
        &[
            (
                "int x = 1;\nassert(x == 2); //!",
                "the assertion `x == 2` is false",
            ),
            ("abort(); //!", "abort"),
            ("int zero = 0;\nreturn 1 % zero; //!", "division by zero"),
            (
                "int least = -2147483647 - 1;\nreturn least / -1; //!",
                "overflows",
            ),
        ],
    );
}

#[test]
fn a_missing_function_stops_the_run_only_when_reached() {
    check(
        0,
        Trap::Unsupported,
        &[("if (0) system(\"\");\npopen(\"a\", \"r\"); //!", "`popen`")],
    );
}

#[test]
fn a_date_that_cannot_be_written_stops_the_run() {
    let program = "#include <time.h>\nchar text[9]; time_t now;\n\
                   int main() { strftime(text, 9, \"%#z\", gmtime(&now)); } //!";
    check(0, Trap::Unsupported, &[(program, "`strftime`")]);
}

#[test]
fn limits_of_a_run() {
    check(
        0,
        Trap::Limit,
        &[
            ("printf(\"%2000000000d\", 1); //!", "limit of 1 MiB"),
            (
                "long f(long n) {\nreturn probe_call(f, n); //!\n}\nint main() { f(0); }",
                "callbacks are nested deeper",
            ),
        ],
    );
}

#[test]
fn the_status_and_line_of_a_normal_end() {
    for (source, status, line) in [
        ("int main() {\n  return 3;\n}", 3, 2),
        ("int main() {\n}", 0, 2),
        (
            "#include <probe.h>\nlong f(long n) {\n  exit(n);\n}\nint main() { probe_call(f, 4); }",
            4,
            3,
        ),
        (
            "int main() {\n  return malloc(1L << 30) == 0 && calloc(1L << 40, 1L << 40) == 0;\n}",
            1,
            2,
        ),
    ] {
        let bench = Bench::new(source, 0);
        assert_eq!(
            (bench.run(), bench.process.site().line),
            (Ok(status), line),
            "{source}"
        );
    }
}
