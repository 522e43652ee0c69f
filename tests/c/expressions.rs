//! Generated integer expressions must have the value, size and signedness that gcc gives them.
//! `record.sh` records those in `expressions.out`.

use crate::bench::Bench;

const SEED: u64 = 2011;
const EXPRESSIONS: usize = 2000;
const TYPES: [&str; 12] = [
    "_Bool",
    "char",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long",
    "unsigned long",
    "long long",
    "unsigned long long",
];
const FIELDS: [(&str, u32); 6] = [
    ("int", 3),
    ("unsigned", 5),
    ("int", 17),
    ("unsigned", 31),
    ("unsigned", 32),
    ("_Bool", 1),
];
const EDGES: [u64; 12] = [
    0,
    1,
    2,
    127,
    128,
    255,
    32_767,
    65_535,
    (1 << 31) - 1,
    1 << 31,
    (1 << 32) - 1,
    (1 << 63) - 1,
];

/// A linear congruential generator, spelt out because the recorded values depend on its sequence.
struct Generator(u64);

impl Generator {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    fn literal(&mut self) -> String {
        let value = match self.below(3) {
            0 => self.pick(&EDGES),
            _ => self.0 >> (1 + self.below(63)),
        };
        let suffix = self.pick(&["", "", "", "u", "l", "ul", "ll", "ull"]);
        match self.below(4) {
            0 => format!("{value:#x}{suffix}"),
            1 => format!("0{value:o}{suffix}"),
            _ => format!("{value}{suffix}"),
        }
    }

    fn variable(&mut self) -> String {
        match self.below(4) {
            0 => format!("bits.f{}", self.below(FIELDS.len())),
            _ => format!("v{}", self.below(TYPES.len())),
        }
    }

    /// Divisors and shift counts are kept in the range that C defines.
    fn operation(&mut self, depth: u32, constant: bool) -> (&'static str, String) {
        let operator = self.pick(&["+", "-", "*", "&", "|", "^", "/", "%", "<<", ">>"]);
        let operand = self.expression(depth, constant);
        match operator {
            "/" | "%" => (
                operator,
                format!("({}(({operand} & 1023) + 2))", self.pick(&["", "-"])),
            ),
            "<<" | ">>" => (operator, format!("({operand} & 31)")),
            _ => (operator, operand),
        }
    }

    fn expression(&mut self, depth: u32, constant: bool) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return if constant || self.below(4) == 0 {
                self.literal()
            } else {
                self.variable()
            };
        };
        let first = self.expression(depth, constant);
        match self.below(12) {
            0 => format!("({}{first})", self.pick(&["-", "~", "~", "+", "-", "!"])),
            1 | 2 => format!("(({}){first})", self.pick(&TYPES)),
            3 => {
                let operator = self.pick(&["<", "<=", ">", ">=", "==", "!=", "&&", "||"]);
                format!("({first} {operator} {})", self.expression(depth, constant))
            }
            4 => format!(
                "({first} ? {} : {})",
                self.expression(depth, constant),
                self.expression(depth, constant)
            ),
            _ => {
                let (operator, second) = self.operation(depth, constant);
                format!("({first} {operator} {second})")
            }
        }
    }

    /// One line of C that prints one line. Half of the variables lie in memory.
    fn statement(&mut self) -> String {
        let depth = 1 + self.below(3) as u32;
        let fresh = format!(
            "{} = {}{};",
            self.variable(),
            self.pick(&["", "-"]),
            self.literal()
        );
        match self.below(5) {
            0 => {
                let folded = self.expression(depth, true);
                format!("{{ static typeof({folded}) folded = {folded}; SHOW(folded); }}")
            }
            1 => {
                let (target, (operator, operand)) =
                    (self.variable(), self.operation(depth - 1, false));
                format!("{fresh} {target} {operator}= {operand}; SHOW(+{target});")
            }
            _ => format!("{fresh} SHOW({});", self.expression(depth, false)),
        }
    }
}

/// The program, and its statements.
fn generate() -> (String, Vec<String>) {
    let mut generator = Generator(SEED);
    let statements: Vec<_> = (0..EXPRESSIONS).map(|_| generator.statement()).collect();
    let variables: String = (TYPES.iter().enumerate())
        .map(|(index, name)| {
            format!(
                "{} {name} v{index} = -{index};\n",
                ["static", "auto"][index % 2]
            )
        })
        .collect();
    let fields: String = (FIELDS.iter().enumerate())
        .map(|(index, (name, width))| format!("{name} f{index} : {width}; "))
        .collect();
    let program = format!(
        "#include <stdio.h>
#define SHOW(e) printf(\"%llx %c%zu\\n\", (unsigned long long)(e), (typeof(e))-1 < 0 ? 'i' : 'u', sizeof(e))
struct {{ {fields}}} bits;
int main(void) {{\n{variables}{}\n}}\n",
        statements.join("\n")
    );
    (program, statements)
}

#[test]
fn generated_expressions_agree_with_gcc() {
    let (program, statements) = generate();
    let (printed, expected) = (
        Bench::new(&program, 0).output(),
        include_str!("expressions.out"),
    );
    for ((statement, printed), expected) in
        statements.iter().zip(printed.lines()).zip(expected.lines())
    {
        assert_eq!(printed, expected, "{statement}");
    }
    assert_eq!(
        [printed.lines().count(), expected.lines().count()],
        [EXPRESSIONS; 2]
    );
}

#[test]
#[ignore = "record.sh runs this"]
fn write_the_expressions() {
    if let Some(path) = std::env::var_os("EXPRESSIONS_TO") {
        std::fs::write(path, generate().0).unwrap();
    }
}
