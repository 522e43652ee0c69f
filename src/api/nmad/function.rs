//! The functions of NewMadeleine's headers that are not written in the headers themselves.

use strum::{EnumString, IntoStaticStr};

#[expect(non_camel_case_types, reason = "each variant is spelt as in C")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
pub enum Function {
    nm_launcher_init,
    nm_launcher_exit,
    nm_launcher_get_rank,
    nm_launcher_get_size,
    nm_launcher_get_gate,
    nm_launcher_get_dest,
    nm_session_open,
    nm_session_close,
    nm_data_size,
    nm_sr_isend,
    nm_sr_issend,
    nm_sr_isend_iov,
    nm_sr_isend_data,
    nm_sr_issend_data,
    nm_sr_send,
    nm_sr_ssend,
    nm_sr_send_data,
    nm_sr_irecv,
    nm_sr_irecv_iov,
    nm_sr_irecv_data,
    nm_sr_recv,
    nm_sr_recv_data,
    nm_sr_swait,
    nm_sr_rwait,
    nm_sr_stest,
    nm_sr_rtest,
    nm_sr_rcancel,
    nm_sr_progress,
    nm_sr_probe,
    nm_sr_send_isend,
    nm_sr_send_issend,
    nm_sr_recv_irecv,
    nm_onesided_init,
    nm_onesided_finalize,
    nm_onesided_put,
    nm_onesided_get,
    nm_onesided_fence,
    nm_onesided_iput,
    nm_onesided_iget,
    nm_onesided_iput_data,
    nm_onesided_iget_data,
    nm_onesided_ifence,
    nm_onesided_req_wait,
    nm_onesided_req_wait_all,
    nm_onesided_req_test,
    nm_onesided_queue_create,
    nm_onesided_queue_enqueue,
    nm_onesided_queue_ienqueue,
    nm_onesided_queue_dequeue,
    nm_onesided_iput_with_target,
    nm_onesided_iget_with_target,
    nm_onesided_target_irecv,
    nm_onesided_target_wait,
    nm_onesided_target_get_source,
    nm_onesided_target_get_addr,
    nm_onesided_target_get_size,
    nm_coll_dynamic_init,
    nm_coll_dynamic_shutdown,
    nm_coll_dynamic_send,
    nm_coll_dynamic_isend,
    nm_coll_dynamic_irecv,
}

impl Function {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Start-up, shut-down and getters are no steps of a run, unless they do work for others.
    pub fn is_quiet(self) -> bool {
        let (name, prefixes) = (
            self.name(),
            [
                "nm_launcher_",
                "nm_session_",
                "nm_data_",
                "nm_onesided_target_get_",
            ],
        );
        prefixes.iter().any(|prefix| name.starts_with(prefix))
            || ["_init", "_finalize", "_shutdown", "_create"]
                .iter()
                .any(|suffix| name.ends_with(suffix))
    }

    /// Whether its result is an error code, rather than nothing, a pointer or a number.
    pub fn returns_code(self) -> bool {
        self == Function::nm_onesided_req_test
            || !["nm_onesided_", "nm_coll_"]
                .iter()
                .any(|prefix| self.name().starts_with(prefix))
    }
}
