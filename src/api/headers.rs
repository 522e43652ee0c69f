//! The libraries' headers, which are built in from `assets/include`.

use super::mpi;

macro_rules! text_of {
    ($name:literal) => {
        include_str!(concat!("../../assets/include/", $name))
    };
}

/// Some of the originals' headers are one file here.
pub fn library_header(name: &str) -> Option<&'static str> {
    Some(match name {
        "RCCE.h" | "RCCE_lib.h" => text_of!("RCCE.h"),
        "iRCCE.h" => text_of!("iRCCE.h"),
        "mpi.h" => mpi::HEADER,
        "mpi_unsupported.h" => text_of!("mpi_unsupported.h"),
        "moc.h" => text_of!("moc.h"),
        "imoc.h" => text_of!("imoc.h"),
        "spu_mfcio.h" | "libspe2.h" => text_of!("spu_mfcio.h"),
        "nm_public.h" | "nm_session_interface.h" | "sys/uio.h" => text_of!("nm_public.h"),
        "nm_launcher_interface.h" => text_of!("nm_launcher_interface.h"),
        "nm_onesided_interface.h" => text_of!("nm_onesided_interface.h"),
        "nm_coll_dynamic_interface.h" | "nm_coll_dynamic_private.h" => {
            text_of!("nm_coll_dynamic_interface.h")
        }
        "nm_sendrecv_interface.h" => text_of!("nm_sendrecv_interface.h"),
        _ => return None,
    })
}
