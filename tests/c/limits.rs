//! Input of any depth or size compiles, or is refused with its limit, on a 1 MiB host stack.

use crate::bench::{Bench, build, build_files};

fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

/// Before, opening, middle, closing, after.
const SHAPES: [[&str; 5]; 27] = [
    ["return ", "(", "x", ")", ";"],
    ["return ", "- ", "x", "", ";"],
    ["return ", "(char)", "x", "", ";"],
    ["return ", "sizeof ", "x", "", ";"],
    ["return ", "x + ", "x", "", ";"],
    ["return ", "x * 0.5f < ", "x", "", ";"],
    ["return ", "x && ", "x", "", ";"],
    ["return ", "x, ", "x", "", ";"],
    ["return ", "x = ", "x", "", ";"],
    ["return ", "x += ", "x", "", ";"],
    ["return ", "x ? x : ", "x", "", ";"],
    ["return ", "f(", "x", ")", ";"],
    ["return ", "a[", "x", "]", ";"],
    ["return ", "(x + x + x + ", "x", " + x + x + x + x)", ";"],
    ["return ", "({ int y = ", "x", "; y; })", ";"],
    ["return ", "(int){", "x", "}", ";"],
    ["return ", "sizeof(char[", "1", "])", ";"],
    ["return ", "SAME(", "x", ")", ";"],
    ["return !p", "", "", "->next", ";"],
    ["", "{", "", "}", ""],
    ["", "while (x) ", ";", "", ""],
    ["", "switch (x) default: if (x) ", ";", "", ""],
    ["int ", "(*", "y", ")", ";"],
    ["int y", "", "", "[1]", " = {0};"],
    ["int g(", "int (", "", ")", ");"],
    ["", "struct { ", "int z;", "} y;", ""],
    ["\n#if ", "1 + (", "1", ")", "\n#endif\n"],
];

#[test]
fn every_kind_of_nesting_is_bounded() {
    on_small_stack(|| {
        for [before, opening, middle, closing, after] in SHAPES {
            let attempt = |depth: usize| {
                let (opening, closing) = (opening.repeat(depth), closing.repeat(depth));
                let source = format!(
                    "#include <probe.h>\n#define SAME(v) v\nint f(int v) {{ return v; }} struct n {{ struct n *next; }} ring = {{&ring}}, *p = &ring;
                     int main() {{ int x = 0, a[1] = {{0}}; {before}{opening}{middle}{closing}{after} probe_look(); }}"
                );
                match build(&source) {
                    Ok(program) => Bench::start(program, 0).unwrap().run().is_ok(),
                    Err(errors) if errors[0].message.contains("limit of") => false,
                    Err(errors) => panic!("{}", errors[0].rendered),
                }
            };
            assert!(!attempt(20_000), "{opening}{closing}");
            // The search also runs the deepest that is allowed.
            let deepest = (0..1000)
                .collect::<Vec<_>>()
                .partition_point(|&depth| attempt(depth));
            assert!(deepest > 30, "{opening}{closing} stops at {deepest}");
        }
    });
}

#[test]
fn long_flat_code_has_no_limit_of_depth() {
    on_small_stack(|| {
        let arms: String = (0..3000)
            .map(|n| format!("if (x == {n}) y = {n}; else "))
            .collect();
        let cases: String = (0..3000).map(|n| format!("case {n}: ")).collect();
        let source =
            format!("int main() {{ int x = 2999, y = 0; {arms}; switch (x) {cases} return y; }}");
        assert_eq!(Bench::new(&source, 0).run(), Ok(2999));
    });
}

#[test]
fn recursion_in_c_does_not_recurse_in_the_host() {
    on_small_stack(|| {
        let source = "int depth(int n) { return n ? depth(n - 1) + 1 : 0; } int main() { return depth(200000); }";
        assert_eq!(Bench::new(source, 0).run(), Ok(200_000));
    });
}

#[test]
fn input_that_explodes_is_refused_with_its_limit() {
    let chain = |first: &str, link: fn(usize, usize) -> String, count: usize, last: &str| {
        first.to_owned() + &(1..=count).map(|n| link(n, n - 1)).collect::<String>() + last
    };
    let long_name = format!("#define m0 {}\n", "x".repeat(100_000));
    let cases = [
        (
            chain(
                "#define m0 x\n",
                |n, m| format!("#define m{n} m{m} m{m}\n"),
                40,
                "m40",
            ),
            "tokens",
        ),
        (
            chain(
                &long_name,
                |n, m| format!("#define m{n} m{m} m{m}\n"),
                15,
                "m15",
            ),
            "tokens",
        ),
        (
            chain(
                "#define m0(a) a\n",
                |n, m| format!("#define m{n}(a) m{m}(a##a)\n"),
                40,
                "m40(x)",
            ),
            "MiB of text",
        ),
        (
            chain(
                "typedef int t0;",
                |n, m| format!("typedef t{m} *t{n};"),
                300,
                "",
            ),
            "nested deeper",
        ),
        (
            chain(
                "struct s0 { int a; };",
                |n, m| format!("struct s{n} {{ struct s{m} a; }};"),
                300,
                "",
            ),
            "nested deeper",
        ),
        (
            chain("int main() {", |n, _| format!("int v{n};"), 3000, "}"),
            "variables",
        ),
        ("#include \"self.h\"".to_owned(), "includes are nested"),
        (" ".repeat(5 << 20), "4 MiB"),
        ("int a[1 << 20][1 << 20];".to_owned(), "1 GiB"),
        ("int a[] = {[2000000000] = 1};".to_owned(), "1 GiB"),
        ("char a[] = {[0 ... 900000000] = 1};".to_owned(), "values"),
    ];
    for (source, words) in cases {
        let errors =
            build_files(&[("main.c", &source), ("self.h", "#include \"self.h\"")]).unwrap_err();
        assert!(
            errors[0].message.contains(words) && errors[0].message.contains("limit"),
            "{words}: {}",
            errors[0].message
        );
    }
}
