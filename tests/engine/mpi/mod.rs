//! `mpi.h`.

mod arguments;
mod collectives;
mod listed;
mod mistakes;
pub mod programs;
mod rules;
mod windows;

use crate::support::Lab;

/// `body` runs between `MPI_Init` and `MPI_Finalize`, after `functions`.
fn program(functions: &str, body: &str, ranks: usize) -> Lab {
    let text = format!(
        "#include <assert.h>\n#include <mpi.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\
         #define WORLD MPI_COMM_WORLD\n#define IGNORE MPI_STATUS_IGNORE\n{functions}\n\
         int main(void) {{\n\
         int me, n, x = 0, y = 0, a[8] = {{0}}, b[8] = {{0}}; MPI_Request r, rs[4]; MPI_Status s;\n\
         MPI_Init(NULL, NULL); MPI_Comm_rank(WORLD, &me); MPI_Comm_size(WORLD, &n);\n\
         {body}\n\
         MPI_Finalize();\n}}\n"
    );
    Lab::new(&text).set("cores", ranks)
}

pub fn ranks(ranks: usize, body: &str) -> Lab {
    program("", body, ranks)
}
