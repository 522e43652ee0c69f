//! Links and saved work. The files in `fixtures/` are never rewritten: a new format gets new ones.

mod links;
mod work;
