//! Every function of `moc.h`, `imoc.h` and `spu_mfcio.h`.

use strum::{EnumString, IntoStaticStr};

#[expect(non_camel_case_types, reason = "each variant is spelt as in C")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
pub enum Function {
    MOC_Init,
    MOC_Finalize,
    MOC_Comm_rank,
    MOC_Comm_size,
    MOC_Comm_dup,
    MOC_Error_string,
    MOC_Wtime,
    MOC_Ssend,
    MOC_Send,
    MOC_Bsend,
    MOC_Issend,
    MOC_Recv,
    MOC_Irecv,
    MOC_Probe,
    MOC_Iprobe,
    MOC_Get_count,
    MOC_Wait,
    MOC_Test,
    MOC_Barrier,
    MOC_Bcast,
    MOC_Reduce,
    IMOC_get_entry,
    IMOC_getFreeEntry,
    IMOC_getFreeMID,
    IMOC_waitForMessageCompletion,
    IMOC_testForMessageCompletion,
    IMOC_bmalloc,
    IMOC_ea,
    IMOC_queue_ea,
    IMOC_status_ea,
    IMOC_get,
    IMOC_put,
    IMOC_main_alloc,
    IMOC_main_free,
    mfc_get,
    mfc_getf,
    mfc_getb,
    mfc_put,
    mfc_putf,
    mfc_putb,
    mfc_getl,
    mfc_getlf,
    mfc_getlb,
    mfc_putl,
    mfc_putlf,
    mfc_putlb,
    mfc_read_list_stall_status,
    mfc_stat_list_stall_status,
    mfc_write_list_stall_ack,
    mfc_barrier,
    mfc_stat_cmd_queue,
    mfc_write_tag_mask,
    mfc_read_tag_mask,
    mfc_read_tag_status_all,
    mfc_read_tag_status_any,
    mfc_read_tag_status_immediate,
    mfc_write_tag_update,
    mfc_stat_tag_status,
    mfc_read_tag_status,
    mfc_tag_reserve,
    mfc_tag_release,
    spu_read_in_mbox,
    spu_write_out_mbox,
    spu_write_out_intr_mbox,
    spu_stat_in_mbox,
    spu_stat_out_mbox,
    spu_stat_out_intr_mbox,
    spe_mfcio_get,
    spe_mfcio_getf,
    spe_mfcio_getb,
    spe_mfcio_put,
    spe_mfcio_putf,
    spe_mfcio_putb,
    spe_mfcio_tag_status_read,
    spe_ls_area_get,
    spe_in_mbox_write,
    spe_out_mbox_read,
    spe_out_intr_mbox_read,
    spe_in_mbox_status,
    spe_out_mbox_status,
    spe_out_intr_mbox_status,
}

use Function::*;

impl Function {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Start-up, getters and bookkeeping are no steps of a run.
    pub fn is_silent(self) -> bool {
        self.needs_no_start_up() && !self.is_raw()
            || matches!(
                self,
                MOC_Comm_rank
                    | MOC_Comm_size
                    | MOC_Comm_dup
                    | IMOC_getFreeEntry
                    | IMOC_main_alloc
                    | IMOC_main_free
                    | mfc_write_tag_mask
                    | mfc_read_tag_mask
                    | mfc_write_tag_update
                    | mfc_tag_reserve
                    | mfc_tag_release
                    | spe_ls_area_get
            )
    }

    /// These mean the same before `MOC_Init` and after `MOC_Finalize`.
    pub fn needs_no_start_up(self) -> bool {
        self.is_raw()
            || matches!(
                self,
                MOC_Init
                    | MOC_Wtime
                    | MOC_Error_string
                    | MOC_Get_count
                    | IMOC_ea
                    | IMOC_queue_ea
                    | IMOC_status_ea
            )
    }

    /// Whether it belongs to the hardware and not to MOC.
    pub fn is_raw(self) -> bool {
        !self.name().contains("MOC_")
    }

    /// Of the hardware's functions, the PPE has these and an SPE the others.
    pub fn is_for_ppe(self) -> bool {
        self.name().starts_with("spe_")
    }

    pub fn returns_code(self) -> bool {
        !self.is_raw() && !matches!(self, IMOC_get_entry | IMOC_bmalloc)
    }

    /// Whether the program names both ends of a transfer itself.
    pub fn moves_bytes(self) -> bool {
        self.is_raw() || matches!(self, IMOC_get | IMOC_put)
    }
}
