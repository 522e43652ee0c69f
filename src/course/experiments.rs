//! The ready-made experiments, whose programs are in `assets/experiments/`.

use crate::machine::scc::measured::WAYS;
use crate::run::Job;
use crate::run::experiment::{Measure, Place, Plan, Variant, View};

pub struct Experiment {
    pub title: &'static str,
    /// What to look for. Names from the program stand in backticks.
    pub about: &'static str,
    program: &'static str,
    knob: &'static str,
    values: &'static str,
    /// Each with its name and its changes.
    variants: &'static [(&'static str, &'static str)],
    measure: fn() -> Measure,
}

impl Experiment {
    pub fn job(&self) -> Job {
        Job::new("program.c", self.program)
    }

    pub fn plan(&self) -> Plan {
        let variants = self.variants.iter();
        Plan {
            knob: self.knob.to_owned(),
            values: self.values.to_owned(),
            variants: variants
                .map(|(name, changes)| Variant::changing(name, changes))
                .collect(),
        }
    }

    pub fn view(&self) -> View {
        View {
            measure: (self.measure)(),
            with_chip: self.variants.iter().any(|(name, _)| WAYS.contains(name)),
            ..View::default()
        }
    }
}

macro_rules! program {
    ($name:literal) => {
        include_str!(concat!("../../assets/experiments/", $name, ".c"))
    };
}

pub const EXPERIMENTS: &[Experiment] = &[
    Experiment {
        title: "The model and the real SCC",
        about: "Ping-pong between two cores. Pipelining pays once a message fills the MPB, at 8K. \
                Bandwidth falls where a message outgrows a cache.",
        program: program!("scc-ping-pong"),
        knob: "BYTES",
        values: "32, 64, 128, ..., 1M",
        variants: &[
            (WAYS[0], "copy=plain"),
            (WAYS[1], "copy=tuned"),
            (WAYS[2], "copy=tuned PIPELINED=1"),
        ],
        measure: || Measure::Bandwidth,
    },
    Experiment {
        title: "Eager or rendezvous",
        about: "MPI ping-pong on the cluster. A rendezvous costs a round trip before the data, \
                which matters less the larger the message is.",
        program: program!("mpi-ping-pong"),
        knob: "BYTES",
        values: "16, 32, 64, ..., 256K",
        variants: &[
            ("Eager while it fits", ""),
            ("Always rendezvous", "eager_limit=0"),
        ],
        measure: || Measure::Latency,
    },
    Experiment {
        title: "Three machines",
        about: "One MPI ping-pong on each machine. Small messages show what a message costs to \
                start, and large ones how fast the bytes move.",
        program: program!("mpi-ping-pong"),
        knob: "BYTES",
        values: "16, 32, 64, ..., 64K",
        variants: &[
            ("SCC", "machine=scc"),
            ("Cell", "machine=cell"),
            ("Cluster", "machine=cluster"),
        ],
        measure: || Measure::Latency,
    },
    Experiment {
        title: "The limit of speed-up",
        about: "More nodes share the sum, but the broadcast and the reduction grow. \
                The smaller the problem, the sooner they win.",
        program: include_str!("../../assets/examples/mpi-pi.c"),
        knob: "cores",
        values: "1, 2, 4, 8, 16, 24, ..., 64",
        variants: &[
            ("300,000 strips", "STRIPS=300000"),
            ("30,000 strips", "STRIPS=30000"),
            ("3,000 strips", "STRIPS=3000"),
        ],
        measure: || Measure::SpeedUp,
    },
    Experiment {
        title: "Which tree?",
        about: "One node multicasts 16K to all the others. A flat tree or a chain takes time in \
                proportion to the nodes; a real tree, to their logarithm.",
        program: program!("multicast"),
        knob: "cores",
        values: "2, 4, 8, 16, 24, ..., 64",
        variants: &[
            ("Flat", "tree=flat"),
            ("Chain", "tree=chain"),
            ("Binary", "tree=binary"),
            ("Binomial", "tree=binomial"),
        ],
        measure: || Measure::Time,
    },
    Experiment {
        title: "Cell: memcpy or DMA",
        about: "The PPE reads an SPE’s local store. Its own loads start at once but crawl, and DMA \
                is the other way round. MOC’s threshold sits where the lines cross.",
        program: program!("cell-get"),
        knob: "BYTES",
        values: "16, 32, 64, ..., 16K",
        variants: &[
            ("memcpy", "memcpy_get_threshold=1M"),
            ("DMA", "memcpy_get_threshold=0"),
        ],
        measure: || Measure::Printed(Place::first_in("One get takes 1 µs")),
    },
];
