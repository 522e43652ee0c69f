//! Variables as the inspector shows them.

use underpass::c::Variable;

use crate::bench::Bench;

const SOURCE: &str = r#"
#include <errno.h>
#include <probe.h>
#include <stdlib.h>
struct message { int kind; struct { char code[4]; } header; unsigned urgent : 1; } messages[3] = {[2] = {5, {"ok"}, 1}};
int table[1000] = {1, 2};
void look(const char *label, char *into, size_t count) {
  static float share = 0.1f;
  { int ended = 1; }
  pair both = {1, 2.5}, *none = NULL;
  probe_look();
  int not_yet = 2;
}
int main(void) {
  int n = 2, square[n][n]; square[1][0] = 7; square[0][0] = square[0][1] = square[1][1] = 0;
  char buf[64] = "text\n", letter = 'a';
  void (*action)(const char *, char *, size_t) = look;
  probe_name(buf); probe_name(&table[2]); probe_name(messages); probe_name(&messages[2].header); probe_name(malloc(1));
  action("hello", buf + 32, -1);
}
"#;

fn line(variable: &Variable) -> String {
    format!(
        "{}: {} = {}",
        variable.name, variable.type_name, variable.value
    )
}

#[test]
fn frames_show_what_is_in_scope() {
    let bench = Bench::new(SOURCE, 0);
    bench.output();
    let scopes = &bench.notes.borrow().scopes;
    let lines: Vec<_> = scopes
        .iter()
        .flat_map(|scope| {
            std::iter::once(scope.name.clone()).chain(scope.variables.iter().map(line))
        })
        .collect();
    let expected = [
        "look",
        "label: const char * = \"hello\"",
        "into: char * = &buf[32]",
        "count: size_t = 18446744073709551615",
        "both: pair = {1, 2.5}",
        "none: pair * = NULL",
        "share: float = 0.1",
        "main",
        "n: int = 2",
        "square: int[][] = {{0, 0}, {7, 0}}",
        "buf: char[64] = \"text\\n\"",
        "letter: char = 97 'a'",
        "action: void (*)(const char *, char *, size_t) = look",
        "globals",
        "messages: struct message[3] = {{0, {\"\"}, 0}, {0, {\"\"}, 0}, {5, {\"ok\"}, 1}}",
        "table: int[1000] = {1, 2, 0, 0, 0, 0, …}",
    ];
    assert_eq!(lines, expected);
    let table = &scopes[2].variables[1];
    assert_eq!(
        (
            table.size,
            table.bytes.len(),
            table.bytes[4],
            table.children.len()
        ),
        (4000, 256, 2, 32)
    );
    assert_eq!(
        table.children[1].address,
        table.address.map(|address| address + 4)
    );
}

#[test]
fn an_address_is_named_by_its_variable() {
    let bench = Bench::new(SOURCE, 0);
    bench.output();
    let names = &bench.notes.borrow().names;
    let names: Vec<_> = names.iter().map(Option::as_deref).collect();
    assert_eq!(
        names,
        [
            Some("buf"),
            Some("table[2]"),
            Some("messages[0]"),
            Some("messages[2].header"),
            None
        ]
    );
}

#[test]
fn a_struct_parameter_in_registers_shows_its_members_as_they_are_now() {
    let source = "#include <probe.h>
        struct point { short x; int y; };
        void look(struct point at) { at.y++; probe_look(); }
        int main(void) { look((struct point){-1, 2}); }";
    let bench = Bench::new(source, 0);
    bench.output();
    let at = &bench.notes.borrow().scopes[0].variables[0];
    assert_eq!(line(at), "at: struct point = {-1, 3}");
    assert_eq!(line(&at.children[1]), "y: int = 3");
    assert_eq!(
        (at.address, &at.bytes[..]),
        (None, &[255, 255, 0, 0, 3, 0, 0, 0][..])
    );
}
