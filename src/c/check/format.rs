//! Warns of arguments that do not fit a `printf` or `scanf` format.

use super::Checker;
use super::tree::Expr;
use crate::c::parse::ast::{self, ExprKind};
use crate::c::types::{Kind, Type};

/// What one `%` takes.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Integer,
    Floating,
    Pointer,
    PointerToFloat,
    PointerToDouble,
}

/// Each argument that the format takes, with the directive that takes it.
fn wanted_by(mut format: &[u8], scans: bool) -> Vec<(Wanted, &[u8])> {
    let mut wanted = Vec::new();
    while let Some(percent) = format.iter().position(|&byte| byte == b'%') {
        format = &format[percent..];
        let options = format[1..]
            .iter()
            .take_while(|byte| b"0123456789-+ #'.*hlLzjtq".contains(byte))
            .count();
        let Some(directive) = format.split_off(..options + 2) else {
            break;
        };
        let stars = directive.iter().filter(|&&byte| byte == b'*').count();
        let is_long = matches!(directive[options], b'l' | b'L');
        let kind = match (directive[options + 1].to_ascii_lowercase(), scans) {
            (b'%', _) => continue,
            (_, true) if stars > 0 => continue,
            (b'f' | b'e' | b'g' | b'a', true) if is_long => Wanted::PointerToDouble,
            (b'f' | b'e' | b'g' | b'a', true) => Wanted::PointerToFloat,
            (b'f' | b'e' | b'g' | b'a', false) => Wanted::Floating,
            (b'd' | b'i' | b'u' | b'o' | b'x' | b'c', false) => Wanted::Integer,
            (b's' | b'p' | b'n', false) | (_, true) => Wanted::Pointer,
            _ => break,
        };
        wanted.extend(std::iter::repeat_n((Wanted::Integer, directive), stars));
        wanted.push((kind, directive));
    }
    wanted
}

impl Checker<'_> {
    pub(super) fn check_format(
        &mut self,
        callee: &ast::Expr,
        written: &[ast::Expr],
        arguments: &[Expr],
    ) {
        let ExprKind::Name(name) = &callee.kind else {
            return;
        };
        let position = match &**name {
            "printf" | "scanf" => 0,
            "fprintf" | "sprintf" | "fscanf" | "sscanf" => 1,
            "snprintf" => 2,
            _ => return,
        };
        let Some(ast::Expr {
            kind: ExprKind::String(format, _),
            span,
        }) = written.get(position)
        else {
            return;
        };
        for (index, (wanted, directive)) in wanted_by(format, name.ends_with("scanf"))
            .into_iter()
            .enumerate()
        {
            let directive = String::from_utf8_lossy(directive);
            let Some(argument) = arguments.get(position + 1 + index) else {
                return self.sources.warn(
                    *span,
                    format!("there is no argument for the `{directive}` in this format"),
                );
            };
            let target = self.types().target(argument.ty).map(|target| target.kind);
            let (fits, needed) = match wanted {
                Wanted::Integer => (
                    !argument.ty.is_floating() && !argument.ty.is_record(),
                    "a whole number",
                ),
                Wanted::Floating => (argument.ty.is_floating(), "a `double`"),
                Wanted::Pointer => (argument.ty.is_pointer(), "a pointer"),
                Wanted::PointerToFloat => (target == Some(Type::FLOAT.kind), "a `float *`"),
                Wanted::PointerToDouble => (
                    matches!(target, Some(Kind::Double | Kind::LongDouble)),
                    "a `double *`",
                ),
            };
            if !fits {
                self.sources.warn(
                    argument.span,
                    format!(
                        "`{directive}` needs {needed}, but this is `{}`",
                        self.type_name(argument.ty)
                    ),
                );
            }
        }
    }
}
