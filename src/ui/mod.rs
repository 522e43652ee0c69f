//! The page, in Yew.
//!
//! `app` holds the state. Only `stage` and the folder of each machine know what a chip looks like.

mod app;
mod bars;
mod cell;
mod cluster;
mod desk;
mod dialog;
mod disk;
mod draft;
mod drawing;
mod editor;
mod experiments;
mod findings;
mod focus;
mod go_on;
mod header;
mod host;
mod icon;
mod inputs;
mod keys;
mod lesson;
mod map;
mod menu;
mod moment;
mod mpi;
mod multicast;
mod nmad;
mod onesided;
mod player;
mod playground;
mod replay;
mod scc;
mod scheduler;
mod settings;
mod sharing;
mod shelf;
mod size;
mod stage;
mod storage;
mod text;
mod timeline;
mod tools;
mod topic;
mod workbench;

pub use app::App;
use moment::{Moment, ShownRun};
