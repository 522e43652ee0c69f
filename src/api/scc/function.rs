//! Every function of `RCCE.h` and `iRCCE.h`.

use strum::{EnumString, IntoStaticStr};

#[expect(non_camel_case_types, reason = "each variant is spelt as in C")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
pub enum Function {
    RCCE_init,
    RCCE_finalize,
    RCCE_ue,
    RCCE_num_ues,
    RCCE_wtime,
    RCCE_error_string,
    RCCE_debug_set,
    RCCE_debug_unset,
    RCCE_send,
    RCCE_recv,
    RCCE_recv_test,
    RCCE_barrier,
    RCCE_bcast,
    RCCE_reduce,
    RCCE_allreduce,
    RCCE_comm_split,
    RCCE_comm_size,
    RCCE_comm_rank,
    RCCE_shmalloc,
    RCCE_shfree,
    RCCE_shflush,
    RC_cache_invalidate,
    RCCE_malloc,
    RCCE_malloc_request,
    RCCE_free,
    RCCE_put,
    RCCE_get,
    RCCE_flag_alloc,
    RCCE_flag_free,
    RCCE_flag_write,
    RCCE_flag_read,
    RCCE_wait_until,
    RCCE_acquire_lock,
    RCCE_release_lock,
    RCCE_send_gory,
    RCCE_recv_gory,
    RCCE_recv_test_gory,
    iRCCE_init,
    iRCCE_isend,
    iRCCE_isend_test,
    iRCCE_isend_wait,
    iRCCE_isend_push,
    iRCCE_isend_cancel,
    iRCCE_irecv,
    iRCCE_irecv_test,
    iRCCE_irecv_wait,
    iRCCE_irecv_push,
    iRCCE_irecv_cancel,
    iRCCE_send,
    iRCCE_recv,
    iRCCE_init_wait_list,
    iRCCE_add_to_wait_list,
    iRCCE_test_all,
    iRCCE_wait_all,
    iRCCE_test_any,
    iRCCE_wait_any,
    iRCCE_put,
    iRCCE_get,
    iRCCE_memcpy_put,
    iRCCE_memcpy_get,
}

use Function::*;

impl Function {
    /// As the learner wrote it.
    pub fn name(self) -> &'static str {
        let name = <&str>::from(self);
        name.strip_suffix("_gory").unwrap_or(name)
    }

    /// Start-up, shut-down, getters and bookkeeping are no steps of a run.
    pub fn is_silent(self) -> bool {
        matches!(
            self,
            RCCE_init
                | RCCE_finalize
                | RCCE_ue
                | RCCE_num_ues
                | RCCE_wtime
                | RCCE_error_string
                | RCCE_debug_set
                | RCCE_debug_unset
                | RCCE_comm_size
                | RCCE_comm_rank
                | RCCE_shmalloc
                | RCCE_shfree
                | RCCE_shflush
                | RCCE_malloc
                | RCCE_malloc_request
                | RCCE_free
                | RC_cache_invalidate
                | iRCCE_init
                | iRCCE_init_wait_list
                | iRCCE_add_to_wait_list
        )
    }

    /// Bookkeeping that is a step only when it has to wait for other cores.
    pub fn is_quiet(self) -> bool {
        matches!(self, RCCE_flag_alloc | RCCE_flag_free | RCCE_comm_split)
    }

    pub fn returns_code(self) -> bool {
        !matches!(self, iRCCE_memcpy_put | iRCCE_memcpy_get)
    }

    /// These mean the same before `RCCE_init` and after `RCCE_finalize`.
    pub fn works_any_time(self) -> bool {
        matches!(
            self,
            RCCE_init
                | RCCE_ue
                | RCCE_num_ues
                | RCCE_wtime
                | RCCE_error_string
                | RCCE_debug_set
                | RCCE_debug_unset
                | iRCCE_init
                | iRCCE_init_wait_list
        )
    }

    /// Whether it puts messages in the part of the MPB that the program has not allocated.
    pub fn uses_payload_area(self) -> bool {
        matches!(
            self,
            RCCE_send | RCCE_bcast | RCCE_reduce | RCCE_allreduce | iRCCE_isend | iRCCE_send
        )
    }
}
