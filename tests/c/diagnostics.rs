//! What the compiler says, and where it points. In each source, `«` and `»` mark the span.

use underpass::c::{Diagnostic, Severity};

use crate::bench::{build, build_files};

fn position(before: &str) -> (u32, u32) {
    let line = before.split('\n').next_back().unwrap();
    (
        before.matches('\n').count() as u32 + 1,
        line.chars().count() as u32 + 1,
    )
}

fn first_diagnostic(source: &str) -> Option<Diagnostic> {
    build(source)
        .map_or_else(|errors| errors, |program| program.warnings().to_vec())
        .into_iter()
        .next()
}

fn check(severity: Severity, cases: &[(&str, &str)]) {
    let mut failures = Vec::new();
    for (marked, words) in cases {
        let (before, rest) = marked.split_once('«').unwrap();
        let (inside, after) = rest.split_once('»').unwrap();
        let end = position(&format!(
            "{before}{}",
            if inside.is_empty() { " " } else { inside }
        ));
        let found = first_diagnostic(&format!("{before}{inside}{after}"));
        let fits = |found: &Diagnostic| {
            found.severity == severity
                && (found.line, found.column) == position(before)
                && (found.end_line, found.end_column) == end
                && found.message.contains(words)
        };
        if !found.as_ref().is_some_and(fits) {
            failures.push(format!(
                "{marked}\n{}",
                found.map_or("nothing".to_owned(), |found| found.rendered)
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn syntax_errors() {
    check(
        Severity::Error,
        &[
            (
                "int main() {\n  int x = 1«»\n  return x;\n}",
                "a `;` is missing here, before `return`",
            ),
            ("int main() { /* é */ f(1«» 2); }", "a `,` is missing"),
            ("int main() { if (1«» { } }", "a `)` is missing"),
            ("struct s { int a; }«»\nint main() {}", "a `;` is missing"),
            ("int main() «{»\n  if (1) {\n}", "never closed"),
            (
                "int f() {\n  if (1) {\n}\nint «main»() {}",
                "is a `}` missing above?",
            ),
            ("int main() {}\n«}»", "closes nothing"),
            ("int main() { if (1); 2; «else» 3; }", "has no `if`"),
            ("int main() { «retrun» 0; }", "did you mean `return`?"),
            ("int main() { int x = «;» }", "expected a value"),
            (
                "char *s = «\"open;»\nint main() {}",
                "the closing \" is missing",
            ),
            ("char *s = «“»a”;", "typographic quote"),
            ("int a; «/*» open", "never closed"),
            ("int a = «09»;", "octal"),
            ("int a = «1.2.3»;", "not a valid number"),
            ("«unsigned double» a;", "do not make a type"),
        ],
    );
}

#[test]
fn preprocessor_errors() {
    check(
        Severity::Error,
        &[
            ("#include «<stdoi.h>»", "did you mean `stdio.h`?"),
            ("#«inlcude» <stdio.h>", "did you mean `include`?"),
            ("#«if» 1\nint a;", "`#endif`"),
            ("#«error needs two cores»", "needs two cores"),
            (
                "#define F(a, b) a\nint x = «F(1)»;",
                "takes 2 arguments, but gets 1",
            ),
            (
                "#define BAD(a) a + nope\nint x = «BAD(1)»;",
                "`nope` is not declared",
            ),
            (
                "#define SAME(a) a\nint x = SAME(1 + «nope»);",
                "`nope` is not declared",
            ),
        ],
    );
}

#[test]
fn unknown_names_come_with_advice() {
    check(
        Severity::Error,
        &[
            (
                "int main() { int count; return «cuont»; }",
                "did you mean `count`?",
            ),
            (
                "#include <stdio.h>\nint main() { «prinf»(\"\"); }",
                "did you mean `printf`?",
            ),
            ("int main() { void *p = «NULL»; }", "#include <stddef.h>"),
            ("int main() { «uint32_t» a; }", "#include <stdint.h>"),
            ("int main() { «bool» a; }", "#include <stdbool.h>"),
            ("int main() { «FILE» *f = 0; }", "#include <stdio.h>"),
            ("struct node { int a; };\n«node» n;", "write `struct node`"),
            (
                "struct s { int length; } v; int main() { v.«lenght»; }",
                "did you mean `length`?",
            ),
            (
                "int main() { «probe_look»(); }",
                "`#include` of its library",
            ),
            ("int main() { goto «end»; }", "no label called `end`"),
        ],
    );
}

#[test]
fn type_errors() {
    check(
        Severity::Error,
        &[
            (
                "struct s { int a; } *p; int main() { «p.a»; }",
                "write `->a`",
            ),
            (
                "struct s { int a; } v; int main() { «v->a»; }",
                "write `.a`",
            ),
            (
                "struct s { int a; } v; void f(struct s *); int main() { f(«v»); }",
                "is a `&` missing?",
            ),
            (
                "void f(int); int main() { «f(1, 2)»; }",
                "`f` takes 1 argument, but gets 2",
            ),
            (
                "int main() { char s[4]; «s» = \"abc\"; }",
                "an array cannot be assigned",
            ),
            ("int main() { const int a = 1; «a»++; }", "`const`"),
            ("int main() { «1.5 % 2»; }", "use `fmod`"),
            ("int main() { int a[2]; a[«0.5»]; }", "whole number"),
            ("int main() { int a; int «a»; }", "already declared"),
            (
                "int f(int); double «f»(int x) {}",
                "was declared as `int (int)`",
            ),
            ("int n = 3; int a[«n»];", "must be a constant"),
            ("int f(void); int a = «f()»;", "needs a constant"),
            (
                "int main(int n) { int «a»[n] = {0}; }",
                "cannot have an initialiser",
            ),
            ("int main() { «break»; }", "belongs in a loop"),
            (
                "int main() { switch (1) { case 1: «case» 1:; } }",
                "already has this case",
            ),
            ("_Static_assert(«sizeof(int) == 2», \"tiny\");", "tiny"),
        ],
    );
}

#[test]
fn link_errors() {
    check(
        Severity::Error,
        &[
            ("void f(void);\nint main() { «f»(); }", "no file defines it"),
            (
                "extern int a;\nint main() { return «a»; }",
                "no file defines it",
            ),
            ("«»int start() {}", "no `main`"),
        ],
    );
    let errors = build_files(&[("a.c", "int main() {}"), ("b.c", "\nint main() {}")]).unwrap_err();
    assert_eq!((errors[0].file.as_str(), errors[0].line), ("b.c", 2));
    assert!(errors[0].message.contains("defined twice"));
}

#[test]
fn other_languages_are_refused_by_name() {
    check(
        Severity::Error,
        &[
            ("#include «<iostream>»", "C++"),
            ("«using» namespace std;", "C++"),
            ("int main() { std«::»cout; }", "C++"),
            ("int main() { int *a = «new» int[4]; }", "C++"),
            ("#«pragma omp parallel»", "OpenMP"),
            ("#include «<pthread.h>»", "threads"),
        ],
    );
}

#[test]
fn what_gcc_warns_about_is_a_warning() {
    check(
        Severity::Warning,
        &[
            (
                "int main() { double d; int *p = «&d»; }",
                "needs `int *`, but this is `double *`",
            ),
            ("int main() { int a, *p = «a»; }", "is a `&` missing?"),
            ("int main() { «puts»(\"\"); }", "#include <stdio.h>"),
            (
                "int main() { «later»(); } void later(void) {}",
                "before it is declared",
            ),
            ("int a[1] = {1, «2»}; int main() {}", "no room"),
            (
                "#define N 1 + «\\» \t\n 2\nint main() { return N; }",
                "blanks after",
            ),
            (
                "#include <stdio.h>\nint main() { «popen»(\"\", \"\"); }",
                "does not support `popen`",
            ),
            (
                "#include <stdio.h>\nint main() { printf(\"%*d\", 1, «2.5»); }",
                "`%*d` needs a whole number",
            ),
            (
                "#include <stdio.h>\nint main() { printf(«\"%% %s\"»); }",
                "no argument for the `%s`",
            ),
            (
                "#include <stdio.h>\nint main() { double d; sscanf(\"\", \"%f\", «&d»); }",
                "needs a `float *`",
            ),
        ],
    );
}

#[test]
fn each_function_reports_its_first_error_with_a_caret() {
    let errors = build("int f() { return a + b; }\nint main() { return c; }").unwrap_err();
    assert_eq!(
        errors.iter().map(|error| error.line).collect::<Vec<_>>(),
        [1, 2]
    );
    let expected = "error: `c` is not declared\n --> main.c:2:21\n  |\n2 | int main() { return c; }\n  |                     ^";
    assert_eq!(errors[1].rendered, expected);
}
