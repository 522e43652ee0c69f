//! The headers of the C library, which are built into the compiler.

use super::lexer::is_word_character;
use crate::c::diagnostic::suggestion;

macro_rules! headers {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../assets/include/libc/", $name)))),*]
    };
}

const HEADERS: &[(&str, &str)] = headers!(
    "stddef.h" "stdarg.h" "stdio.h" "stdlib.h" "string.h" "math.h" "stdbool.h" "stdint.h" "inttypes.h"
    "limits.h" "float.h" "ctype.h" "assert.h" "errno.h" "time.h" "sys/time.h"
    "sys/types.h" "unistd.h" "getopt.h" "strings.h" "memory.h" "malloc.h" "stdalign.h"
    "stdnoreturn.h" "iso646.h" "alloca.h" "fcntl.h" "signal.h" "sys/stat.h" "sys/wait.h"
    "sys/resource.h" "sys/param.h" "sched.h" "locale.h" "libgen.h" "dirent.h" "setjmp.h" "wchar.h"
);

pub fn text(name: &str) -> Option<&'static str> {
    HEADERS
        .iter()
        .find(|header| header.0 == name)
        .map(|header| header.1)
}

/// The header that declares `name`. Our headers name no parameters, so any whole word counts.
pub fn header_declaring(name: &str) -> Option<&'static str> {
    let declares = |text: &str| {
        text.lines().any(|line| {
            let declared = match line.strip_prefix("#define ") {
                Some(definition) => definition.split([' ', '(']).next().unwrap_or_default(),
                None if line.starts_with(['#', '/', ' ']) => "",
                None => line,
            };
            declared
                .split(|c| !is_word_character(c))
                .any(|word| word == name)
        })
    };
    HEADERS
        .iter()
        .find(|header| declares(header.1))
        .map(|header| header.0)
}

/// "; add `#include <x.h>`" if a header of the C library declares `name`.
pub fn include_hint(name: &str) -> Option<String> {
    header_declaring(name).map(|header| format!("; add `#include <{header}>`"))
}

pub fn why_missing(name: &str) -> String {
    const CPP: [&str; 14] = [
        "iostream",
        "vector",
        "string",
        "algorithm",
        "map",
        "fstream",
        "sstream",
        "iomanip",
        "chrono",
        "cstdio",
        "cstdlib",
        "cstring",
        "cmath",
        "bits/stdc++.h",
    ];
    match name {
        "omp.h" => "OpenMP is not supported: each core runs one thread".to_owned(),
        "pthread.h" | "threads.h" | "stdatomic.h" | "semaphore.h" => {
            format!("threads (<{name}>) are not supported: each core runs one thread")
        }
        _ if CPP.contains(&name) => format!("<{name}> is a C++ header, and the lab runs only C"),
        _ => format!(
            "cannot find the header `{name}`{}",
            suggestion(name, HEADERS.iter().map(|header| header.0))
        ),
    }
}
