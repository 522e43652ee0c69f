//! Types as a programmer writes them.

use super::{Integer, Kind, Length, Rank, Type, Types};

impl Types {
    pub fn name(&self, ty: Type) -> String {
        self.name_within(ty, &mut 200)
    }

    /// Writes at most `budget` parameters, since `typeof` can make a type of exponential size.
    fn name_within(&self, mut ty: Type, budget: &mut usize) -> String {
        let mut declarator = String::new();
        loop {
            let qualifiers = [(ty.is_const, "const "), (ty.is_volatile, "volatile ")];
            let qualifiers: String = qualifiers
                .iter()
                .filter(|entry| entry.0)
                .map(|entry| entry.1)
                .collect();
            let inner = self
                .target(ty)
                .or(self.signature(ty).map(|signature| signature.result));
            let Some(inner) = inner.filter(|_| self.alias(ty).is_none()) else {
                let space = if declarator.is_empty() || declarator.starts_with('[') {
                    ""
                } else {
                    " "
                };
                return format!(
                    "{qualifiers}{}{space}{}",
                    self.base_name(ty),
                    declarator.trim_end()
                );
            };
            if !ty.is_pointer() && declarator.starts_with('*') {
                declarator = format!("({})", declarator.trim_end());
            }
            declarator = match (ty.kind, self.signature(ty)) {
                (_, Some(signature)) => {
                    let shown = signature.parameters.len().min(*budget);
                    *budget -= shown;
                    let mut names: Vec<_> = signature.parameters[..shown]
                        .iter()
                        .map(|&ty| self.name_within(ty, budget))
                        .collect();
                    if signature.variadic || shown < signature.parameters.len() {
                        names.push("...".to_owned());
                    } else if names.is_empty() && signature.prototyped {
                        names.push("void".to_owned());
                    }
                    format!("{declarator}({})", names.join(", "))
                }
                (Kind::Array(_, Length::Fixed(length)), _) => format!("{declarator}[{length}]"),
                (Kind::Array(..), _) => format!("{declarator}[]"),
                _ => format!("*{qualifiers}{declarator}"),
            };
            ty = inner;
        }
    }

    fn base_name(&self, ty: Type) -> String {
        if let Some(alias) = self.alias(ty) {
            return alias.to_owned();
        }
        if let Some(record) = self.record_of(ty) {
            let keyword = if record.is_union { "union" } else { "struct" };
            return format!("{keyword} {}", record.tag.as_deref().unwrap_or("{...}"));
        }
        match ty.kind {
            Kind::Integer(Integer { rank, signed }) => {
                let word = match rank {
                    Rank::Bool => return "_Bool".to_owned(),
                    Rank::Byte if signed => "signed char",
                    Rank::Char | Rank::Byte => "char",
                    Rank::Short => "short",
                    Rank::Int => "int",
                    Rank::Long => "long",
                    Rank::LongLong => "long long",
                };
                format!("{}{word}", if signed { "" } else { "unsigned " })
            }
            Kind::Float => "float".to_owned(),
            Kind::Double => "double".to_owned(),
            Kind::LongDouble => "long double".to_owned(),
            _ => "void".to_owned(),
        }
    }
}
