//! Code generation and linking: from the typed tree to a [`Program`].

mod call;
mod emitter;
mod expression;
mod place;
mod statement;
mod unpacking;

use super::Environment;
use super::bytecode::{Body, Code, Function, Program};
use super::check::tree::{self, Module};
use super::diagnostic::{Problem, Result, Severity, fail};
use super::libc;
use super::source::{Sources, Span};

/// Generates the functions that are visible to other units, and whatever those refer to.
pub fn generate(module: Module, sources: &mut Sources, env: &dyn Environment) -> Result<Program> {
    let Module {
        types,
        functions,
        globals,
        references,
    } = module;
    let missing = functions.iter().map(|function| Function {
        name: function.name.to_string(),
        body: Body::Missing,
    });
    let mut program = Program {
        types,
        globals,
        functions: missing.collect(),
        ..Program::default()
    };
    if sources.has_errors() {
        return Ok(program);
    }
    let exported = (0..)
        .zip(&functions)
        .filter(|(_, function)| !function.is_static && function.body.is_some());
    let Some((main, _)) = exported
        .clone()
        .find(|(_, function)| &*function.name == "main")
    else {
        fail!(
            Span::default(),
            "the program has no `main` function to start from"
        );
    };
    program.main = main;
    let mut wanted: Vec<_> = exported
        .map(|(id, _)| (id, Span::default()))
        .chain(references)
        .collect();
    let mut is_done = vec![false; functions.len()];
    let (mut next, mut defined) = (0, Vec::new());
    while let Some(&(id, span)) = wanted.get(next) {
        next += 1;
        if std::mem::replace(&mut is_done[id as usize], true) {
            continue;
        }
        let function = &functions[id as usize];
        program.functions[id as usize].body = match &function.body {
            Some(body) => {
                wanted.extend(&body.references);
                defined.push((id, body));
                Body::Code(Code::default())
            }
            None => link(function, span, &mut program, sources, env),
        };
    }
    for (id, body) in defined {
        program.functions[id as usize].body =
            Body::Code(unpacking::translate(&mut program, sources, body)?);
    }
    program.files = sources.files.iter().map(|file| file.name.clone()).collect();
    program.warnings = sources.diagnostics();
    Ok(program)
}

/// Finds a function that no unit defines.
fn link(
    function: &tree::Function,
    used_at: Span,
    program: &mut Program,
    sources: &mut Sources,
    env: &dyn Environment,
) -> Body {
    let name = &function.name;
    let signature = function
        .in_header
        .and_then(|(_, ty)| program.types.signature(ty));
    if let Some(signature) = signature.filter(|_| env.provides(name)) {
        program.imports.push(name.to_string());
        return Body::Host {
            import: program.imports.len() - 1,
            parameters: signature.parameters.len(),
            variadic: signature.variadic,
        };
    }
    let message = match (
        libc::find(name),
        function.in_header,
        &function.undeclared_hint,
    ) {
        (Some(body), ..) if !function.is_static => return body,
        (_, Some(_), _) => {
            sources.warn(
                used_at,
                format!("the lab does not support `{name}`; the run stops if it gets here"),
            );
            return Body::Missing;
        }
        (_, _, Some(hint)) => format!("`{name}` is not declared{hint}"),
        _ if env.provides(name) => {
            format!("`{name}` belongs to a library; include its header instead of declaring it")
        }
        _ => format!("`{name}` is declared, but no file defines it"),
    };
    sources.report(
        Severity::Error,
        Problem {
            span: used_at,
            message,
        },
    );
    Body::Missing
}
