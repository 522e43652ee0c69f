//! Seeded tests on generated programs.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::bench::{Bench, build};
use crate::programs::programs;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// An integer type of the model: its bits, and whether it is signed.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Type(u32, bool);

const INT: Type = Type(32, true);

impl Type {
    fn wrap(self, value: i128) -> i128 {
        let top = value << (128 - self.0);
        if self.1 {
            top >> (128 - self.0)
        } else {
            (top as u128 >> (128 - self.0)) as i128
        }
    }

    fn promoted(self) -> Type {
        if self.0 < 32 { INT } else { self }
    }

    fn common(self, other: Type) -> Type {
        let (a, b) = (self.promoted(), other.promoted());
        if a.0 == b.0 {
            Type(a.0, a.1 && b.1)
        } else if a.0 > b.0 {
            a
        } else {
            b
        }
    }

    fn name(self) -> String {
        format!("{}int{}_t", if self.1 { "" } else { "u" }, self.0)
    }
}

/// An expression with what C's rules make of it. Signed overflow wraps.
#[derive(Clone, Debug)]
struct Modelled {
    text: String,
    ty: Type,
    value: i128,
}

fn modelled(text: String, ty: Type, value: i128) -> Modelled {
    Modelled {
        text,
        ty,
        value: ty.wrap(value),
    }
}

fn binary(op: &str, left: Modelled, right: Modelled) -> Modelled {
    let ty = left.ty.common(right.ty);
    let (a, b) = (ty.wrap(left.value), ty.wrap(right.value));
    let text = format!("({} {op} {})", left.text, right.text);
    let truth = |holds: bool| (INT, i128::from(holds));
    let (ty, value) = match op {
        "<<" | ">>" => {
            let (ty, count) = (
                left.ty.promoted(),
                right.value & i128::from(left.ty.promoted().0 - 1),
            );
            let text = format!("({} {op} ({} & {}))", left.text, right.text, ty.0 - 1);
            return modelled(
                text,
                ty,
                if op == "<<" {
                    left.value << count
                } else {
                    left.value >> count
                },
            );
        }
        "/" | "%" if b == 0 || b == -1 => return left,
        "+" => (ty, a + b),
        "-" => (ty, a - b),
        "*" => (ty, a.wrapping_mul(b)),
        "/" => (ty, a / b),
        "%" => (ty, a % b),
        "&" => (ty, a & b),
        "|" => (ty, a | b),
        "^" => (ty, a ^ b),
        "<" => truth(a < b),
        "<=" => truth(a <= b),
        ">" => truth(a > b),
        ">=" => truth(a >= b),
        "==" => truth(a == b),
        "!=" => truth(a != b),
        "&&" => truth(a != 0 && b != 0),
        _ => truth(a != 0 || b != 0),
    };
    modelled(text, ty, value)
}

fn expression() -> impl Strategy<Value = Modelled> {
    const OPERATORS: [&str; 18] = [
        "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "<", "<=", ">", ">=", "==", "!=", "&&",
        "||",
    ];
    let any_type = || {
        (select(&[8, 16, 32, 64][..]), any::<bool>()).prop_map(|(bits, signed)| Type(bits, signed))
    };
    let bits = prop_oneof![
        any::<u64>(),
        (0..64u32, -2..3i64).prop_map(|(shift, near)| (1u64 << shift).wrapping_add_signed(near))
    ];
    // A leaf is a constant, which the compiler folds, or comes from a call or from memory.
    let leaf = (any_type(), bits, 0..3).prop_map(|(ty, bits, source)| {
        let name = ty.name();
        let text = match source {
            0 => format!("(({name}){bits}ul)"),
            1 => format!("(({name})same({bits}ul))"),
            _ => format!("({name}[]){{{bits}ul}}[0]"),
        };
        modelled(text, ty, bits.into())
    });
    leaf.prop_recursive(4, 24, 2, move |inner| {
        prop_oneof![
            6 => (select(&OPERATORS[..]), inner.clone(), inner.clone()).prop_map(|(op, left, right)| binary(op, left, right)),
            1 => (any_type(), inner.clone()).prop_map(|(ty, e)| modelled(format!("(({}){})", ty.name(), e.text), ty, e.value)),
            1 => inner.clone().prop_map(|e| modelled(format!("(-{})", e.text), e.ty.promoted(), -e.value)),
            1 => inner.clone().prop_map(|e| modelled(format!("(~{})", e.text), e.ty.promoted(), !e.value)),
            1 => inner.clone().prop_map(|e| modelled(format!("(!{})", e.text), INT, (e.value == 0).into())),
            1 => (inner.clone(), inner.clone(), inner).prop_map(|(test, yes, no)| {
                let text = format!("({} ? {} : {})", test.text, yes.text, no.text);
                modelled(text, yes.ty.common(no.ty), if test.value != 0 { yes.value } else { no.value })
            }),
        ]
    })
}

/// Words and single other characters.
fn pieces(source: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut rest = source;
    std::iter::from_fn(|| {
        let first = rest.chars().next()?;
        let piece;
        (piece, rest) = rest.split_at(
            rest.find(|c| !is_word(c))
                .unwrap_or(rest.len())
                .max(first.len_utf8()),
        );
        Some(piece)
    })
    .collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn integer_expressions_follow_the_rules_of_c(e in expression()) {
        let source = format!(
            "#include <stdint.h>\nint printf(const char *, ...); uint64_t same(uint64_t x) {{ return x; }}
             int main() {{ printf(\"%lu %zu\", (uint64_t){0}, sizeof {0}); }}",
            e.text
        );
        prop_assert_eq!(Bench::new(&source, 0).output(), format!("{} {}", e.value as u64, e.ty.0 / 8));
    }

    #[test]
    fn a_damaged_program_gives_a_placed_error_or_runs(
        program in any::<Index>(),
        edits in prop::collection::vec((any::<Index>(), any::<Index>(), 0..3), 1..3),
        backed in select(&[0, 1 << 16][..]),
    ) {
        let (_, source, _) = program.get(&programs()).clone();
        let original = pieces(&source);
        let mut damaged = original.clone();
        for (at, from, kind) in edits {
            let (at, piece) = (at.index(damaged.len()), *from.get(&original));
            match kind {
                0 => drop(damaged.remove(at)),
                1 => damaged.insert(at, piece),
                _ => damaged[at] = piece,
            }
        }
        match build(&damaged.concat()).map(|program| Bench::start(program, backed)) {
            Err(errors) => prop_assert!(errors[0].line > 0 && errors[0].rendered.contains(&errors[0].file)),
            Ok(Err(trap)) => prop_assert!(trap.to_string().contains("globals")),
            Ok(Ok(mut bench)) => {
                bench.most_ticks = 20;
                bench.try_run();
                prop_assert!(bench.process.site().line > 0 && !bench.process.variables().is_empty());
            }
        }
    }
}
