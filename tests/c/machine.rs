//! What a machine relies on: device and backed memory, loans, callbacks, ticks and state marks.

use underpass::c::{Access, Trap};

use crate::bench::{Bench, build};
use crate::traps;

fn bench(code: &str, backed: u32) -> Bench {
    Bench::new(
        &format!(
            "#include <probe.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n{code}"
        ),
        backed,
    )
}

/// The line of `bench`'s code that is the first.
const FIRST_LINE: u32 = 5;

#[test]
fn every_access_to_a_device_reaches_the_host() {
    let code = "int main() {
        char *all = probe_device(0, 64); volatile int *word = probe_device(8, 4); pair p = {1, 2};
        *word = 0x6968; printf(\"%s\", all + 8); memset(all + 16, 1, 16); *(pair *)(all + 32) = p;
        printf(\" %d %d\", *(int *)((unsigned long)all + 32), (char *)word == all + 8);
    }";
    let bench = bench(code, 0);
    assert_eq!(bench.output(), "hi 1 1");
    let expected = [
        "store 4 at device+8 volatile",
        "load 1 at device+8",
        "load 1 at device+9",
        "load 1 at device+10",
        "store 16 at device+16",
        "store 16 at device+32",
        "load 4 at device+32",
    ];
    assert_eq!(bench.notes.borrow().accesses, expected);
}

#[test]
fn devices_are_checked_like_any_object() {
    traps::check(
        0,
        Trap::Memory,
        &[
            (
                "char *d = probe_device(0, 8);\nd[8] = 1; //!",
                "offset 8 of the device",
            ),
            (
                "char *d = probe_device(0, 8); probe_unmap(d);\nd[0] = 1; //!",
                "already been freed",
            ),
            (
                "probe_mark(probe_device(0, 8)); //!",
                "needs the core's own memory",
            ),
        ],
    );
}

#[test]
fn only_volatile_accesses_to_backed_memory_reach_the_host() {
    let code = "volatile int flag; int plain; int main() { plain = 1; flag = plain; printf(\"%d\", flag); }";
    let (backed, private) = (bench(code, 4096), bench(code, 0));
    assert_eq!(
        (backed.output(), private.output()),
        ("1".to_owned(), "1".to_owned())
    );
    assert_eq!(
        backed.notes.borrow().accesses,
        ["store 4 at store volatile", "load 4 at store volatile"]
    );
    assert!(private.notes.borrow().accesses.is_empty());
    assert!(backed.process.global("flag").unwrap().address() < 64);
}

#[test]
fn outgrowing_backed_memory_says_what_takes_the_room() {
    traps::check(
        8192,
        Trap::Memory,
        &[
            (
                "static char table[6000];\nmalloc(3000); //!",
                "3000 bytes from malloc in the store: globals take 6000 bytes, the heap 0 bytes",
            ),
            (
                "char table[6000]; void f() { char local[3000]; }\nint main() {\nf(); //!\n}",
                "the largest object is `table` (6000 bytes)",
            ),
            (
                "int f(int n) {\nreturn f(n + 1); //!\n}\nint main() { f(0); }",
                "no room for this call in the store",
            ),
        ],
    );
    let start = |backed| {
        Bench::start(
            build("char huge[100000000]; int main() {}").unwrap(),
            backed,
        )
        .err()
    };
    assert!(matches!(start(8192), Some(Trap::Memory(message)) if message.contains("`huge`")));
    assert!(matches!(start(0), Some(Trap::Limit(_))));
}

#[test]
fn usage_follows_the_heap() {
    let bench = bench(
        "char table[1000]; int main() { free(malloc(5000)); malloc(100); }",
        8192,
    );
    bench.output();
    let usage = bench.process.usage();
    assert_eq!((usage.globals, usage.heap), (1000, 112));
}

#[test]
fn touching_a_lent_range_is_noted_once_a_line_and_goes_ahead() {
    let code = "int main() { char buf[16] = \"abc\", *block = malloc(4);
        int sent = probe_lend(buf, 4, 1), received = probe_lend(buf + 8, 4, 0); probe_lend(block, 4, 1);
        buf[4] = buf[7] = buf[12] = buf[0];
        for (int i = 0; i < 3; i++) buf[i] = 'x';
        printf(\"%s%s\", buf, buf + 8);
        probe_release(sent); buf[0] = 0;
        free(block);
        { int scoped; probe_lend(&scoped, 4, 1);
        }
        return 0;
    }";
    for backed in [0, 4096] {
        let bench = bench(code, backed);
        assert_eq!(bench.output(), "xxx");
        let violations = bench.process.take_violations();
        let seen: Vec<_> = violations
            .iter()
            .map(|v| {
                (
                    v.site.line - FIRST_LINE,
                    v.access,
                    v.object.as_str(),
                    v.lent_at.line - FIRST_LINE,
                )
            })
            .collect();
        let expected = [
            (3, Access::Write, "`buf`", 1),
            (4, Access::Read, "`buf`", 1),
            (6, Access::Write, "a block from malloc", 1),
            (8, Access::Write, "`scoped`", 7),
            (9, Access::Write, "`buf`", 1),
        ];
        assert_eq!(seen, expected);
        assert!(bench.process.take_violations().is_empty());
    }
}

#[test]
fn the_library_ignores_loans_unless_it_touches() {
    let bench = bench("int shared[2]; int main() { probe_lend(shared, 4, 0); }", 0);
    bench.output();
    let (process, shared) = (&bench.process, bench.process.global("shared").unwrap());
    process.write(shared, &[1; 8]).unwrap();
    process.touch(shared.offset(4), 4, Access::Write);
    assert!(process.take_violations().is_empty());
    process.touch(shared.offset(3), 1, Access::Read);
    assert_eq!(process.take_violations().len(), 1);
    assert!(
        process.check(shared, 9, Access::Read).is_err()
            && process.check(shared.offset(99), 0, Access::Read).is_ok()
    );
}

#[test]
fn callbacks_nest_and_leave_the_caller_as_it_was() {
    let code = "long sum(long n) { long own[2] = {n}; return n ? probe_call(sum, n - 1) + own[0] : 0; }
        int main() { int kept = 7; long total = probe_call(sum, 10); printf(\"%ld %ld %d\", total, probe_call(labs, -2), kept); }";
    for backed in [0, 4096] {
        let bench = bench(code, backed);
        assert_eq!(
            (bench.output(), bench.process.usage().heap),
            ("55 2 7".to_owned(), 0)
        );
    }
}

#[test]
fn endless_loops_tick_at_their_line() {
    for lap in [
        "for (;;);",
        "again: goto again;",
        "while (1) memset(big, 1, sizeof big);",
        "for (;;) switch (0) default: continue;",
    ] {
        let mut bench = bench(&format!("char big[8000]; int main() {{\n{lap}\n}}"), 0);
        bench.most_ticks = 10;
        assert_eq!(
            (bench.try_run(), bench.process.site().line),
            (None, FIRST_LINE + 1),
            "{lap}"
        );
        assert!((500_000..502_000).contains(&bench.process.take_instructions()));
        assert_eq!(bench.process.take_instructions(), 0);
    }
}

/// Whether each lap's mark equals the one before, from the third lap to the sixth.
fn repeats(code: &str, backed: u32) -> Vec<bool> {
    let bench = bench(code, backed);
    bench.output();
    let marks = &bench.notes.borrow().marks;
    marks[1..]
        .windows(2)
        .map(|pair| pair[0].is_some() && pair[0] == pair[1])
        .collect()
}

#[test]
fn a_loop_that_only_polls_repeats_its_mark() {
    for code in [
        "int main() { int flag; do probe_mark(&flag); while (!flag); }",
        "int main() { for (;;) { int flag = 0; probe_mark(&flag); if (flag) break; } }",
        "int done() { int flag; probe_mark(&flag); return flag; } int main() { while (!done()) {} }",
        "int same; int main() { int flag = 0; char text[8]; while (!flag) { same = 1; strcpy(text, \"same\"); probe_mark(&flag); } }",
    ] {
        assert_eq!(
            [repeats(code, 0), repeats(code, 4096)],
            [[true; 4]; 2],
            "{code}"
        );
    }
}

#[test]
fn spinning_on_a_device_repeats_its_mark() {
    let mut bench = bench(
        "int main() { volatile char *p = probe_device(0, 1); while (*p == 0) {} }",
        0,
    );
    bench.most_ticks = 1;
    assert_eq!(bench.try_run(), None);
    let marks = &bench.notes.borrow().marks_at_loads;
    assert!(marks[1].is_some() && marks[2..].iter().all(|mark| *mark == marks[1]));
}

#[test]
fn a_loop_that_makes_progress_never_repeats_its_mark() {
    for work in [
        "laps++",
        "global++",
        "real += 0.5",
        "rand()",
        "malloc(1)",
        "((volatile int *)&global)[0]++",
    ] {
        let code = format!(
            "int global; int main() {{ int flag = 0, laps = 0; double real = 0; while (!flag) {{ {work}; probe_mark(&flag); }} }}"
        );
        assert_eq!(
            [repeats(&code, 0), repeats(&code, 4096)],
            [[false; 4]; 2],
            "{work}"
        );
    }
}

#[test]
fn sleeping_moves_the_clocks() {
    let code = "#include <sys/time.h>\n#include <unistd.h>\nint main() { struct timeval now; sleep(2); usleep(500); gettimeofday(&now, NULL);
        printf(\"%ld %ld %ld %ld\", now.tv_sec, now.tv_usec, time(NULL), clock()); fprintf(stderr, \"aside\"); }";
    let bench = bench(code, 0);
    assert_eq!(bench.output(), "1700000002 500 1700000002 0");
    assert_eq!(bench.notes.borrow().err, "aside");
}

#[test]
fn small_blocks_that_were_freed_make_room_for_a_large_one() {
    let code = "int main() { void **last = NULL, **block;
        while ((block = malloc(400))) *block = last, last = block;
        while ((block = last)) last = *block, free(block);
        printf(\"%d\", malloc(60 << 20) != NULL); }";
    assert_eq!(bench(code, 0).output(), "1");
}
