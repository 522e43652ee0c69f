//! Starting, ending, and what there is to know about the machine.

use super::Stage;
use super::call::Call;
use super::function::functions;
use crate::api::guest::sentence;
use crate::machine::Address;
use crate::stack::mpi::{Class, Result};

functions! {
    MPI_Init: AnyTime(init);
    MPI_Init_thread: AnyTime(init_thread);
    MPI_Finalize: Quiet(finalize);
    MPI_Initialized: AnyTime(|call| call.give_flag(0, call.library.stage.get() != Stage::BeforeInit));
    MPI_Finalized: AnyTime(|call| call.give_flag(0, call.library.stage.get() == Stage::Finalized));
    MPI_Is_thread_main: Local(|call| call.give_flag(0, true));
    MPI_Query_thread: Local(|call| call.give(0, call.library.thread_level.get()));
    MPI_Wtime: Seconds(|call| call.core.read_clock().seconds());
    MPI_Wtick: Seconds(|_| 1e-9);
    MPI_Get_processor_name: Local(|call| call.give_text_and_length(0, &format!("core{}", call.core.rank)));
    MPI_Get_version: AnyTime(|call| call.give(0, 3).and(call.give(1, 1)));
    MPI_Get_library_version: AnyTime(|call| call.give_text_and_length(0, concat!("Underpass ", env!("CARGO_PKG_VERSION"))));
    MPI_Alloc_mem: Local(alloc_mem);
    MPI_Free_mem: Local(|call| call.free_memory(call.args.pointer(0)));
    MPI_Pcontrol: Local(|_| Ok(()));
}

const THREAD_MULTIPLE: i32 = 3;

fn init(call: &Call) -> Result {
    if call.library.stage.get() != Stage::BeforeInit {
        return Err(
            Class::Other.because("MPI has been started before. A program may do that only once.")
        );
    }
    call.library.stage.set(Stage::Running);
    Ok(())
}

/// A program has one thread, so every level holds.
fn init_thread(call: &Call) -> Result {
    if !(0..=THREAD_MULTIPLE).contains(&call.int(2)) {
        return Err(call.refuse(Class::Arg, 2, "must be one of the `MPI_THREAD_` levels."));
    }
    init(call)?;
    call.library.thread_level.set(call.int(2));
    call.give(3, call.int(2))
}

async fn finalize(call: &Call<'_>) -> Result {
    call.library.finalize().await;
    Ok(())
}

impl Call<'_> {
    /// As many bytes of the heap as the argument says.
    pub fn allocate(&self, size_at: usize) -> Result<Address> {
        let size = self.natural(Class::Size, size_at, self.aint(size_at))?;
        let block = self.args.process.allocate(size as u64);
        block.map(|block| Address(block.0)).ok_or_else(|| {
            Class::NoMem.because(format!(
                "the heap has no room for {} bytes.",
                self.aint(size_at)
            ))
        })
    }

    pub fn free_memory(&self, block: Address) -> Result {
        self.args.process.free(block.into()).map_err(|trap| {
            Class::Base.because(format!("the memory cannot be freed: {}.", sentence(trap)))
        })
    }
}

fn alloc_mem(call: &Call) -> Result {
    call.check_info(1)?;
    call.give(2, call.allocate(0)?)
}
