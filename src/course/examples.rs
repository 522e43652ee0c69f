//! The playground's programs, from `assets/examples/`.

use crate::run::Job;

#[derive(Debug, PartialEq, Eq)]
pub struct Example {
    pub id: &'static str,
    pub title: &'static str,
    /// Names from the program stand in backticks, here and in `suggestion`.
    pub about: &'static str,
    /// Something to change, and what to look for then.
    pub suggestion: &'static str,
    program: &'static str,
    settings: &'static [(&'static str, &'static str)],
}

impl Example {
    pub fn job(&self) -> Job {
        let mut job = Job::new("program.c", self.program);
        for (key, value) in self.settings {
            let result = job.settings.set(key, value);
            result.expect("an example's settings are valid");
        }
        job
    }
}

macro_rules! example {
    ($id:literal, $title:literal, $settings:expr, $about:literal, $suggestion:literal) => {
        Example {
            id: $id,
            title: $title,
            about: $about,
            suggestion: $suggestion,
            program: include_str!(concat!("../../assets/examples/", $id, ".c")),
            settings: &$settings,
        }
    };
}

pub const EXAMPLES: &[Example] = &[
    example!(
        "ping-pong",
        "Ping-pong",
        [("placement", "0,30")],
        "A message goes there and back. Half of the round trip is what one message costs.",
        "In Settings, give the size as an argument: 32, then 20000. \
         Then place the ranks on 0,1 and on 0,47. Which matters more, size or distance?"
    ),
    example!(
        "ring",
        "Ring on 48 cores",
        [("cores", "48")],
        "A token visits every core, and each adds its rank. Only two cores work at any moment.",
        "Play at 16× and watch the end of each row. Then let every core send before it receives."
    ),
    example!(
        "barrier",
        "Barrier",
        [("cores", "4"), ("placement", "14,21,38,33")],
        "Each core works for a different time, then flips its `gather` flag. \
         Core 0 reads them all, and flips every `release`.",
        "Use 48 cores. How long after the first core does the last one leave?"
    ),
    example!(
        "broadcast",
        "Broadcast",
        [("cores", "8"), ("placement", "16,0,10,21,24,35,38,45")],
        "`RCCE_bcast` is a loop of sends: the root serves one core after another.",
        "Write a tree with `RCCE_send` and `RCCE_recv`, in which each core that has the news \
         passes it on. Compare the times."
    ),
    example!(
        "pipelined",
        "Pipelined send",
        [("placement", "12,33")],
        "The same 20,000 bytes, twice. `RCCE_send` takes turns with the receiver. \
         `iRCCE_send` fills one half of the MPB while the other is read.",
        "Find where puts and gets overlap in the timeline. Then make `N` 8000, less than a chunk."
    ),
    example!(
        "wait-list",
        "Wait lists",
        [("cores", "4"), ("placement", "16,0,34,41")],
        "Core 0 starts a receive from every other core, and `iRCCE_wait_any` \
         hands it whichever finishes first.",
        "Open the inspector and watch core 0’s queues empty."
    ),
    example!(
        "gory-flags",
        "Your own flags",
        [("placement", "2,31")],
        "With `GORY` defined, the program allocates its own flags and buffer space. \
         This protocol puts into the receiver’s MPB, not the sender’s.",
        "Send a second note. What keeps core 0 from overwriting the first too early?"
    ),
    example!(
        "stale-line",
        "A stale cache line",
        [("placement", "12,19")],
        "Core 1 reads its MPB through a pointer, and so caches the line. Core 0 then overwrites \
         it, but the SCC has no cache coherence to tell core 1.",
        "Replace core 1’s delay with `while (*box == 0);`. Then invalidate inside that loop."
    ),
    example!(
        "counter",
        "Lock and off-chip counter",
        [("cores", "3"), ("placement", "16,9,40")],
        "Each core adds 1 to a counter in shared off-chip memory. \
         Core 0’s test-and-set register lets in one at a time.",
        "Remove the two lock calls, and look at the count."
    ),
    example!(
        "cell-ring",
        "Cell: a shift on nine ranks",
        [("cores", "9")],
        "Every rank hands 4 KiB to the next, all at once. Then `MOC_Reduce` adds up what arrived.",
        "Compare the PPE’s lane with an SPE’s. Then send 1023 ints from `out + 1`, \
         and look for the bounce."
    ),
    example!(
        "cell-bandwidth",
        "Cell: sharing a ramp",
        [("cores", "5")],
        "Three SPEs read SPE 0’s local store at once, and share the 25.6 GB/s of its ramp.",
        "Use 3 cores, and then 9. Then make `SIZE` 128: what limits the rate now?"
    ),
    example!(
        "cell-list",
        "Cell: mailboxes and a DMA list",
        [("cores", "2")],
        "The PPE mails an address. An SPE gathers a matrix’s diagonal with one list command, \
         and mails back its sum.",
        "Make the SPE write its outbound mailbox three times. Who waits for whom?"
    ),
    example!(
        "packets",
        "Sends share a packet",
        [],
        "NewMadeleine sends the first message at once. The others pile up behind it, and then \
         share a packet: copied, pointed at, or only announced.",
        "In Settings, choose the strategy `default`. Then move the same program to the SCC or \
         the Cell, and open the layer below."
    ),
    example!(
        "two-rails",
        "One message, two rails",
        [("rails", "2"), ("strategy", "split_balance")],
        "The receiver asks for half of a large message on each of two networks.",
        "Note the time, and then set Rails to 1. With the strategy `aggreg`, does the second \
         rail still help?"
    ),
    example!(
        "contention",
        "Contended links",
        [("cores", "16"), ("network", "tree")],
        "Each node sends to the one halfway round. Open the Network layer to see where the \
         frames meet.",
        "Compare the times of the four networks. Then send to the next node instead."
    ),
    example!(
        "one-sided",
        "One-sided put",
        [("machine", "cluster"), ("speeds", "1000,200")],
        "Node 0 writes a text and then a flag into node 1’s memory. Node 1 only watches its own flag.",
        "In Settings, set Progress to in-call. Why does node 1 now wait for ever? \
         Mend it with `nm_sr_progress(s)` in its loop."
    ),
    example!(
        "multicast",
        "Multicast trees",
        [("machine", "cluster"), ("cores", "8")],
        "The root sends one block to all the others. Each copy carries the list that its receiver must serve.",
        "In Settings, try each tree, then 64 nodes, then 48 cores of the SCC, where the tree lies over the mesh. \
         An argument sets the size."
    ),
    example!(
        "mpi-pi",
        "MPI: computing pi",
        [("cores", "4")],
        "`MPI_Bcast` tells every rank how many strips to use. Each adds up its share, and \
         `MPI_Reduce` adds up the shares.",
        "Use 64 cores, and look for the two trees. Is the run 16 times as fast?"
    ),
    example!(
        "mpi-farm",
        "MPI: a task farm",
        [("cores", "4")],
        "Rank 0 hands the next task to whichever worker answers first, by `MPI_ANY_SOURCE`.",
        "Read from the matrix who got the most tasks. Then slow one worker down: in Settings, \
         give the speeds 1000,250."
    ),
];
