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
}

impl Function {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Start-up, shut-down and getters are no steps of a run, unless they do work for others.
    pub fn is_quiet(self) -> bool {
        ["nm_launcher_", "nm_session_", "nm_data_"]
            .iter()
            .any(|prefix| self.name().starts_with(prefix))
    }
}
