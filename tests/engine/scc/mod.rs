//! The SCC, with RCCE and iRCCE on it.

mod collectives;
mod findings;
mod gory;
mod handshakes;
mod polling;
mod properties;
mod requests;
mod timing;
mod traps;

use crate::support::Lab;

/// `body` as the middle of `main`. It has `me`, `cores`, a buffer `out` full of the core's letter
/// (a, b, ...), a zeroed buffer `in`, and requests `s1` to `s3` and `r1` to `r3`.
pub fn program(body: &str) -> Lab {
    Lab::new(&format!(
        r#"#include <assert.h>
        #include <string.h>
        #include <unistd.h>
        #include "iRCCE.h"
        #define BARRIER RCCE_barrier(&RCCE_COMM_WORLD)
        static char out[70000], in[70000];
        static int parity(int rank, void *aux) {{ return rank % *(int *)aux; }}
        int RCCE_APP(int argc, char **argv) {{
            RCCE_init(&argc, &argv);
            iRCCE_init();
            int me = RCCE_ue(), cores = RCCE_num_ues();
            memset(out, 'a' + me, sizeof out);
            iRCCE_SEND_REQUEST s1, s2, s3;
            iRCCE_RECV_REQUEST r1, r2, r3;
            {body}
            return RCCE_finalize();
        }}"#
    ))
}
