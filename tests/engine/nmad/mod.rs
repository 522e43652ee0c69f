//! NewMadeleine's core, on all three machines.

mod cluster;
mod delivery;
mod mistakes;
mod packets;
mod requests;
mod wire;

use underpass::trace::{Event, EventKind, NmadEvent, RecordKind, Recording};

use crate::support::Lab;

pub const MACHINES: [&str; 3] = ["cluster", "scc", "cell"];

/// `body` runs on every core, with the session `s`, `me`, `n`, and `gate[rank]`.
fn lab(body: &str) -> Lab {
    Lab::new(&format!(
        "#include <assert.h>
         #include <stdio.h>
         #include <stdlib.h>
         #include <string.h>
         #include <unistd.h>
         #include <nm_launcher_interface.h>
         #include <nm_sendrecv_interface.h>
         int main(int argc, char **argv) {{
           int me, n; nm_session_t s; nm_gate_t gate[64]; nm_sr_request_t r[8];
           nm_launcher_init(&argc, argv); nm_session_open(&s, \"test\");
           nm_launcher_get_rank(&me); nm_launcher_get_size(&n);
           for (int i = 0; i < n; i++) nm_launcher_get_gate(i, &gate[i]);
           {body}
           nm_session_close(s);
           nm_launcher_exit();
         }}"
    ))
}

/// Core 0 runs `sender` and core 1 `receiver`, each with a buffer `b` of 100,000 bytes.
fn pair(sender: &str, receiver: &str) -> Lab {
    lab(&format!(
        "static char b[100000];\nif (me == 0) {{\n{sender}\n}} else {{\n{receiver}\n}}"
    ))
}

fn events(recording: &Recording) -> impl Iterator<Item = (Event, NmadEvent)> {
    recording
        .events
        .iter()
        .filter_map(|event| match event.kind {
            EventKind::Nmad(kind) => Some((event, kind)),
            _ => None,
        })
}

/// The track, size and records of each packet that `core` posts.
fn packets(recording: &Recording, core: u8) -> Vec<(u8, u32, Vec<RecordKind>)> {
    let (mut packets, mut records) = (Vec::new(), Vec::new());
    for (_, event) in events(recording).filter(|(event, _)| event.core.0 == core) {
        match event {
            NmadEvent::RecordPacked { record, .. } => records.push(record),
            NmadEvent::PacketPosted { track, bytes, .. } => {
                packets.push((track.0, bytes, std::mem::take(&mut records)))
            }
            _ => {}
        }
    }
    packets
}
