//! Each setting's key, its help, and how its value is written.

use std::str::FromStr;

use itertools::Itertools;

use super::{Form, Setting};
use crate::machine::folder;
use crate::machine::scc::CORES;
use crate::trace::MachineKind;

macro_rules! number {
    ($($part:ident.)? [$field:ident], $min:expr, $max:expr, advanced: $advanced:expr, on: $machine:expr, $label:expr, $help:expr) => {
        Setting {
            key: stringify!($field),
            label: $label,
            help: $help,
            form: Form::Number {
                min: $min,
                max: $max,
            },
            advanced: $advanced,
            only_on: $machine,
            for_nmad: matches!(concat!($(stringify!($part))?).as_bytes(), b"nmad"),
            get: |settings| settings.$($part.)?$field.to_string(),
            set: |settings, value| {
                settings.$($part.)?$field = value
                    .parse()
                    .map_err(|error| format!("is no number: {error}"))?;
                Ok(())
            },
        }
    };
}

pub const SETTINGS: &[Setting] = &[
    number!([cores], 1, 64, advanced: false, on: None, "Cores", "How many cores run the program."),
    Setting {
        key: "machine",
        label: "Machine",
        help: "The chip. With auto it is the one that the included header needs.",
        form: Form::OneOf(&["auto", "scc", "cluster", "cell"]),
        advanced: false,
        only_on: None,
        for_nmad: false,
        get: |settings| settings.machine.map_or("auto", <&str>::from).to_owned(),
        set: |settings, value| {
            settings.machine = value.parse().ok();
            Ok(())
        },
    },
    Setting {
        key: "placement",
        label: "Placement",
        help: "The core (0 to 47) on which each rank sits, as in 0,30. Ranks left out take the lowest free cores.",
        form: Form::Text,
        advanced: false,
        only_on: Some(MachineKind::Scc),
        for_nmad: false,
        get: |settings| settings.placement.iter().join(","),
        set: |settings, value| {
            settings.placement = parse_placement(value)?;
            Ok(())
        },
    },
    Setting {
        key: "copy",
        label: "Copies",
        help: "Tuned copies read ahead, so that writes hit the cache. Plain ones go word by word.",
        form: Form::OneOf(&["tuned", "plain"]),
        advanced: false,
        only_on: Some(MachineKind::Scc),
        for_nmad: false,
        get: |settings| either(settings.plain_copies, "plain", "tuned"),
        set: |settings, value| {
            settings.plain_copies = value == "plain";
            Ok(())
        },
    },
    number!([memcpy_get_threshold], 0, 4_294_967_295, advanced: false, on: Some(MachineKind::Cell), "Get threshold", "The PPE reads a local store with memcpy below this many bytes, and with DMA from there."),
    number!([memcpy_put_threshold], 0, 4_294_967_295, advanced: false, on: Some(MachineKind::Cell), "Put threshold", "The PPE writes a local store with memcpy below this many bytes, and with DMA from there."),
    number!([message_ids], 1, 255, advanced: false, on: Some(MachineKind::Cell), "Message ids", "How many sends each rank can have outstanding."),
    number!([buffer_space], 16, 16_777_216, advanced: false, on: Some(MachineKind::Cell), "Buffer space", "Bytes of main memory that each rank has for buffered sends."),
    number!([ppe_heap], 1, 512, advanced: true, on: Some(MachineKind::Cell), "PPE heap", "MiB of main memory for a program that calls malloc, beyond the 8 that it always has."),
    Setting {
        key: "strategy",
        label: "Strategy",
        help: "How NewMadeleine packs waiting messages into packets.",
        form: Form::OneOf(&["default", "aggreg", "prio", "split_balance"]),
        advanced: false,
        only_on: None,
        for_nmad: true,
        get: |settings| <&str>::from(settings.nmad.strategy).to_owned(),
        set: |settings, value| parse_into(&mut settings.nmad.strategy, value),
    },
    number!(nmad.[eager_limit], 0, 1 << 30, advanced: false, on: None, "Eager limit", "A message of more bytes waits for its receive, as one that fits no packet always does. With 0 every send waits."),
    Setting {
        key: "answers",
        label: "Open choices",
        help: "Which message a wildcard matches, what a test returns and when a one-sided operation lands: what came first, or what the schedule has chosen.",
        form: Form::OneOf(&["first", "chosen"]),
        advanced: true,
        only_on: None,
        for_nmad: false,
        get: |settings| either(settings.chosen_answers, "chosen", "first"),
        set: |settings, value| {
            settings.chosen_answers = value == "chosen";
            Ok(())
        },
    },
    Setting {
        key: "progress",
        label: "Progress",
        help: "Whether messages also move while the program computes, or only inside library calls.",
        form: Form::OneOf(&["background", "in-call"]),
        advanced: false,
        only_on: None,
        for_nmad: true,
        get: |settings| either(settings.nmad.background, "background", "in-call"),
        set: |settings, value| {
            settings.nmad.background = value == "background";
            Ok(())
        },
    },
    Setting {
        key: "tree",
        label: "Tree",
        help: "How a multicast's list of recipients is cut into the parts that relays serve.",
        form: Form::OneOf(&["flat", "chain", "binary", "k-ary", "binomial", "k-nomial"]),
        advanced: false,
        only_on: None,
        for_nmad: true,
        get: |settings| settings.nmad.tree.shape.to_string(),
        set: |settings, value| parse_into(&mut settings.nmad.tree.shape, value),
    },
    Setting {
        key: "tree_k",
        label: "Tree’s k",
        help: "The k of the k-ary and k-nomial trees.",
        form: Form::Number { min: 2, max: 64 },
        advanced: false,
        only_on: None,
        for_nmad: true,
        get: |settings| settings.nmad.tree.k.to_string(),
        set: |settings, value| parse_into(&mut settings.nmad.tree.k, value),
    },
    Setting {
        key: "network",
        label: "Network",
        help: "How the nodes are joined. Frames that share a link wait for each other.",
        form: Form::OneOf(&["crossbar", "ring", "tree", "backbone"]),
        advanced: false,
        only_on: Some(MachineKind::Cluster),
        for_nmad: false,
        get: |settings| <&str>::from(settings.cluster.network).to_owned(),
        set: |settings, value| parse_into(&mut settings.cluster.network, value),
    },
    number!(cluster.[rails], 1, 2, advanced: false, on: Some(MachineKind::Cluster), "Rails", "How many separate networks join the nodes."),
    number!(cluster.[latency], 0, 1_000_000_000, advanced: true, on: Some(MachineKind::Cluster), "Latency", "Nanoseconds through one switch, or along one link of a ring."),
    number!(cluster.[overhead], 0, 1_000_000_000, advanced: true, on: Some(MachineKind::Cluster), "Overhead", "Nanoseconds that a node spends on sending or receiving one packet."),
    number!(cluster.[bandwidth], 1, 1_000_000, advanced: true, on: Some(MachineKind::Cluster), "Bandwidth", "Megabytes a second on each link."),
    Setting {
        key: "speeds",
        label: "Node speeds",
        help: "Millions of instructions a second for each node, as in 1000,250. Nodes left out have 1000.",
        form: Form::Text,
        advanced: true,
        only_on: Some(MachineKind::Cluster),
        for_nmad: false,
        get: |settings| settings.cluster.speeds.iter().join(","),
        set: |settings, value| {
            let speed = |word: &str| {
                word.parse()
                    .ok()
                    .filter(|speed| (1..=100_000).contains(speed))
                    .ok_or(format!("takes speeds from 1 to 100000, not `{word}`"))
            };
            settings.cluster.speeds = words(value).map(speed).collect::<Result<_, _>>()?;
            Ok(())
        },
    },
    number!(nmad.[unexpected_limit], 1, 1024, advanced: true, on: None, "Unexpected limit", "MiB that a core may hold for messages that no receive wants yet."),
    number!([start_time], 0, 4_294_967_295, advanced: true, on: None, "Start time", "What time() gives when the run starts. A seed adds up to a year."),
    number!([folder_limit], 1, folder::MAX_MEBIBYTES as u64, advanced: true, on: None, "Folder limit", "MiB that the files in the folder may take together, and that standard input may have."),
    // The ceiling keeps turn numbers within 32 bits.
    number!([work_limit], 1, 100_000, advanced: true, on: None, "Work limit", "Millions of instructions, of all cores together, after which a run is stopped."),
    number!([output_limit], 1, 65_536, advanced: true, on: None, "Output limit", "KiB of output after which a run is stopped."),
    number!([heap_limit], 1, 1024, advanced: true, on: None, "Heap limit", "MiB of heap for each core, past which malloc gives NULL."),
    number!([event_limit], 1, 4_000_000, advanced: true, on: None, "Event limit", "Events after which recording stops, while the run goes on."),
];

fn either(is_on: bool, on: &str, off: &str) -> String {
    if is_on { on } else { off }.to_owned()
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ' ']).filter(|word| !word.is_empty())
}

fn parse_into<T: FromStr>(field: &mut T, value: &str) -> Result<(), String> {
    *field = value.parse().map_err(|_| format!("cannot be `{value}`"))?;
    Ok(())
}

fn parse_placement(text: &str) -> Result<Vec<u8>, String> {
    let mut cores = Vec::new();
    for word in words(text) {
        match word.parse() {
            Ok(core) if cores.contains(&core) => {
                return Err(format!("puts two ranks on core {core}"));
            }
            Ok(core) if core < CORES => cores.push(core),
            _ => {
                return Err(format!(
                    "takes core numbers from 0 to {}, not `{word}`",
                    CORES - 1
                ));
            }
        }
    }
    Ok(cores)
}
